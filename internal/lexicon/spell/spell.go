// Package spell compares words as people do: loosely, and with slips.
package spell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold reduces a word to its letters and digits, in lower case and without
// accents. A word that has none, such as "&", is its own fold.
func Fold(word string) string {
	var folded strings.Builder
	folded.Grow(len(word))
	for _, r := range norm.NFKD.String(word) {
		if 'a' <= r|0x20 && r|0x20 <= 'z' {
			folded.WriteByte(byte(r | 0x20))
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
			folded.WriteRune(unicode.ToLower(unicode.ToUpper(r)))
		}
	}
	if folded.Len() == 0 {
		return word
	}
	return folded.String()
}

// Unaccented drops accents and vowel points, but not the marks that spell, as Devanagari's do.
// A mark on no letter stays, so that the words keep their positions.
func Unaccented(text string) string {
	onLetter := false
	return strings.Map(func(r rune) rune {
		if r < 0x300 || !unicode.IsMark(r) {
			onLetter = unicode.IsLetter(r)
		} else if onLetter && (r < 0x370 || 0x590 <= r && r < 0x700) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

// Distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func Distance(a, b string) int {
	x, y := []rune(a), []rune(b)
	older, old, row := make([]int, len(y)+1), make([]int, len(y)+1), make([]int, len(y)+1)
	for j := range row {
		row[j] = j
	}
	for i := range x {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range y {
			row[j+1] = min(old[j], old[j+1], row[j]) + 1
			if x[i] == y[j] {
				row[j+1] = old[j]
			} else if i > 0 && j > 0 && x[i] == y[j-1] && x[i-1] == y[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(y)]
}

// Suggest ends a message about an unknown name: with the known name that was
// probably meant, or else with all of them.
func Suggest(name string, known []string) string {
	best, least := "", 2+utf8.RuneCountInString(name)/4
	for _, candidate := range known {
		if d := Distance(strings.ToLower(name), strings.ToLower(candidate)); d < least {
			best, least = candidate, d
		}
	}
	switch {
	case best != "":
		return "did you mean " + best + "?"
	case len(known) == 0:
		return "define it first"
	}
	return "use one of " + strings.Join(known, ", ")
}
