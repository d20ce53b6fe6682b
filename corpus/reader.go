package corpus

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Reader sees one state of a database, whatever a writer does meanwhile.
type Reader struct {
	*connection
	format    int
	readOnly  bool   // so that it holds no lock
	stamp     string // of the file when it was opened
	renewal   Renewal
	writer    *Writer // whose connection it uses, if it has none of its own
	lookUp    *sql.Stmt
	ranks     map[int64]int64 // of the files in source order, by id
	ready     map[string]bool // the derived tables that it has made sure of
	temporary bool            // some of them are its own
}

// Open opens a database of any format for reading.
func Open(path string) (*Reader, error) {
	if !exists(path) {
		return nil, fmt.Errorf("%s %w", path, ErrEmpty)
	}
	// SQLite would make the log's files beside the database, and leave them there in its owner's way. With no log, the file is all there is.
	real := withoutLinks(path)
	hasLog := exists(real+"-wal") || exists(real+"-journal")
	return open(path, !hasLog && (!mayWrite(real) || !mayWrite(filepath.Dir(real))))
}

func hasWriteBit(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode().Perm()&0o222 != 0)
}

// stamp changes with a file's content.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime())
}

func open(path string, readOnly bool) (*Reader, error) {
	parameters, opened := "mode=rw", stamp(path)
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
		c.partBits, err = 0, c.exec(viewFormat1)
	}
	if err == nil {
		err = c.exec(`PRAGMA cache_size = -24000; BEGIN`)
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return &Reader{connection: c, format: version, readOnly: readOnly, stamp: opened, ready: map[string]bool{}}, nil
}

func (r *Reader) closeStatements() {
	if r.lookUp != nil {
		_ = r.lookUp.Close() // it only read
	}
}

// Close ends the reading.
func (r *Reader) Close() error {
	r.closeStatements()
	if r.readOnly && stamp(r.path) != r.stamp {
		return errors.Join(fmt.Errorf("%s was changed while it was being read, so the result may be wrong; run the command again", r.path), r.close())
	}
	return r.close()
}
