package dict_test

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/dictproc/dictproc/dict"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/profile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const example = "../examples/foreign-words"

func TestParseGivesWhatADatabaseHolds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	p, err := dict.LoadProfile(example + "/dictproc.toml")
	must(t, err)
	p.Title = "Edited"
	must(t, dict.Build(t.Context(), path, example, dict.Options{Profile: p}))
	db, err := dict.Open(path)
	must(t, err)
	defer db.Close()
	var stored, parsed []string
	for record, err := range db.Records() {
		must(t, err)
		record.Walk(func(n *entry.Node) {
			for i := range n.Xrefs {
				n.Xrefs[i].ID = ""
			}
		})
		stored = append(stored, string(record.AppendJSON(nil)))
	}
	for record, err := range dict.Parse(t.Context(), example, dict.Options{}) {
		must(t, err)
		parsed = append(parsed, string(record.AppendJSON(nil)))
	}
	if len(stored) != 100 || !slices.Equal(stored, parsed) || db.About().Title != "Edited" {
		t.Errorf("%d stored and %d parsed records differ, or the title is %q", len(stored), len(parsed), db.About().Title)
	}
}

func TestParseEndsWithOneError(t *testing.T) {
	jargon, err := dict.LoadProfile("jargon")
	must(t, err)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for want, records := range map[string]iter.Seq2[*dict.Record, error]{
		"does not exist":          dict.Parse(t.Context(), "nowhere", dict.Options{}),
		"the path is empty":       dict.Parse(t.Context(), "", dict.Options{}),
		"unknown encoding":        dict.Parse(t.Context(), example, dict.Options{Encoding: "runes"}),
		"finds no entries":        dict.Parse(t.Context(), example, dict.Options{Profile: jargon}),
		"say what opens an entry": dict.Parse(t.Context(), example, dict.Options{Profile: profile.New()}),
		"canceled":                dict.Parse(ended, example, dict.Options{}),
	} {
		var got []error
		for _, err := range records {
			got = append(got, err)
		}
		if len(got) != 1 || got[0] == nil || !strings.Contains(got[0].Error(), want) {
			t.Errorf("got %v, want one error with %q", got, want)
		}
	}
}

// TestTheManualsProgram builds it as another module, whose only replacement is this checkout.
func TestTheManualsProgram(t *testing.T) {
	manual, err := os.ReadFile("../docs/library.md")
	must(t, err)
	program := regexp.MustCompile("(?s)```go\r?\n(package main.*?)```").FindSubmatch(manual)[1]
	if lines := bytes.Count(program, []byte("\n")); lines >= 30 {
		t.Errorf("the program has %d lines, want under 30", lines)
	}
	checkout, err := filepath.Abs("..")
	must(t, err)
	module := t.TempDir()
	must(t, os.WriteFile(filepath.Join(module, "main.go"), program, 0o666))
	must(t, os.CopyFS(filepath.Join(module, "pages"), os.DirFS("../examples/harbour-words")))
	must(t, dict.Build(t.Context(), filepath.Join(module, "dictproc.db"), example, dict.Options{}))
	// The checkout's own sums spare asking the checksum database.
	sums, err := os.ReadFile("../go.sum")
	must(t, errors.Join(err, os.WriteFile(filepath.Join(module, "go.sum"), sums, 0o666)))
	var printed []byte
	for _, args := range [][]string{
		{"mod", "init", "example.com/words"},
		{"mod", "edit", "-require=github.com/dictproc/dictproc@v0.0.0", "-replace=github.com/dictproc/dictproc=" + checkout},
		{"run", "-mod=mod", "."},
	} {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir, command.Env = module, append(os.Environ(), "GOWORK=off")
		if printed, err = command.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v: %s", args, err, printed)
		}
	}
	if !bytes.Contains(printed, []byte("keel [n.]\n")) || !bytes.Contains(printed, []byte("quorum.1 repaired\n")) {
		t.Errorf("it printed:\n%s", printed)
	}
}

func TestParseStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range dict.Parse(ctx, example, dict.Options{}) {
		cancel()
		errs = append(errs, err)
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("got %v, want one record and then the context's error", errs)
	}
}

func TestClosingWithinALoopIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	must(t, dict.Build(t.Context(), path, example, dict.Options{}))
	db, err := dict.Open(path)
	must(t, err)
	for _, err := range db.Records() {
		must(t, err)
		if db.Close() == nil {
			t.Fatal("it closed")
		}
	}
	must(t, db.Close())
}
