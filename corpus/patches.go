package corpus

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/dictproc/dictproc/internal/review/patch"
)

// PatchState is a patch, and what has come of it.
type PatchState struct {
	patch.Patch
	State patch.State
	Entry int64 // the key of an entry in which it shows, or 0
}

// stateOfPatch relies on "applied" coming first, in the alphabet, of the states that a mark may have.
const stateOfPatch = `coalesce((SELECT 'applied' FROM reshapes WHERE patch = id), (SELECT min(state) FROM marks WHERE patch = id), nullif(lost, ''), 'unsought')`

// Patches lists the patches in the order in which they were made.
func (c *connection) Patches() ([]patch.Patch, error) { return c.patches(`true`) }

// PatchesOfFormat1 lists those that have no place.
func (c *connection) PatchesOfFormat1() ([]patch.Patch, error) { return c.patches(`place = 'null'`) }

// PatchesBeside lists those that name their entries as some others do.
func (c *connection) PatchesBeside(others []patch.Patch) ([]patch.Patch, error) {
	var starts []string
	for _, p := range others {
		starts = append(starts, p.Entry)
	}
	return c.patches(`entry `+amongValues, asJSON(starts))
}

// PatchesByID lists, in that order, those of some patches that the database has.
func (c *connection) PatchesByID(ids []string) ([]patch.Patch, error) {
	return c.patches(`id `+amongValues, asJSON(ids))
}

func (c *connection) patches(condition string, args ...any) (patches []patch.Patch, err error) {
	states, err := c.patchStates(condition, args...)
	for _, s := range states {
		patches = append(patches, s.Patch)
	}
	return patches, err
}

// PatchStates is Patches, with what has come of each.
func (c *connection) PatchStates() ([]PatchState, error) { return c.patchStates(`true`) }

func (c *connection) patchStates(condition string, args ...any) (states []PatchState, err error) {
	var s PatchState
	var repair, place, made string
	err = c.each(`SELECT action, entry, old, new, repair, reason, time, place, `+stateOfPatch+`,
		coalesce((SELECT min(marks.entry) FROM marks WHERE patch = id), 0) FROM patches WHERE `+condition+` ORDER BY position`, args,
		list((*string)(&s.Action), &s.Patch.Entry, &s.Old, &s.New, &repair, &s.Reason, &made, &place, (*string)(&s.State), &s.Entry), func() (err error) {
			one := s
			one.Time, err = time.Parse(time.RFC3339Nano, made)
			err = errors.Join(err, json.Unmarshal([]byte(repair), &one.Repair), json.Unmarshal([]byte(place), &one.Place))
			states = append(states, one)
			return c.explain(err)
		})
	return states, err
}

// PatchesIn returns the ids of the patches that are in a state.
func (c *connection) PatchesIn(state patch.State) ([]string, error) {
	return column[string](c, `SELECT id FROM patches WHERE `+stateOfPatch+` = ?`, string(state))
}

// CountStale counts the patches that have been sought, and have no effect.
func (c *connection) CountStale() (count int, err error) {
	err = c.row(`SELECT count(*) FROM patches WHERE lost NOT NULL AND ` + stateOfPatch + ` != 'applied'`).Scan(&count)
	return count, c.explain(err)
}

// CountUnplaced counts the patches that have yet to be sought in the files as they now are.
func (c *connection) CountUnplaced() (count int, err error) {
	err = c.row(`SELECT count(*) FROM patches WHERE lost IS NULL`).Scan(&count)
	return count, c.explain(err)
}

// unplacePatches follows any change to the files, since a patch's place depends on all of them.
func (w *Writer) unplacePatches() error {
	if w.unplaced {
		return nil
	}
	w.unplaced = true
	return w.exec(`UPDATE patches SET lost = NULL`)
}

// ChangePatches adds and removes patches. It leaves their marks as they are.
func (w *Writer) ChangePatches(add []patch.Patch, remove []string) error {
	return w.changeInPlace(func() error {
		rows := &inserter{connection: w.connection, table: "patches (id, action, entry, old, new, repair, reason, time, place)", columns: 9}
		defer rows.close()
		err := errors.Join(
			w.exec(`INSERT OR IGNORE INTO removed SELECT id FROM patches WHERE id `+amongValues, asJSON(remove)),
			w.exec(`DELETE FROM patches WHERE id `+amongValues, asJSON(remove)))
		for _, p := range add {
			repair, _ := json.Marshal(p.Repair) // the patch has been checked
			place, _ := json.Marshal(p.Place)
			err = errors.Join(err, rows.add(p.ID(), string(p.Action), p.Entry, p.Old, p.New, string(repair), p.Reason, p.Time.Format(time.RFC3339Nano), string(place)))
		}
		return errors.Join(err, rows.flush())
	})
}

// PatchesPlaced says that all patches have been sought, and why some of them have no mark.
func (w *Writer) PatchesPlaced(lost map[string]patch.State) error {
	return w.changeInPlace(func() error {
		w.unplaced = false
		err := w.exec(`UPDATE patches SET lost = '' WHERE lost IS NULL`)
		for id, state := range lost {
			err = errors.Join(err, w.exec(`UPDATE patches SET lost = ? WHERE id = ?`, string(state), id))
		}
		return err
	})
}

// Strangers returns those of some ids that the database has never had a patch of.
func (c *connection) Strangers(ids []string) ([]string, error) {
	return column[string](c, `SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM patches) AND value NOT IN removed`, asJSON(ids))
}

// PutReshapes records which splits, joins and removals of format 1 applied to a file.
func (w *Writer) PutReshapes(file int64, patches []string) error {
	return w.change(func() error {
		return w.exec(`INSERT OR IGNORE INTO reshapes SELECT ?2, value FROM json_each(?1)`, asJSON(patches), file)
	})
}
