//go:build unix

package cmd_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dictproc/dictproc/bench"
	"github.com/dictproc/dictproc/corpus"
)

func command(db string, args ...string) *exec.Cmd {
	c := exec.Command("dictproc", append([]string{"--db", db}, args...)...)
	c.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	return c
}

func succeed(t *testing.T, db string, args ...string) []byte {
	t.Helper()
	printed, err := command(db, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v: %s", args, err, printed)
	}
	return printed
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// interruptions is a run to stop at random times.
type interruptions struct {
	pages, flags string
	signal       syscall.Signal
	span         time.Duration // of a whole run
	want         []byte        // its export
}

func (i interruptions) survive(t *testing.T, db string, seed uint64) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, uint64(i.signal)))
	for range 2 {
		for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
			check(t, os.RemoveAll(db+suffix))
		}
		for range 3 {
			c := command(db, "run", i.pages, i.flags)
			check(t, c.Start())
			timer := time.AfterFunc(time.Duration(random.Float64()*float64(i.span)), func() { _ = c.Process.Signal(i.signal) })
			_ = c.Wait() // it may have ended first
			timer.Stop()
		}
		succeed(t, db, "run", i.pages, i.flags)
		if !bytes.Equal(succeed(t, db, "export"), i.want) {
			t.Fatal("the export differs after three interruptions")
		}
	}
}

func TestEntriesThatRunOnSurviveAKill(t *testing.T) {
	const files, entries = 200, 20
	pages, whole := t.TempDir(), filepath.Join(t.TempDir(), "whole.db")
	for file := range files {
		page := fmt.Sprintf("<p>%c%c, the rest of it.", 'a'+file/26, 'a'+file%26)
		for i := range entries {
			page += fmt.Sprintf("<p><b>%c%c%c</b>, <i>n.</i> A word that ends here.", 'a'+file/26, 'a'+file%26, 'a'+i)
		}
		check(t, os.WriteFile(filepath.Join(pages, fmt.Sprintf("p%d.html", file)), []byte(page+" Or else before"), 0o600))
	}
	start := time.Now()
	succeed(t, whole, "run", pages)
	span, want := time.Since(start), succeed(t, whole, "export")
	if got := bytes.Count(want, []byte(`, the rest of it.","headword"`)); got != files-1 {
		t.Fatalf("%d entries run on, want %d", got, files-1)
	}
	for seed, flags := range []string{"--mode=actors", "--mode=pipeline", "--mode=sequential"} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			interruptions{pages, flags, syscall.SIGKILL, span, want}.survive(t, filepath.Join(t.TempDir(), "cut.db"), uint64(seed))
		})
	}
}

func TestInterruptions(t *testing.T) {
	pages, whole := t.TempDir(), filepath.Join(t.TempDir(), "whole.db")
	check(t, bench.Synthesize(pages, 600, 1))
	start := time.Now()
	succeed(t, whole, "run", pages)
	span, want := time.Since(start), succeed(t, whole, "export")
	scenario := func(name string, do func(t *testing.T, db string)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db := filepath.Join(t.TempDir(), "cut.db")
			do(t, db)
			if !bytes.Equal(succeed(t, db, "export"), want) {
				t.Error("the export differs from that of an uninterrupted run")
			}
		})
	}

	for seed, flags := range []string{"--mode=actors", "--mode=pipeline", "--mode=sequential", "--force"} {
		for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
			scenario(flags+" "+signal.String(), func(t *testing.T, db string) {
				interruptions{pages, flags, signal, span, want}.survive(t, db, uint64(seed))
			})
		}
	}

	scenario("full disk", func(t *testing.T, db string) {
		for _, blocks := range []string{"100", "700", "1500"} {
			printed, err := exec.Command("sh", "-c", `ulimit -f "$0" && exec dictproc "$@"`, blocks, "run", pages, "--db", db).CombinedOutput()
			if blocks == "100" && err == nil || err != nil && !bytes.Contains(printed, []byte("disk is full")) {
				t.Errorf("with %s blocks: %v: %s", blocks, err, printed)
			}
		}
		succeed(t, db, "run", pages)
	})

	scenario("second writer", func(t *testing.T, db string) {
		succeed(t, db, "run", pages)
		first, err := corpus.OpenWriter(db, false)
		check(t, err)
		printed, err := command(db, "run", "--force").CombinedOutput()
		if err == nil || !strings.Contains(string(printed), "another dictproc is writing") {
			t.Errorf("got %v: %s", err, printed)
		}
		check(t, first.Close())
	})

	scenario("long reader", func(t *testing.T, db string) {
		succeed(t, db, "run", pages)
		reader, err := corpus.Open(db)
		check(t, err)
		for _, err := range reader.Rows(corpus.Selection{}) {
			check(t, err)
			succeed(t, db, "run", "--force")
			succeed(t, db, "status")
			break
		}
		check(t, reader.Close())
	})

	scenario("read-only", func(t *testing.T, db string) {
		succeed(t, db, "run", pages)
		check(t, os.Chmod(db, 0o444))
		succeed(t, db, "export", "--spans")
		if command(db, "run", "--force").Run() == nil {
			t.Error("a run wrote to it")
		}
		if left, _ := filepath.Glob(db + "*"); len(left) != 1 {
			t.Errorf("the folder has %q", left)
		}
	})

	scenario("export", func(t *testing.T, db string) {
		succeed(t, db, "run", pages)
		out, interrupted := t.TempDir(), false
		for try := 0; try < 20 && !interrupted; try++ {
			c := command(db, "export", "-o", filepath.Join(out, "d.xml"))
			check(t, c.Start())
			interrupted = interruptWhenWriting(c, out)
		}
		if left, _ := filepath.Glob(filepath.Join(out, ".*")); left != nil || !interrupted {
			t.Errorf("interrupted: %t; left: %q", interrupted, left)
		}
	})

	scenario("readers", func(t *testing.T, db string) {
		succeed(t, db, "run", pages)
		writer := command(db, "run", "--force", "--mode=sequential")
		check(t, writer.Start())
		for range 5 {
			succeed(t, db, "status")
		}
		check(t, writer.Wait())
	})
}

// interruptWhenWriting waits for a command, and sends it Ctrl-C once a hidden file in a folder has content. It reports whether that stopped it.
func interruptWhenWriting(c *exec.Cmd, folder string) bool {
	done := make(chan error)
	go func() { done <- c.Wait() }()
	for sent := false; ; {
		select {
		case err := <-done:
			return sent && err != nil
		case <-time.After(time.Millisecond):
		}
		if hidden, _ := filepath.Glob(filepath.Join(folder, ".*")); hidden != nil && !sent {
			info, err := os.Stat(hidden[0])
			sent = err == nil && info.Size() > 0 && c.Process.Signal(os.Interrupt) == nil
		}
	}
}
