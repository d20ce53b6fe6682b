package update_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/profile"
)

const pocket = `ingest.opens = [{ match = '^<b>' }]
grammar.rules = 'entry = headword:bold+ (para? sense:{ definition:text })*'`

// randomPage may start and end in mid-sentence, and may be large enough to be a goroutine's share.
func randomPage(random *rand.Rand, number int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	page := pick("", "", "<p>goes on.", "<h1>Words</h1><p>and ends.", "<p>2. A second sense.", "<p><b>zebra</b>.]", "<p>never ends, but")
	for i := range random.IntN(4) {
		page += fmt.Sprintf("<p><b>w%02d%d</b> Sense %d.", number, i, random.IntN(100))
	}
	return page + pick("", "", " More that", " See also,", "<p><a href=n>Next</a>") + pick("", "", "", "", "", strings.Repeat(" ", 100<<10), strings.Repeat(" ", 200<<10), "\x00")
}

func contents(t *testing.T, database string) []string {
	t.Helper()
	all := entries(t, database)
	must(t, lexicon.Read(database, func(db *lexicon.Lexicon) error {
		return db.EachSkipped(func(s corpus.Skip) error {
			all = append(all, fmt.Sprint(s))
			return nil
		})
	}))
	return all
}

// unfinish leaves a file as a kill may.
func unfinish(t *testing.T, database string, random *rand.Rand) {
	t.Helper()
	w, err := corpus.OpenWriter(database, false)
	must(t, err)
	files, err := w.Files()
	must(t, err)
	if f := files[random.IntN(len(files))]; f.Refusal == "" {
		f.Entries, f.MayContinue, f.Dangles = corpus.Incomplete, false, false
		must(t, w.PutFiles([]corpus.File{f}))
	}
	w.Confirm()
	must(t, w.Close())
}

func TestAnyHistoryOfEditsGivesWhatAFreshRunDoes(t *testing.T) {
	const pages, edits = 12, 12
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, folder := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
			write := func(name, content string) string {
				must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
				return filepath.Join(folder, name)
			}
			run := func(database, path string, mode pipeline.Mode) {
				_, err := update.Run(t.Context(), update.Options{DB: database, Paths: []string{path}, Schedule: pipeline.Options{Mode: mode}})
				must(t, err)
			}
			write(profile.FileName, pocket)
			write("a.html", "<p><b>a</b> The first.<p><b>b</b> The second, which")
			for i := range pages {
				write(fmt.Sprintf("p%d.html", i), randomPage(random, i))
			}
			kept := filepath.Join(t.TempDir(), "kept.db")
			run(kept, folder, pipeline.Actors)
			for step := range edits {
				if random.IntN(3) == 0 {
					unfinish(t, kept, random)
				}
				number, named := random.IntN(pages+1), folder
				// A page that can no longer be read keeps its entries, as it wouldn't in a fresh run.
				page := write(fmt.Sprintf("p%d.html", number), strings.TrimSuffix(randomPage(random, number), "\x00"))
				switch random.IntN(3) {
				case 0:
					must(t, os.Remove(page))
				case 1:
					named = page
				}
				fresh := filepath.Join(t.TempDir(), "fresh.db")
				run(fresh, folder, pipeline.Sequential)
				_, err := update.Run(t.Context(), update.Options{DB: kept, Paths: []string{named}})
				if err != nil && named == page && strings.Contains(err.Error(), "finds no entries") {
					run(kept, folder, pipeline.Actors)
				} else {
					must(t, err)
				}
				if got, want := contents(t, kept), contents(t, fresh); !slices.Equal(got, want) {
					t.Fatalf("after edit %d, of %s:\n%s\n\nwant\n%s", step, page, strings.Join(got, "\n"), strings.Join(want, "\n"))
				}
			}
		})
	}
}
