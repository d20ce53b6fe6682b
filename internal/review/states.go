package review

import (
	"errors"
	"maps"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review/apply"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// PatchState is a patch, and what has come of it.
type PatchState struct {
	patch.Patch
	State patch.State
	In    string // the id of an entry in which it shows, if there is one
}

// Stale reports whether the patch has no effect.
func (s PatchState) Stale() bool { return s.State != patch.Applied }

// StaleMeans explains the word.
const StaleMeans = "A stale patch is kept but changes nothing. It applies again if what it needs comes back."

// Advice says why a patch is stale, and what to do.
func (s PatchState) Advice() string {
	switch s.State {
	case patch.Unsought:
		return "It has yet to be sought in the pages. Finish the run."
	case patch.NotFound:
		return "Its text is no longer in the pages. If the fault has been mended there, remove the patch. If not, correct the entry again, and then remove it."
	case patch.Ambiguous:
		return "Several entries had its text, and they have changed so that nothing tells which it meant. Correct the right one again, and remove the patch."
	case patch.Overlapped:
		return "An earlier patch changes the same text. Remove the one that is wrong."
	case patch.Detached:
		return "What it was made on is gone: a join, some typed text, or the entry that stood before. Check the entry, and remove the patch."
	}
	return ""
}

// PatchStates lists a database's patches.
func PatchStates(db *lexicon.Lexicon) (states []PatchState, err error) {
	if err := db.Index(); err != nil {
		return nil, err
	}
	stored, err := db.PatchStates()
	if err == nil && db.IsOldFormat() && slices.ContainsFunc(stored, func(s corpus.PatchState) bool { return !s.Structural() }) {
		err = locateInFormat1(db, stored)
	}
	if err != nil {
		return nil, err
	}
	var keys []int64
	for _, s := range stored {
		keys = append(keys, s.Entry)
	}
	ids, err := db.IDsOf(keys)
	for _, s := range stored {
		states = append(states, PatchState{s.Patch, s.State, ids[s.Entry]})
	}
	return states, err
}

// locateInFormat1 supplies what that format doesn't store.
func locateInFormat1(db *lexicon.Lexicon, states []corpus.PatchState) error {
	e, err := engine.Of(db)
	if errors.Is(err, corpus.ErrEmpty) {
		return nil // the patches came before any page
	} else if err != nil {
		return err
	}
	patches, err := db.Patches()
	if err != nil {
		return err
	}
	located, err := apply.Locate(db.Reader, patches, e.Layout.Classes)
	found := map[string]corpus.PatchState{}
	for _, key := range slices.SortedFunc(maps.Keys(located.Marks), patch.Key.Compare) {
		o, err := db.Original(key)
		if err != nil {
			return err
		}
		for m, effect := range patch.Shape([]*patch.Original{o}).Effects {
			if found[m.Patch].State != patch.Applied {
				found[m.Patch] = corpus.PatchState{State: effect.State, Entry: db.KeyOfOriginal(key)}
			}
		}
	}
	for i := range states {
		if one, isFound := found[states[i].ID()]; isFound {
			states[i].State, states[i].Entry = one.State, one.Entry
		}
	}
	return err
}
