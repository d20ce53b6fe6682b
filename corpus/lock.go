package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

var errLocked = errors.New("another dictproc is writing to it; wait for that to end, or name another file with --db")

// lock keeps a second writer out between commits too, which SQLite's own locks
// don't. The system releases it if the process dies.
type lock struct {
	file     *flock.Flock
	database string // without links, as SQLite names its log
}

func takeLock(database string, patience time.Duration) (*lock, error) {
	path := database
	if real, err := filepath.EvalSymlinks(database); err == nil {
		path = real
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		file := flock.New(path + "-lock")
		taken, err := file.TryLock()
		if err != nil {
			return nil, fmt.Errorf("%s can't be written (%w); check that its folder exists and that you may write there", database, errors.Unwrap(err))
		}
		if taken {
			// The last holder may have removed the file that we had opened.
			held, _ := file.Stat()
			if named, err := os.Stat(file.Path()); err == nil && os.SameFile(held, named) {
				return &lock{file, path}, nil
			}
			_ = file.Unlock()
		} else if time.Now().After(deadline) {
			return nil, fmt.Errorf("%s: %w", database, errLocked)
		}
	}
}

func (l *lock) release() {
	// Windows can't remove an open file, and elsewhere it must go while it is still held.
	removed := os.Remove(l.file.Path()) == nil
	_ = l.file.Unlock()
	if !removed {
		_ = os.Remove(l.file.Path())
	}
}
