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

// writerPatience outlasts a writer that saves one patch.
const writerPatience = 2 * time.Second

// lock keeps a second writer out between commits too, which SQLite's own locks don't. A reader
// that stores an index holds it shared. The system releases it if the process dies.
type lock struct {
	file     *flock.Flock
	database string // without links, as SQLite names its log
}

// lockToWrite gives up on another writer, but waits for readers, whose indexes are soon built.
func lockToWrite(database string) (*lock, error) {
	for deadline := time.Now().Add(writerPatience); ; time.Sleep(20 * time.Millisecond) {
		taken, err := tryLock(database, (*flock.Flock).TryLock)
		if !errors.Is(err, errLocked) {
			return taken, err
		}
		if shared, err := lockToIndex(database); err == nil {
			_ = shared.file.Unlock()
			deadline = time.Now().Add(writerPatience)
		} else if time.Now().After(deadline) {
			return nil, err
		}
	}
}

func lockToIndex(database string) (*lock, error) { return tryLock(database, (*flock.Flock).TryRLock) }

func tryLock(database string, try func(*flock.Flock) (bool, error)) (*lock, error) {
	path := withoutLinks(database)
	for {
		file := flock.New(path + "-lock")
		taken, err := try(file)
		if err != nil {
			return nil, fmt.Errorf("%s can't be written (%w); check that its folder exists and that you may write there", database, errors.Unwrap(err))
		} else if !taken {
			return nil, fmt.Errorf("%s: %w", database, errLocked)
		}
		// The last holder may have removed the file that we had opened.
		held, _ := file.Stat()
		if named, err := os.Stat(file.Path()); err == nil && os.SameFile(held, named) {
			return &lock{file, path}, nil
		}
		_ = file.Unlock()
	}
}

func withoutLinks(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// release removes the lock's file, unless another reader holds it too.
func (l *lock) release() {
	if l.file.RLocked() {
		_ = l.file.Unlock()
		if alone, err := tryLock(l.database, (*flock.Flock).TryLock); err == nil {
			alone.release()
		}
		return
	}
	// Windows can't remove an open file, and elsewhere it must go while it is still held.
	removed := os.Remove(l.file.Path()) == nil
	_ = l.file.Unlock()
	if !removed {
		_ = os.Remove(l.file.Path())
	}
}
