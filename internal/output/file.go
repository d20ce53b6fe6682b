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
	temporary := filepath.Join(filepath.Dir(path), ".dictproc-"+rand.Text()[:8]+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("%s can't be written (%w); check that its folder exists and that you may write there", path, errors.Unwrap(err))
	}
	if err = fault.Catch(func() error { return write(file) }); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // err says more
	}
	return err
}
