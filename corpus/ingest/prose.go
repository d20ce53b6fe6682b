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
func endsSentence(text []byte) bool {
	for len(text) > 0 {
		last, size := utf8.DecodeLastRune(text)
		if last == '.' || last == '…' || unicode.Is(unicode.Sentence_Terminal, last) {
			return true
		} else if last != '"' && last != '\'' && !unicode.In(last, unicode.Pe, unicode.Pf) {
			return false
		}
		text = text[:len(text)-size]
	}
	return false
}

// goesOn reports whether a text starts as no sentence does.
func goesOn(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first) || unicode.Is(unicode.Pe, first) || strings.ContainsRune(",;:", first)
}

// brackets returns how many a text closes that it didn't open, and how many it leaves open.
func brackets(text string) (closed, open int) {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '(' || c == '[':
			open++
		case (c == ')' || c == ']') && open > 0:
			open--
		case c == ']' || c == ')' && i > len("10") && text[i-len("a")-1] != ' ' && !(text[i-1]-'0' < 10): // "1)" and "a)" number senses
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
func glue(before []byte, after string) string {
	last, size := utf8.DecodeLastRune(before)
	previous, _ := utf8.DecodeLastRune(before[:len(before)-size])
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
		if e.IsHeading() || furnitureName.MatchString(e.Name+" "+e.Attribute("class")) {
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
	_, isNumber := block.PageNumberIn(unlinked)
	// A number with a stop ends a sentence, as "Gen. 4." does.
	isNumber = isNumber && strings.ContainsFunc(unlinked, unicode.IsDigit) && !endsSentence([]byte(text.Plain))
	return isNumber || from > 0 && !strings.ContainsFunc(unlinked, unicode.IsLetter) && !endsSentence([]byte(text.Plain)) || strings.Contains(text.Plain, "©")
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
