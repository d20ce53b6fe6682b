package corpus

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/dictproc/dictproc/internal/fault"
)

// CommitEvery bounds the work that a crash loses. Tests lower it.
var CommitEvery = 500 * time.Millisecond

// Writer is the one connection that changes a database. Nothing that it does
// lasts until Confirm is called; from then on it commits as it goes.
type Writer struct {
	*connection
	lock        *lock
	created     bool
	logging     bool // with a write-ahead log, so that readers and the writer never wait for each other
	checkpoints checkpointer

	mu        sync.Mutex
	entries   *inserter
	skipped   *inserter
	files     *inserter
	links     *inserter
	progress  map[int64]*fileProgress
	confirmed bool
	changed   bool // so that it has dropped the derived tables
	unplaced  bool // it has said that the patches must be sought again
	failed    error
	committed time.Time
	styles    []byte
}

// OpenWriter opens or creates a database. If create is false, it must exist.
func OpenWriter(path string, create bool) (*Writer, error) {
	w, version, err := openWriter(path, create)
	if err == nil && version < formatVersion {
		return nil, errors.Join(fmt.Errorf("%s %w", path, ErrOldFormat), w.Close())
	}
	return w, err
}

func openWriter(path string, create bool) (w *Writer, version int, err error) {
	if !create && !exists(path) {
		return nil, 0, fmt.Errorf("%s %w", path, ErrEmpty)
	}
	if exists(path) && !mayWrite(path) {
		return nil, 0, fmt.Errorf("%s can't be written; check that you may write to it, or name another file with --db", path)
	}
	w = &Writer{progress: map[int64]*fileProgress{}, committed: time.Now()}
	if w.lock, err = lockToWrite(path); err != nil {
		return nil, 0, err
	}
	w.created, w.checkpoints.path = !exists(path), w.lock.database
	if w.connection, err = connect(path, "mode=rwc"); err != nil {
		w.lock.release()
		return nil, 0, err
	}
	if version, err = w.begin(create); err != nil {
		return nil, 0, errors.Join(err, w.release())
	}
	return w, version, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (w *Writer) begin(create bool) (version int, err error) {
	if version, err = w.identify(); err != nil {
		return 0, err
	} else if version == 0 && !create {
		return 0, fmt.Errorf("%s %w", w.path, ErrEmpty)
	}
	if version != 0 {
		if err := w.startLogging(); err != nil {
			return 0, err
		}
	}
	// Each insert of many rows has a journal of its own, which temp_store keeps off the disk.
	script := `PRAGMA page_size = 32768; PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = 100000000;
		PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE;`
	if version == 0 {
		version, w.changed = formatVersion, true
		script += schema + marksSchema + views + fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d;`, applicationID, version)
	}
	w.entries = &inserter{connection: w.connection, table: "entries", columns: 13}
	w.skipped = &inserter{connection: w.connection, table: "skipped (key, line, reason, text)", columns: 4}
	w.files = &inserter{connection: w.connection, table: "files", columns: 13}
	w.links = &inserter{connection: w.connection, table: "links", columns: 3}
	return version, w.exec(script)
}

// Confirm makes what has been written, and all that follows, last.
func (w *Writer) Confirm() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.confirmed = true
}

// Close commits, unless Confirm was never called.
func (w *Writer) Close() error {
	var err error
	if w.confirmed && w.failed == nil {
		err = w.commit()
	} else {
		_ = w.exec("ROLLBACK") // SQLite has already, after some errors
	}
	w.checkpoints.wait()
	w.entries.close()
	w.skipped.close()
	w.files.close()
	w.links.close()
	// The last to close copies the log, but that may be a reader that can't write.
	_ = w.exec(`PRAGMA wal_checkpoint(PASSIVE)`)
	return errors.Join(err, w.release())
}

func (w *Writer) release() error {
	defer w.lock.release()
	err := w.close()
	if w.created && !w.confirmed {
		err = errors.Join(err, os.Remove(w.path))
	}
	return err
}

func (w *Writer) flush() error {
	return errors.Join(w.entries.flush(), w.skipped.flush(), w.files.flush(), w.links.flush())
}

// commit ends the transaction. A new database has no log until then, and so writes each page once.
func (w *Writer) commit() error {
	w.committed = time.Now()
	if err := w.flush(); err != nil {
		return err
	}
	if w.logging {
		return w.exec(`COMMIT`)
	}
	w.logging = true
	// The lock is kept, so that no reader gets in before the change.
	return w.exec(`PRAGMA locking_mode = EXCLUSIVE; COMMIT; PRAGMA locking_mode = NORMAL; PRAGMA journal_mode = WAL`)
}

// startLogging gives a database of format 1 its log, which takes a moment with no reader. It asks
// again and again, since SQLite's own way of waiting would keep new readers out.
func (w *Writer) startLogging() error {
	for deadline := time.Now().Add(busyPatience); ; time.Sleep(20 * time.Millisecond) {
		_, err := w.conn.ExecContext(context.Background(), `PRAGMA busy_timeout = 0; PRAGMA journal_mode = WAL`)
		if primaryCode(err) != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			w.logging = true
			return errors.Join(w.explain(err), w.waitWhenBusy(busyPatience))
		}
	}
}

// change runs one of the writer's operations, after which the derived tables would be wrong.
func (w *Writer) change(do func() error) error {
	return w.changeInPlace(func() error {
		if !w.changed {
			w.changed = true
			if err := w.dropDerived(); err != nil {
				return err
			}
		}
		return do()
	})
}

// changeInPlace runs an operation that keeps the derived tables. After an error SQLite may have
// rolled back, and after a panic it is half done, so nothing more may be written.
func (w *Writer) changeInPlace(do func() error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.failed == nil {
		w.failed = fault.Catch(do)
	}
	if w.failed == nil && w.confirmed && time.Since(w.committed) > CommitEvery {
		w.failed = w.commitAndGoOn()
	}
	return w.failed
}

// Read does some work with a reader that sees all that has been written. No other goroutine may use the writer meanwhile.
func (w *Writer) Read(work func(*Reader) error) error {
	if err := w.flush(); err != nil {
		return err
	}
	r := &Reader{connection: w.connection, format: formatVersion, writer: w, ready: map[string]bool{}}
	defer r.closeStatements()
	return work(r)
}
