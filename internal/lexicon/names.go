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
	return idOf(stem, ids[stem])
}

func idOf(stem string, rank int) string { return stem + "." + strconv.Itoa(rank) }

const hashBytes = 6

func stemOfID(r *entry.Record) string {
	if r.Headword != "" {
		return strings.Clone(r.Headword) // which may be a part of the whole text
	}
	sum := sha256.Sum256([]byte(r.Text))
	return "#" + hex.EncodeToString(sum[:hashBytes])
}

func isHashStem(stem string) bool { return len(stem) == 1+2*hashBytes && stem[0] == '#' }

// How a form belongs to its entry, best first.
const (
	asHeadword = iota
	asVariant
	asSubentry
)

// Index makes sure of the ids, forms and doubts, as every method that needs them does.
func (l *Lexicon) Index() error {
	if err := l.needCensus(); err != nil {
		return err
	}
	return l.NeedNames(func(yield func(*corpus.Name, error) bool) {
		ids := IDs{}
		for name, err := range decoded(l.Rows(corpus.Selection{}), l.unrankedName) {
			if err == nil {
				name.ID = ids.rank(name.ID)
			}
			if !yield(name, err) {
				return
			}
		}
	})
}

// unrankedName has the stem of the entry's id in place of the id.
func (l *Lexicon) unrankedName(p *entry.Parsed) corpus.Name {
	name := corpus.Name{Key: l.Key(&p.Original), ID: stemOfID(&p.Record), Forms: appendForms(nil, &p.Node, asHeadword)}
	if p.Headword == "" {
		name.Forms = append(name.Forms, formOfStem(name.ID))
	}
	return name
}

// formOfStem is the form that the entries whose ids have a stem share.
func formOfStem(stem string) corpus.Form {
	return corpus.Form{Text: stem, Fold: spell.Fold(stem), Kind: asHeadword}
}

// Homographs returns the keys of the entries whose ids have the same stem as a record's would.
func (l *Lexicon) Homographs(r *entry.Record) (keys []int64, err error) {
	if err := l.Index(); err != nil {
		return nil, err
	}
	alike, err := l.Alike(formOfStem(stemOfID(r)))
	for _, f := range alike {
		keys = append(keys, f.Key)
	}
	return keys, err
}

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
