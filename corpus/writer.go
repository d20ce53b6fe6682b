package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
)

// CommitEvery bounds the work that a crash loses. Tests lower it.
var CommitEvery = 500 * time.Millisecond

// writerPatience outlasts a reader that is building an index.
const writerPatience = 2 * time.Second

// Writer is the one connection that changes a database. Nothing that it does
// lasts until Keep is called; from then on it commits as it goes.
type Writer struct {
	*connection
	lock        *lock
	created     bool
	checkpoints checkpointer

	mu        sync.Mutex
	entries   *inserter
	skipped   *inserter
	files     *inserter
	progress  map[int64]*fileProgress
	keeping   bool
	changed   bool
	failed    error
	committed time.Time
	styles    []byte
}

// fileProgress counts a file's stored entries, since they arrive in any order.
type fileProgress struct {
	File
	has           []bool // by ordinal
	stored, total int
}

// count counts an entry once, though a resumed file's may also be processed again.
func (p *fileProgress) count(ordinal int) {
	for len(p.has) <= ordinal {
		p.has = append(p.has, false)
	}
	if !p.has[ordinal] {
		p.has[ordinal] = true
		p.stored++
	}
}

// OpenWriter opens or creates a database. If create is false, it must exist.
func OpenWriter(path string, create bool) (*Writer, error) {
	_, err := os.Stat(path)
	w := &Writer{created: errors.Is(err, fs.ErrNotExist), progress: map[int64]*fileProgress{}, committed: time.Now()}
	if w.created && !create {
		return nil, fmt.Errorf("%s %w", path, ErrEmpty)
	}
	if w.lock, err = takeLock(path, writerPatience); err != nil {
		return nil, err
	}
	_, err = os.Stat(path)
	w.created = errors.Is(err, fs.ErrNotExist)
	if w.connection, err = connect(path, "rwc"); err != nil {
		w.lock.release()
		return nil, err
	}
	w.checkpoints.path = w.lock.database
	if err := w.begin(create); err != nil {
		return nil, errors.Join(err, w.release())
	}
	return w, nil
}

