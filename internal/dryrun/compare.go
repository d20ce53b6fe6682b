// Package dryrun parses with a profile and stores nothing: it compares the results with
// a database's, traces single entries, and checks the profile's examples.
package dryrun

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/update"
)

// Comparison is how a profile's results differ from the stored ones.
type Comparison struct {
	Reread        bool // the ingest settings differ, so the pages were read again
	Before, After map[entry.Status]int

	Parsed, Broken Changes // entries that are now ok or repaired, and that no longer are
	Added, Gone    Changes // entries whose text only one side has
	Fields         map[string]*Changes

	examples int
	encoded  []byte
}

// Changes counts the entries that changed in one way, and keeps the first few.
type Changes struct {
	Count    int
	Examples []Change
}

// Change is one such entry.
type Change struct {
	entry.Record
	Difference entry.Difference // if it is listed under a field
}

// pair is an entry to parse, with what its result will be compared with.
type pair struct {
	source entry.Source
	file   string
	old    *corpus.Row // nil for a new entry
}

// Compare parses a database's entries, and keeps some examples of each kind of change.
func Compare(ctx context.Context, e *engine.Engine, db *corpus.Reader, examples int) (*Comparison, error) {
	e, files, err := asForRun(e, db)
	if err != nil {
		return nil, err
	}
	c := &Comparison{examples: examples, Before: map[entry.Status]int{}, After: map[entry.Status]int{}, Fields: map[string]*Changes{}}
	pairs := storedPairs(db)
	c.Reread = slices.ContainsFunc(files, func(f corpus.File) bool { return f.Layout != e.LayoutVersion })
	if c.Reread {
		var shelf source.Shelf
		defer shelf.Close()
		pages, err := shelf.FindAll(update.Locations(files))
		if err != nil {
			return nil, err
		}
		pairs = c.rereadPairs(e, db, files, pages)
	}
	// Results come in the order of their sources, so each finds its pair at the front.
	var waiting []pair
	sources := func(yield func(entry.Source, error) bool) {
		for p, err := range pairs {
			waiting = append(waiting, p)
			if !yield(p.source, err) {
				return
			}
		}
	}
	for now, err := range e.Stream(ctx, sources) {
		if err == nil {
			now.Source.File = waiting[0].file
			err = c.compare(waiting[0].old, &now.Record)
		}
		if err != nil {
			return nil, err
		}
		waiting = waiting[1:]
	}
	return c, nil
}

// asForRun returns the engine as a run of a database would have it, and the files that it has read.
func asForRun(e *engine.Engine, db *corpus.Reader) (*engine.Engine, []corpus.File, error) {
	old, err := db.PatchesOfFormat1()
	if err != nil {
		return nil, nil, err
	}
	files, err := db.Files()
	return e.Reshaping(old), slices.DeleteFunc(files, func(f corpus.File) bool { return f.Refusal != "" }), err
}

// patchedSources yields the entries of some files' pages as a run would have them, each with its page's index as its File.
func patchedSources(e *engine.Engine, db *corpus.Reader, files []corpus.File, pages []*source.Page) iter.Seq2[entry.Source, error] {
	return func(yield func(entry.Source, error) bool) {
		patches, err := db.Patches()
		if err != nil {
			yield(entry.Source{}, err)
			return
		}
		patch.Apply(patch.Search{Patches: patches, Classes: e.Layout.Classes, Originals: func(yield func(*patch.Original, error) bool) {
			for s, err := range e.Sources(pages, func(i int) string { return files[i].Given }) {
				if !yield(&patch.Original{Source: s, Path: files[s.File].Path, Hash: pages[s.File].Hash}, err) {
					return
				}
			}
		}})(yield)
	}
}

func storedPairs(db *corpus.Reader) iter.Seq2[pair, error] {
	return func(yield func(pair, error) bool) {
		for row, err := range db.Rows(corpus.Selection{Unparsed: true, Styles: true}) {
			if !yield(pair{row.Source, row.Path, &row}, err) {
				return
			}
		}
	}
}

