package cmd

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/internal/output"
)

func TestAPanicEndsAsOneLineAndLosesNothing(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "entries.jsonl")
	if err := os.WriteFile(path, []byte("an older export"), 0o666); err != nil {
		t.Fatal(err)
	}
	var entries []string
	for name, work := range map[string]func() error{
		"in a command":  func() error { return errors.New(entries[0]) },
		"while writing": func() error { return output.WriteFile(path, func(io.Writer) error { return errors.New(entries[0]) }) },
	} {
		var stderr strings.Builder
		a := &app{out: &output.Printer{W: io.Discard}, err: &output.Printer{W: &stderr}}
		root := a.rootCommand()
		root.AddCommand(&cobra.Command{Use: "faulty", RunE: func(*cobra.Command, []string) error { return work() }})
		root.SetArgs([]string{"faulty"})
		line := regexp.MustCompile(`\Adictproc: a fault in dictproc: runtime error: index out of range .*, in cmd \(fault_test.go:\d+\).*\n\z`)
		if status := a.execute(root); status != 1 || !line.MatchString(stderr.String()) {
			t.Errorf("%s: got status %d and %q", name, status, stderr.String())
		}
	}
	files, _ := os.ReadDir(folder)
	if kept, err := os.ReadFile(path); err != nil || string(kept) != "an older export" || len(files) != 1 {
		t.Errorf("the file holds %q, among %v: %v", kept, files, err)
	}
}
