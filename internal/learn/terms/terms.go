// Package terms knows the words that mean the same in many dictionaries and languages: grammatical
// abbreviations, labels, and the names of fields and of a book's parts. They are evidence, and never decide alone.
package terms

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Kind is a set of things that a word may be.
type Kind uint32

// The kinds. terms.toml says what each is.
const (
	POS Kind = 1 << iota
	Grammar
	Inflection
	See
	Compare
	Or
	And
	Particle
	Origin
	Language
	Label
	Dictionary
	Supplement
	OtherPart
	Closing
	Navigation
	Caption
)

//go:embed terms.toml
var data []byte

type file struct {
	POS, Grammar, Inflection, See, Compare, Or, And, Particle, Origin, Language string

	Label, Field map[string]string
	Part         struct{ Dictionary, Supplement, Other, Closing string }
	Page         struct{ Navigation, Caption string }
}

type index struct {
	kinds      map[string]Kind
	labelTypes map[string]string
	fields     map[string]entry.Field
	longNames  []string // of fields, longest first
}

// longName is the length from which a field's name also counts within a longer word.
const longName = 7

var known = sync.OnceValue(func() *index {
	var f file
	_ = toml.Unmarshal(data, &f) // a test loads it
	x := &index{kinds: map[string]Kind{}, labelTypes: map[string]string{}, fields: map[string]entry.Field{}}
	for kind, list := range map[Kind]string{
		POS: f.POS, Grammar: f.Grammar, Inflection: f.Inflection, See: f.See, Compare: f.Compare, Or: f.Or, And: f.And, Particle: f.Particle,
		Origin: f.Origin, Language: f.Language,
		Dictionary: f.Part.Dictionary, Supplement: f.Part.Supplement, OtherPart: f.Part.Other, Closing: f.Part.Closing,
		Navigation: f.Page.Navigation, Caption: f.Page.Caption,
	} {
		for word := range strings.FieldsSeq(list) {
			x.kinds[spell.Fold(word)] |= kind
		}
	}
	for _, labelType := range entry.LabelTypes {
		for word := range strings.FieldsSeq(f.Label[labelType]) {
			x.kinds[spell.Fold(word)] |= Label
			x.labelTypes[spell.Fold(word)] = labelType
		}
	}
	for field := range entry.FieldUnparsed {
		for word := range strings.FieldsSeq(f.Field[field.String()]) {
			x.fields[spell.Fold(word)] = field
		}
	}
	x.longNames = slices.DeleteFunc(slices.Sorted(maps.Keys(x.fields)), func(name string) bool { return len(name) < longName })
	slices.SortStableFunc(x.longNames, func(a, b string) int { return len(b) - len(a) })
	return x
})

// longestTerm spares the folding of prose, in bytes.
const longestTerm = 32

// Is reports whether a word or phrase is of one of some kinds.
func Is(phrase string, kinds Kind) bool {
	return len(phrase) <= longestTerm && known().kinds[spell.Fold(phrase)]&kinds != 0
}

// Words cuts a text or a name such as "lpPartOfSpeech_2" into its words.
func Words(text string) (words []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) }) {
		start, afterSmall := 0, false
		for at, r := range word {
			if afterSmall && unicode.IsUpper(r) {
				words, start = append(words, word[start:at]), at
			}
			afterSmall = unicode.IsLower(r)
		}
		words = append(words, word[start:])
	}
	return words
}

// Mentions reports whether one of a text's words is of one of some kinds. In a script without spaces it may end the text.
func Mentions(text string, kinds Kind) bool {
	return slices.ContainsFunc(Words(text), func(word string) bool {
		letters := []rune(word)
		ending := letters[max(len(letters)-2, 0):]
		return Is(word, kinds) || unicode.Is(unicode.Han, ending[0]) && Is(string(ending), kinds)
	})
}

// IsPOS reports whether a text is a part of speech, with no more than what may qualify one.
func IsPOS(text string) bool {
	if len(text) > longestTerm {
		return false
	}
	words := Words(text)
	return slices.ContainsFunc(words, func(word string) bool { return Is(word, POS) }) &&
		!slices.ContainsFunc(words, func(word string) bool { return !Is(word, POS|Grammar|And|Or) })
}

// LabelType returns the type of the first known label in a text, or "".
func LabelType(text string) string {
	for _, word := range append([]string{text}, Words(text)...) {
		if labelType := known().labelTypes[spell.Fold(word)]; labelType != "" {
			return labelType
		}
	}
	return ""
}

// FieldCalled returns the field that a word or phrase is the name of.
func FieldCalled(name string) (field entry.Field, found bool) {
	field, found = known().fields[spell.Fold(name)]
	return field, found
}

// FieldIn returns the field that a class, an element or a table's header is named for. The longest name in it counts.
func FieldIn(name string) (field entry.Field, found bool) {
	whole := spell.Fold(name)
	for _, long := range known().longNames {
		if strings.Contains(whole, long) {
			return known().fields[long], true
		}
	}
	for _, word := range slices.Backward(Words(name)) {
		if field, found = FieldCalled(word); found {
			break
		}
	}
	return field, found
}
