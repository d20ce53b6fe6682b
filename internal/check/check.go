// Package check finds what an editor would want to correct in a dictionary.
package check

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// Kind is a class of findings.
type Kind string

// The kinds of finding.
const (
	Reference    Kind = "reference"
	Order        Kind = "order"
	Sense        Kind = "sense"
	Homograph    Kind = "homograph"
	Duplicate    Kind = "duplicate"
	Abbreviation Kind = "abbreviation"
	Script       Kind = "script"
	Encoding     Kind = "encoding"
)

// Kinds lists every kind.
var Kinds = []Kind{Reference, Order, Sense, Homograph, Duplicate, Abbreviation, Script, Encoding}

// Finding is a probable fault. Place is where its entry starts.
type Finding struct {
	Kind    Kind        `json:"kind"`
	ID      string      `json:"id"`
	Place   entry.Place `json:"source"`
	Message string      `json:"message"`
	entry   int
}

// Run reads the entries once, and returns the findings in source order. The language is the headwords'.
func Run(records iter.Seq2[*entry.Record, error], language string) ([]Finding, error) {
	b := newBook()
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		b.add(record)
	}
	return b.finish(language), nil
}

// head is what is kept of an entry for the checks that need the whole book.
type head struct {
	id        string
	place     entry.Place
	word      string
	homograph int
	pointsTo  string // the folded last word of a brief entry
}

type book struct {
	heads    []head
	findings []Finding
	forms    map[string]string // by fold
	openers  map[string]bool   // the folded first words of phrases
	dangling []reference
	texts    map[digest]int
	dotted   map[string]*usage
}

func newBook() *book {
	return &book{forms: map[string]string{}, openers: map[string]bool{}, texts: map[digest]int{}, dotted: map[string]*usage{}}
}

func (b *book) add(r *entry.Record) {
	at := len(b.heads)
	b.heads = append(b.heads, head{r.ID, r.Source, r.Headword, r.Homograph, pointsTo(r.Text)})
	b.noteReferences(at, r)
	b.noteAbbreviations(at, r)
	b.checkSenses(at, r)
	b.checkDuplicate(at, r)
	b.checkCharacters(at, r.Text)
}

func (b *book) finish(language string) []Finding {
	b.checkReferences()
	b.checkOrder(language)
	b.checkHomographs()
	b.checkAbbreviations()
	slices.SortFunc(b.findings, func(x, y Finding) int {
		return cmp.Or(cmp.Compare(x.entry, y.entry), cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Message, y.Message))
	})
	return slices.Compact(b.findings)
}

func (b *book) report(kind Kind, at int, format string, args ...any) {
	b.findings = append(b.findings, Finding{kind, b.heads[at].id, b.heads[at].place, fmt.Sprintf(format, args...), at})
}
