package lexicon

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// The kinds of tag, by which a search is filtered.
const posTag, labelTag, languageTag = "p", "l", "e"

// tag makes a filter's value one word, so that "n." is not found in "n. pl.".
func tag(kind, value string) string { return kind + hex.EncodeToString([]byte(spell.Fold(value))) }

// searched lists the members under each of corpus.SearchFields.
var searched = func() (members [len(corpus.SearchFields)][]entry.Member) {
	for i, field := range corpus.SearchFields {
		members[i] = entry.Members(func(m *entry.MemberInfo) bool { return m.Search == field })
	}
	return members
}()

func fieldIndex(name string) int { return slices.Index(corpus.SearchFields[:], name) }

func (l *Lexicon) needSearch() error {
	return l.NeedSearch(decoded(l.Rows(corpus.Selection{}), l.documentOf))
}

func (l *Lexicon) documentOf(p *entry.Parsed) corpus.Document {
	var values [len(searched)][]string
	var tags []string
	values[fieldIndex("note")] = slices.Clone(p.Unparsed)
	p.Walk(func(n *entry.Node) {
		for field, members := range searched {
			for _, m := range members {
				for _, text := range m.Values(n) {
					if text != "" {
						values[field] = append(values[field], text)
					}
				}
			}
		}
		for _, pos := range n.POS {
			tags = append(tags, tag(posTag, pos))
		}
		for _, label := range n.Labels {
			tags = append(tags, tag(labelTag, label.Text), tag(labelTag, label.Expansion))
		}
		for _, language := range entry.MemberEtymonLanguage.Values(n) {
			tags = append(tags, tag(languageTag, language))
		}
	})
	d := corpus.Document{Key: l.Key(&p.Original), Tags: strings.Join(tags, " ")}
	for field := range values {
		d.Printed[field] = strings.Join(values[field], " · ")
		d.Indexed[field] = spell.Unaccented(d.Printed[field]) // FTS5 drops only the accents of Latin letters
	}
	return d
}
