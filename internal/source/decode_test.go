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
	for _, c := range []struct{ name, html, named, encoding, want string }{
		{"undeclared UTF-8", "żal", "", "utf-8", "żal"},
		{"UTF-8 only far in", padding + "żal", "", "utf-8", "żal"},
		{"UTF-8 declared wrongly", `<meta charset="iso-8859-1">żal`, "", "utf-8", "żal"},
		{"UTF-8 before the named", "żal", "windows-1250", "utf-8", "żal"},
		{"ASCII", `<meta charset="koi8-r">zal`, "windows-1250", "utf-8", "zal"},
		{"UTF-8 mark", "\uFEFFżal", "", "utf-8", "żal"},
		{"UTF-16 mark", "\xff\xfe\x7c\x01a\x00l\x00", "", "utf-16le", "żal"},
		{"UTF-16 big-endian", "\xfe\xff\x01\x7c\x00a\x00l", "", "utf-16be", "żal"},
		{"UTF-16 named", "\x7c\x01a\x00l\x00", "utf-16le", "utf-16le", "żal"},
		{"declared", "<meta charset=iso-8859-2>\xbfal", "", "iso-8859-2", "żal"},
		{"declared as the library's default", "<meta charset=latin1>caf\xe9", "", "windows-1252", "café"},
		{"http-equiv", "<meta http-equiv=Content-Type content='text/html; charset=cp1250'>\xbfal", "", "windows-1250", "żal"},
		{"Cyrillic", "<META CHARSET='windows-1251'>\xe4\xe0", "", "windows-1251", "да"},
		{"XML prolog", "<?xml version='1.0' encoding='windows-1250'?>\xbfal", "", "windows-1250", "żal"},
		{"ISO-2022-JP, whose bytes are ASCII", "<meta charset=iso-2022-jp>\x1b$B0&\x1b(B", "", "iso-2022-jp", "愛"},
		{"named before declared", "<meta charset=koi8-r>caf\x8e", "macintosh", "macintosh", "café"},
		{"a stray byte", "<meta charset=utf-8>ża\xa0l", "", "utf-8", "ża\uFFFDl"},
		{"a stray byte after a prolog", `<?xml version="1.0" encoding="UTF-8"?>` + "ża\xa0l", "", "utf-8", "ża\uFFFDl"},
		{"a stray byte, in named UTF-8", "ża\xa0l", "utf-8", "utf-8", "ża\uFFFDl"},
	} {
		t.Run(c.name, func(t *testing.T) {
			page, got := pageOf(c.html), ""
			must(t, page.Inspect(c.named))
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
		name, html string
		cause      error
	}{
		{"undeclared", "caf\xe9 noir", source.ErrAmbiguous},
		{"UTF-8 at first", "żal" + strings.Repeat(" ", 2000) + "caf\xe9", source.ErrAmbiguous},
		{"declared late", strings.Repeat(" ", 2000) + "<meta charset=windows-1250>\xbfal", source.ErrAmbiguous},
		{"declared as nothing known", "<meta charset=runes>\xbfal", source.ErrAmbiguous},
		{"NUL far in", strings.Repeat("a ", 64<<10) + "\x00", source.ErrBinary},
		{"binary", "\x89PNG\x00\x00", source.ErrBinary},
	} {
		if err := pageOf(c.html).Inspect(""); !errors.Is(err, c.cause) || !strings.HasPrefix(err.Error(), "p.html is ") {
			t.Errorf("%s: got %v, want %v", c.name, err, c.cause)
		}
	}
}
