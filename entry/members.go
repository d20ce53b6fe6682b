package entry

import (
	"iter"
	"strconv"
)

// Member is a kind of value in a record. Spans, search, checks, show and a profile's
// examples know a record only through these, so a new field needs its row here and nothing there.
type Member uint8

// The store keeps these numbers, so a new member goes last.
const (
	// These hold other members.
	MemberSense Member = iota
	MemberSubentry
	MemberForm

	MemberHeadword
	MemberHomograph
	MemberVariant
	MemberN
	MemberPronunciation
	MemberPOS
	MemberInflectionLabel
	MemberInflection
	MemberInflectionPronunciation
	MemberEtymology
	MemberEtymonLanguage
	MemberEtymonForm
	MemberEtymonGloss
	MemberLabel
	MemberDefinition
	MemberTranslation
	MemberExample
	MemberExampleTranslation
	MemberExampleSource
	MemberSource
	MemberXrefPhrase
	MemberXrefTarget
	MemberXrefHomograph
	MemberXrefPOS
	MemberNote
	MemberFormText
	MemberUnparsed
)

// MemberInfo is all that is known of a member.
type MemberInfo struct {
	Path   string // in the JSON of its node, with # for its index
	Field  Field  // the capture that fills it
	Title  string // of its line in show, which the parts of one item share
	List   string // its name in a Flat, if it has one
	Search string // which of corpus.SearchFields finds it, if any

	read reader // nil if no Node holds it as text
}

var members = [...]MemberInfo{
	MemberSense:    {Path: "senses.#", Field: FieldSense},
	MemberSubentry: {Path: "subentries.#", Field: FieldSubentry, List: "subentries", read: part(subentries, func(s *Node) string { return s.Headword })},
	MemberForm:     {Path: "forms.#", Field: FieldVariant},

	MemberHeadword: {
		Path: "headword", Field: FieldHeadword, Title: "headword", List: "headword", Search: "headword",
		read: one(func(n *Node) string { return n.Headword }),
	},
	MemberHomograph: {
		Path: "homograph", Field: FieldHomograph, Title: "homograph", List: "homograph",
		read: one(func(n *Node) string { return numeral(n.Homograph) }),
	},
	MemberVariant: {
		Path: "variants.#", Field: FieldVariant, Title: "variants", List: "variants", Search: "headword",
		read: each(func(n *Node) []string { return n.Variants }),
	},
	MemberN: {
		Path: "n", Field: FieldN,
		read: one(func(n *Node) string { return n.N }),
	},
	MemberPronunciation: {
		Path: "pronunciations.#", Field: FieldPronunciation, Title: "pronunciation", List: "pronunciations",
		read: each(func(n *Node) []string { return n.Pronunciations }),
	},
	MemberPOS: {
		Path: "pos.#", Field: FieldPOS, Title: "pos", List: "pos",
		read: each(func(n *Node) []string { return n.POS }),
	},

	MemberInflectionLabel: {
		Path: "inflections.#.label", Field: FieldLabel, Title: "inflection",
		read: part(inflections, func(i *Inflection) string { return i.Label }),
	},
	MemberInflection: {
		Path: "inflections.#.text", Field: FieldInflection, Title: "inflection", List: "inflections", Search: "headword",
		read: part(inflections, func(i *Inflection) string { return i.Text }),
	},
	MemberInflectionPronunciation: {
		Path: "inflections.#.pronunciation", Field: FieldPronunciation, Title: "inflection",
		read: part(inflections, func(i *Inflection) string { return i.Pronunciation }),
	},

	MemberEtymology: {
		Path: "etymology.text", Field: FieldEtymology, Title: "etymology", List: "etymologies", Search: "etymology",
		read: one(func(n *Node) string { return etymology(n).Text }),
	},
	MemberEtymonLanguage: {
		Path: "etymology.etymons.#.language", Field: FieldLanguage, Title: "  etymon",
		read: part(etymons, func(e *Etymon) string { return e.Language }),
	},
	MemberEtymonForm: {
		Path: "etymology.etymons.#.form", Field: FieldForm, Title: "  etymon",
		read: part(etymons, func(e *Etymon) string { return e.Form }),
	},
	MemberEtymonGloss: {
		Path: "etymology.etymons.#.gloss", Field: FieldGloss, Title: "  etymon",
		read: part(etymons, func(e *Etymon) string { return e.Gloss }),
	},

	MemberLabel: {
		Path: "labels.#.text", Field: FieldLabel, Title: "label", List: "labels",
		read: part(labels, func(l *Label) string { return l.Text }),
	},
	MemberDefinition: {
		Path: "definition", Field: FieldDefinition, Title: "definition", List: "definitions", Search: "definition",
		read: one(func(n *Node) string { return n.Definition }),
	},
	MemberTranslation: {
		Path: "translations.#.text", Field: FieldTranslation, Title: "translation", List: "translations", Search: "translation",
		read: part(translations, func(t *Translation) string { return t.Text }),
	},

	MemberExample: {
		Path: "examples.#.text", Field: FieldExample, Title: "example", List: "quotes", Search: "example",
		read: part(examples, func(e *Example) string { return e.Text }),
	},
	MemberExampleTranslation: {
		Path: "examples.#.translation", Field: FieldTranslation, Title: "example", List: "quote_translations", Search: "example",
		read: part(examples, func(e *Example) string { return e.Translation }),
	},
	MemberExampleSource: {
		Path: "examples.#.source", Field: FieldSource, Title: "example", Search: "example",
		read: part(examples, func(e *Example) string { return e.Source }),
	},
	MemberSource: {
		Path: "sources.#", Field: FieldSource, Title: "source", Search: "note",
		read: each(func(n *Node) []string { return n.Sources }),
	},

	MemberXrefPhrase: {
		Path: "xrefs.#.phrase", Field: FieldPhrase, Title: "xref",
		read: part(xrefs, func(x *Xref) string { return x.Phrase }),
	},
	MemberXrefTarget: {
		Path: "xrefs.#.target", Field: FieldXref, Title: "xref", List: "xrefs", Search: "note",
		read: part(xrefs, func(x *Xref) string { return x.Target }),
	},
	MemberXrefHomograph: {
		Path: "xrefs.#.homograph", Field: FieldHomograph,
		read: part(xrefs, func(x *Xref) string { return numeral(x.Homograph) }),
	},
	MemberXrefPOS: {
		Path: "xrefs.#.pos", Field: FieldPOS,
		read: part(xrefs, func(x *Xref) string { return x.POS }),
	},

	MemberNote: {
		Path: "notes.#", Field: FieldNote, Title: "note", List: "notes", Search: "note",
		read: each(func(n *Node) []string { return n.Notes }),
	},
	MemberFormText: {Path: "text", Field: FieldVariant},
	MemberUnparsed: {Path: "unparsed.#", Field: FieldUnparsed, List: "unparsed"},
}

