// Package profile is the tree of settings that says all that is particular to one
// dictionary. It loads from TOML, code may edit it, and it prints back with its comments.
package profile

import (
	"slices"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/stages/corrector"
	"github.com/dictproc/dictproc/stages/parser"
	"github.com/dictproc/dictproc/stages/tokenizer"
)

// The types of the rules in a profile's lists.
type (
	IngestRule    = ingest.Rule
	CorrectorRule = corrector.Rule
)

// FileName is the profile that a folder of pages may carry.
const FileName = "dictproc.toml"

// About describes the dictionary.
type About struct {
	Name      string `toml:"name,omitempty"`
	Title     string `toml:"title,omitempty"`
	Language  string `toml:"language,omitempty"` // of the headwords, as a BCP 47 tag
	Explains  string `toml:"explains,omitempty"` // the language of the definitions
	Licence   string `toml:"licence,omitempty"`
	Recognise string `toml:"recognise,omitempty"` // a pattern for the start of its pages' HTML
}

// Settings is the keys and tables whose shape is the same in the file and in the tree.
type Settings struct {
	About
	Ingest    ingest.Settings    `toml:"ingest"`
	Corrector corrector.Settings `toml:"corrector"`
	Tokenizer tokenizer.Settings `toml:"tokenizer"`
	Forms     parser.Forms       `toml:"forms"`
}

// Profile is one profile. Its patterns, selectors and grammar are checked when it is first used.
type Profile struct {
	Settings
	Words    []WordList
	Grammar  Grammar
	Examples []Example

	// Comments holds those of keys and tables, by dotted name, such as "ingest.remove". Rules,
	// word lists and examples have their own. Those under "" or any other name end the file.
	Comments map[string]string

	loaded *loaded // nil if code made the profile
}

// New returns a profile with the default settings, and no rules.
func New() *Profile {
	return &Profile{Settings: Settings{Tokenizer: tokenizer.Defaults()}, Comments: map[string]string{}}
}

// WordList is a list that the grammar can name.
type WordList struct {
	Name    string
	Words   []Word
	Comment string
}

// Word is a word or phrase of a list.
type Word struct{ Text, Expansion string }

// AddWords adds words without expansions to a list, which it makes if there is none
// of that name. It returns the list, which is valid until the next is made.
func (p *Profile) AddWords(name string, words ...string) *WordList {
	at := slices.IndexFunc(p.Words, func(list WordList) bool { return list.Name == name })
	if at < 0 {
		at = len(p.Words)
		p.Words = append(p.Words, WordList{Name: name})
	}
	list := &p.Words[at]
	for _, word := range words {
		list.Words = append(list.Words, Word{Text: word})
	}
	return list
}

// WordLists returns the lists as the parser takes them, and all of their phrases.
func (p *Profile) WordLists() (lists map[string]parser.WordList, phrases []string) {
	lists = map[string]parser.WordList{}
	for _, list := range p.Words {
		lists[list.Name] = parser.WordList{}
		for _, word := range list.Words {
			lists[list.Name][word.Text], phrases = word.Expansion, append(phrases, word.Text)
		}
	}
	return lists, phrases
}
