package review_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/profile"
)

const pocket = `ingest.opens = [{ at = "p.e" }]
ingest.shared = [{ match = '^From' }]
words.pos = "n."
grammar.rules = '''entry = headword:bold+ pos:@pos ("[" etymology:text "]")? sense:{ definition:text(find "with" xref:word) } (para note:text)*'''`

// book is a folder of pages with its database.
type book struct {
	*testing.T
	folder string
	desk   *review.Desk
}

func newBook(t *testing.T, page string) *book {
	b := &book{t, t.TempDir(), &review.Desk{Database: filepath.Join(t.TempDir(), "d.db")}}
	b.write(profile.FileName, pocket)
	b.write("a.html", page)
	b.run(false)
	return b
}

func (b *book) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *book) write(name, text string) {
	b.check(os.WriteFile(filepath.Join(b.folder, name), []byte(text), 0o666))
}

func (b *book) run(force bool) {
	_, err := update.Run(b.Context(), update.Options{DB: b.desk.Database, Paths: []string{b.folder}, Force: force})
	b.check(err)
}

func (b *book) read(work func(*lexicon.Lexicon)) {
	b.check(lexicon.Read(b.desk.Database, func(db *lexicon.Lexicon) error { work(db); return nil }))
}

func (b *book) records(db *lexicon.Lexicon) (records []entry.Record) {
	for record, err := range db.Records(corpus.Selection{}) {
		b.check(err)
		records = append(records, *record)
	}
	return records
}

// shown returns each record's text, with the repairs that patches have made.
func (b *book) shown() (texts []string) {
	b.read(func(db *lexicon.Lexicon) {
		for _, record := range b.records(db) {
			byPatch := entry.Record{Text: record.Text}
			for _, r := range record.Repairs {
				if r.By == entry.ByPatch {
					byPatch.Repairs = append(byPatch.Repairs, r)
				}
			}
			texts = append(texts, byPatch.Edited())
		}
	})
	return texts
}

// derived spells the records, and all that is derived from them.
func (b *book) derived() string {
	var all strings.Builder
	spell := func(value any, err error) {
		b.check(err)
		fmt.Fprintln(&all, value)
	}
	b.read(func(db *lexicon.Lexicon) {
		b.check(db.NeedLists())
		spell(db.Tally())
		for _, word := range []string{"bee", "worker", "sol", "x*", "of a long"} {
			spell(db.Search(lexicon.Query{Text: word, Limit: 100}))
			found, err := db.Find(word)
			spell(len(found), err)
		}
		for _, list := range []corpus.List{corpus.Queue, corpus.Repaired} {
			listed, err := db.ListPart(corpus.Listing{List: list}, 0, 100)
			for _, one := range listed {
				spell(one.ID+one.Kind, err)
			}
		}
		for _, record := range b.records(db) {
			spell(string(record.AppendJSON(nil)), nil)
		}
		spell(db.CountStale())
		b.check(db.EachSkipped(func(s corpus.Skip) error { spell(s, nil); return nil }))
	})
	return all.String()
}

func (b *book) editor(db *lexicon.Lexicon, e *engine.Engine, index int, edit func(*review.Editor) error) (*review.Editor, error) {
	stored, err := db.ByID(b.records(db)[index].ID)
	b.check(err)
	editor, err := review.NewEditor(b.Context(), db, e, stored, "")
	b.check(err)
	return editor, edit(editor)
}

// edit previews a change to the entry of an index, saves it, and checks that the records are those of the preview.
func (b *book) edit(index int, edit func(*review.Editor) error) *review.Saved {
	b.Helper()
	var previewed []entry.Parsed
	b.read(func(db *lexicon.Lexicon) {
		e, err := b.desk.Engine(db)
		b.check(err)
		editor, err := b.editor(db, e, index, edit)
		b.check(err)
		previewed, err = editor.Preview()
		b.check(err)
	})
	saved, err := b.desk.Edit(b.Context(), func(db *lexicon.Lexicon, e *engine.Engine) (*review.Editor, error) {
		return b.editor(db, e, index, edit)
	})
	b.check(err)
	if len(saved.Entries) != len(previewed) {
		b.Fatalf("%d entries were saved, and %d previewed", len(saved.Entries), len(previewed))
	}
	for i, p := range saved.Entries {
		if got, want := withoutIDs(p.Record), withoutIDs(previewed[i].Record); got != want {
			b.Fatalf("saved\n%s\nafter a preview of\n%s", got, want)
		}
	}
	return saved
}

// withoutIDs leaves out what a save itself may renumber.
func withoutIDs(r entry.Record) string {
	r.ID = ""
	r.Walk(func(n *entry.Node) {
		for i := range n.Xrefs {
			n.Xrefs[i].ID = ""
		}
	})
	return string(r.AppendJSON(nil))
}

// patchFile returns the patches, by way of their file.
func (b *book) patchFile() (patches []patch.Patch) {
	b.read(func(db *lexicon.Lexicon) {
		held, err := db.Patches()
		b.check(err)
		var file bytes.Buffer
		b.check(patch.Write(&file, held))
		patches, err = patch.Read("file", &file)
		b.check(err)
	})
	return patches
}

func (b *book) latest(h *review.History) (undo, redo *review.Step) {
	b.read(func(db *lexicon.Lexicon) {
		var err error
		undo, redo, err = h.Latest(db.Reader)
		b.check(err)
	})
	return undo, redo
}
