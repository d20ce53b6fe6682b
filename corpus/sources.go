package corpus

import (
	"errors"
	"iter"
	"sync"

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

// Due yields the stored entries that have no result of this version.
func (w *Writer) Due(version int64) iter.Seq2[entry.Source, error] {
	return w.pagedSources(&w.mu, `version IS NOT ?2`, version)
}

// ParsedSources yields the stored entries that have a result.
func (w *Writer) ParsedSources() iter.Seq2[entry.Source, error] {
	return w.pagedSources(&w.mu, `status NOT NULL`)
}

// Sources yields every entry as ingested, in no particular order.
func (r *Reader) Sources() iter.Seq2[entry.Source, error] {
	return r.pagedSources(new(sync.Mutex), `true`)
}

// pagedSources holds the lock only while it reads, so that the loop's body may write.
func (c *connection) pagedSources(lock sync.Locker, condition string, args ...any) iter.Seq2[entry.Source, error] {
	pageAfter := func(key int64) ([]entry.Source, error) {
		lock.Lock()
		defer lock.Unlock()
		return c.sources(`key > ?1 AND `+condition+` ORDER BY key`, append(list(key), args...)...)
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
				after = KeyOf(s.File, s.Ordinal)
			}
		}
	}
}

// FirstSources returns the entries at the start of a file.
func (w *Writer) FirstSources(file int64) ([]entry.Source, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.sources(ofFile+` ORDER BY key`, file)
}

// sources reads the entries that meet a condition, up to a quarter of a megabyte of them.
func (c *connection) sources(condition string, args ...any) ([]entry.Source, error) {
	var sources []entry.Source
	var s entry.Source
	var key int64
	var styles, annotations []byte
	size, into := 0, list(&key, &s.Line, &s.Page, &s.Text.Plain, &styles, &annotations)
	err := c.each(`SELECT key, line, coalesce(page, ''), text, styles, annotations FROM entries WHERE `+condition, args, into, func() error {
		s.File, s.Ordinal = splitKey(key)
		unpackStyles(styles, &s)
		s.Annotations = unpackAnnotations(annotations)
		sources = append(sources, s)
		size += len(s.Text.Plain) + len(annotations) + 100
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
