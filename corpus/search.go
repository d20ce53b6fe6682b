package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// SearchFields are the columns of the search index that hold an entry's words.
var SearchFields = [...]string{"headword", "definition", "translation", "example", "etymology", "note"}

// Texts has a text for each of SearchFields.
type Texts [len(SearchFields)]string

// Document is an entry in the search index.
type Document struct {
	Key     int64
	Indexed Texts  // the words that a search must give
	Printed Texts  // the same words, as snippets show them
	Tags    string // words that only filter
}

// NeedSearch makes sure of the search index. If it must be built, it takes the
// documents, perhaps twice. It comes before any other reading.
func (r *Reader) NeedSearch(documents iter.Seq2[*Document, error]) error {
	return r.need(derivation{"derived_search", func(schema string) error { return r.indexDocuments(schema, documents) }})
}

var searchColumns = strings.Join(SearchFields[:], ", ") + ", tags"

func (r *Reader) indexDocuments(schema string, documents iter.Seq2[*Document, error]) error {
	err := r.exec(`CREATE TABLE ` + schema + `.derived_texts (key INTEGER PRIMARY KEY, ` + searchColumns + `);
		CREATE VIRTUAL TABLE ` + schema + `.derived_search USING fts5(` + searchColumns + `,
			content = derived_texts, content_rowid = key, tokenize = "unicode61 categories 'L* N* M*'")`)
	if err != nil {
		return err
	}
	return r.putDocuments(schema, documents)
}

func (r *Reader) putDocuments(schema string, documents iter.Seq2[*Document, error]) error {
	texts := &inserter{connection: r.connection, table: schema + ".derived_texts", columns: len(SearchFields) + 2}
	index := &inserter{connection: r.connection, table: schema + ".derived_search (rowid, " + searchColumns + ")", columns: texts.columns}
	defer texts.close()
	defer index.close()
	for d, err := range documents {
		if err != nil {
			return err
		}
		add := func(to *inserter, t *Texts) error { return to.add(d.Key, t[0], t[1], t[2], t[3], t[4], t[5], d.Tags) }
		if err := errors.Join(add(texts, &d.Printed), add(index, &d.Indexed)); err != nil {
			return err
		}
	}
	return errors.Join(texts.flush(), index.flush())
}

// HasSearch reports whether the search index has been built.
func (r *Reader) HasSearch() (bool, error) { return r.has("derived_search") }

// ChangeDocuments takes some documents out of the search index, and puts others in. The reader must be a writer's.
func (r *Reader) ChangeDocuments(gone, come []Document) error {
	return r.writer.changeInPlace(func() error {
		for _, d := range gone {
			// FTS5 must be given the very words that it indexed, which are not those of its content table.
			t := &d.Indexed
			err := errors.Join(
				r.exec(`INSERT INTO derived_search (derived_search, rowid, `+searchColumns+`) VALUES ('delete', ?, ?, ?, ?, ?, ?, ?, ?)`, d.Key, t[0], t[1], t[2], t[3], t[4], t[5], d.Tags),
				r.exec(`DELETE FROM derived_texts WHERE key = ?`, d.Key))
			if err != nil {
				return err
			}
		}
		return r.putDocuments("main", each(come))
	})
}

// Term is a phrase that an entry must have.
type Term struct {
	Words  string
	Prefix bool   // the last word may go on
	Field  string // one of SearchFields, or empty for any
}

// Search finds the entries that have all of its terms and tags.
type Search struct {
	Terms []Term
	Tags  []string
	Fold  string // entries with a form of this fold come first
	Limit int
}

// expression quotes every word, so that nothing typed is FTS5's syntax.
func (s Search) expression() string {
	var parts []string
	phrase := func(columns, words string) string {
		return `{` + columns + `}: "` + strings.ReplaceAll(words, `"`, `""`) + `"`
	}
	for _, term := range s.Terms {
		part := phrase(cmp.Or(term.Field, strings.Join(SearchFields[:], " ")), term.Words)
		if term.Prefix {
			part += "*"
		}
		parts = append(parts, part)
	}
	for _, tag := range s.Tags {
		parts = append(parts, phrase("tags", tag))
	}
	return strings.Join(parts, " AND ")
}

// Match is an entry that a search found.
type Match struct {
	ID, Headword string
	Snippets     Texts // with MatchMark around each match
}

// MatchMark is a tab, which no entry holds, as white space is collapsed.
const MatchMark = "\t"

// Ranking costs time for each match, so more than maxRanked come in the order of storing.
const maxRanked = 3000

// Matches returns the best matches first. It needs NeedNames and NeedSearch first.
func (r *Reader) Matches(s Search) ([]Match, error) {
	expression := s.expression()
	keys, err := r.bestKeys(s, expression)
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	return r.describe(expression, keys)
}

func (r *Reader) bestKeys(s Search, expression string) (keys []int64, err error) {
	var count int
	if err := r.row(`SELECT count(*) FROM (SELECT 1 FROM derived_search(?) LIMIT ?)`, expression, maxRanked).Scan(&count); err != nil {
		return nil, r.explain(err)
	}
	order := "rowid"
	if count < maxRanked && s.Terms != nil {
		order = "bm25(derived_search, 10, 2, 2, 1, 1, 1, 0), rowid"
	}
	var key int64
	seen := map[int64]bool{}
	collect := func() error {
		if !seen[key] && len(keys) < s.Limit {
			seen[key], keys = true, append(keys, key)
		}
		return nil
	}
	err = errors.Join(
		r.each(`SELECT key FROM derived_forms WHERE fold = ?2 AND EXISTS (SELECT 1 FROM derived_search(?1) WHERE rowid = key) ORDER BY kind, position LIMIT ?3`,
			list(expression, s.Fold, s.Limit), list(&key), collect),
		r.each(`SELECT rowid FROM derived_search(?) ORDER BY `+order+` LIMIT ?`, list(expression, s.Limit), list(&key), collect))
	return keys, err
}

// describe makes one pass over the matches, as each seek would expand a prefix anew.
func (r *Reader) describe(expression string, keys []int64) ([]Match, error) {
	var key int64
	var m Match
	columns, into := "key, id, entries.headword", list(&key, &m.ID, &m.Headword)
	for i := range m.Snippets {
		columns, into = columns+fmt.Sprintf(`, snippet(derived_search, %d, ?2, ?2, '…', 14)`, i), append(into, &m.Snippets[i])
	}
	matches := make([]Match, len(keys))
	err := r.each(`SELECT `+columns+` FROM derived_search(?1) CROSS JOIN derived_ids ON key = derived_search.rowid CROSS JOIN entries USING (key)
		WHERE derived_search.rowid <= ?4 AND +derived_search.rowid IN (SELECT value FROM json_each(?3))`,
		list(expression, MatchMark, asJSON(keys), slices.Max(keys)), into, func() error {
			matches[slices.Index(keys, key)] = m
			return nil
		})
	return matches, err
}
