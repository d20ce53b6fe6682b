package cmd_test

import (
	"archive/zip"
	"encoding/hex"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/dictproc/dictproc/cmd"
	"github.com/dictproc/dictproc/corpus"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"dictproc": func() {
		// Short runs then commit often enough to be cut between commits.
		corpus.CommitEvery = 2 * time.Millisecond
		os.Exit(cmd.Main())
	}})
}

func TestScripts(t *testing.T) {
	example, err := filepath.Abs("../examples/foreign-words")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLE", example)
			env.Setenv("FORMAT1", filepath.Join(example, "../../cmd/testdata/format1"))
			// The race detector otherwise waits a second at each exit.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails, "poke": poke, "zip": zipFolder},
	})
}

// fails STATUS ARG... runs dictproc, and wants that exit status and one line on stderr.
func fails(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 1 {
		ts.Fatalf("usage: fails STATUS ARG...")
	}
	err := ts.Exec("dictproc", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
	if stderr := ts.ReadFile("stderr"); !oneLine.MatchString(stderr) {
		ts.Fatalf("stderr is %q, want one line from dictproc", stderr)
	}
}

var oneLine = regexp.MustCompile(`\Adictproc: .+\n\z`)

// poke FILE OFFSET HEX overwrites bytes, since a script can hold only text.
func poke(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: poke FILE OFFSET HEX")
	}
	offset, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	data, err := hex.DecodeString(args[2])
	ts.Check(err)
	file, err := os.OpenFile(ts.MkAbs(args[0]), os.O_WRONLY|os.O_CREATE, 0o666)
	ts.Check(err)
	_, err = file.WriteAt(data, offset)
	ts.Check(errors.Join(err, file.Close()))
}

// zip ARCHIVE FOLDER packs a folder.
func zipFolder(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: zip ARCHIVE FOLDER")
	}
	file, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	archive := zip.NewWriter(file)
	ts.Check(errors.Join(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))), archive.Close(), file.Close()))
}
