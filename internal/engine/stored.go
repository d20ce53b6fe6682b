package engine

import (
	"fmt"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// Store is a database, open for reading or for writing.
type Store interface {
	Profile() (corpus.Profile, error)
}

// FromStored builds a profile exactly as a database holds it.
func FromStored(stored corpus.Profile) (*Engine, error) {
	if stored.Text == nil {
		return nil, fmt.Errorf("the database %w", corpus.ErrEmpty)
	}
	e, err := Compile("the database's profile", stored.Text)
	if err != nil {
		return nil, err
	}
	e.Name = stored.Name
	return e, nil
}

// Of returns a database's own profile.
func Of(db Store) (*Engine, error) {
	stored, err := db.Profile()
	if err != nil {
		return nil, err
	}
	return FromStored(stored)
}

// Reshaping returns the engine with the splits, joins and removals of format 1 that are among some
// patches. They count among its ingest settings, so that pages are cut again when they change.
func (e *Engine) Reshaping(patches []patch.Patch) *Engine {
	with := *e
	with.reshapes = patch.ReshapesOf(patches, e.Layout.Classes)
	with.LayoutVersion ^= e.ReshapesVersion() ^ with.ReshapesVersion()
	return &with
}

// ReshapesVersion is the part that those have in LayoutVersion.
func (e *Engine) ReshapesVersion() int64 { return e.reshapes.Version() }