// rereadPairs pairs each page's entries with the stored ones by their text, since ordinals shift.
func (c *Comparison) rereadPairs(e *engine.Engine, db *corpus.Reader, files []corpus.File, pages []*source.Page) iter.Seq2[pair, error] {
	return func(yield func(pair, error) bool) {
		var stored map[string][]*corpus.Row
		next := 0 // the first file whose rows have yet to be loaded
		// Going on to a file leaves the rows of the earlier ones that have no pair.
		goTo := func(file int) (err error) {
			for ; next <= file && err == nil; next++ {
				err = c.noteGone(slices.Concat(slices.Collect(maps.Values(stored))...))
				if err == nil && next < len(files) {
					stored, err = rowsByText(db, files[next].ID)
				}
			}
			return err
		}
		for s, err := range patchedSources(e, db, files, pages) {
			err = cmp.Or(err, goTo(int(s.File)))
			p := pair{source: s, file: files[s.File].Path}
			if same := stored[s.Text.Plain]; len(same) > 0 {
				p.old, stored[s.Text.Plain] = same[0], same[1:]
			}
			if !yield(p, err) {
				return
			}
		}
		if err := goTo(len(files)); err != nil {
			yield(pair{}, err)
		}
	}
}

func rowsByText(db *corpus.Reader, file int64) (map[string][]*corpus.Row, error) {
	rows := map[string][]*corpus.Row{}
	for row, err := range db.Rows(corpus.Selection{File: file, Unparsed: true}) {
		if err != nil {
			return nil, err
		}
		rows[row.Text.Plain] = append(rows[row.Text.Plain], &row)
	}
	return rows, nil
}

func (c *Comparison) noteGone(rows []*corpus.Row) error {
	slices.SortFunc(rows, func(a, b *corpus.Row) int { return cmp.Or(a.Ordinal-b.Ordinal, a.Part-b.Part) })
	for _, row := range rows {
		var old entry.Parsed
		if err := row.Decode(&old); err != nil {
			return err
		}
		c.Before[old.Status]++
		c.note(&c.Gone, Change{Record: old.Record})
	}
	return nil
}

func (c *Comparison) compare(row *corpus.Row, now *entry.Record) error {
	c.After[now.Status]++
	if row == nil {
		c.note(&c.Added, Change{Record: *now})
		return nil
	}
	c.Before[row.Status]++
	c.encoded = now.Body.AppendJSON(c.encoded[:0]) // quicker than decoding the stored one
	switch {
	case row.Status == now.Status && bytes.Equal(row.Fields, c.encoded):
	case isParsed(now.Status) && !isParsed(row.Status):
		c.note(&c.Parsed, Change{Record: *now})
	case !isParsed(now.Status) && isParsed(row.Status):
		c.note(&c.Broken, Change{Record: *now})
	default:
		var old entry.Parsed
		if err := row.Decode(&old); err != nil {
			return err
		}
		for _, d := range differences(&old.Record, now) {
			if c.Fields[d.Field] == nil {
				c.Fields[d.Field] = &Changes{}
			}
			c.note(c.Fields[d.Field], Change{*now, d})
		}
	}
	return nil
}

func isParsed(status entry.Status) bool { return status == entry.OK || status == entry.Repaired }

func differences(old, now *entry.Record) []entry.Difference {
	found := old.Flat().Compare(now.Flat())
	spelled := func(r *entry.Record) []string { return []string{string((&entry.Body{Node: r.Node}).AppendJSON(nil))} }
	if len(found) == 0 && !slices.Equal(spelled(old), spelled(now)) {
		// Nesting, sense numbers, etymons and the like don't show in the flat fields.
		found = append(found, entry.Difference{Field: "details", Old: spelled(old), New: spelled(now)})
	}
	if old.Status != now.Status {
		found = append(found, entry.Difference{Field: "status", Old: []string{string(old.Status)}, New: []string{string(now.Status)}})
	}
	return found
}

func (c *Comparison) note(changes *Changes, change Change) {
	changes.Count++
	if len(changes.Examples) < c.examples {
		changes.Examples = append(changes.Examples, change)
	}
}
