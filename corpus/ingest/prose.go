package ingest

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What can be told of a block from its looks alone, in any language.

// endsSentence reports whether a text ends with a stop or the like, but for closing brackets and quotes.
func endsSentence(text string) bool {
	for len(text) > 0 {
		last, size := utf8.DecodeLastRuneInString(text)
		if last == '.' || last == '…' || unicode.Is(unicode.Sentence_Terminal, last) {
			return true
		} else if last != '"' && last != '\'' && !unicode.In(last, unicode.Pe, unicode.Pf) {
			return false
		}
		text = text[:len(text)-size]
	}
	return false
}

// endsWithSmallWord reports whether a text ends with a word as short as an article or a conjunction is.
func endsWithSmallWord(text string) bool {
	const short = 4
	word := []rune(text[len(strings.TrimRightFunc(text, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })):])
	return len(word) > 0 && len(word) <= short && unicode.IsLower(word[len(word)-1])
}

// endsWithPause is also true of a comma or the like.
func endsWithPause(text string) bool {
	return strings.ContainsAny(text[len(text)-1:], ",;([") || endsWithSmallWord(text)
}

// goesOn reports whether a text starts as no sentence does.
func goesOn(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first) || unicode.Is(unicode.Pe, first) || strings.ContainsRune(",;:", first)
}

var endsWithSenseNumber = regexp.MustCompile(`(^| )(\d\d?|[a-z])$`)

// brackets returns how many a text closes that it didn't open, and how many it leaves open.
func brackets(text string) (closed, open int) {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '(' || c == '[' || c == '{':
			open++
		case (c == ')' || c == ']' || c == '}') && open > 0:
			open--
		case c == ']' || c == '}' || c == ')' && !endsWithSenseNumber.MatchString(text[max(0, i-len(" 10")):i]):
			closed++
		}
	}
	return closed, open
}

func closesBracket(text string) bool {
	closed, _ := brackets(text)
	return closed > 0
}

// glue is what stands between the two parts of a sentence that a page's end has cut.
func glue(before, after string) string {
	last, size := utf8.DecodeLastRuneInString(before)
	previous, _ := utf8.DecodeLastRuneInString(before[:len(before)-size])
	first, _ := utf8.DecodeRuneInString(after)
	unspaced := func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	}
	if last == '-' && unicode.IsLetter(previous) && unicode.IsLower(first) || unspaced(last) && unspaced(first) {
		return ""
	}
	return " "
}
