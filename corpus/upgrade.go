package corpus

import (
	"errors"
	"fmt"
	"time"
)

// ErrOldFormat is returned for a database that Upgrade has yet to bring to today's format.
var ErrOldFormat = errors.New("has an earlier format")

// upgradePatience outlasts another dictproc's upgrade of the same database.
const upgradePatience = time.Minute

// fromFormat1 leaves the entries without placements.
const fromFormat1 = `ALTER TABLE entries ADD COLUMN placements BLOB;`

// Upgrade changes an earlier format's tables, and has fill supply what that format
// lacked. It is one transaction, so a failure or a crash changes nothing.
func Upgrade(path string, fill func(*Writer) error) (err error) {
	w, version, err := openWriter(path, false, upgradePatience)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if version == formatVersion {
		return nil
	}
	err = w.change(func() error { return w.exec(fromFormat1 + fmt.Sprintf(`PRAGMA user_version = %d`, formatVersion)) })
	if err == nil {
		err = fill(w)
	}
	if err == nil {
		w.Confirm()
	}
	return err
}

// Copy writes a database of any format to a new file.
func Copy(path, to string) error {
	c, err := connect(path, "ro")
	if err != nil {
		return err
	}
	return errors.Join(c.exec(`VACUUM INTO ?`, to), c.close())
}

// SetLayout gives another layout version to the files that have that of the latest one.
func (w *Writer) SetLayout(version int64) error {
	return w.change(func() error {
		return w.exec(`UPDATE files SET layout = ? WHERE layout = (SELECT layout FROM files ORDER BY id DESC LIMIT 1)`, version)
	})
}
