// Package review is what an editor does to a dictionary: corrections become patches,
// which are saved, listed and taken back.
package review

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/dictproc/dictproc/internal/migrate"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/internal/update"
)

// Amendment changes a database's patches.
type Amendment struct {
	Add    []patch.Patch
	Remove []string // ids
}

// Amend changes the patches and parses the entries that they touch, with the
// database's own profile. It returns the amendment that undoes it.
func Amend(ctx context.Context, database string, change Amendment) (undo Amendment, err error) {
	store, err := migrate.OpenWriter(ctx, database, change.Remove == nil)
	if err != nil {
		return undo, err
	}
	defer func() { err = cmp.Or(err, store.Close()) }()
	held, err := store.Patches()
	if err != nil {
		return undo, err
	}
	added, removed, err := change.against(held)
	if err != nil {
		return undo, err
	}
	if len(added)+len(removed) > 0 {
		if err := store.ChangePatches(added, removed); err != nil {
			return undo, err
		}
	}
	undo.Add = removed
	for _, p := range added {
		undo.Remove = append(undo.Remove, p.ID())
	}
	return undo, update.Refresh(ctx, store)
}

// against works out what the amendment changes among the patches that are held.
func (change Amendment) against(held []patch.Patch) (added, removed []patch.Patch, err error) {
	byID := make(map[string]patch.Patch, len(held))
	for _, p := range held {
		byID[p.ID()] = p
	}
	for _, id := range change.Remove {
		p, found := byID[id]
		if !found {
			return nil, nil, fmt.Errorf("there is no patch %s; dictproc patch list gives the ids", id)
		}
		delete(byID, id)
		removed = append(removed, p)
	}
	for _, p := range change.Add {
		if err := p.Check(); err != nil {
			return nil, nil, err
		}
		if _, found := byID[p.ID()]; found {
			continue
		}
		if p.Time.IsZero() {
			p.Time = time.Now().UTC().Truncate(time.Second)
		}
		byID[p.ID()], added = p, append(added, p)
	}
	return added, removed, nil
}
