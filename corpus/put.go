package corpus

import (
	"errors"

	"github.com/dictproc/dictproc/entry"
)

// fileProgress counts a file's stored entries, since they arrive in any order.
type fileProgress struct {
	File
	has           []bool // by ordinal
	stored, total int
}

// count counts an entry once, though a resumed file's may also be processed again.
func (p *fileProgress) count(ordinal int) {
	for len(p.has) <= ordinal {
		p.has = append(p.has, false)
	}
	if !p.has[ordinal] {
		p.has[ordinal] = true
		p.stored++
	}
}

// SetProfile stores the profile in use.
func (w *Writer) SetProfile(p Profile) error {
	return w.change(func() error {
		if err := w.exec(`DELETE FROM profile`); err != nil {
			return err
		}
		return w.exec(`INSERT INTO profile VALUES (?, ?, ?, ?)`, p.Origin, p.Name, p.Version, string(p.Text))
	})
}

// Outdate marks every result as due again.
func (w *Writer) Outdate() error {
	return w.change(func() error { return w.exec(`UPDATE entries SET version = 0`) })
}

// PutFiles adds or updates pages.
func (w *Writer) PutFiles(files []File) error {
	return w.change(func() error {
		if err := w.unplacePatches(); err != nil {
			return err
		}
		for _, f := range files {
			if f.Entries == Incomplete {
				w.progress[f.ID] = &fileProgress{File: f, total: Incomplete}
			}
			if err := w.putFile(f); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *Writer) putFile(f File) error {
	var entries any
	if f.Entries != Incomplete {
		entries = int64(f.Entries)
	}
	return w.files.add(f.ID, f.Path, f.SortKey, f.Root, f.Hash, f.Encoding, f.Given, f.Layout, entries, int64(f.Reader), f.MayContinue, f.Dangles, f.Refusal)
}

// DropFile removes a page with its entries.
func (w *Writer) DropFile(id int64) error {
	return w.change(func() error {
		return errors.Join(w.flush(), w.unplacePatches(),
			w.exec(`DELETE FROM entries WHERE `+ofFile, id),
			w.exec(`DELETE FROM skipped WHERE `+ofFile, id),
			w.exec(`DELETE FROM originals WHERE `+ofFile, id),
			w.exec(`DELETE FROM plans WHERE `+ofFile, id),
			w.exec(`DELETE FROM marks WHERE original `+withinFile, id),
			w.exec(`DELETE FROM reshapes WHERE file = ?`, id),
			w.exec(`DELETE FROM links WHERE file = ?`, id),
			w.exec(`DELETE FROM files WHERE id = ?`, id))
	})
}

// Put stores results, or bare sources if they have no status.
func (w *Writer) Put(results []*entry.Result, version int64) error {
	return w.change(func() error {
		if err := w.putAll(results, version); err != nil {
			return err
		}
		for _, r := range results {
			if p := w.progress[r.File]; p != nil {
				p.count(r.Ordinal)
				if err := w.completeIfStored(p); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (w *Writer) putAll(results []*entry.Result, version int64) error {
	w.styles = w.styles[:0]
	var boxed any = version
	for _, r := range results {
		if err := w.put(r, boxed); err != nil {
			return err
		}
	}
	// The rows point into the results, which are only lent.
	return w.entries.flush()
}

func (w *Writer) put(r *entry.Result, version any) error {
	start := len(w.styles)
	w.styles = packStyles(w.styles, &r.Source)
	key, line, styles := w.Key(&r.Source), int64(r.Line), w.styles[start:]
	var page, annotations any
	if r.Page != "" {
		page = r.Page
	}
	if len(r.Annotations) > 0 {
		start = len(w.styles)
		w.styles = packAnnotations(w.styles, r.Annotations)
		annotations = w.styles[start:]
	}
	if r.Status == "" {
		return w.entries.add(key, line, nil, nil, nil, r.Text.Plain, styles, nil, nil, nil, nil, page, annotations)
	}
	var trips any
	if r.Trips != nil {
		trips = lend(r.Trips)
	}
	var status any = string(entry.OK) // a constant needs no allocation
	if r.Status != entry.OK {
		status = string(r.Status)
	}
	return w.entries.add(key, line, version, status, r.Headword, r.Text.Plain, styles, lend(r.Fields), r.Tokens, trips, r.Placements, page, annotations)
}

// PutSkipped stores stretches of a file's skipped text, numbered from first.
func (w *Writer) PutSkipped(file int64, first int, stretches []entry.Skipped) error {
	return w.change(func() error {
		for i, s := range stretches {
			if err := w.skipped.add(file<<fileShift|int64(first+i), int64(s.Line), s.Reason, s.Text); err != nil {
				return err
			}
		}
		return nil
	})
}

// PutLink stores a link. It must come before the entries that depend on it.
func (w *Writer) PutLink(l Link) error {
	return w.change(func() error { return w.links.add(l.File, l.Address, l.Hash) })
}

// FileRead says that a file has total entries. It is marked complete when
// those that StoredOrdinals didn't list have been Put.
func (w *Writer) FileRead(file int64, total int, mayContinue, dangles bool) error {
	return w.change(func() error {
		p := w.progress[file]
		p.total, p.MayContinue, p.Dangles = total, mayContinue, dangles
		return w.completeIfStored(p)
	})
}

func (w *Writer) completeIfStored(p *fileProgress) error {
	if p.stored != p.total {
		return nil
	}
	delete(w.progress, p.ID)
	p.Entries = p.total
	return w.putFile(p.File)
}
