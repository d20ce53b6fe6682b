package corpus

import (
	"database/sql"
	"errors"
	"fmt"
)

// Reader sees one state of a database, whatever a writer does meanwhile.
type Reader struct {
	*connection
	format    int
	renewal   Renewal
	lookUp    *sql.Stmt
	ready     map[string]bool // the derived tables that it has made sure of
	temporary bool            // some of them are its own
}

// Open opens a database of any format for reading.
func Open(path string) (*Reader, error) {
	if !exists(path) {
		return nil, fmt.Errorf("%s %w", path, ErrEmpty)
	}
	c, err := connect(path, "rw")
	if err != nil {
		return nil, err
	}
	version, err := c.identify()
	switch {
	case err != nil:
	case version == 0:
		err = fmt.Errorf("%s %w", path, ErrEmpty)
	default:
		err = c.exec(`PRAGMA cache_size = -24000; BEGIN`)
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return &Reader{connection: c, format: version, ready: map[string]bool{}}, nil
}

// Close ends the reading.
func (r *Reader) Close() error {
	if r.lookUp != nil {
		_ = r.lookUp.Close() // it only read
	}
	return r.close()
}
