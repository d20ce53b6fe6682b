//go:build linux && !race

package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/source/html"
	"github.com/dictproc/dictproc/profile"
)

const (
	cappedVariable = "DICTPROC_TEST_CAPPED"
	memoryCap      = 1 << 30
)

func TestLimits(t *testing.T) {
	if input := os.Getenv(cappedVariable); input != "" {
		// RLIMIT_AS would count the address space that Go only reserves.
		if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}); err != nil {
			t.Fatal(err)
		}
		os.Args = []string{"dictproc", "ingest", input, "--profile", profile.FileName}
		main()
	}
	const (
		first   = "<p><b>a</b> x "
		sharing = "split = ['<b>']\nshared = [{ match = '^=' }]"
	)
	for _, c := range []struct{ name, settings, file, content, refusal string }{
		{"entry", "", "p.html", first + strings.Repeat("<p>some words", ingest.MaxEntryBytes/8), "longer than the limit of 1 MB"},
		{"tag", "", "p.html", first + "<img src='" + strings.Repeat("x", 17<<20), "longer than the limit of 16 MB"},
		{"nesting", "", "p.html", first + strings.Repeat("<div>", 1e6), "deeper than the limit of 2000"},
		{"archive", "", "p.zip", zipped(t, strings.Repeat(" ", 80<<20)), "expands past the limit"},
		{"profile", "#" + strings.Repeat("x", profile.MaxBytes), "p.html", first, "limit of 1 MB for a profile"},
		{"shared copies", sharing, "p.html", strings.Repeat(first, 1000) + "<p>=" + strings.Repeat("x", 900<<10), "shared block are longer than the limit"},
		{"long split block", sharing, "p.html", strings.Repeat("<b>a</b> x ", 50_000) + "<p>= y", ""},
		{"deep places", "remove = 'nav:nth-child(3)'", "p.html", strings.Repeat(strings.Repeat("<i></i>", 15)+"<div>", html.MaxDepth-10) + first, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			settings := "name = 'limits'\n[grammar]\nrules = 'entry = headword:bold+ note:text'\n[ingest]\nopens = [{ match = '^<b>' }]\n" + c.settings
			for name, content := range map[string]string{profile.FileName: settings, c.file: c.content} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			output, err := ingestCapped(t, dir, c.file)
			if (err != nil) != (c.refusal != "") || !strings.Contains(output, c.refusal) {
				t.Errorf("got %v, want the refusal %q:\n%.1000s", err, c.refusal, output)
			}
		})
	}
}

func ingestCapped(t *testing.T, dir, input string) (string, error) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	child := exec.CommandContext(ctx, self, "-test.run=^TestLimits$")
	// Each thread's stack counts against the cap.
	child.Dir, child.Env = dir, append(os.Environ(), cappedVariable+"="+input, "GOMAXPROCS=2")
	output, err := child.CombinedOutput()
	if ctx.Err() != nil {
		t.Fatal("no answer before the deadline")
	}
	return string(output), err
}

func zipped(t *testing.T, page string) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	member, err := w.Create("p.html")
	if err == nil {
		_, err = member.Write([]byte(page))
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}
