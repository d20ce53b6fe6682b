package corpus

import (
	"errors"
	"iter"
	"strings"
)

// Name is an entry's id, with every form by which it can be found.
type Name struct {
	Key   int64
	ID    string
	Forms []Form
}

// Form is a word that leads to an entry.
type Form struct {
	Text      string
	Fold      string // what it is looked up by
	Kind      int    // lower kinds come first
	Homograph int
	POS       string

	// Of its entry. Forms fills these.
	Key int64
	ID  string
}

// NeedNames makes sure of the index of ids and forms. If it must be built, it takes the
// names of all parsed entries in source order, perhaps twice. It comes before any other reading.
func (r *Reader) NeedNames(names iter.Seq2[*Name, error]) error {
	return r.need(derivation{"derived_forms", func(schema string) error { return r.indexNames(schema, names) }})
}

func (r *Reader) indexNames(schema string, names iter.Seq2[*Name, error]) error {
	err := r.exec(strings.ReplaceAll(`
		CREATE TABLE $.derived_ids (key INTEGER PRIMARY KEY, id TEXT);
		CREATE TABLE $.derived_forms (fold TEXT, form TEXT, kind INTEGER, position INTEGER, key INTEGER, homograph INTEGER, pos TEXT, id TEXT)`, "$", schema))
	if err != nil {
		return err
	}
	if err := r.putNames(schema, names); err != nil {
		return err
	}
	return r.exec(`CREATE INDEX ` + schema + `.derived_forms_fold ON derived_forms (fold, kind, position, form, key, homograph, pos, id)`)
}

func (r *Reader) putNames(schema string, names iter.Seq2[*Name, error]) error {
	ids := &inserter{connection: r.connection, table: schema + ".derived_ids", columns: 2}
	forms := &inserter{connection: r.connection, table: schema + ".derived_forms", columns: 8}
	defer ids.close()
	defer forms.close()
	for name, err := range names {
		var position int64
		if err == nil {
			position, err = r.position(name.Key)
		}
		if err != nil {
			return err
		}
		err = ids.add(name.Key, name.ID)
		for _, f := range name.Forms {
			err = errors.Join(err, forms.add(f.Fold, f.Text, int64(f.Kind), position, name.Key, int64(f.Homograph), f.POS, name.ID))
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(ids.flush(), forms.flush())
}

// position is a key with its file's rank in place of the file's id, and so sorts in source order.
func (r *Reader) position(key int64) (int64, error) {
	if r.ranks == nil {
		ids, err := column[int64](r.connection, `SELECT id FROM files ORDER BY sort_key`)
		if err != nil {
			return 0, err
		}
		r.ranks = make(map[int64]int64, len(ids))
		for rank, id := range ids {
			r.ranks[id] = int64(rank)
		}
	}
	return r.ranks[key>>fileShift]<<fileShift | key&(1<<fileShift-1), nil
}

// HasNames reports whether the index of ids and forms has been built.
func (r *Reader) HasNames() (bool, error) { return r.has("derived_forms") }

// ChangeNames takes some names out of the index, and puts others in. The reader must be a writer's.
func (r *Reader) ChangeNames(gone, come []Name) error {
	return r.writer.changeInPlace(func() error {
		for _, name := range gone {
			position, err := r.position(name.Key)
			err = errors.Join(err, r.exec(`DELETE FROM derived_ids WHERE key = ?`, name.Key))
			for _, f := range name.Forms {
				err = errors.Join(err, r.exec(`DELETE FROM derived_forms WHERE fold = ? AND kind = ? AND position = ?`, f.Fold, f.Kind, position))
			}
			if err != nil {
				return err
			}
		}
		return r.putNames("main", each(come))
	})
}

// each yields a pointer to each item.
func each[T any](items []T) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		for i := 0; i < len(items) && yield(&items[i], nil); i++ {
		}
	}
}

// Alike lists, in source order, the keys and ids of the entries that have a form.
func (r *Reader) Alike(form Form) (found []Form, err error) {
	var f Form
	err = r.each(`SELECT key, id FROM derived_forms WHERE fold = ? AND kind = ? AND form = ? ORDER BY position`,
		list(form.Fold, form.Kind, form.Text), list(&f.Key, &f.ID), func() error { found = append(found, f); return nil })
	return found, err
}

// Forms lists the first thousand forms whose folds are from first to last, by kind and then in source order.
func (r *Reader) Forms(first, last string) (found []Form, err error) {
	if r.lookUp == nil {
		if r.lookUp, err = r.prepare(`SELECT form, kind, key, homograph, pos, id FROM derived_forms
			WHERE fold BETWEEN ? AND ? ORDER BY kind, position LIMIT 1000`); err != nil {
			return nil, err
		}
	}
	var f Form
	rows, err := r.lookUp.Query(first, last)
	err = r.scan(rows, err, list(&f.Text, &f.Kind, &f.Key, &f.Homograph, &f.POS, &f.ID), func() error { found = append(found, f); return nil })
	return found, err
}

// Folds yields, in their order, the folds of some lengths in characters, each with one form's text.
func (r *Reader) Folds(shortest, longest int) iter.Seq2[Form, error] {
	var f Form
	return rowsOf(r.connection, `SELECT fold, min(form) FROM derived_forms WHERE length(fold) BETWEEN ? AND ? GROUP BY fold`,
		list(shortest, longest), list(&f.Fold, &f.Text), func() Form { return f })
}

// IDsOf returns the ids of those of some keys that have one.
func (r *Reader) IDsOf(keys []int64) (map[int64]string, error) {
	ids := map[int64]string{}
	var key int64
	var id string
	return ids, r.each(`SELECT key, id FROM derived_ids WHERE `+amongKeys, list(asJSON(keys)), list(&key, &id), func() error { ids[key] = id; return nil })
}

// ScanForID returns the key of the entry with an id, or 0. It reads every id.
func (r *Reader) ScanForID(id string) (key int64, err error) {
	err = r.each(`SELECT key FROM derived_ids WHERE id = ?`, list(id), list(&key), func() error { return nil })
	return key, err
}
