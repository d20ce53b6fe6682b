// Package review is what an editor does to a dictionary: corrections become patches,
// which are previewed, saved, listed and taken back.
package review

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// Desk changes one database's patches. Each change is one transaction. It is safe for concurrent use.
type Desk struct {
	Database string

	mu      sync.Mutex
	profile corpus.Profile
	engine  *engine.Engine
}

// Engine returns that of the database's profile, and builds it only when the profile has changed.
func (d *Desk) Engine(db engine.Store) (*engine.Engine, error) {
	stored, err := db.Profile()
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.engine == nil || stored.Name != d.profile.Name || !bytes.Equal(stored.Text, d.profile.Text) {
		d.profile = stored
		d.engine, err = engine.FromStored(stored)
	}
	return d.engine, err
}

// Amendment changes a database's patches.
type Amendment struct {
	Add    []patch.Patch
	Remove []string // ids
}

// Saved is what has come of a change.
type Saved struct {
	Did            string // what an editor did, as "split eel.1"
	Added, Removed []patch.Patch
	Entries        []*entry.Parsed // those that it was about, or the first few that it changed, as they now are
	Others         int             // how many more it changed
	Stale          int             // how many of the database's patches are

	touched []patch.Key
	beside  []string // the ids of the patches that its originals were left with
}

// ErrNoPatch is returned for an id that no patch has.
var ErrNoPatch = errors.New("there is no patch")

// Amend changes the patches, and parses the entries that they touch.
func (d *Desk) Amend(ctx context.Context, change Amendment) (*Saved, error) {
	return d.transact(ctx, change.Remove == nil, func(t *transaction) error {
		held, err := t.db.PatchesByID(change.Remove)
		if err != nil {
			return err
		}
		ids := patch.IDs(held)
		for _, id := range change.Remove {
			if !slices.Contains(ids, id) {
				return fmt.Errorf("%w %s; dictproc patch list gives the ids", ErrNoPatch, id)
			}
		}
		if err := t.amend(change); err != nil {
			return err
		}
		return t.showChanged()
	})
}

// ErrUnchanged is returned for an edit that would leave all as it is.
var ErrUnchanged = errors.New("that changes nothing, so nothing was saved")

// Edit saves what edit does with an editor, which it must make of the lexicon that it is given.
func (d *Desk) Edit(ctx context.Context, edit func(*lexicon.Lexicon, *engine.Engine) (*Editor, error)) (*Saved, error) {
	return d.transact(ctx, false, func(t *transaction) error {
		if t.engine == nil {
			return fmt.Errorf("%s %w", d.Database, corpus.ErrEmpty)
		}
		editor, err := edit(t.db, t.engine)
		if err != nil {
			return err
		}
		change, err := t.amendmentOf(editor)
		if err == nil {
			err = t.amend(change)
		}
		if err != nil {
			return err
		} else if len(t.Added)+len(t.Removed) == 0 {
			return ErrUnchanged
		}
		t.Did = editor.did()
		return t.showAsDrafted(editor.results())
	})
}
