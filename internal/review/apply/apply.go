// Package apply brings a database's entries into line with its patches. It works from the stored text, and
// changes only the entries that come out otherwise, so a run and a single correction take the same way.
package apply

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// To is a database to apply patches to.
type To struct {
	Store    *corpus.Writer
	Engine   *engine.Engine
	Unparsed bool // store the entries without parsing them
	// Stored hears of each change, and must keep the derived indexes right. If it is nil they are dropped.
	Stored func(corpus.Reshaping) error
}

// Pending seeks all patches anew if the files have changed since they were sought, and reports whether that changed any entry.
func Pending(ctx context.Context, to To) (changed bool, err error) {
	if count, err := to.Store.CountUnplaced(); err != nil || count == 0 {
		return false, err
	}
	j := &job{To: to}
	err = j.do(ctx, j.markAll)
	return j.changed, err
}

// Change adds and removes patches.
func Change(ctx context.Context, to To, add, remove []patch.Patch) error {
	j := &job{To: to}
	if err := to.Store.ChangePatches(add, patch.IDs(remove)); err != nil {
		return err
	}
	// A patch of format 1 falls where the others of that format let it.
	if slices.ContainsFunc(slices.Concat(add, remove), patch.Patch.IsFormat1) {
		return j.do(ctx, j.markAll)
	}
	return j.do(ctx, func() (err error) {
		removed := map[string]bool{}
		for _, p := range remove {
			removed[p.ID()] = true
		}
		j.isKept = func(m *patch.Mark) bool { return !removed[m.Patch] }
		if j.touched, err = j.db.MarkedBy(patch.IDs(remove)...); err != nil {
			return err
		}
		return j.locate(add)
	})
}

// job is one change of the marks.
type job struct {
	To
	db *corpus.Reader

	located patch.Located          // the marks to add
	isKept  func(*patch.Mark) bool // of those that are stored
	touched []patch.Key            // the originals that may lose some
	changed bool
}

func (j *job) markAll() error {
	patches, err := j.db.Patches()
	if err != nil {
		return err
	}
	j.isKept = func(*patch.Mark) bool { return false }
	if j.touched, err = j.db.Touched(); err != nil {
		return err
	}
	return j.locate(patches)
}

// locate goes through all the originals only if some patch was made on a page that has changed since.
func (j *job) locate(patches []patch.Patch) (err error) {
	classes, files := j.Engine.Layout.Classes, map[string]int64{}
	marks := map[patch.Key][]*patch.Mark{}
	var sought []patch.Patch
	for _, p := range patches {
		o, err := j.madeOn(p, files)
		if err != nil {
			return err
		}
		if m := p.MarkOn(o, classes); m != nil {
			marks[o.Key()] = append(marks[o.Key()], m)
		} else {
			sought = append(sought, p)
		}
	}
	if j.located, err = Locate(j.db, sought, classes); err != nil {
		return err
	}
	for key, more := range marks {
		j.located.Marks[key] = append(j.located.Marks[key], more...)
	}
	return nil
}

// madeOn returns the original that has the number of a patch's own, or nil. It remembers the files' ids.
func (j *job) madeOn(p patch.Patch, files map[string]int64) (o *patch.Original, err error) {
	if p.IsFormat1() {
		return nil, nil
	}
	file, known := files[p.Place.File]
	if !known {
		if file, err = j.db.FileByPath(p.Place.File); err != nil {
			return nil, err
		}
		files[p.Place.File] = file
	}
	return j.db.Original(patch.Key{File: file, Ordinal: p.Place.Ordinal})
}

// Locate seeks some patches in all of a database's originals.
func Locate(db *corpus.Reader, patches []patch.Patch, classes entry.Classes) (patch.Located, error) {
	return patch.Locate(patch.Search{Patches: patches, Classes: classes, Originals: db.Originals()})
}

// do has mark say how the marks change, and stores what comes of that.
func (j *job) do(ctx context.Context, mark func() error) error {
	return j.Store.Read(func(db *corpus.Reader) error {
		j.db = db
		if err := mark(); err != nil {
			return err
		}
		done := map[patch.Key]bool{}
		for _, key := range slices.SortedFunc(slices.Values(slices.AppendSeq(j.touched, maps.Keys(j.located.Marks))), patch.Key.Compare) {
			if done[key] {
				continue
			}
			originals, err := j.remarked(key)
			if err := errors.Join(err, ctx.Err()); err != nil {
				return err
			}
			if err := j.reshape(ctx, originals); err != nil {
				return err
			}
			for _, o := range originals {
				done[o.Key()] = true
			}
		}
		return j.Store.PatchesPlaced(j.located.Lost)
	})
}

// remarked returns the neighbours that bear on an original before the change or after it, with their new marks.
func (j *job) remarked(key patch.Key) ([]*patch.Original, error) {
	o, err := j.db.Original(key)
	if err != nil {
		return nil, err
	}
	originals, err := around(j.db, o, j.located.Marks)
	for _, o := range originals {
		added := j.located.Marks[o.Key()]
		// A run of ignored entries may have been stored already, with the one before it.
		isStored := func(m *patch.Mark) bool {
			return slices.ContainsFunc(added, func(other *patch.Mark) bool { return other.Patch == m.Patch })
		}
		o.Marks = append(slices.DeleteFunc(o.Marks, func(m *patch.Mark) bool { return !j.isKept(m) || isStored(m) }), added...)
	}
	return originals, err
}

// reshape stores some neighbours' marks, and the entries that they give.
func (j *job) reshape(ctx context.Context, originals []*patch.Original) error {
	change := corpus.Reshaping{Originals: originals, Shaped: patch.Shape(originals), Version: j.Engine.Version}
	if o := change.Overcut; o != nil {
		return fmt.Errorf("the entry at %s:%d would be split into more than the limit of %d; have the profile's ingest.split cut it", o.Path, o.Line, patch.MaxParts)
	}
	stored, err := j.db.RowsOf(originals)
	if err != nil {
		return err
	}
	byKey, kept := map[int64]*corpus.Row{}, map[int64]bool{}
	for i := range stored {
		byKey[j.db.Key(&stored[i].Source)] = &stored[i]
	}
	var sources []entry.Source
	for _, e := range change.Entries {
		key := j.db.Key(&e.Source)
		kept[key] = byKey[key] != nil && corpus.SameSource(&byKey[key].Source, &e.Source)
		if !kept[key] {
			sources = append(sources, e.Source)
		}
	}
	change.Gone = slices.DeleteFunc(stored, func(row corpus.Row) bool { return kept[j.db.Key(&row.Source)] })
	if change.Come, err = j.results(ctx, sources); err != nil {
		return err
	}
	return j.store(change)
}

func (j *job) results(ctx context.Context, sources []entry.Source) (results []*entry.Result, err error) {
	for _, source := range sources {
		results = append(results, &entry.Result{Source: source})
	}
	if j.Unparsed || sources == nil {
		return results, nil
	}
	parsed, err := j.Engine.Parse(ctx, sources)
	for i := range parsed {
		results[i].Encode(&parsed[i])
	}
	return results, err
}

func (j *job) store(change corpus.Reshaping) error {
	changesEntries := len(change.Gone)+len(change.Come) > 0
	j.changed = j.changed || changesEntries
	if changesEntries && j.Stored == nil {
		if err := j.Store.DropDerived(); err != nil {
			return err
		}
	}
	if err := j.Store.Reshape(change); err != nil || j.Stored == nil {
		return err
	}
	return j.Stored(change)
}
