// Package tokenizer is the second stage. It cuts styled text into words, numbers
// and marks, joins abbreviations to their stops, and pairs brackets and quotes.
package tokenizer

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// Settings is the [tokenizer] table of a profile.
type Settings struct {
	Joiners       string   `toml:"joiners"`       // stay in a word when letters stand on both sides
	Marks         string   `toml:"marks"`         // stress and syllable marks: stay in a word, also at its end
	Abbreviations string   `toml:"abbreviations"` // parted by white space
	Initials      bool     `toml:"initials"`      // a capital letter and a stop are an abbreviation
	Brackets      []string `toml:"brackets"`
	Quotes        []string `toml:"quotes"`
}

// Defaults returns the settings of a profile that gives none.
func Defaults() Settings {
	return Settings{Joiners: "-'’", Initials: true, Brackets: []string{"()", "[]"}}
}

// class is what a character can be.
type class uint16

const (
	letter class = 1 << iota
	digit
	upper
	space
	joiner
	stress
	paired
	stop
	circled // a number that is a token by itself
	alnum   = letter | digit
)

// tableSize covers the Latin, Greek, Cyrillic, Hebrew and Arabic scripts.
const tableSize = 0x800

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	table         [tableSize]class
	wide          map[rune]class // what the settings say of characters past the table
	abbreviations map[string]bool
	longest       int // bytes in the longest abbreviation
	initials      bool
	pairs         []entry.Pair
}

// New builds a tokenizer. Every word that has a stop in one of the phrases counts
// as an abbreviation, beside those of the settings.
func New(settings Settings, phrases []string) (*Tokenizer, error) {
	t := &Tokenizer{wide: map[rune]class{}, abbreviations: map[string]bool{}, initials: settings.Initials}
	for r := range rune(tableSize) {
		t.table[r] = unicodeClass(r)
	}
	t.declare(".!?…。", stop)
	t.declare(settings.Joiners, joiner)
	t.declare(settings.Marks, stress)
	if err := t.declarePairs("tokenizer.brackets", settings.Brackets, false); err != nil {
		return nil, err
	}
	if err := t.declarePairs("tokenizer.quotes", settings.Quotes, true); err != nil {
		return nil, err
	}
	found := map[string]bool{}
	var tokens []entry.Token
	all := settings.Abbreviations + " " + strings.Join(phrases, " ")
	tokens = t.scan(tokens, entry.Text{Plain: all}, nil)
	for i, token := range tokens {
		if token.Is(entry.Word) && !token.Is(entry.Abbreviation) && tokens[i+1].In(all) == "." && !tokens[i+1].Is(entry.Spaced) {
			word := token.In(all)
			first, size := utf8.DecodeRuneInString(word)
			found[word], found[string(unicode.ToUpper(first))+word[size:]] = true, true
			t.longest = max(t.longest, len(word)+1)
		}
	}
	t.abbreviations = found
	return t, nil
}

func (t *Tokenizer) declarePairs(key string, pairs []string, quote bool) error {
	for _, pair := range pairs {
		ends := []rune(pair)
		if len(ends) != 2 || !quote && ends[0] == ends[1] || (unicodeClass(ends[0])|unicodeClass(ends[1]))&(alnum|space) != 0 {
			return &entry.SettingError{Key: key, Value: pair, Err: errors.New(`write the opening and the closing mark together, as in "()"`)}
		}
		t.declare(pair, paired)
		t.pairs = append(t.pairs, entry.Pair{Open: string(ends[0]), Close: string(ends[1]), Quote: quote})
	}
	return nil
}

func (t *Tokenizer) declare(characters string, c class) {
	for _, r := range characters {
		if r < tableSize {
			t.table[r] |= c
		} else {
			t.wide[r] |= c
		}
	}
}

func unicodeClass(r rune) class {
	switch {
	case r == ' ' || r == '\n':
		return space
	case unicode.IsUpper(r):
		return letter | upper
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter
	case '①' <= r && r <= '⒛' || '❶' <= r && r <= '➓':
		return circled
	case unicode.IsNumber(r):
		return digit
	}
	return 0
}

// classAt returns the class and size of the character at an offset.
func (t *Tokenizer) classAt(s string, at int) (class, int) {
	if at >= len(s) {
		return space, 0
	}
	if c := s[at]; c < utf8.RuneSelf {
		return t.table[c], 1
	}
	return t.wideClassAt(s, at)
}

func (t *Tokenizer) wideClassAt(s string, at int) (class, int) {
	r, size := utf8.DecodeRuneInString(s[at:])
	if r < tableSize {
		return t.table[r], size
	}
	return unicodeClass(r) | t.wide[r], size
}

// Pairs lists the brackets and quotes.
func (t *Tokenizer) Pairs() []entry.Pair { return t.pairs }

// IsAbbreviation reports whether a word that a stop follows is a known abbreviation.
func (t *Tokenizer) IsAbbreviation(word string) bool {
	return len(word) <= t.longest && t.abbreviations[word]
}

// Split returns the spellings of a phrase's tokens.
func (t *Tokenizer) Split(phrase string) []string {
	tokens := t.scan(nil, entry.Text{Plain: phrase}, nil)
	words := make([]string, len(tokens)-1)
	for i := range words {
		words[i] = tokens[i].In(phrase)
	}
	return words
}

// Tokenize appends a text's tokens, the last of which is an entry.End. The text
// is the source after the text edits; the other edits take effect here.
func (t *Tokenizer) Tokenize(dst []entry.Token, text entry.Text, edits entry.Edits) []entry.Token {
	var readings map[int]entry.Reading
	for _, edit := range edits {
		switch edit.Kind {
		case entry.StyleEdit:
			text = text.Restyle(edits.Forward(edit.At), edits.Forward(edit.End()), edit.On, edit.Off)
		case entry.TokenEdit:
			if readings == nil {
				readings = map[int]entry.Reading{}
			}
			readings[edits.Forward(edit.At)] = edit.Reading
		}
	}
	return t.scan(dst, text, readings)
}
