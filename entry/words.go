package entry

import (
	"unicode"
	"unicode/utf8"
)

// unspaced are the scripts that put no space between words.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan}

// InWord reports whether a character is a letter, digit or accent of a script that parts its words.
func InWord(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M, unicode.N) && (r < 0xe00 || !unicode.In(r, unspaced...))
}

// WordsAndMarks cuts a text into words, stretches of white space, and other characters with their accents.
func WordsAndMarks(text string) (pieces []string) {
	for text != "" {
		first, end := utf8.DecodeRuneInString(text)
		for _, r := range text[end:] {
			goesOn := unicode.IsMark(r) || InWord(first) && InWord(r)
			if unicode.IsSpace(first) {
				goesOn = unicode.IsSpace(r)
			}
			if !goesOn {
				break
			}
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
		}
		pieces, text = append(pieces, text[:end]), text[end:]
	}
	return pieces
}
