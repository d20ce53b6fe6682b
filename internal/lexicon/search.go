package lexicon

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Query finds the entries that have all of its words and meet all of its filters.
type Query struct {
	Text                 string // words, "a phrase", a prefix*; nothing else is special
	Field                string // one of corpus.SearchFields, or empty
	POS, Label, Language string
	Limit                int // DefaultLimit if 0
}

// DefaultLimit is how many hits a query gets if it sets no limit.
const DefaultLimit = 20

const maxQueryBytes = 1000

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

// Check says what is wrong with a query, if anything, in words for who typed it.
func (q Query) Check() error {
	switch {
	case q.Field != "" && fieldIndex(q.Field) < 0:
		return fmt.Errorf("unknown field %s; %s", q.Field, spell.Suggest(q.Field, corpus.SearchFields[:]))
	case len(q.Text) > maxQueryBytes:
		return fmt.Errorf("the query is longer than the limit of %d bytes", maxQueryBytes)
	}
	return nil
}

func (q Query) terms() (terms []corpus.Term) {
	add := func(typed string, prefix bool) {
		words := strings.FieldsFunc(spell.Unaccented(typed), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
		if len(words) > 0 {
			terms = append(terms, corpus.Term{Words: strings.Join(words, " "), Prefix: prefix, Field: q.Field})
		}
	}
	for i, stretch := range strings.Split(q.Text, `"`) {
		if quoted := i%2 == 1; quoted {
			add(stretch, false)
			continue
		}
		for word := range strings.FieldsSeq(stretch) {
			add(word, strings.HasSuffix(word, "*"))
		}
	}
	return terms
}

func (q Query) tags() (tags []string) {
	for _, filter := range []struct{ kind, value string }{{posTag, q.POS}, {labelTag, q.Label}, {languageTag, q.Language}} {
		if filter.value != "" {
			tags = append(tags, tag(filter.kind, filter.value))
		}
	}
	return tags
}

// Search returns the best hits first: the query's own entries, then by relevance.
func (l *Lexicon) Search(q Query) ([]Hit, error) {
	if err := q.Check(); err != nil {
		return nil, err
	}
	if err := errors.Join(l.Index(), l.needSearch()); err != nil {
		return nil, err
	}
	search := corpus.Search{Terms: q.terms(), Tags: q.tags(), Fold: spell.Fold(q.Text), Limit: cmp.Or(max(q.Limit, 0), DefaultLimit)}
	if search.Terms == nil && (search.Tags == nil || strings.TrimSpace(q.Text) != "") {
		return nil, nil
	}
	matches, err := l.Matches(search)
	var hits []Hit
	for _, m := range matches {
		hit := Hit{ID: m.ID, Headword: m.Headword, Snippet: []Part{}}
		for i, text := range strings.Split(bestSnippet(m.Snippets), corpus.MatchMark) {
			if text != "" {
				hit.Snippet = append(hit.Snippet, Part{Text: text, Match: i%2 == 1})
			}
		}
		hits = append(hits, hit)
	}
	return hits, err
}

// bestSnippet is the field with the most matches. The meaning wins a tie, as the headword is shown anyway.
func bestSnippet(snippets corpus.Texts) string {
	meanings := []string{snippets[fieldIndex("definition")], snippets[fieldIndex("translation")]}
	return slices.MaxFunc(append(meanings, snippets[:]...), func(a, b string) int {
		return 2*(strings.Count(a, corpus.MatchMark)-strings.Count(b, corpus.MatchMark)) + min(len(a), 1) - min(len(b), 1)
	})
}
