package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// How a form belongs to its entry, best first.
const (
	asHeadword = iota
	asVariant
	asSubentry
)

// names gives each entry its id, and lists every form by which it can be found.
var names = derivation{"derived_forms", func(r *Reader, schema string) error {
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

	ranks := map[string]int{}
	var key, position int64
	var headword, failedText string
	var fields []byte
	err = r.each(`SELECT key, headword, iif(headword = '', text, ''), fields FROM `+inOrder+` WHERE status NOT NULL ORDER BY sort_key, key`, nil,
		list(&key, &headword, &failedText, &fields), func() error {
			var e formsOf
			if err := json.Unmarshal(fields, &e); err != nil {
				return err
			}
			name := headword
			if name == "" {
				sum := sha256.Sum256([]byte(failedText))
				name = "#" + hex.EncodeToString(sum[:6])
			}
			ranks[name]++
			position++
			id := name + "." + strconv.Itoa(ranks[name])
			err := ids.add(key, id)
			e.each(asHeadword, func(form string, kind int, of *formsOf) {
				err = errors.Join(err, forms.add(spell.Fold(form), form, int64(kind), position, key, int64(of.Homograph), of.partsOfSpeech(), id))
			})
			return err
		})
	if err = errors.Join(err, ids.flush(), forms.flush()); err != nil {
		return err
	}
	return r.exec(`CREATE INDEX ` + schema + `.derived_forms_fold ON derived_forms (fold, kind, position, form, key, homograph, pos, id)`)
}}

// formsOf is the part of a node that names it.
type formsOf struct {
	Headword   string    `json:"headword"`
	Homograph  int       `json:"homograph"`
	Variants   []string  `json:"variants"`
	POS        []string  `json:"pos"`
	Senses     []formsOf `json:"senses"`
	Subentries []formsOf `json:"subentries"`
}

func (f *formsOf) each(kind int, visit func(form string, kind int, of *formsOf)) {
	if f.Headword != "" {
		visit(f.Headword, kind, f)
	}
	for _, variant := range f.Variants {
		visit(variant, max(kind, asVariant), f)
	}
	for i := range f.Senses {
		f.Senses[i].each(max(kind, asVariant), visit)
	}
	for i := range f.Subentries {
		f.Subentries[i].each(asSubentry, visit)
	}
}

func (f *formsOf) partsOfSpeech() string { return spell.Fold(strings.Join(f.POS, "")) }

// form is a row of derived_forms.
type form struct {
	text      string
	kind      int
	key       int64
	homograph int
	pos       string
	id        string
}

// formsLike lists the forms that fold as a word does, or that start so.
func (r *Reader) formsLike(word string, prefix bool) (found []form, err error) {
	if r.lookUp == nil {
		if r.lookUp, err = r.prepare(`SELECT form, kind, key, homograph, pos, id FROM derived_forms
			WHERE fold BETWEEN ? AND ? ORDER BY kind, position LIMIT 1000`); err != nil {
			return nil, err
		}
	}
	first := spell.Fold(word)
	last := first
	if prefix {
		last += "\U0010FFFF"
	}
	var f form
	rows, err := r.lookUp.Query(first, last)
	err = r.scan(rows, err, list(&f.text, &f.kind, &f.key, &f.homograph, &f.pos, &f.id), func() error { found = append(found, f); return nil })
	return found, err
}
