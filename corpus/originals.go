package corpus

import (
	"encoding/json"
	"iter"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// An entry that no patch touches is its own original, so only the others are in the table of originals.

// originals yields those that a join of files to a table of entries gives, without their marks.
func (c *connection) originals(join, rest string, args ...any) iter.Seq2[*patch.Original, error] {
	from := func(table string) string {
		return `SELECT sort_key, key, path, hash, line, coalesce(page, ''), text, styles, annotations FROM ` + strings.ReplaceAll(join, "$", table)
	}
	var o patch.Original
	var sortKey string
	var key int64
	var packed packedSource
	into := list(&sortKey, &key, &o.Path, &o.Hash, &o.Line, &o.Page, &o.Text.Plain, &packed.styles, &packed.annotations)
	return rowsOf(c, from("entries")+` AND key >> 9 << 9 NOT IN (SELECT key FROM originals) UNION ALL `+from("originals")+rest, args, into, func() *patch.Original {
		one := o
		c.setKey(&one.Source, key)
		packed.unpack(&one.Source)
		return &one
	})
}

// Originals yields every entry as it was ingested, in source order, without its marks.
func (c *connection) Originals() iter.Seq2[*patch.Original, error] {
	return c.originals(`files CROSS JOIN $ WHERE `+keyInFile, ` ORDER BY sort_key, key`)
}

// KeyOfOriginal returns that of an original's first part.
func (c *connection) KeyOfOriginal(key patch.Key) int64 {
	return c.Key(&entry.Source{File: key.File, Ordinal: key.Ordinal})
}

func (c *connection) originalOf(key int64) patch.Key {
	var s entry.Source
	c.setKey(&s, key)
	return patch.Key{File: s.File, Ordinal: s.Ordinal}
}

const originalByKey = `$ CROSS JOIN files ON files.id = key >> 32 WHERE `

// Original returns one with its marks, or nil.
func (r *Reader) Original(key patch.Key) (*patch.Original, error) {
	if key.Ordinal < 0 || key.Ordinal >= 1<<(fileShift-r.partBits) {
		return nil, nil
	}
	return r.withMarks(r.originals(originalByKey+`key = ?1`, ``, r.KeyOfOriginal(key)))
}

// Before returns the original before one, with its marks, or nil.
func (r *Reader) Before(o *patch.Original) (*patch.Original, error) {
	return r.withMarks(r.originals(`files CROSS JOIN $ WHERE sort_key <= (SELECT sort_key FROM files WHERE id = ?1)
		AND key BETWEEN files.id << 32 AND iif(files.id = ?1, ?2 - 1, (files.id << 32) + 0xffffffff)`,
		` ORDER BY sort_key DESC, key DESC LIMIT 1`, o.File, r.KeyOfOriginal(o.Key())))
}

// After returns the original after one, with its marks, or nil.
func (r *Reader) After(o *patch.Original) (*patch.Original, error) {
	return r.withMarks(r.originals(`files CROSS JOIN $ WHERE sort_key >= (SELECT sort_key FROM files WHERE id = ?1)
		AND key BETWEEN iif(files.id = ?1, ?2 + 1, files.id << 32) AND (files.id << 32) + 0xffffffff`,
		` ORDER BY sort_key, key LIMIT 1`, o.File, r.KeyOfOriginal(o.Key())))
}

// FileByPath returns a file's id, or 0.
func (c *connection) FileByPath(path string) (id int64, err error) {
	err = c.each(`SELECT id FROM files WHERE path = ?`, list(path), list(&id), func() error { return nil })
	return id, err
}

// withMarks returns the first of some originals, or nil.
func (r *Reader) withMarks(originals iter.Seq2[*patch.Original, error]) (o *patch.Original, err error) {
	for o, err = range originals {
		break
	}
	if o == nil {
		return nil, err
	}
	if r.renewal.Marks != nil {
		o.Marks = r.renewal.Marks(o.Text)
		return o, nil
	}
	var spelled []byte
	return o, r.each(`SELECT mark FROM marks WHERE original = ?`, list(r.KeyOfOriginal(o.Key())), list(&spelled), func() error {
		o.Marks = append(o.Marks, new(patch.Mark))
		return r.explain(json.Unmarshal(spelled, o.Marks[len(o.Marks)-1]))
	})
}

// OriginalsLike yields, in source order and without their marks, the originals of some entries, and those that patches touch and that start with a text.
func (c *connection) OriginalsLike(entries []int64, start string) iter.Seq2[*patch.Original, error] {
	keys := make([]int64, len(entries))
	for i, key := range entries {
		keys[i] = c.KeyOfOriginal(c.originalOf(key))
	}
	return c.originals(originalByKey+`key IN (SELECT value FROM json_each(?1) UNION SELECT key FROM originals WHERE substr(text, 1, length(?2)) = ?2)`,
		` ORDER BY sort_key, key`, asJSON(keys), start)
}

// Touched lists the originals that patches touch.
func (c *connection) Touched() ([]patch.Key, error) {
	return c.originalKeys(`SELECT key FROM originals`)
}

// MarkedBy lists the originals on which some patches have marks.
func (c *connection) MarkedBy(patches ...string) ([]patch.Key, error) {
	return c.originalKeys(`SELECT DISTINCT original FROM marks WHERE patch `+amongValues, asJSON(patches))
}

func (c *connection) originalKeys(query string, args ...any) (all []patch.Key, err error) {
	keys, err := column[int64](c, query, args...)
	for _, key := range keys {
		all = append(all, c.originalOf(key))
	}
	return all, err
}
