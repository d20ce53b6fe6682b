package review

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
)

// endsWord is false of the marks that may stand within one, such as hyphens, apostrophes and signs of stress.
func endsWord(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Terminal_Punctuation, unicode.Pe, unicode.Ps) || r == '—' || r == '…' ||
		unicode.IsLetter(r) && !entry.InWord(r)
}

// dotted matches a number such as 1.5, or an abbreviation such as A.D.
var dotted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\pP*(\pN+([.,:]\pN+)+|(\pL\.){2,})`) })

const joiner = '\u200D'

// wordAround returns the word that an offset is within, if there is one.
func wordAround(text string, at int) string {
	isInWord := func(r rune) bool { return !endsWord(r) }
	from, to := len(strings.TrimRightFunc(text[:at], isInWord)), len(text)-len(strings.TrimLeftFunc(text[at:], isInWord))
	last, size := utf8.DecodeLastRuneInString(text[:at])
	// An accent stays with its letter in any script, and so does what is joined to it.
	if next, _ := utf8.DecodeRuneInString(text[at:]); at > 0 && (unicode.IsMark(next) || next == joiner || last == joiner) {
		return text[min(from, at-size):to]
	}
	start := strings.LastIndexAny(text[:at], " \n") + 1
	if match := dotted().FindStringSubmatchIndex(text[start:]); match != nil && start+match[2] < at && at < start+match[3] {
		return text[start+match[2] : start+match[3]]
	}
	isBase := func(r rune) bool { return entry.InWord(r) && !unicode.IsMark(r) }
	if strings.ContainsFunc(text[from:at], isBase) && strings.ContainsFunc(text[at:to], isBase) {
		return text[from:to]
	}
	return ""
}

// SplitBefore starts a new entry with some words of the Text, which may be given as markup.
func (e *Editor) SplitBefore(words string) error {
	if styled, err := e.engine.Layout.Classes.ParseMarkup(words); err == nil && !strings.Contains(e.Text().Plain, words) {
		words = styled.Plain
	}
	at, err := findWords(e.Text().Plain, norm.NFC.String(words))
	if err != nil {
		return err
	}
	return e.Split(at)
}

// findWords returns where, after a text's start, some words stand. Any white space matches any other.
// Whole words come before the starts of longer ones.
func findWords(text, words string) (int, error) {
	words = strings.Join(strings.Fields(words), " ")
	if words == "" {
		return 0, errors.New("give the first words of the new entry")
	}
	var whole, starts, within []int
	for at := range text {
		end, found := hasWords(text[at:], words)
		switch {
		case !found || at == 0:
		case wordAround(text, at) != "":
			within = append(within, at)
		case wordAround(text, at+end) != "":
			starts = append(starts, at)
		default:
			whole = append(whole, at)
		}
	}
	if whole == nil {
		whole = starts
	}
	switch _, opens := hasWords(text, words); {
	case len(whole) == 1:
		return whole[0], nil
	case len(whole) > 1:
		return 0, fmt.Errorf("“%s” is ambiguous, as it stands %d times in the entry; give more of the new entry's first words", words, len(whole))
	case within != nil:
		return 0, fmt.Errorf("“%s” stands only within the word “%s”; a new entry starts at the start of a word", words, wordAround(text, within[0]))
	case opens:
		return 0, fmt.Errorf("“%s” is how the entry itself starts; give the first words of the new entry", words)
	}
	return 0, fmt.Errorf("“%s” is missing from the entry; give the first words of the new entry", words)
}

// hasWords reports whether a text starts with some words, and where they end.
func hasWords(text, words string) (end int, found bool) {
	rest := text
	for word := range strings.SplitSeq(words, " ") {
		if next := strings.TrimLeft(rest, " \n"); rest != text && next == rest {
			return 0, false
		} else if rest != text {
			rest = next
		}
		if rest, found = strings.CutPrefix(rest, word); !found {
			return 0, false
		}
	}
	return len(text) - len(rest), true
}
