package corpus

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// fullText indexes the fields without their accents, since FTS5 drops only those of
// Latin letters. Snippets come from derived_texts, which has the same words as printed.
var fullText = derivation{"derived_search", func(r *Reader, schema string) error {
	columns := strings.Join(SearchFields, ", ") + ", tags"
	err := r.exec(`CREATE TABLE ` + schema + `.derived_texts (key INTEGER PRIMARY KEY, ` + columns + `);
		CREATE VIRTUAL TABLE ` + schema + `.derived_search USING fts5(` + columns + `,
			content = derived_texts, content_rowid = key, tokenize = "unicode61 categories 'L* N* M*'")`)
	if err != nil {
		return err
	}
	texts := &inserter{connection: r.connection, table: schema + ".derived_texts", columns: 8}
	index := &inserter{connection: r.connection, table: schema + ".derived_search (rowid, " + columns + ")", columns: 8}
	defer texts.close()
	defer index.close()
	var key int64
	var fields []byte
	add := func(to *inserter, c [7]string) error { return to.add(key, c[0], c[1], c[2], c[3], c[4], c[5], c[6]) }
	err = r.each(`SELECT key, fields FROM entries WHERE status NOT NULL`, nil, list(&key, &fields), func() error {
		var body entry.Body
		if err := json.Unmarshal(fields, &body); err != nil {
			return err
		}
		printed := searchColumns(&body)
		var bare [len(printed)]string
		for i, text := range printed {
			bare[i] = unaccented(text)
		}
		return errors.Join(add(texts, printed), add(index, bare))
	})
	return errors.Join(err, texts.flush(), index.flush())
}}

// unaccented drops accents and vowel points, but not the marks that spell, as Devanagari's do.
// A mark on no letter stays, so that the words keep their positions.
func unaccented(text string) string {
	onLetter := false
	return strings.Map(func(r rune) rune {
		if r < 0x300 || !unicode.IsMark(r) {
			onLetter = unicode.IsLetter(r)
		} else if onLetter && (r < 0x370 || 0x590 <= r && r < 0x700) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

// tag makes a filter's value one token, so that "n." is not found in "n. pl.".
func tag(kind, value string) string { return kind + hex.EncodeToString([]byte(spell.Fold(value))) }

func searchColumns(body *entry.Body) (columns [7]string) {
	var parts [7][]string
	add := func(column int, texts ...string) { parts[column] = append(parts[column], texts...) }
	add(5, body.Unparsed...)
	body.Walk(func(n *entry.Node) {
		add(0, append([]string{n.Headword}, n.Variants...)...)
		add(1, n.Definition)
		add(5, slices.Concat(n.Notes, n.Sources)...)
		for _, i := range n.Inflections {
			add(0, i.Text)
		}
		for _, t := range n.Translations {
			add(2, t.Text)
		}
		for _, e := range n.Examples {
			add(3, e.Text, e.Source)
		}
		for _, x := range n.Xrefs {
			add(5, x.Target)
		}
		for _, pos := range n.POS {
			add(6, tag("p", pos))
		}
		for _, l := range n.Labels {
			add(6, tag("l", l.Text), tag("l", l.Expansion))
		}
		if n.Etymology != nil {
			add(4, n.Etymology.Text)
			for _, e := range n.Etymology.Etymons {
				add(6, tag("e", e.Language))
			}
		}
	})
	for i := range columns {
		columns[i] = strings.Join(slices.DeleteFunc(parts[i], func(s string) bool { return s == "" }), " · ")
	}
	return columns
}
