package lexicon

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// IDs numbers a dictionary's entries, which must come in source order.
type IDs map[string]int

// Next returns an entry's id: its headword, or a hash of its text if it has none, and its rank among those alike.
func (ids IDs) Next(r *entry.Record) string { return ids.rank(stemOfID(r)) }

func (ids IDs) rank(stem string) string {
	ids[stem]++
	return stem + "." + strconv.Itoa(ids[stem])
}

func stemOfID(r *entry.Record) string {
	if r.Headword != "" {
		return strings.Clone(r.Headword) // which may be a part of the whole text
	}
	sum := sha256.Sum256([]byte(r.Text))
	return "#" + hex.EncodeToString(sum[:6])
}

// How a form belongs to its entry, best first.
const (
	asHeadword = iota
	asVariant
	asSubentry
)

// Index makes sure of the ids and forms, as every method that needs them does.
func (l *Lexicon) Index() error {
	return l.NeedNames(func(yield func(*corpus.Name, error) bool) {
		unranked := decoded(l.Rows(corpus.Selection{}), func(p *entry.Parsed) corpus.Name {
			return corpus.Name{Key: keyOf(p), ID: stemOfID(&p.Record), Forms: appendForms(nil, &p.Node, asHeadword)}
		})
		ids := IDs{}
		for name, err := range unranked {
			if err == nil {
				name.ID = ids.rank(name.ID)
			}
			if !yield(name, err) {
				return
			}
		}
	})
}

func keyOf(p *entry.Parsed) int64 { return corpus.KeyOf(p.Original.File, p.Original.Ordinal) }

// appendForms lists every form by which a node, or one below it, can be found.
func appendForms(forms []corpus.Form, n *entry.Node, kind int) []corpus.Form {
	add := func(text string, kind int) {
		forms = append(forms, corpus.Form{Text: text, Fold: spell.Fold(text), Kind: kind, Homograph: n.Homograph, POS: spell.Fold(strings.Join(n.POS, ""))})
	}
	if n.Headword != "" {
		add(n.Headword, kind)
	}
	for _, variant := range n.Variants {
		add(variant, max(kind, asVariant))
	}
	for i := range n.Senses {
		forms = appendForms(forms, &n.Senses[i], max(kind, asVariant))
	}
	for i := range n.Subentries {
		forms = appendForms(forms, &n.Subentries[i], asSubentry)
	}
	return forms
}

// formsLike lists the forms that fold as a word does, or that start so.
func (l *Lexicon) formsLike(word string, prefix bool) ([]corpus.Form, error) {
	fold := spell.Fold(word)
	if prefix {
		return l.Forms(fold, fold+"\U0010FFFF")
	}
	return l.Forms(fold, fold)
}
