//go:build unix

package cmd_test

import (
	"bytes"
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
				random := rand.New(rand.NewPCG(uint64(seed), uint64(signal)))
				for range 2 {
					for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
						check(t, os.RemoveAll(db+suffix))
					}
					for range 3 {
						c := command(db, "run", pages, flags)
						check(t, c.Start())
						timer := time.AfterFunc(time.Duration(random.Float64()*float64(span)), func() { _ = c.Process.Signal(signal) })
						_ = c.Wait() // it may have ended first
						timer.Stop()
					}
					succeed(t, db, "run", pages, flags)
					if !bytes.Equal(succeed(t, db, "export"), want) {
						t.Fatal("the export differs after three interruptions")
					}
				}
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
