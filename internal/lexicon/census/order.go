package census

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Reach is how many entries on each side bear on one's doubts.
const Reach = 6

// start is the first bytes of a folded headword.
type start [20]byte

func startOf(headword string) (s start) {
	filled := 0
	for i := 0; i < len(headword) && filled < len(s); i++ {
		switch c := headword[i]; {
		case c >= utf8.RuneSelf:
			s = start{}
			copy(s[:], entry.Prefix(spell.Fold(headword), len(s)))
			return s
		case 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9':
			s[filled], filled = c|0x20, filled+1
		}
	}
	return s
}

// strays returns, in quotes, the letters that an entry's neighbours start with, if they are in order and it has
// nothing of those. That needs no alphabet, and spares a book that files "to go" under g, or isn't sorted at all.
func strays(series []Glance, i int) string {
	const fewest = 2
	if i < fewest || i+fewest >= len(series) || series[i].start[0] == series[i-fewest].start[0] && series[i].start[0] < utf8.RuneSelf {
		return ""
	}
	// The next one may be astray too.
	before, after, own := series[i-fewest].start[:], series[i+fewest].start[:], series[i].start[:]
	shared := 0
	for shared < len(before) && before[shared] == after[shared] && before[shared] != 0 {
		shared++
	}
	letters := []rune(strings.ToValidUTF8(string(before[:shared]), ""))
	initial, _ := utf8.DecodeRune(own)
	if len(letters) < 2 || initial == letters[0] || !unicode.IsLetter(initial) || bytes.Contains(own, []byte(string(letters[:2]))) {
		return ""
	}
	others := 0
	for j := max(i-Reach, 0); j < min(i+Reach+1, len(series)); j++ {
		if other, _ := utf8.DecodeRune(series[j].start[:]); other != letters[0] {
			others++
		}
	}
	if others > fewest {
		return ""
	}
	return strconv.Quote(string(letters[:2]))
}