func (w *Writer) begin(create bool) error {
	blank, err := w.identify()
	if err != nil {
		return err
	} else if blank && !create {
		return fmt.Errorf("%s %w", w.path, ErrEmpty)
	}
	script := `PRAGMA page_size = 32768; PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = 100000000; PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE;`
	if blank {
		script += schema + views + fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d;`, applicationID, formatVersion)
	}
	w.entries = &inserter{connection: w.connection, table: "entries", columns: 10}
	w.skipped = &inserter{connection: w.connection, table: "skipped", columns: 4}
	w.files = &inserter{connection: w.connection, table: "files", columns: 9}
	return w.exec(script)
}

// Keep makes what has been written, and all that follows, last.
func (w *Writer) Keep() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.keeping = true
}

// Close commits, unless Keep was never called.
func (w *Writer) Close() error {
	var err error
	if w.keeping && w.failed == nil {
		err = w.commit("COMMIT")
	} else {
		_ = w.exec("ROLLBACK") // SQLite has already, after some errors
	}
	w.checkpoints.wait()
	w.entries.close()
	w.skipped.close()
	w.files.close()
	// At rest a database is one file, which opens in a read-only place too. This fails, harmlessly, if a reader has it open.
	_ = w.exec(`PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE`)
	return errors.Join(err, w.release())
}

func (w *Writer) release() error {
	defer w.lock.release()
	err := w.close()
	if w.created && !w.keeping {
		err = errors.Join(err, os.Remove(w.path))
	}
	return err
}

func (w *Writer) flush() error {
	return errors.Join(w.entries.flush(), w.skipped.flush(), w.files.flush())
}

func (w *Writer) commit(script string) error {
	w.committed = time.Now()
	if err := w.flush(); err != nil {
		return err
	}
	return w.exec(script)
}

// change runs one of the writer's operations. After an error SQLite may have
// rolled back, so nothing more may be written.
func (w *Writer) change(do func() error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.failed == nil && !w.changed {
		w.changed, w.failed = true, w.dropDerived()
	}
	if w.failed == nil {
		w.failed = do()
	}
	if w.failed == nil && w.keeping && time.Since(w.committed) > CommitEvery {
		w.failed = w.commitAndGoOn()
	}
	return w.failed
}

// SetProfile stores the profile in use.
func (w *Writer) SetProfile(p Profile) error {
	return w.change(func() error {
		if err := w.exec(`DELETE FROM profile`); err != nil {
			return err
		}
		return w.exec(`INSERT INTO profile VALUES (?, ?, ?, ?)`, p.Origin, p.Name, p.Version, string(p.Text))
	})
}

// Outdate marks every result as due again.
func (w *Writer) Outdate() error {
	return w.change(func() error { return w.exec(`UPDATE entries SET version = 0`) })
}

// PutFiles adds or updates pages.
func (w *Writer) PutFiles(files []File) error {
	return w.change(func() error {
		for _, f := range files {
			if f.Entries == Incomplete {
				w.progress[f.ID] = &fileProgress{File: f, total: Incomplete}
			}
			if err := w.putFile(f); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *Writer) putFile(f File) error {
	var entries any
	if f.Entries != Incomplete {
		entries = int64(f.Entries)
	}
	return w.files.add(f.ID, f.Path, source.SortKey(f.Path), f.Root, f.Hash, f.Encoding, f.Given, f.Layout, entries)
}

// DropFile removes a page with its entries.
func (w *Writer) DropFile(id int64) error {
	return w.change(func() error {
		return errors.Join(w.flush(),
			w.exec(`DELETE FROM entries WHERE `+ofFile, id),
			w.exec(`DELETE FROM skipped WHERE `+ofFile, id),
			w.exec(`DELETE FROM reshapes WHERE file = ?`, id),
			w.exec(`DELETE FROM files WHERE id = ?`, id))
	})
}

// Put stores results, or bare sources if they have no status.
func (w *Writer) Put(results []*entry.Result, version int64) error {
	return w.change(func() error {
		w.styles = w.styles[:0]
		var boxed any = version
		for _, r := range results {
			if err := w.put(r, boxed); err != nil {
				return err
			}
		}
		// The rows point into the results, which are only lent.
		if err := w.entries.flush(); err != nil {
			return err
		}
		for _, r := range results {
			if p := w.progress[r.File]; p != nil {
				p.count(r.Ordinal)
				if err := w.completeIfStored(p); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (w *Writer) put(r *entry.Result, version any) error {
	start := len(w.styles)
	w.styles = packStyles(w.styles, &r.Source)
	key, line, styles := keyOf(r.File, r.Ordinal), int64(r.Line), w.styles[start:]
	if r.Status == "" {
		return w.entries.add(key, line, nil, nil, nil, r.Text.Plain, styles, nil, nil, nil)
	}
	var trips any
	if r.Trips != nil {
		trips = lend(r.Trips)
	}
	return w.entries.add(key, line, version, string(r.Status), r.Headword, r.Text.Plain, styles, lend(r.Fields), r.Tokens, trips)
}

// PutSkipped stores stretches of a file's skipped text, numbered from first.
func (w *Writer) PutSkipped(file int64, first int, stretches []entry.Skipped) error {
	return w.change(func() error {
		for i, s := range stretches {
			if err := w.skipped.add(keyOf(file, first+i), int64(s.Line), s.Reason, s.Text); err != nil {
				return err
			}
		}
		return nil
	})
}

// FileRead says that a file has total entries. It is marked complete when
// those that StoredOrdinals didn't list have been Put.
func (w *Writer) FileRead(file int64, total int) error {
	return w.change(func() error {
		p := w.progress[file]
		p.total = total
		return w.completeIfStored(p)
	})
}

func (w *Writer) completeIfStored(p *fileProgress) error {
	if p.stored != p.total {
		return nil
	}
	delete(w.progress, p.ID)
	p.Entries = p.total
	return w.putFile(p.File)
}

// Keeping reports whether Keep has been called.
func (w *Writer) Keeping() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.keeping
}
