package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// SearchFields are the fields that a query can be held to.
var SearchFields = []string{"headword", "definition", "translation", "example", "etymology", "note"}

// Query finds the entries that have all of its words and meet all of its filters.
type Query struct {
	Text                 string // words, "a phrase", a prefix*; nothing else is special
	Field                string // one of SearchFields, or empty
	POS, Label, Language string
	Limit                int // DefaultLimit if 0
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

// expression quotes every word, so that nothing typed is FTS5's syntax. It is empty if there is nothing to look for.
func (q Query) expression() string {
	var terms []string
	add := func(columns, words string, prefix bool) {
		words = strings.Join(strings.FieldsFunc(unaccented(words), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }), " ")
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

// DefaultLimit is how many hits a query gets if it sets no limit.
const DefaultLimit = 20

// Check says what is wrong with a query, if anything, in words for who typed it.
func (q Query) Check() error {
	switch {
	case q.Field != "" && !slices.Contains(SearchFields, q.Field):
		return fmt.Errorf("unknown field %s; %s", q.Field, spell.Suggest(q.Field, SearchFields))
	case len(q.Text) > maxQueryBytes:
		return fmt.Errorf("the query is longer than the limit of %d bytes", maxQueryBytes)
	}
	return nil
}

// Search returns the best hits first: the query's own entries, then by relevance.
func (r *Reader) Search(q Query) ([]Hit, error) {
	if err := q.Check(); err != nil {
		return nil, err
	}
	if q.Limit < 1 {
		q.Limit = DefaultLimit
	}
	match := q.expression()
	if err := errors.Join(r.need(names), r.need(fullText)); err != nil || match == "" {
		return nil, err
	}
	keys, err := r.bestKeys(q, match)
	if err != nil {
		return nil, err
	}
	return r.hits(match, keys)
}

func (r *Reader) bestKeys(q Query, match string) (keys []int64, err error) {
	var count int
	if err := r.row(`SELECT count(*) FROM (SELECT 1 FROM derived_search(?) LIMIT ?)`, match, maxRanked).Scan(&count); err != nil {
		return nil, r.explain(err)
	}
	order := "rowid"
	if count < maxRanked && q.Text != "" {
		order = "bm25(derived_search, 10, 2, 2, 1, 1, 1, 0), rowid"
	}
	var key int64
	seen := map[int64]bool{}
	collect := func() error {
		if !seen[key] && len(keys) < q.Limit {
			seen[key], keys = true, append(keys, key)
		}
		return nil
	}
	err = errors.Join(
		r.each(`SELECT key FROM derived_forms WHERE fold = ?2 AND EXISTS (SELECT 1 FROM derived_search(?1) WHERE rowid = key) ORDER BY kind, position LIMIT ?3`,
			list(match, spell.Fold(q.Text), q.Limit), list(&key), collect),
		r.each(`SELECT rowid FROM derived_search(?) ORDER BY `+order+` LIMIT ?`, list(match, q.Limit), list(&key), collect))
	return keys, err
}

// hits describes the entries in one pass over the matches, as each seek would expand a prefix anew.
func (r *Reader) hits(match string, keys []int64) ([]Hit, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	var key int64
	var hit Hit
	var snippets [6]string
	columns, into := "key, id, entries.headword", list(&key, &hit.ID, &hit.Headword)
	for i := range snippets {
		columns, into = columns+fmt.Sprintf(`, snippet(derived_search, %d, ?2, ?2, '…', 14)`, i), append(into, &snippets[i])
	}
	wanted, _ := json.Marshal(keys) // numbers can't fail
	hits := make([]Hit, len(keys))
	err := r.each(`SELECT `+columns+` FROM derived_search(?1) CROSS JOIN derived_ids ON key = derived_search.rowid CROSS JOIN entries USING (key)
		WHERE derived_search.rowid <= ?4 AND +derived_search.rowid IN (SELECT value FROM json_each(?3))`,
		list(match, matchMark, string(wanted), slices.Max(keys)), into, func() error {
			hit.Snippet = []Part{}
			for i, text := range strings.Split(bestSnippet(snippets), matchMark) {
				if text != "" {
					hit.Snippet = append(hit.Snippet, Part{text, i%2 == 1})
				}
			}
			hits[slices.Index(keys, key)] = hit
			return nil
		})
	return hits, err
}

// bestSnippet is the field with the most matches. The definition wins a tie, as the headword is shown anyway.
func bestSnippet(snippets [6]string) string {
	return slices.MaxFunc([]string{snippets[1], snippets[2], snippets[0], snippets[3], snippets[4], snippets[5]}, func(a, b string) int {
		return 2*(strings.Count(a, matchMark)-strings.Count(b, matchMark)) + min(len(a), 1) - min(len(b), 1)
	})
}
