package corpus

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/dictproc/dictproc/internal/review/patch"
)

// Patches lists the patches in the order in which they were made.
func (c *connection) Patches() (patches []patch.Patch, err error) {
	var p patch.Patch
	var repair, made string
	err = c.each(`SELECT action, entry, old, new, repair, reason, time FROM patches ORDER BY position`, nil,
		list((*string)(&p.Action), &p.Entry, &p.Old, &p.New, &repair, &p.Reason, &made), func() (err error) {
			one := p
			one.Time, err = time.Parse(time.RFC3339Nano, made)
			err = errors.Join(err, json.Unmarshal([]byte(repair), &one.Repair))
			patches = append(patches, one)
			return c.explain(err)
		})
	return patches, err
}

// maxTargeted is the number of patches past which parsing everything is quicker than finding their entries.
const maxTargeted = 8

// ChangePatches adds and removes patches, and outdates the entries that they may touch.
func (w *Writer) ChangePatches(add, remove []patch.Patch) error {
	return w.change(func() (err error) {
		outdate := func(p patch.Patch) {
			if len(add)+len(remove) <= maxTargeted && !p.Structural() {
				// A patch to a shared block names no entry, and so outdates all.
				err = errors.Join(err, w.exec(`UPDATE entries SET version = 0 WHERE instr(text, ?) = 1`, p.Entry))
			}
		}
		for _, p := range remove {
			err = errors.Join(err, w.exec(`DELETE FROM patches WHERE id = ?`, p.ID()))
			outdate(p)
		}
		for _, p := range add {
			repair, _ := json.Marshal(p.Repair) // strings and numbers can't fail
			err = errors.Join(err, w.exec(`INSERT INTO patches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)`,
				p.ID(), string(p.Action), p.Entry, p.Old, p.New, string(repair), p.Reason, p.Time.Format(time.RFC3339Nano)))
			outdate(p)
		}
		if len(add)+len(remove) > maxTargeted {
			err = errors.Join(err, w.exec(`UPDATE entries SET version = 0`))
		}
		return err
	})
}

// PutReshapes records which splits, joins and removals applied to a file.
func (w *Writer) PutReshapes(file int64, patches []string) error {
	return w.change(func() (err error) {
		for _, id := range patches {
			err = errors.Join(err, w.exec(`INSERT OR IGNORE INTO reshapes VALUES (?, ?)`, file, id))
		}
		return err
	})
}

// Reshapes returns the ids of the splits, joins and removals that applied to some file.
func (r *Reader) Reshapes() (map[string]bool, error) {
	applied, id := map[string]bool{}, ""
	err := r.each(`SELECT patch FROM reshapes`, nil, list(&id), func() error { applied[id] = true; return nil })
	return applied, err
}
