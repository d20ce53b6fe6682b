package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/spell"
)

// SearchFields are the fields that a query can be held to.
var SearchFields = []string{"headword", "definition", "translation", "example", "etymology", "note"}

// Query finds the entries that have all of its words and meet all of its filters.
type Query struct {
	Text                 string // words, "a phrase", a prefix*; nothing else is special
	Field                string // one of SearchFields, or empty
	POS, Label, Language string
	Limit                int
}

// Hit is an entry that a query found.
type Hit struct {
	ID       string `json:"id"`
	Headword string `json:"headword"`
	Snippet  []Part `json:"snippet"`
}

// Part is a stretch of a snippet.
type Part struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}

// matchMark stands around a snippet's matches. No entry holds a tab, as white space is collapsed.
const matchMark = "\t"

// tag makes a filter's value one token, so that "n." is not found in "n. pl." by chance of spelling.
func tag(kind, value string) string { return " " + kind + "0" + spell.Fold(value) }

var fullText = derivation{"derived_search", func(r *Reader, schema string) error {
	err := r.exec(`CREATE VIRTUAL TABLE ` + schema + `.derived_search USING fts5(` + strings.Join(SearchFields, ", ") + `, tags, tokenize = 'unicode61 remove_diacritics 2')`)
	if err != nil {
		return err
	}
	rows := &inserter{connection: r.connection, table: schema + ".derived_search (rowid, " + strings.Join(SearchFields, ", ") + ", tags)", columns: 8}
	defer rows.close()
	var key int64
	var fields []byte
	err = r.each(`SELECT key, fields FROM entries WHERE status NOT NULL`, nil, list(&key, &fields), func() error {
		var body entry.Body
		if err := json.Unmarshal(fields, &body); err != nil {
			return err
		}
		c := searchColumns(&body)
		return rows.add(key, c[0], c[1], c[2], c[3], c[4], c[5], c[6])
	})
	return errors.Join(err, rows.flush())
}}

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

// expression quotes every word, so that nothing typed is FTS5's syntax. It is empty if there is nothing to look for.
func (q Query) expression() string {
	var terms []string
	add := func(columns, words string, prefix bool) {
		words = strings.Join(strings.FieldsFunc(words, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }), " ")
		if term := `{` + columns + `}: "` + words + `"`; words != "" && prefix {
			terms = append(terms, term+"*")
		} else if words != "" {
			terms = append(terms, term)
		}
	}
	columns := strings.Join(SearchFields, " ")
	if q.Field != "" {
		columns = q.Field
	}
	for i, stretch := range strings.Split(q.Text, `"`) {
		if i%2 == 1 {
			add(columns, stretch, false)
			continue
		}
		for word := range strings.FieldsSeq(stretch) {
			add(columns, word, strings.HasSuffix(word, "*"))
		}
	}
	if terms == nil && strings.TrimSpace(q.Text) != "" {
		return ""
	}
	for _, filter := range [][2]string{{"p", q.POS}, {"l", q.Label}, {"e", q.Language}} {
		if filter[1] != "" {
			add("tags", tag(filter[0], filter[1]), false)
		}
	}
	return strings.Join(terms, " AND ")
}

// Limits on a search. Ranking costs time for each match, so more than maxRanked come in the order of storing.
const (
	maxQueryBytes = 1000
	maxRanked     = 3000
)

// Search returns the best hits first; a match in a headword counts most.
func (r *Reader) Search(q Query) (hits []Hit, err error) {
	if q.Field != "" && !slices.Contains(SearchFields, q.Field) {
		return nil, fmt.Errorf("unknown field %s; %s", q.Field, spell.Suggest(q.Field, SearchFields))
	} else if len(q.Text) > maxQueryBytes {
		return nil, fmt.Errorf("the query is longer than the limit of %d bytes", maxQueryBytes)
	}
	match := q.expression()
	if err := errors.Join(r.need(names), r.need(fullText)); err != nil || match == "" {
		return nil, err
	}
	var count int
	if err := r.row(`SELECT count(*) FROM (SELECT 1 FROM derived_search(?) LIMIT ?)`, match, maxRanked).Scan(&count); err != nil {
		return nil, r.explain(err)
	}
	order := "rowid"
	if count < maxRanked {
		order = "rank"
	}
	var key int64
	var snippets [6]string
	var columns []string
	into := list(&key)
	for i := range snippets {
		columns, into = append(columns, fmt.Sprintf(`snippet(derived_search, %d, ?2, ?2, '…', 14)`, i)), append(into, &snippets[i])
	}
	err = r.each(`SELECT rowid, `+strings.Join(columns, ", ")+` FROM derived_search(?1) WHERE rank MATCH 'bm25(10, 2, 2, 1, 1, 1, 0)' ORDER BY `+order+` LIMIT ?3`,
		list(match, matchMark, q.Limit), into, func() error {
			var hit Hit
			err := r.row(`SELECT id, headword FROM derived_ids JOIN entries USING (key) WHERE key = ?`, key).Scan(&hit.ID, &hit.Headword)
			for i, text := range strings.Split(bestSnippet(snippets), matchMark) {
				if text != "" {
					hit.Snippet = append(hit.Snippet, Part{text, i%2 == 1})
				}
			}
			hits = append(hits, hit)
			return r.explain(err)
		})
	return hits, err
}

// bestSnippet is the field with the most matches. The definition wins a tie, as the headword is shown anyway.
func bestSnippet(snippets [6]string) string {
	return slices.MaxFunc([]string{snippets[1], snippets[2], snippets[0], snippets[3], snippets[4], snippets[5]}, func(a, b string) int {
		return 2*(strings.Count(a, matchMark)-strings.Count(b, matchMark)) + min(len(a), 1) - min(len(b), 1)
	})
}

// Near returns up to five forms that a word may be a slip for, among those with its first letter.
func (r *Reader) Near(word string) (near []string, err error) {
	folded := []rune(spell.Fold(word))
	if err := r.need(names); err != nil || len(folded) == 0 || len(folded) > 60 {
		return nil, err
	}
	var byDistance [3][]string
	var fold, form string
	err = r.each(`SELECT fold, min(form) FROM derived_forms WHERE fold BETWEEN ?1 AND ?1 || char(0x10ffff) AND length(fold) BETWEEN ?2 - 2 AND ?2 + 2 GROUP BY fold`,
		list(string(folded[0]), len(folded)), list(&fold, &form), func() error {
			if d := spell.Distance(fold, string(folded)); d <= min(2, (len(folded)+1)/3) {
				byDistance[d] = append(byDistance[d], form)
			}
			return nil
		})
	near = slices.Concat(byDistance[:]...)
	return near[:min(len(near), 5)], err
}
