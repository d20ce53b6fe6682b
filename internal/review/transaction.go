package review

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/migrate"
	"github.com/dictproc/dictproc/internal/review/apply"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/internal/update"
)

// maxShown bounds a Saved's Entries.
const maxShown = 3

// transaction is a change that is under way.
type transaction struct {
	*Saved
	ctx     context.Context
	store   *corpus.Writer
	db      *lexicon.Lexicon
	engine  *engine.Engine // nil until the database has had a run
	changed []int64        // the keys of the entries that have been stored
}

// transact keeps what work does, unless it fails.
func (d *Desk) transact(ctx context.Context, create bool, work func(*transaction) error) (saved *Saved, err error) {
	store, err := migrate.OpenWriter(ctx, d.Database, create)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, store.Close()) }()
	t := &transaction{Saved: new(Saved), ctx: ctx, store: store}
	if t.engine, err = d.Engine(store); err != nil && !errors.Is(err, corpus.ErrEmpty) {
		return nil, err
	}
	err = store.Read(func(db *corpus.Reader) (err error) {
		t.db = &lexicon.Lexicon{Reader: db}
		if t.engine != nil { // an interrupted run may have left that undone
			_, err = apply.Pending(ctx, apply.To{Store: store, Engine: t.engine, Stored: t.db.Reindex})
		}
		if err == nil {
			err = work(t)
		}
		if err != nil {
			return err
		}
		beside, errBeside := db.PatchesBeside(slices.Concat(t.Added, t.Removed))
		t.beside = patch.IDs(beside)
		t.Stale, err = db.CountStale()
		return errors.Join(errBeside, err)
	})
	if err == nil {
		store.Confirm()
	}
	return t.Saved, err
}

// amend passes over the patches to remove that are gone, and those to add that are there.
func (t *transaction) amend(change Amendment) (err error) {
	if err := t.settle(change); err != nil || len(t.Added)+len(t.Removed) == 0 {
		return err
	}
	if t.engine == nil {
		return t.store.ChangePatches(t.Added, patch.IDs(t.Removed))
	}
	to := apply.To{Store: t.store, Engine: t.engine, Stored: t.stored}
	if err := apply.Change(t.ctx, to, t.Added, t.Removed); err != nil {
		return err
	}
	// The splits, joins and removals of format 1 are made as the pages are read.
	if slices.ContainsFunc(slices.Concat(t.Added, t.Removed), patch.Patch.IsReshape) {
		t.changed = nil
		return update.Refresh(t.ctx, t.store)
	}
	return nil
}

// settle works out what an amendment adds to the patches that are held, and what it removes.
func (t *transaction) settle(change Amendment) (err error) {
	wanted := map[string]bool{}
	for _, p := range change.Add {
		if err := p.Check(); err != nil {
			return err
		}
		wanted[p.ID()] = true
	}
	removed := slices.DeleteFunc(slices.Clone(change.Remove), func(id string) bool { return wanted[id] })
	if t.Removed, err = t.db.PatchesByID(removed); err != nil {
		return err
	}
	held, err := t.db.PatchesByID(patch.IDs(change.Add))
	for _, p := range held {
		delete(wanted, p.ID())
	}
	for _, p := range change.Add {
		if p.Time.IsZero() {
			p.Time = now()
		}
		if id := p.ID(); wanted[id] {
			t.Added, wanted[id] = append(t.Added, p), false
		}
	}
	return err
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }

func (t *transaction) stored(change corpus.Reshaping) error {
	for _, o := range change.Originals {
		t.touched = append(t.touched, o.Key())
	}
	for _, result := range change.Come {
		t.changed = append(t.changed, t.db.Key(&result.Source))
	}
	return t.db.Reindex(change)
}

// showChanged shows the first entries that were stored, if that needs no index to be built.
func (t *transaction) showChanged() error {
	t.Others = len(t.changed)
	if indexed, err := t.db.HasNames(); err != nil || !indexed {
		return err
	}
	return t.show(t.changed[:min(len(t.changed), maxShown)])
}

func (t *transaction) show(keys []int64) error {
	for _, key := range keys {
		p, err := t.db.ByKey(key)
		if err != nil {
			return err
		}
		t.Entries = append(t.Entries, p)
	}
	t.Others = len(slices.DeleteFunc(slices.Clone(t.changed), func(key int64) bool { return slices.Contains(keys, key) }))
	return nil
}

// showAsDrafted refuses a result that is not the one that the editor has seen.
func (t *transaction) showAsDrafted(drafted []entry.Source) error {
	var keys []int64
	for i := range drafted {
		keys = append(keys, t.db.Key(&drafted[i]))
	}
	if err := t.show(keys); err != nil {
		return err
	}
	for i, p := range t.Entries {
		if !corpus.SameSource(&p.Original, &drafted[i]) {
			return patch.ErrUnfit
		}
	}
	return nil
}