// Members lists those that pass a test, in the record's order.
func Members(wanted func(*MemberInfo) bool) (found []Member) {
	for m := range members {
		if wanted(&members[m]) {
			found = append(found, Member(m))
		}
	}
	return found
}

// Info returns the member's row, which must not be changed.
func (m Member) Info() *MemberInfo { return &members[m] }

// IsNode reports whether the member holds others, and no text of its own.
func (m Member) IsNode() bool { return m <= MemberForm }

// Values yields the member's values in one node, with their indices. An item that lacks this part gives "".
func (m Member) Values(n *Node) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		read := members[m].read
		for i := 0; read != nil; i++ {
			text, found := read(n, i)
			if !found || !yield(i, text) {
				return
			}
		}
	}
}

// reader returns a member's value at an index, if the node has that many.
type reader func(n *Node, index int) (text string, found bool)

func one(text func(*Node) string) reader {
	return func(n *Node, index int) (string, bool) {
		value := text(n)
		return value, index == 0 && value != ""
	}
}

func each(list func(*Node) []string) reader {
	return part(list, func(s *string) string { return *s })
}

func part[T any](list func(*Node) []T, text func(*T) string) reader {
	return func(n *Node, index int) (string, bool) {
		if items := list(n); index < len(items) {
			return text(&items[index]), true
		}
		return "", false
	}
}

func subentries(n *Node) []Node          { return n.Subentries }
func inflections(n *Node) []Inflection   { return n.Inflections }
func etymons(n *Node) []Etymon           { return etymology(n).Etymons }
func labels(n *Node) []Label             { return n.Labels }
func translations(n *Node) []Translation { return n.Translations }
func examples(n *Node) []Example         { return n.Examples }
func xrefs(n *Node) []Xref               { return n.Xrefs }

func etymology(n *Node) Etymology {
	if n.Etymology == nil {
		return Etymology{}
	}
	return *n.Etymology
}

func numeral(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}
