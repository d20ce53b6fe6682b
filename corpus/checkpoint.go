package corpus

import (
	"os"

	"github.com/dictproc/dictproc/internal/fault"
)

// maxLogBytes is the size past which the writer waits for the log to be emptied.
const maxLogBytes = 128 << 20

// checkpointer copies the write-ahead log into the database on a goroutine of its
// own. SQLite would do it within a commit, where it takes a quarter of the writer's time.
type checkpointer struct {
	path string
	done chan struct{} // closed when the latest copy has ended; nil before the first
}

// start begins a copy, unless one is under way. A failure is harmless: the log keeps
// the data, and closing the database copies it or reports why not.
func (c *checkpointer) start() {
	select {
	case <-c.done:
	default:
		if c.done != nil {
			return
		}
	}
	done := make(chan struct{})
	c.done = done
	go func() {
		defer close(done)
		_ = fault.Catch(func() error {
			other, err := connect(c.path, "mode=rw")
			if err != nil {
				return err
			}
			defer other.close()
			return other.exec(`PRAGMA synchronous = NORMAL; PRAGMA wal_checkpoint(PASSIVE)`)
		})
	}()
}

func (c *checkpointer) wait() {
	if c.done != nil {
		<-c.done
	}
}

// due reports whether the log has grown so that the next transaction should start it afresh.
func (c *checkpointer) due() bool {
	info, err := os.Stat(c.path + "-wal")
	return err == nil && info.Size() > maxLogBytes
}

// commitAndGoOn makes the work so far last.
func (w *Writer) commitAndGoOn() error {
	if err := w.commit(); err != nil {
		return err
	}
	if !w.checkpoints.due() {
		w.checkpoints.start()
		return w.exec(`BEGIN IMMEDIATE`)
	}
	w.checkpoints.wait()
	return w.exec(`PRAGMA wal_checkpoint(PASSIVE); BEGIN IMMEDIATE`)
}
