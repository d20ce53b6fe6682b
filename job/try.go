package job

import (
	"bytes"
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/profile"
)

// Trial is how a profile's results differ from the stored ones.
type Trial struct {
	Reread        bool // the ingest settings differ, so the pages were read again
	Before, After map[entry.Status]int

	Parsed, Broken Changes // entries that are now ok or repaired, and that no longer are
	Added, Gone    Changes // entries whose text only one side has
	Fields         map[string]*Changes
}

// Changes counts the entries that changed in one way, and keeps the first few.
type Changes struct {
	Count    int
	Examples []Change
}

// Change is one such entry.
type Change struct {
	entry.Record
	Difference profile.Difference // if it is listed under a field
	order      int
}

// trial is a Trial in the making. The feed and the sink share it.
type trial struct {
	Trial
	examples int

	mu      sync.Mutex
	next    int
	waiting map[int]baseline // by the ordinal that an entry in flight was given
}

// baseline is what an entry in flight will be compared with.
type baseline struct {
	file string
	old  *entry.Result // nil for a new entry
}

// Try parses the database's entries with a profile, and stores nothing.
func (c *Choice) Try(ctx context.Context, db *corpus.Reader, examples int) (*Trial, error) {
	c, err := c.patchedAs(db)
	if err != nil {
		return nil, err
	}
	files, err := db.Files()
	if err != nil {
		return nil, err
	}
	t := &trial{examples: examples, waiting: map[int]baseline{}, Trial: Trial{
		Reread: slices.ContainsFunc(files, func(f corpus.File) bool { return f.Layout != c.LayoutVersion }),
		Before: map[entry.Status]int{}, After: map[entry.Status]int{}, Fields: map[string]*Changes{},
	}}
	var pages []*source.Page
	if t.Reread {
		if pages, err = recordedPages(ctx, files); err != nil {
			return nil, err
		}
	}
	return &t.Trial, c.parse(ctx, pipeline.Actors, func(add func(entry.Source) error) (err error) {
		for i := 0; i < len(files) && err == nil; i++ {
			if f := files[i]; t.Reread {
				err = t.feedPage(c, db, pages[i], f, add)
			} else {
				err = db.EachResult(f.ID, func(old entry.Result) error { return add(t.expect(old.Source, baseline{f.Path, &old})) })
			}
		}
		return err
	}, t.compare)
}

// reread cuts a recorded page into entries by this profile's settings.
func (c *Choice) reread(page *source.Page, f corpus.File, visit func(entry.Source) error) error {
	if err := page.Inspect(f.Given, c.Layout.Encoding); err != nil {
		return err
	}
	_, err := c.entriesOf(c.Layout.NewReader(), page, ingest.Receiver{Entry: visit, Skipped: func(entry.Skipped) error { return nil }})
	return err
}

// feedPage pairs a page's entries with the stored ones by their text, since ordinals shift.
func (t *trial) feedPage(c *Choice, db *corpus.Reader, page *source.Page, f corpus.File, add func(entry.Source) error) error {
	stored := map[string][]*entry.Result{}
	err := db.EachResult(f.ID, func(old entry.Result) error {
		stored[old.Text.Plain] = append(stored[old.Text.Plain], &old)
		return nil
	})
	if err != nil {
		return err
	}
	err = c.reread(page, f, func(s entry.Source) error {
		b := baseline{file: f.Path}
		if same := stored[s.Text.Plain]; len(same) > 0 {
			b.old, stored[s.Text.Plain] = same[0], same[1:]
		}
		return add(t.expect(s, b))
	})
	if err != nil {
		return err
	}
	gone := slices.Concat(slices.Collect(maps.Values(stored))...)
	slices.SortFunc(gone, func(a, b *entry.Result) int { return a.Ordinal - b.Ordinal })
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, old := range gone {
		record, err := recordOf(old, f.Path)
		if err != nil {
			return err
		}
		t.Before[old.Status]++
		t.note(&t.Gone, Change{Record: record, order: t.Gone.Count})
	}
	return nil
}

// expect numbers an entry, so that its result finds its baseline.
func (t *trial) expect(s entry.Source, b baseline) entry.Source {
	t.mu.Lock()
	defer t.mu.Unlock()
	s.Ordinal, t.waiting[t.next] = t.next, b
	t.next++
	return s
}

func (t *trial) compare(r *entry.Result) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	b := t.waiting[r.Ordinal]
	delete(t.waiting, r.Ordinal)
	t.After[r.Status]++
	if b.old != nil {
		t.Before[b.old.Status]++
		if b.old.Status == r.Status && bytes.Equal(b.old.Fields, r.Fields) {
			return nil
		}
	}
	now, err := recordOf(r, b.file)
	if err != nil {
		return err
	}
	change := Change{Record: now, order: r.Ordinal}
	switch {
	case b.old == nil:
		t.note(&t.Added, change)
	case parsed(r.Status) && !parsed(b.old.Status):
		t.note(&t.Parsed, change)
	case !parsed(r.Status) && parsed(b.old.Status):
		t.note(&t.Broken, change)
	default:
		old, err := recordOf(b.old, b.file)
		if err != nil {
			return err
		}
		for _, change.Difference = range differences(&old, &now) {
			field := change.Difference.Field
			if t.Fields[field] == nil {
				t.Fields[field] = &Changes{}
			}
			t.note(t.Fields[field], change)
		}
	}
	return nil
}

func parsed(status entry.Status) bool { return status == entry.OK || status == entry.Repaired }

func differences(old, now *entry.Record) []profile.Difference {
	found := profile.Flatten(&old.Body).Compare(profile.Flatten(&now.Body))
	if len(found) == 0 && !reflect.DeepEqual(old.Node, now.Node) {
		// Nesting, sense numbers, etymons and the like don't show in the flat fields.
		spell := func(r *entry.Record) []string { return []string{string((&entry.Body{Node: r.Node}).AppendJSON(nil))} }
		found = append(found, profile.Difference{Field: "details", Old: spell(old), New: spell(now)})
	}
	if old.Status != now.Status {
		found = append(found, profile.Difference{Field: "status", Old: []string{string(old.Status)}, New: []string{string(now.Status)}})
	}
	return found
}

// note keeps the earliest examples, in whatever order results arrive.
func (t *trial) note(c *Changes, change Change) {
	c.Count++
	at, _ := slices.BinarySearchFunc(c.Examples, change, func(a, b Change) int { return a.order - b.order })
	c.Examples = slices.Insert(c.Examples, at, change)
	c.Examples = c.Examples[:min(len(c.Examples), t.examples)]
}
