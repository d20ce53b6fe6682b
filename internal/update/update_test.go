package update_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/bench"
	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/fault"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/profile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func entries(t *testing.T, database string) (all []string) {
	t.Helper()
	must(t, lexicon.Read(database, func(db *lexicon.Lexicon) error {
		for record, err := range db.Records(corpus.Selection{}) {
			must(t, err)
			all = append(all, string(record.AppendJSON(nil)))
		}
		return nil
	}))
	return all
}

func TestAPanicWhileReadingLosesNothing(t *testing.T) {
	pages := t.TempDir()
	must(t, bench.Synthesize(pages, 300, 1))
	whole := update.Options{DB: filepath.Join(t.TempDir(), "whole.db"), Paths: []string{pages}}
	_, err := update.Run(t.Context(), whole)
	must(t, err)
	for _, mode := range []pipeline.Mode{pipeline.Sequential, pipeline.Actors} {
		options := update.Options{DB: filepath.Join(t.TempDir(), "d.db"), Paths: whole.Paths, Schedule: pipeline.Options{Mode: mode}}
		options.Progress = func(share float64) {
			if share > 0.5 {
				panic("half way")
			}
		}
		_, err := update.Run(t.Context(), options)
		if !errors.As(err, new(*fault.Panic)) || len(entries(t, options.DB)) == 0 {
			t.Errorf("%s: got %v, want the panic, and the entries before it stored", mode, err)
		}
		options.Progress = nil
		_, err = update.Run(t.Context(), options)
		must(t, err)
		if !slices.Equal(entries(t, options.DB), entries(t, whole.DB)) {
			t.Errorf("%s: the second run didn't make the database whole", mode)
		}
	}
}

func TestARunFinishesALastPageThatHasNoEntries(t *testing.T) {
	options := update.Options{DB: filepath.Join(t.TempDir(), "d.db"), Paths: []string{"../engine/testdata/kopalinski"}}
	_, err := update.Run(t.Context(), options)
	must(t, err)
	// This is how a kill leaves it.
	w, err := corpus.OpenWriter(options.DB, false)
	must(t, err)
	files, err := w.Files()
	must(t, err)
	index := files[slices.IndexFunc(files, func(f corpus.File) bool { return f.Entries == 0 })]
	index.Entries = corpus.Incomplete
	w.Confirm()
	must(t, errors.Join(w.PutFiles([]corpus.File{index}), w.Close()))

	summary, err := update.Run(t.Context(), update.Options{DB: options.DB})
	if err != nil || summary.Read != 1 {
		t.Errorf("got %+v, %v, want the one page read", summary, err)
	}
}

func TestABuiltInThatHasChangedNeedsNoPages(t *testing.T) {
	folder, database := t.TempDir(), filepath.Join(t.TempDir(), "d.db")
	must(t, os.WriteFile(filepath.Join(folder, "a.html"), []byte("<p><b>Ant</b> (<i>n.</i>) An insect."), 0o600))
	earlier, err := profile.BuiltIn("opted")
	must(t, err)
	earlier.Ingest.Remove = "h1"
	_, err = update.Run(t.Context(), update.Options{DB: database, Paths: []string{folder}, Given: earlier})
	must(t, err)
	w, err := corpus.OpenWriter(database, false)
	must(t, err)
	stored, err := w.Profile()
	must(t, err)
	stored.Origin = corpus.BuiltIn
	w.Confirm()
	must(t, errors.Join(w.SetProfile(stored), w.Close(), os.RemoveAll(folder)))

	summary, err := update.Run(t.Context(), update.Options{DB: database, Force: true})
	if err != nil || summary.Entries != 1 {
		t.Errorf("got %+v, %v, want the stored entry parsed again", summary, err)
	}
}

func TestAPageRefusedHalfWayIsNotCounted(t *testing.T) {
	const ant = "<p><b>Ant</b> (<i>n.</i>) An insect."
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "a.html"), []byte(ant), 0o600))
	tooLong := strings.Repeat(ant, 500) + strings.Repeat(" so", ingest.MaxEntryBytes/2)
	must(t, os.WriteFile(filepath.Join(folder, "b.html"), []byte(tooLong), 0o600))
	database := filepath.Join(t.TempDir(), "d.db")

	summary, err := update.Run(t.Context(), update.Options{DB: database, Paths: []string{folder}, Profile: "opted"})
	must(t, err)
	if stored := len(entries(t, database)); stored != 1 || summary.Entries != 1 || len(summary.Unread) != 1 {
		t.Errorf("got %d entries stored, %d counted and the refusals %v, want one of each", stored, summary.Entries, summary.Unread)
	}
	if summary.Whole && summary.Tally().Entries() != 1 {
		t.Errorf("got the tally %+v, want one entry", summary.Tally())
	}
}
