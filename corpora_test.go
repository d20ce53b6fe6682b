package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/job"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/pipeline/actor"
	"github.com/dictproc/dictproc/profile"
)

// A floor is the least percentage of a dictionary's entries that must be ok or repaired.
const defaultFloor = 98

var floors = map[string]float64{"webster1913": 99, "calderon": 99.5, "jargon": 99, "opted": 99.5}

func TestBuiltInProfilesOnRealCorpora(t *testing.T) {
	root := os.Getenv("DICTPROC_CORPORA")
	if root == "" {
		t.Skip("DICTPROC_CORPORA doesn't name the corpora's folder")
	}
	if _, err := os.Stat(root); err != nil {
		t.Fatalf("DICTPROC_CORPORA: %v", err)
	}
	runner := pipeline.Options{Mode: pipeline.Actors, Router: actor.RoundRobin}
	for stage := range runner.Pools {
		runner.Pools[stage] = runtime.GOMAXPROCS(0)
	}
	for _, name := range profile.BuiltInNames() {
		t.Run(name, func(t *testing.T) {
			folder := filepath.Join(root, name)
			if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
				t.Skipf("there is no %s", folder)
			}
			s, err := job.Run(t.Context(), job.Options{DB: filepath.Join(t.TempDir(), "d.db"), Paths: []string{folder}, Runner: runner})
			if err != nil {
				t.Fatal(err)
			}
			if s.Profile.Name != name || s.Profile.Origin != corpus.BuiltIn {
				t.Fatalf("the profile is %s (%s), want the built-in %s", s.Profile.Name, s.Profile.Origin, name)
			}
			for _, err := range s.Unread {
				t.Errorf("unread: %v", err)
			}
			share := 100 * float64(s.Statuses[entry.OK]+s.Statuses[entry.Repaired]) / float64(max(s.Entries, 1))
			if floor := cmp.Or(floors[name], defaultFloor); share < floor {
				t.Errorf("%.2f%% of entries are ok or repaired, want %g%%: %v", share, floor, s.Statuses)
			}
		})
	}
}
