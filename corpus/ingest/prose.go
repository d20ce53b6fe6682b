package ingest

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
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

// endsWithPause reports whether a text ends with a comma or the like, or with a word as short as a conjunction is.
func endsWithPause(text string) bool {
	const short = 4
	word := []rune(text[len(strings.TrimRightFunc(text, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })):])
	if len(word) == 0 {
		return strings.ContainsAny(text[len(text)-1:], ",;([")
	}
	return len(word) <= short && unicode.IsLower(word[len(word)-1])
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

var furnitureName = regexp.MustCompile(`(?i)(^|[\s_-])(nav\w*|menu|header|footer|running\w*|runhead|breadcrumbs?|pager|pagination)($|[\s_-])`)

// isFurniture reports whether a block at the top or the foot of a page is a heading, a page number or navigation.
func isFurniture(text entry.Text, container *block.Element) bool {
	for e := container; e.Parent != nil && e.Name != "body"; e = e.Parent {
		if class := e.Attribute("class"); e.IsHeading() || e.Name == "nav" || e.Name == "header" || e.Name == "footer" || class != "" && furnitureName.MatchString(class) {
			return true
		}
	}
	const short = 400
	if len(text.Plain) > short {
		return false
	}
	unlinked, from := "", 0
	for start, end := range text.Stretches(entry.Link) {
		unlinked, from = unlinked+text.Plain[from:start], end
	}
	unlinked += text.Plain[from:]
	// With a stop, a number or a link ends a sentence.
	switch {
	case strings.Contains(text.Plain, "©"):
		return true
	case endsSentence(text.Plain):
		return false
	case strings.ContainsFunc(unlinked, unicode.IsDigit):
		_, isNumber := block.PageNumberIn(unlinked)
		return isNumber
	}
	return from > 0 && !strings.ContainsFunc(unlinked, unicode.IsLetter)
}

// withoutDigits makes the running heads of two pages alike.
func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}
