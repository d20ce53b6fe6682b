package check

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

var (
	entity  = regexp.MustCompile(`&(#[0-9]+|#x[0-9a-fA-F]+|[a-zA-Z]{3,8});`)
	misread = regexp.MustCompile(`[ÂÃÄÅÎÏÐÑ][^\x00-\x7f]|[áâ][^\x00-\x7f]{2}`)
	// Only these scripts have letters that are mistaken for each other.
	scripts = []string{"Latin", "Greek", "Cyrillic"}
)

func (b *book) checkCharacters(at int, text string) {
	if strings.Contains(text, "&") {
		if found := entity.FindString(text); found != "" {
			b.report(Encoding, at, "%q is an undecoded HTML entity", found)
		}
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || damaged(r) }) {
		return
	}
	if i := strings.IndexFunc(text, damaged); i >= 0 {
		b.report(Encoding, at, "%U stands where a character was lost", initial(text[i:]))
	}
	for _, found := range misread.FindAllString(text, -1) {
		if meant, err := charmap.Windows1252.NewEncoder().String(found); err == nil && utf8.ValidString(meant) {
			b.report(Encoding, at, "%q looks like %q in UTF-8, read as Windows-1252", found, meant)
		}
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		if used := scriptsOf(word); len(used) > 1 && strings.ContainsAny(word, lookalikes) {
			b.report(Script, at, "%q mixes %s letters", word, strings.Join(used, " and "))
		}
	}
}

// lookalikes are Greek and Cyrillic letters that pass for Latin. Others, such as θ, serve in transcriptions.
const lookalikes = "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυςАВЕКМНОРСТХаеорсухіјѕ"

func damaged(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && r != '\n' && r != '\t'
}

func scriptsOf(word string) (used []string) {
	if len(word) == utf8.RuneCountInString(word) {
		return nil
	}
	for _, name := range scripts {
		table := unicode.Scripts[name]
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(table, r) }) {
			used = append(used, name)
		}
	}
	return used
}
