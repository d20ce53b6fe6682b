// Package corpus is the SQLite store, and the only place with SQL.
package corpus

import (
	"context"
	"database/sql"
	_ "embed" // for the schema
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	applicationID = 0x44696374 // "Dict"
	formatVersion = 2
)

//go:embed schema.sql
var schema string

//go:embed marks.sql
var marksSchema string

//go:embed views.sql
var views string

// ErrEmpty is returned for a database that is missing or holds nothing yet.
var ErrEmpty = errors.New("holds no dictionary yet; make one with: dictproc run FOLDER")

// connection is one SQLite connection. Statements run to their end, without a
// context: work stops between them.
type connection struct {
	path string // as the user gave it
	pool *sql.DB
	conn *sql.Conn

	partBits int // of a key; 0 in format 1
}

// busyPatience is how long a statement waits for another program's lock.
const busyPatience = 10 * time.Second

// connect takes the parameters of SQLite's URI.
func connect(path, parameters string) (*connection, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file; name a database file with --db", path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: fmt.Sprintf("%s&_pragma=busy_timeout(%d)", parameters, busyPatience.Milliseconds())}
	c := &connection{path: path, partBits: partBits}
	if c.pool, err = sql.Open("sqlite", address.String()); err != nil {
		return nil, err
	}
	if c.conn, err = c.pool.Conn(context.Background()); err != nil {
		return nil, errors.Join(c.explain(err), c.pool.Close())
	}
	return c, nil
}

func (c *connection) waitWhenBusy(patience time.Duration) error {
	return c.exec(fmt.Sprintf(`PRAGMA busy_timeout = %d`, patience.Milliseconds()))
}

func (c *connection) close() error { return errors.Join(c.conn.Close(), c.pool.Close()) }

// identify refuses a file that isn't ours, and returns its format, or 0 if it is blank.
func (c *connection) identify() (version int, err error) {
	var id, tables int
	err = c.row(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	switch {
	case err != nil:
		return 0, c.explain(err)
	case id == 0 && tables == 0:
		return 0, nil
	case id != applicationID || version < 1:
		return 0, c.notOurs()
	case version > formatVersion:
		return 0, fmt.Errorf("%s has format %d, from a newer dictproc; upgrade dictproc, or name another file with --db", c.path, version)
	}
	return version, nil
}

func (c *connection) notOurs() error {
	return fmt.Errorf("%s is not a dictproc database; name another file with --db", c.path)
}

// explain says what a user can do about one of SQLite's errors.
func (c *connection) explain(err error) error {
	if err == nil {
		return nil
	}
	switch primaryCode(err) {
	case sqlite3.SQLITE_NOTADB:
		return c.notOurs()
	case sqlite3.SQLITE_CORRUPT:
		return fmt.Errorf("%s is damaged (%w); restore a copy, or run the pages into a new --db. "+
			"If it has corrections, patch export may still reach them, or else sqlite3's .recover", c.path, err)
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		return fmt.Errorf("%s: %w; if the disk is full, free some space and run the same command again", c.path, err)
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY:
		return fmt.Errorf("%s: %w; check that its folder exists and that you may write there", c.path, err)
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("%s is locked by another program; close that and try again", c.path)
	}
	return fmt.Errorf("%s: %w", c.path, err)
}

func primaryCode(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() & 0xff
	}
	return 0
}

func (c *connection) exec(query string, args ...any) error {
	_, err := c.conn.ExecContext(context.Background(), query, args...)
	return c.explain(err)
}

func (c *connection) row(query string, args ...any) *sql.Row {
	return c.conn.QueryRowContext(context.Background(), query, args...)
}

// each scans a query's rows into the destinations, and calls visit after each.
func (c *connection) each(query string, args []any, into []any, visit func() error) error {
	rows, err := c.conn.QueryContext(context.Background(), query, args...)
	return c.scan(rows, err, into, visit)
}

// column returns the one column of a query.
func column[T string | int64](c *connection, query string, args ...any) (all []T, err error) {
	var value T
	err = c.each(query, args, list(&value), func() error { all = append(all, value); return nil })
	return all, err
}

// rowsOf yields what scanned makes of each of a query's rows.
func rowsOf[T any](c *connection, query string, args, into []any, scanned func() T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		err := c.each(query, args, into, func() error {
			if !yield(scanned(), nil) {
				return errEnough
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			var none T
			yield(none, err)
		}
	}
}

var errEnough = errors.New("enough rows")

func (c *connection) prepare(query string) (*sql.Stmt, error) {
	statement, err := c.conn.PrepareContext(context.Background(), query)
	return statement, c.explain(err)
}

func (c *connection) scan(rows *sql.Rows, err error, into []any, visit func() error) error {
	if err != nil {
		return c.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return c.explain(err)
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return c.explain(rows.Err())
}

func list(values ...any) []any { return values }

// amongValues is a condition, with a list in JSON as the first argument.
const (
	amongValues = `IN (SELECT value FROM json_each(?1))`
	amongKeys   = `key ` + amongValues
)

func asJSON[T ~string | int64](values []T) string {
	spelled, _ := json.Marshal(values) // strings and numbers can't fail
	return string(spelled)
}
