// Package output gets results to people safely: files that appear whole or not
// at all, and terminals that dictionary text can't command.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/dictproc/dictproc/internal/fault"
)

// WriteFile has write fill a temporary file, which then takes the path's place.
// A device or pipe, such as /dev/stdout, is written directly.
func WriteFile(path string, write func(io.Writer) error) error {
	mode := os.FileMode(0o666)
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	} else if err == nil {
		mode = info.Mode().Perm()
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	file, err := createBeside(path, mode)
	if err != nil {
		return err
	}
	defer remove(file.Name())
	if err = fault.Catch(func() error { return write(file) }); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// CheckWritable fails as WriteFile would, before any work is spent on the content.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name a file in it", path)
	} else if err == nil {
		return nil
	}
	file, err := createBeside(path, 0o600)
	if err != nil {
		return err
	}
	defer remove(file.Name())
	return file.Close()
}

// unfinished has the temporary files that exist.
var unfinished = struct {
	sync.Mutex
	names map[string]bool
}{names: map[string]bool{}}

func createBeside(path string, mode os.FileMode) (*os.File, error) {
	unfinished.Lock()
	defer unfinished.Unlock()
	name := filepath.Join(filepath.Dir(path), ".dictproc-"+rand.Text()[:8]+".tmp")
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("%s can't be written (%w); check that its folder exists and that you may write there", path, errors.Unwrap(err))
	}
	unfinished.names[name] = true
	return file, nil
}

func remove(name string) {
	unfinished.Lock()
	defer unfinished.Unlock()
	_ = os.Remove(name) // it is gone if it was finished
	delete(unfinished.names, name)
}

// Abandon removes the unfinished files of a process that is about to end, and lets no more be started.
func Abandon() {
	unfinished.Lock()
	for name := range unfinished.names {
		_ = os.Remove(name) // nothing else can be done
	}
}
