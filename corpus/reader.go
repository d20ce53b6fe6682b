package corpus

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Reader sees one state of a database, whatever a writer does meanwhile.
type Reader struct {
	*connection
	lookUp     *sql.Stmt
	targets    map[string][]form
	remembered int
	ready      map[string]bool // the derived tables that it has made sure of
	temporary  bool            // some of them are its own
}

// Open opens a database for reading.
func Open(path string) (*Reader, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w", path, ErrEmpty)
	}
	c, err := connect(path, "rw")
	if err != nil {
		return nil, err
	}
	blank, err := c.identify()
	if blank {
		err = fmt.Errorf("%s %w", path, ErrEmpty)
	} else if err == nil {
		err = c.exec(`PRAGMA cache_size = -24000; BEGIN`)
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return &Reader{connection: c, ready: map[string]bool{}}, nil
}

// Close ends the reading.
func (r *Reader) Close() error {
	if r.lookUp != nil {
		_ = r.lookUp.Close() // it only read
	}
	return r.close()
}

// derivation makes tables that follow from the entries. They are built on first
// use, so a run doesn't pay for them, and a writer drops them.
type derivation struct {
	table string // the last that it makes; their names all start with derived_
	build func(r *Reader, schema string) error
}

// need makes sure of derived tables. It may move the reader to a later state, so
// it comes before any other reading. While the database is being written, or is
// read-only, the tables are temporary.
func (r *Reader) need(d derivation) error {
	if r.ready[d.table] {
		return nil
	}
	if found, err := r.has(d.table); err != nil || found {
		r.ready[d.table] = found
		return err
	}
	if !r.temporary {
		if err := r.exec(`COMMIT`); err != nil {
			return err
		}
		r.buildToKeep(d)
		if err := r.exec(`BEGIN`); err != nil {
			return err
		}
	}
	found, err := r.has(d.table)
	if err == nil && !found {
		r.temporary, err = true, d.build(r, "temp")
	}
	r.ready[d.table] = err == nil
	return err
}

func (r *Reader) has(table string) (found bool, err error) {
	err = r.row(`SELECT count(*) FROM sqlite_schema WHERE name = ?`, table).Scan(&found)
	return found, r.explain(err)
}

// buildToKeep gives up quietly, since temporary tables do as well.
func (r *Reader) buildToKeep(d derivation) {
	lock, err := takeLock(r.path, 0)
	if err != nil {
		return
	}
	defer lock.release()
	if r.exec(`PRAGMA busy_timeout = 200; BEGIN IMMEDIATE`) != nil || d.build(r, "main") != nil || r.exec(`COMMIT`) != nil {
		_ = r.exec(`ROLLBACK`)
	}
	_ = r.exec(`PRAGMA busy_timeout = 10000`)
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
