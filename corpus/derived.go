package corpus

import (
	"strings"
	"time"
)

// derivation makes tables that follow from the entries. They are built on first
// use, so a run doesn't pay for them. A run drops them, and a patch changes them in place.
type derivation struct {
	table string // the last that it makes; their names all start with derived_
	build func(schema string) error
}

// need makes sure of derived tables. It may move the reader to a later state, so
// it comes before any other reading. While the database is being written, or is
// read-only or of an earlier format, the tables are temporary.
func (r *Reader) need(d derivation) error {
	if r.ready[d.table] {
		return nil
	}
	if found, err := r.has(d.table); err != nil || found {
		r.ready[d.table] = found
		return err
	}
	if r.writer != nil {
		r.writer.changed = false
		return d.build("main")
	}
	if !r.temporary && !r.readOnly && !r.IsOldFormat() {
		if err := r.exec(`COMMIT`); err != nil {
			return err
		}
		r.buildToKeep(d)
		r.ranks = nil // they were of another state
		if err := r.exec(`BEGIN`); err != nil {
			return err
		}
	}
	found, err := r.has(d.table)
	if err == nil && !found {
		r.temporary, err = true, d.build("temp")
	}
	r.ready[d.table] = err == nil
	return err
}

func (c *connection) has(table string) (found bool, err error) {
	err = c.row(`SELECT count(*) FROM sqlite_schema WHERE name = ?`, table).Scan(&found)
	return found, c.explain(err)
}

// buildToKeep gives up quietly, since temporary tables do as well.
func (r *Reader) buildToKeep(d derivation) {
	lock, err := lockToIndex(r.path)
	if err != nil {
		return
	}
	defer lock.release()
	if r.waitWhenBusy(200*time.Millisecond) != nil || r.exec(`BEGIN IMMEDIATE`) != nil || d.build("main") != nil || r.exec(`COMMIT`) != nil {
		_ = r.exec(`ROLLBACK`)
	}
	// Left to the close, this would look like a later change to those who watch the file.
	_ = r.exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	_ = r.waitWhenBusy(busyPatience)
}

func (c *connection) dropDerived() error {
	var script strings.Builder
	var table string
	err := c.each(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'derived_*' AND name NOT GLOB '*[^a-z_]*' ORDER BY name`, nil, list(&table), func() error {
		script.WriteString("DROP TABLE IF EXISTS " + table + ";")
		return nil
	})
	if err != nil || script.Len() == 0 {
		return err
	}
	return c.exec(script.String())
}
