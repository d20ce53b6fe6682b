package corpus

import (
	"database/sql"
	"errors"
	"fmt"
	"os"

	sqlite3 "modernc.org/sqlite/lib"
)

// Reader sees one state of a database, whatever a writer does meanwhile.
type Reader struct {
	*connection
	format    int
	readOnly  bool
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
	// SQLite keeps the log's index beside the file. Where it may not, and there is no log, the file is all there is.
	info, err := os.Stat(path)
	atRest := !exists(withoutLinks(path) + "-wal")
	if err == nil && atRest && info.Mode().Perm()&0o222 == 0 {
		return open(path, true)
	}
	r, err := open(path, false)
	if code := primaryCode(err); atRest && (code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN) {
		return open(path, true)
	}
	return r, err
}

func open(path string, readOnly bool) (*Reader, error) {
	parameters := "mode=rw"
	if readOnly {
		parameters = "mode=ro&immutable=1"
	}
	c, err := connect(path, parameters)
	if err != nil {
		return nil, err
	}
	version, err := c.identify()
	switch {
	case err != nil:
	case version == 0:
		err = fmt.Errorf("%s %w", path, ErrEmpty)
	case version < formatVersion:
		err = c.exec(viewFormat1)
	}
	if err == nil {
		err = c.exec(`PRAGMA cache_size = -24000; BEGIN`)
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return &Reader{connection: c, format: version, readOnly: readOnly, ready: map[string]bool{}}, nil
}

// Close ends the reading.
func (r *Reader) Close() error {
	if r.lookUp != nil {
		_ = r.lookUp.Close() // it only read
	}
	return r.close()
}
