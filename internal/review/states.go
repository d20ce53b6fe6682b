package review

import (
	"errors"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// PatchState is a patch, and whether its text is still there to patch.
type PatchState struct {
	patch.Patch
	Stale bool
}

// PatchStates lists a database's patches.
func PatchStates(db *corpus.Reader) ([]PatchState, error) {
	patches, err := db.Patches()
	if err != nil || patches == nil {
		return nil, err
	}
	applied, err := db.Reshapes()
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(patches, func(p patch.Patch) bool { return !p.Structural() }) {
		if err := markApplied(db, applied); err != nil {
			return nil, err
		}
	}
	states := make([]PatchState, len(patches))
	for i, p := range patches {
		states[i] = PatchState{p, !applied[p.ID()]}
	}
	return states, nil
}

// markApplied adds the ids of the patches that fit some entry's text.
func markApplied(db *corpus.Reader, applied map[string]bool) error {
	e, err := engine.Of(db)
	if errors.Is(err, corpus.ErrEmpty) {
		return nil // the patches came before any page
	} else if err != nil {
		return err
	}
	for source, err := range db.Sources() {
		if err != nil {
			return err
		}
		for _, id := range e.Patches.On(source.Text).Applied {
			applied[id] = true
		}
	}
	return nil
}
