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
	ids := &inserter{connection: r.connection, table: schema + ".derived_ids", columns: 2}
	forms := &inserter{connection: r.connection, table: schema + ".derived_forms", columns: 8}
	defer ids.close()
	defer forms.close()
	var position int64
	for name, err := range names {
		if err != nil {
			return err
		}
		position++
		err = ids.add(name.Key, name.ID)
		for _, f := range name.Forms {
			err = errors.Join(err, forms.add(f.Fold, f.Text, int64(f.Kind), position, name.Key, int64(f.Homograph), f.POS, name.ID))
		}
		if err != nil {
			return err
		}
	}
	if err := errors.Join(ids.flush(), forms.flush()); err != nil {
		return err
	}
	return r.exec(`CREATE INDEX ` + schema + `.derived_forms_fold ON derived_forms (fold, kind, position, form, key, homograph, pos, id)`)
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

// ScanForID returns the key of the entry with an id, or 0. It reads every id.
func (r *Reader) ScanForID(id string) (key int64, err error) {
	err = r.each(`SELECT key FROM derived_ids WHERE id = ?`, list(id), list(&key), func() error { return nil })
	return key, err
}
