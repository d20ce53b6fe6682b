package judge

import (
	"math/bits"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Book is what the entries of a sample have in common, against which a value is judged.
type Book struct {
	// Named has the styles that are named for a field, and Languages those that are of one language.
	Named      map[entry.Field]entry.Style
	Languages  entry.Style
	Ambient    entry.Style // the profile's own that most of the text has, so that they set nothing off
	HeadsAlone bool        // each headword has a block to itself

	headwords tally.Of[string] // by key
	words     tally.Of[string] // as printed
	pieces    tally.Of[string] // the short stretches that stand apart, by key
	common    map[string]bool  // the small words of the language of the definitions
	often     int              // from how many times something is a habit
	refers    Bits             // what it weighs that a word is a headword
}

// NewBook takes the keys of all headwords that are known, and some entries in tokens.
func NewBook(keys []string, entries []entry.Parsed) *Book {
	b := &Book{headwords: tally.Of[string]{}, words: tally.Of[string]{}, pieces: tally.Of[string]{}, common: map[string]bool{}, often: 2}
	if len(entries) > 200 {
		b.often = 3
	}
	for _, key := range keys {
		b.headwords[key]++
	}
	plain := tally.Of[string]{}
	for i := range entries {
		b.count(entries[i].Edited(), entries[i].Tokens, plain)
	}
	styled, all := [entry.MaxClasses]int{}, 0
	for i := range entries {
		for _, t := range entries[i].Tokens {
			all++
			for own := t.Style() / entry.FirstClass; own != 0; own &= own - 1 {
				styled[bits.TrailingZeros32(uint32(own))]++
			}
		}
	}
	for class, tokens := range styled {
		if 5*tokens > 2*all {
			b.Ambient |= entry.FirstClass << class
		}
	}
	const smallWords = 40
	for _, word := range plain.Top(smallWords, b.often) {
		b.common[word] = true
	}
	// Where a book explains a language in itself, any word may be a headword.
	listed := 0
	words := tally.Spread(plain.Ranked(1), 500)
	for _, word := range words {
		listed += min(b.headwords[spell.Fold(word)], 1)
	}
	b.refers = min(max(odds(0.9, float64(listed+1)/float64(len(words)+2))+2, 3), 5)
	return b
}

func (b *Book) count(text string, tokens []entry.Token, plain tally.Of[string]) {
	const longestPiece = 8 // tokens
	runStart := 0
	for at, t := range tokens {
		if t.Is(entry.Word) {
			word := strings.TrimSuffix(t.In(text), ".")
			b.words[word]++
			if t.Style() == 0 && !t.Is(entry.Capital) {
				plain[word]++
			}
		}
		if t.Is(entry.Opener) && int(t.Mate)-at <= longestPiece {
			b.pieces[spell.Fold(text[t.End:tokens[t.Mate].Start])]++
		}
		if at+1 == len(tokens) || tokens[at+1].Style() != t.Style() || t.Is(entry.Paragraph) || tokens[at+1].Is(entry.Paragraph) {
			if at-runStart < longestPiece && !tokens[runStart].Is(entry.Opener) && (runStart == 0 || !tokens[runStart-1].Is(entry.Opener)) {
				b.pieces[spell.Fold(text[tokens[runStart].Start:t.End])]++
			}
			runStart = at + 1
		}
	}
}

// Often is from how many times on something is a habit of the book.
func (b *Book) Often() int { return b.often }

// Uses counts a word in the sample's entries, with or without a stop.
func (b *Book) Uses(word string) int { return b.words[strings.TrimSuffix(word, ".")] }

// IsHeadword reports whether the book has such an entry.
func (b *Book) IsHeadword(text string) bool { return b.headwords[keyOf(text)] > 0 }

// IsShared reports whether several entries have such a headword.
func (b *Book) IsShared(text string) bool { return b.headwords[keyOf(text)] > 1 }

// keyOf folds a headword, without what may be its homograph number.
func keyOf(text string) string {
	if at := strings.LastIndexByte(text, ' '); at > 0 && len(text)-at <= len(" III") && strings.Trim(text[at+1:], "IV") == "" {
		text = text[:at]
	}
	return strings.TrimRightFunc(spell.Fold(text), unicode.IsDigit)
}

// recurs reports whether a short value stands in many entries. That of an abbreviation needn't stand apart.
func (b *Book) recurs(text string) bool {
	first, _, isAbbreviated := strings.Cut(text, ".")
	return b.pieces[spell.Fold(text)] >= b.often || isAbbreviated && b.words[first] >= b.often && CountWords(text) <= strings.Count(text, ".")
}

// isForeign reports whether a sentence lacks the small words of the definitions.
func (b *Book) isForeign(text string) bool {
	words := terms.Words(text)
	return len(words) > 2 && 8*tally.Count(words, func(word string) bool { return b.common[word] }) < len(words)
}
