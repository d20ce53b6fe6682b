package source_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

func pageOf(html string) *source.Page {
	return &source.Page{Path: "p.html", Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(html)), nil }}
}

func TestEncodings(t *testing.T) {
	// After this, a character straddles the first two chunks that Inspect reads.
	padding := strings.Repeat(" ", 64<<10-1)
	for _, c := range []struct{ name, html, given, ofProfile, encoding, want string }{
		{"undeclared UTF-8", "żal", "", "", "utf-8", "żal"},
		{"UTF-8 only far in", padding + "żal", "", "", "utf-8", "żal"},
		{"UTF-8 declared wrongly", `<meta charset="iso-8859-1">żal`, "", "", "utf-8", "żal"},
		{"UTF-8 before the profile's", "żal", "", "windows-1250", "utf-8", "żal"},
		{"UTF-8 mark", "\uFEFFżal", "", "", "utf-8", "żal"},
		{"UTF-16 mark", "\xff\xfe\x7c\x01a\x00l\x00", "", "", "utf-16le", "żal"},
		{"UTF-16 given", "\x7c\x01a\x00l\x00", "utf-16le", "", "utf-16le", "żal"},
		{"declared", "<meta charset=iso-8859-2>\xbfal", "", "", "iso-8859-2", "żal"},
		{"http-equiv", "<meta http-equiv=Content-Type content='text/html; charset=cp1250'>\xbfal", "", "", "windows-1250", "żal"},
		{"the profile's", "\xbfal", "", "windows-1250", "windows-1250", "żal"},
		{"declared before the profile's", "<meta charset=windows-1250>\xbfal", "", "macintosh", "windows-1250", "żal"},
		{"Cyrillic", "<META CHARSET='windows-1251'>\xe4\xe0", "", "", "windows-1251", "да"},
		{"UTF-16 big-endian", "\xfe\xff\x01\x7c\x00a\x00l", "", "", "utf-16be", "żal"},
		{"given before all", "<meta charset=koi8-r>caf\x8e", "macintosh", "windows-1250", "macintosh", "café"},
	} {
		t.Run(c.name, func(t *testing.T) {
			page, got := pageOf(c.html), ""
			must(t, page.Inspect(c.given, c.ofProfile))
			must(t, source.NewReader(block.Options{}).Blocks(page, func(b *block.Block) error {
				got += strings.Clone(b.Text.Plain)
				return nil
			}))
			if page.Encoding != c.encoding || got != c.want {
				t.Errorf("got %q in %s, want %q in %s", got, page.Encoding, c.want, c.encoding)
			}
		})
	}
}

func TestUndecodablePages(t *testing.T) {
	for _, c := range []struct {
		name, html, given string
		cause             error
		want              string
	}{
		{"undeclared", "a\rb\r\ncaf\xe9 noir", "", source.ErrAmbiguous, "p.html:3 is not UTF-8"},
		{"declared wrongly", "<meta charset=utf-8>\ncaf\xe9 noir", "", source.ErrAmbiguous, "p.html:2 has bytes that are not utf-8"},
		{"given wrongly", "caf\xe9 noir", "utf-8", source.ErrAmbiguous, "p.html:1 has bytes that are not utf-8"},
		{"NUL far in", strings.Repeat("a ", 64<<10) + "\x00", "", source.ErrBinary, "p.html is binary"},
		{"binary", "\x89PNG\x00\x00", "", source.ErrBinary, "p.html is binary"},
	} {
		if err := pageOf(c.html).Inspect(c.given, ""); !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestMisplacedDeclarationNamesTheOption(t *testing.T) {
	for _, start := range []string{`<?xml version="1.0" encoding="windows-1250"?>`, strings.Repeat(" ", 2000) + "<meta charset=windows-1250>"} {
		for _, ofProfile := range []string{"", "macintosh"} {
			if err := pageOf(start+"\xbfal").Inspect("", ofProfile); !errors.Is(err, source.ErrAmbiguous) {
				t.Errorf("%s under %q: got %v", strings.TrimSpace(start), ofProfile, err)
			}
		}
	}
}
