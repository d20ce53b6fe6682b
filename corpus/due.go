package corpus

import (
	"errors"

	"github.com/dictproc/dictproc/entry"
)

// StoredOrdinals returns which of an incomplete file's entries are stored, and counts them as done.
func (w *Writer) StoredOrdinals(file int64) (map[int]bool, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	stored := map[int]bool{}
	var key int64
	return stored, w.each(`SELECT key FROM entries WHERE `+ofFile, list(file), list(&key), func() error {
		_, ordinal := splitKey(key)
		stored[ordinal] = true
		w.progress[file].count(ordinal)
		return nil
	})
}

// CountDue counts the stored entries that have no result of this version.
func (w *Writer) CountDue(version int64) (count int, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	err = w.row(`SELECT count(*) FROM entries WHERE version IS NOT ?`, version).Scan(&count)
	return count, w.explain(err)
}

// EachDue passes on the stored entries that have no result of this version.
func (w *Writer) EachDue(version int64, visit func(entry.Source) error) error {
	for after := int64(-1); ; {
		w.mu.Lock()
		sources, err := w.sources(`key > ? AND version IS NOT ? ORDER BY key`, after, version)
		w.mu.Unlock()
		if err != nil || len(sources) == 0 {
			return err
		}
		for _, s := range sources {
			if err := visit(s); err != nil {
				return err
			}
			after = keyOf(s.File, s.Ordinal)
		}
	}
}

// FirstSources returns the entries at the start of a file.
func (w *Writer) FirstSources(file int64) ([]entry.Source, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.sources(ofFile+` ORDER BY key`, file)
}

var errEnough = errors.New("enough rows")

// sources reads the entries that meet a condition, up to a quarter of a megabyte of them.
func (c *connection) sources(condition string, args ...any) ([]entry.Source, error) {
	var sources []entry.Source
	var s entry.Source
	var key int64
	var styles []byte
	size := 0
	err := c.each(`SELECT key, line, text, styles FROM entries WHERE `+condition, args, list(&key, &s.Line, &s.Text.Plain, &styles), func() error {
		s.File, s.Ordinal = splitKey(key)
		unpackStyles(styles, &s)
		sources = append(sources, s)
		size += len(s.Text.Plain) + 100
		if size > 256<<10 {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return sources, err
}
