// Package migrate opens a database of any released format, so that all other code knows only
// today's. What an earlier format lacks comes from parsing the stored text again, with the
// stored profile and patches, so the pages needn't be there.
package migrate

import (
	"context"
	"errors"
	"iter"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/ordered"
	"github.com/dictproc/dictproc/internal/review/apply"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// Open is corpus.Open. It leaves an earlier format as it is, and parses each entry that is read.
func Open(path string) (*corpus.Reader, error) {
	db, err := corpus.Open(path)
	if err != nil || !db.IsOldFormat() {
		return db, err
	}
	old, err := readFormat1(db)
	if errors.Is(err, corpus.ErrEmpty) {
		return db, nil // it holds only patches
	} else if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	marks := patch.Format1Marks(old.patches, old.Layout.Classes)
	db.Renew(corpus.Renewal{
		Rows: func(rows iter.Seq2[corpus.Row, error]) iter.Seq2[corpus.Row, error] {
			return parsedAgain(old.Engine, marks, rows)
		},
		Marks: marks, OldLayout: old.layout, Layout: old.LayoutVersion,
	})
	return db, nil
}

// OpenWriter is corpus.OpenWriter, and first upgrades an earlier format.
func OpenWriter(ctx context.Context, path string, create bool) (*corpus.Writer, error) {
	w, err := corpus.OpenWriter(path, create)
	if !errors.Is(err, corpus.ErrOldFormat) {
		return w, err
	}
	if err := corpus.Upgrade(path, func(store *corpus.Writer) error { return renewAll(ctx, store) }); err != nil {
		return nil, err
	}
	return corpus.OpenWriter(path, create)
}

// format1 is what a database of that format parses with.
type format1 struct {
	*engine.Engine
	patches []patch.Patch
	layout  int64 // the version that it has for the engine's
}

type store interface {
	engine.Store
	Patches() ([]patch.Patch, error)
}

func readFormat1(db store) (old format1, err error) {
	if old.Engine, err = engine.Of(db); err != nil {
		return old, err
	}
	if old.patches, err = db.Patches(); err == nil {
		old.Engine = old.Reshaping(old.patches)
		old.layout, err = layoutInFormat1(old.Engine)
	}
	return old, err
}

// parsedAgain gives today's results to the rows that had some.
func parsedAgain(e *engine.Engine, marks func(entry.Text) []*patch.Mark, rows iter.Seq2[corpus.Row, error]) iter.Seq2[corpus.Row, error] {
	parse := func(batch []corpus.Row) ([]corpus.Row, error) {
		sources := make([]entry.Source, len(batch))
		for i := range batch {
			o := &patch.Original{Source: batch[i].Source, Marks: marks(batch[i].Text)}
			if o.Marks != nil {
				batch[i].Patched = patch.Shape([]*patch.Original{o}).Entries[0].Patched
			}
			sources[i] = batch[i].Source
		}
		parsed, err := e.Parse(context.Background(), sources)
		for i := range parsed {
			if batch[i].Status != "" {
				batch[i].Encode(&parsed[i])
			}
		}
		return batch, err
	}
	return func(yield func(corpus.Row, error) bool) {
		for row, err := range ordered.Map(rows, func(row *corpus.Row) int { return len(row.Text.Plain) }, parse) {
			if err != nil {
				yield(corpus.Row{}, err)
			}
			if err != nil || !yield(*row, nil) {
				return
			}
		}
	}
}

// storeEvery is how many results go to the store at once.
const storeEvery = 64

func renewAll(ctx context.Context, store *corpus.Writer) error {
	stored, err := store.Profile()
	if err != nil || stored.Text == nil {
		return err
	}
	old, err := readFormat1(store)
	if err != nil {
		return err
	}
	e := old.Engine
	stored.Version = e.Version
	if err := errors.Join(store.SetProfile(stored), store.RenameLayout(old.layout, e.LayoutVersion)); err != nil {
		return err
	}
	var results []*entry.Result
	for parsed, err := range e.Stream(ctx, store.ParsedSources()) {
		if err != nil {
			return err
		}
		result := new(entry.Result)
		result.Encode(parsed)
		results = append(results, result)
		if len(results) == storeEvery {
			if err := store.Put(results, stored.Version); err != nil {
				return err
			}
			results = results[:0]
		}
	}
	if err := store.Put(results, stored.Version); err != nil {
		return err
	}
	_, err = apply.Pending(ctx, apply.To{Store: store, Engine: e})
	return err
}
