package corpus

import (
	"errors"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// keyOfID returns 0 if no entry has the id.
func (r *Reader) keyOfID(id string) (key int64, err error) {
	if err := r.need(names); err != nil {
		return 0, err
	}
	forms, err := r.formsLike(id[:max(0, strings.LastIndexByte(id, '.'))], false)
	for _, f := range forms {
		if f.id == id {
			return f.key, nil
		}
	}
	if err == nil {
		err = r.each(`SELECT key FROM derived_ids WHERE id = ?`, list(id), list(&key), func() error { return nil })
	}
	return key, err
}

// ByID returns the entry with an id, or nil.
func (r *Reader) ByID(id string) (*Stored, error) {
	key, err := r.keyOfID(id)
	if err != nil || key == 0 {
		return nil, err
	}
	var s Stored
	return &s, r.load(key, &s)
}

// From returns up to count records in source order, from an id on, or from the first if there is no such id.
func (r *Reader) From(id string, count int) (records []entry.Record, err error) {
	var key int64
	if id != "" {
		if key, err = r.keyOfID(id); err != nil {
			return nil, err
		}
	}
	const start = `coalesce((SELECT sort_key FROM files WHERE id = ?1 >> 32), '')`
	err = r.records(inOrder, `sort_key >= `+start+` AND key >= iif(files.id = ?1 >> 32, ?1, 0)`, list(key), func(row *Row) error {
		if err := row.Decode(); err != nil {
			return err
		}
		records = append(records, row.Record)
		if len(records) == count {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return records, err
}
