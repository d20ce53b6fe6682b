package engine

import (
	"fmt"

	"github.com/dictproc/dictproc/corpus"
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
