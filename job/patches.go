package job

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/pipeline"
)

// Amendment changes a database's patches.
type Amendment struct {
	Add    []patch.Patch
	Remove []string // ids
}

// Amend changes the patches and parses the entries that they touch, with the
// database's own profile. It returns the amendment that undoes it.
func Amend(ctx context.Context, database string, change Amendment) (undo Amendment, err error) {
	summary, err := Run(ctx, Options{DB: database, amendment: &change, undo: &undo, Runner: onEveryCore(pipeline.Actors)})
	if err == nil && len(summary.Unread) > 0 {
		err = summary.Unread[0]
	}
	return undo, err
}

// loadPatches returns the database's patches, after the job's amendment if it has one.
func (j *job) loadPatches() ([]patch.Patch, error) {
	patches, err := j.store.Patches()
	if err != nil || j.amendment == nil {
		return patches, err
	}
	have := make(map[string]patch.Patch, len(patches))
	for _, p := range patches {
		have[p.ID()] = p
	}
	var added, removed []patch.Patch
	for _, id := range j.amendment.Remove {
		p, found := have[id]
		if !found {
			return nil, fmt.Errorf("there is no patch %s; dictproc patch list gives the ids", id)
		}
		delete(have, id)
		removed = append(removed, p)
	}
	for _, p := range j.amendment.Add {
		if err := p.Check(); err != nil {
			return nil, err
		}
		if _, found := have[p.ID()]; !found {
			if p.Time.IsZero() {
				p.Time = time.Now().UTC().Truncate(time.Second)
			}
			have[p.ID()], added, j.undo.Remove = p, append(added, p), append(j.undo.Remove, p.ID())
		}
	}
	j.undo.Add = removed
	if len(added)+len(removed) == 0 {
		return patches, nil
	}
	if err := j.store.ChangePatches(added, removed); err != nil {
		return nil, err
	}
	return j.store.Patches()
}

// Patched returns the profile with patches. Splits, joins and removals count among
// its ingest settings, so that pages are cut again when they change.
func (c *Choice) Patched(patches []patch.Patch) *Choice {
	patched, p := *c, *c.Profile
	patched.Profile, patched.patches = &p, patch.NewSet(patches, c.Layout.Classes)
	p.Corrector = p.Corrector.With(patched.patches)
	if ids := patched.patches.Reshapes(); ids != nil {
		hash := fnv.New32a()
		hash.Write([]byte(strings.Join(ids, "")))
		p.LayoutVersion ^= int64(hash.Sum32())
	}
	return &patched
}

// Current returns a database's profile with its patches.
func Current(db *corpus.Reader) (*Choice, error) {
	stored, err := db.Profile()
	if err != nil {
		return nil, err
	} else if stored.Text == nil {
		return nil, errors.New("the database " + corpus.ErrEmpty.Error())
	}
	choice, err := Stored(stored)
	if err != nil {
		return nil, err
	}
	return choice.patchedAs(db)
}

func (c *Choice) patchedAs(db *corpus.Reader) (*Choice, error) {
	patches, err := db.Patches()
	if err != nil {
		return nil, err
	}
	return c.Patched(patches), nil
}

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
	if stored, err := db.Profile(); err != nil {
		return nil, err
	} else if stored.Text != nil && slices.ContainsFunc(patches, func(p patch.Patch) bool { return !p.Structural() }) {
		choice, err := Current(db)
		if err != nil {
			return nil, err
		}
		err = db.EachSource(func(s entry.Source) {
			for _, id := range choice.patches.On(s.Text).Applied {
				applied[id] = true
			}
		})
		if err != nil {
			return nil, err
		}
	}
	states := make([]PatchState, len(patches))
	for i, p := range patches {
		states[i] = PatchState{p, !applied[p.ID()]}
	}
	return states, nil
}
