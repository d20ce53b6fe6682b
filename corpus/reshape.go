package corpus

import (
	"encoding/json"
	"errors"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// keyRanges returns, for each file of some neighbours, the first and the last key that their entries may have.
func (c *connection) keyRanges(originals []*patch.Original) (ranges [][2]int64) {
	for i, o := range originals {
		key := c.KeyOfOriginal(o.Key())
		if i == 0 || originals[i-1].File != o.File {
			ranges = append(ranges, [2]int64{key})
		}
		ranges[len(ranges)-1][1] = key + 1<<c.partBits - 1
	}
	return ranges
}

// RowsOf returns the stored entries that some neighbours have given, whole.
func (r *Reader) RowsOf(originals []*patch.Original) (rows []Row, err error) {
	for _, keys := range r.keyRanges(originals) {
		for row, err := range r.rows(Selection{Whole: true}, withFile, `key BETWEEN ? AND ?`, list(keys[0], keys[1])) {
			if err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// Reshaping is a change to the entries of some neighbours.
type Reshaping struct {
	Originals []*patch.Original
	*patch.Shaped
	Gone    []Row           // the stored entries that it no longer has
	Come    []*entry.Result // its entries that aren't stored
	Version int64           // of the profile that gave those
}

// Reshape stores a reshaping. It keeps the derived counts and lists right, and leaves the indexes to its caller.
func (w *Writer) Reshape(change Reshaping) error {
	var gone, come []int64
	for i := range change.Gone {
		gone = append(gone, w.Key(&change.Gone[i].Source))
	}
	for _, result := range change.Come {
		come = append(come, w.Key(&result.Source))
	}
	return w.changeInPlace(func() error {
		err := w.putMarks(change)
		if gone != nil && err == nil {
			err = errors.Join(w.retally(asJSON(gone), -1), w.exec(`DELETE FROM entries WHERE `+amongKeys, asJSON(gone)))
		}
		if come != nil && err == nil {
			err = errors.Join(w.putAll(change.Come, change.Version), w.retally(asJSON(come), 1))
		}
		return errors.Join(err, w.relist(asJSON(append(gone, come...))))
	})
}

// DropDerived is for a caller of Reshape that doesn't keep the indexes right.
func (w *Writer) DropDerived() error { return w.change(func() error { return nil }) }

// putMarks stores all of a reshaping but its entries.
func (w *Writer) putMarks(change Reshaping) (err error) {
	for _, keys := range w.keyRanges(change.Originals) {
		err = errors.Join(err, w.exec(`DELETE FROM originals WHERE key BETWEEN ?1 AND ?2; DELETE FROM plans WHERE key BETWEEN ?1 AND ?2;
			DELETE FROM marks WHERE original BETWEEN ?1 AND ?2;
			DELETE FROM skipped WHERE key BETWEEN ?1 >> 32 << 32 | 0x80000000 AND ?1 | 0xffffffff AND entry BETWEEN ?1 AND ?2`, keys[0], keys[1]))
	}
	originals := &inserter{connection: w.connection, table: "originals", columns: 6}
	marks := &inserter{connection: w.connection, table: "marks", columns: 5}
	plans := &inserter{connection: w.connection, table: "plans", columns: 2}
	defer originals.close()
	defer marks.close()
	defer plans.close()
	for _, o := range change.Originals {
		key := w.KeyOfOriginal(o.Key())
		if change.Changed[o.Key()] {
			packed := pack(&o.Source)
			err = errors.Join(err, originals.add(key, int64(o.Line), o.Page, o.Text.Plain, []byte(packed.styles), []byte(packed.annotations)))
		}
		for _, m := range o.Marks {
			var in any
			if e := change.Effects[m].In; e != nil {
				in = w.Key(&e.Source)
			}
			spelled, _ := json.Marshal(m) // its patch has been checked
			err = errors.Join(err, marks.add(key, m.Patch, string(change.Effects[m].State), in, string(spelled)))
		}
	}
	for _, e := range change.Entries {
		if e.Patched != nil {
			err = errors.Join(err, plans.add(w.Key(&e.Source), string(pack(&e.Source).plan)))
		}
	}
	for _, s := range change.Ignored {
		err = errors.Join(err, w.putIgnored(&s))
	}
	return errors.Join(err, originals.flush(), marks.flush(), plans.flush())
}

// putIgnored numbers the text in the upper half of its file's keys, which reading the file never reaches.
func (w *Writer) putIgnored(s *entry.Source) error {
	return w.exec(`INSERT INTO skipped SELECT coalesce(max(key), ?1 << 32 | 0x7fffffff) + 1, ?2, ?3, ?4, ?5 FROM skipped
		WHERE key BETWEEN ?1 << 32 | 0x80000000 AND ?1 << 32 | 0xffffffff`, s.File, s.Line, ByPatch, s.Text.Plain, w.Key(s))
}
