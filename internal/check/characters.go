package check

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/internal/garble"
)

// Only these scripts have letters that are mistaken for each other.
var scripts = []string{"Latin", "Greek", "Cyrillic"}

func (b *book) checkCharacters(at int, text string) {
	for _, fault := range garble.Find(text) {
		b.report(Encoding, at, "%s", fault)
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		if used := scriptsOf(word); len(used) > 1 && strings.ContainsAny(word, lookalikes) {
			b.report(Script, at, "%q mixes %s letters", word, strings.Join(used, " and "))
		}
	}
}

// lookalikes are Greek and Cyrillic letters that pass for Latin. Others, such as θ, serve in transcriptions.
const lookalikes = "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυςАВЕКМНОРСТХаеорсухіјѕ"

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
