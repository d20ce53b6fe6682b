package corpus

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"regexp"
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// Row is a stored record. Its Body is decoded on demand, since much can be done without.
type Row struct {
	entry.Record
	reader  *Reader
	key     int64
	fields  sql.RawBytes
	decoded bool
}

// Decode fills the record's Body and resolves its references.
func (row *Row) Decode() error {
	if row.decoded {
		return nil
	}
	row.Body, row.decoded = entry.Body{}, true
	if err := json.Unmarshal(row.fields, &row.Body); err != nil {
		return row.reader.explain(err)
	}
	return row.reader.resolve(&row.Record, row.key)
}

// Has reports, without decoding, whether the record has a member of that name at any depth.
func (row *Row) Has(member string) bool { return bytes.Contains(row.fields, []byte(`"`+member+`":`)) }

// AppendJSON appends the whole record.
func (row *Row) AppendJSON(dst []byte) ([]byte, error) {
	if !row.Has("xrefs") {
		return row.AppendJSONWith(dst, row.fields), nil
	}
	err := row.Decode()
	return row.Record.AppendJSON(dst), err
}

// Each visits the processed entries with one of the statuses, or all if none is
// given, in source order. The row is valid only during the call.
func (r *Reader) Each(statuses []entry.Status, visit func(*Row) error) error {
	wanted, _ := json.Marshal(statuses) // strings can't fail
	return r.records(inOrder, `?1 = 'null' OR status IN (SELECT value FROM json_each(?1))`, list(string(wanted)), visit)
}

func (r *Reader) records(from, condition string, args []any, visit func(*Row) error) error {
	if err := r.need(names); err != nil {
		return err
	}
	row := Row{reader: r}
	return r.each(`SELECT key, derived_ids.id, status, path, line, text, fields FROM `+from+` CROSS JOIN derived_ids USING (key) WHERE `+condition+` ORDER BY sort_key, key`, args,
		list(&row.key, &row.ID, (*string)(&row.Status), &row.Source.File, &row.Source.Line, &row.Text, &row.fields), func() error {
			row.decoded = false
			return visit(&row)
		})
}

// Stored is all that the database keeps of an entry.
type Stored struct {
	entry.Record
	Original entry.Source
	Tokens   []entry.Token // ranges of the text after the repairs
	Trips    []entry.Trip
}

var looksLikeID = regexp.MustCompile(`\.\d+$`)

// Find returns the entries that have a word as a headword, variant or subentry,
// whatever its case and accents. Exact matches and headwords come first.
func (r *Reader) Find(word string) ([]Stored, error) {
	if err := r.need(names); err != nil {
		return nil, err
	}
	forms, err := r.formsLike(word, false)
	if err != nil {
		return nil, err
	}
	var keys []int64
	for _, f := range slices.Concat(keep(forms, func(f form) bool { return f.text == word }), forms) {
		if !slices.Contains(keys, f.key) {
			keys = append(keys, f.key)
		}
	}
	if looksLikeID.MatchString(word) {
		if key, err := r.keyOfID(word); err != nil {
			return nil, err
		} else if key != 0 {
			keys = []int64{key}
		}
	}
	found := make([]Stored, len(keys))
	for i, key := range keys {
		if err := r.load(key, &found[i]); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (r *Reader) load(key int64, s *Stored) error {
	err := r.records(`entries CROSS JOIN files ON files.id = key >> 32`, `key = ?`, list(key), func(row *Row) error {
		err := row.Decode()
		s.Record = row.Record
		return err
	})
	if err != nil {
		return err
	}
	var styles, tokens, trips []byte
	if err := r.row(`SELECT styles, tokens, coalesce(trips, 'null') FROM entries WHERE key = ?`, key).Scan(&styles, &tokens, &trips); err != nil {
		return r.explain(err)
	}
	s.Original, s.Tokens = entry.Source{Line: s.Source.Line, Text: entry.Text{Plain: s.Text}}, entry.UnpackTokens(tokens)
	s.Original.File, s.Original.Ordinal = splitKey(key)
	unpackStyles(styles, &s.Original)
	return r.explain(json.Unmarshal(trips, &s.Trips))
}
