package corpus

import (
	"errors"
	"iter"

	"github.com/dictproc/dictproc/entry"
)

// StoredOrdinals returns which of an incomplete file's entries are stored, and counts them as done.
func (w *Writer) StoredOrdinals(file int64) (map[int]bool, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	stored := map[int]bool{}
	var ordinal int
	return stored, w.each(`SELECT (key & 0xffffffff) >> ?2 FROM (SELECT key FROM entries UNION ALL SELECT key FROM originals) WHERE `+ofFile, list(file, partBits), list(&ordinal), func() error {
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

// Due yields the stored entries that have no result of this version.
func (w *Writer) Due(version int64) iter.Seq2[entry.Source, error] {
	return w.pagedSources(`version IS NOT ?2`, version)
}

// ParsedSources yields the stored entries that have a result.
func (w *Writer) ParsedSources() iter.Seq2[entry.Source, error] {
	return w.pagedSources(`status NOT NULL`)
}

// pagedSources holds the lock only while it reads, so that the loop's body may write.
func (w *Writer) pagedSources(condition string, args ...any) iter.Seq2[entry.Source, error] {
	pageAfter := func(key int64) ([]entry.Source, error) {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.sources(`key > ?1 AND `+condition+` ORDER BY key`, append(list(key), args...)...)
	}
	return func(yield func(entry.Source, error) bool) {
		for after := int64(-1); ; {
			page, err := pageAfter(after)
			if err != nil {
				yield(entry.Source{}, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for _, s := range page {
				if !yield(s, nil) {
					return
				}
				after = w.Key(&s)
			}
		}
	}
}

// FirstSources returns the entries at the start of a file, as they were ingested.
func (w *Writer) FirstSources(file int64) (sources []entry.Source, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	size := 0
	for o, err := range w.originals(originalByKey+ofFile, ` ORDER BY key`, file) {
		if err != nil || size > pageBytes {
			return sources, err
		}
		sources, size = append(sources, o.Source), size+len(o.Text.Plain)+entryBytes
	}
	return sources, nil
}

// So much is read at once, where an entry counts for some bytes beside its text.
const pageBytes, entryBytes = 256 << 10, 100

// sources reads the entries that meet a condition, up to pageBytes of them.
func (c *connection) sources(condition string, args ...any) ([]entry.Source, error) {
	var sources []entry.Source
	var s entry.Source
	var key int64
	var packed packedSource
	size, into := 0, list(&key, &s.Line, &s.Page, &s.Text.Plain, &packed.styles, &packed.annotations, &packed.plan)
	err := c.each(`SELECT key, line, coalesce(page, ''), text, styles, annotations, `+planOfEntry+` FROM entries WHERE `+condition, args, into, func() error {
		c.setKey(&s, key)
		packed.unpack(&s)
		sources = append(sources, s)
		size += len(s.Text.Plain) + len(packed.annotations) + entryBytes
		if size > pageBytes {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return sources, err
}
