package corpus

import (
	"errors"
	"fmt"
	"iter"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// ErrOldFormat is returned to a writer for a database that Upgrade has yet to bring to today's format.
var ErrOldFormat = errors.New("has an earlier format")

// fromFormat1 leaves the entries without placements, and the patches without marks.
const fromFormat1 = `
	ALTER TABLE entries ADD COLUMN placements BLOB;
	ALTER TABLE entries ADD COLUMN page TEXT;
	ALTER TABLE entries ADD COLUMN annotations BLOB;
	ALTER TABLE files ADD COLUMN reader INTEGER NOT NULL DEFAULT 1;
	ALTER TABLE files ADD COLUMN may_continue INTEGER NOT NULL DEFAULT 0;
	ALTER TABLE files ADD COLUMN dangles INTEGER NOT NULL DEFAULT 0;
	ALTER TABLE files ADD COLUMN refusal TEXT NOT NULL DEFAULT '';
	ALTER TABLE skipped ADD COLUMN entry INTEGER;
	ALTER TABLE patches ADD COLUMN place TEXT NOT NULL DEFAULT 'null';
	ALTER TABLE patches ADD COLUMN lost TEXT;
	UPDATE entries SET key = -((key >> 32 << 32) | ((key & 0xffffffff) << 9));
	UPDATE entries SET key = -key;
	CREATE TABLE links (file INTEGER, address TEXT, hash TEXT NOT NULL, PRIMARY KEY (file, address)) WITHOUT ROWID;`

// viewFormat1 shows one connection the same, and leaves the file as it is.
const viewFormat1 = `
	CREATE TEMP VIEW entries AS SELECT *, NULL AS placements, NULL AS page, NULL AS annotations FROM main.entries;
	CREATE TEMP VIEW files AS SELECT *, 1 AS reader, 0 AS may_continue, 0 AS dangles, '' AS refusal FROM main.files;
	CREATE TEMP VIEW skipped AS SELECT *, NULL AS entry FROM main.skipped;
	CREATE TEMP VIEW patches AS SELECT *, 'null' AS place, 'not found' AS lost FROM main.patches;
	CREATE TEMP TABLE links (file, address, hash);
	CREATE TEMP TABLE originals (key INTEGER PRIMARY KEY, line, page, text, styles, annotations);
	CREATE TEMP TABLE marks (original, patch, state, entry, mark);
	CREATE TEMP TABLE removed (id);
	CREATE TEMP TABLE plans (key INTEGER PRIMARY KEY, plan);`

// Upgrade changes an earlier format's tables, and has fill supply what that format
// lacked. It is one transaction, so a failure or a crash changes nothing.
func Upgrade(path string, fill func(*Writer) error) (err error) {
	w, version, err := openWriter(path, false)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if version == formatVersion {
		return nil
	}
	err = w.change(func() error {
		return w.exec(fromFormat1 + marksSchema + fmt.Sprintf(`PRAGMA user_version = %d`, formatVersion))
	})
	if err == nil {
		err = fill(w)
	}
	if err == nil {
		w.Confirm()
	}
	return err
}

// RenameLayout gives the files that have one layout version another.
func (w *Writer) RenameLayout(old, now int64) error {
	return w.change(func() error { return w.exec(`UPDATE files SET layout = ? WHERE layout = ?`, now, old) })
}

// Renewal lets a reader see an earlier format as Upgrade would leave it.
type Renewal struct {
	// Rows gives today's results to rows that have their text and styles.
	Rows func(iter.Seq2[Row, error]) iter.Seq2[Row, error]
	// Marks gives those of an original's text.
	Marks             func(entry.Text) []*patch.Mark
	OldLayout, Layout int64
}

// IsOldFormat reports whether the reader needs a Renewal.
func (r *Reader) IsOldFormat() bool { return r.format < formatVersion }

// Renew applies a renewal to all that is read from now on.
func (r *Reader) Renew(renewal Renewal) { r.renewal = renewal }

// Files lists the pages in their natural order.
func (r *Reader) Files() ([]File, error) {
	files, err := r.connection.Files()
	for i := range files {
		if files[i].Layout == r.renewal.OldLayout {
			files[i].Layout = r.renewal.Layout
		}
	}
	return files, err
}
