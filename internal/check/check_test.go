package check

import (
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

func words(list string) (records []entry.Record) {
	for word := range strings.FieldsSeq(list) {
		records = append(records, record(word, entry.Node{Headword: strings.ReplaceAll(word, "_", " ")})...)
	}
	return records
}

func record(text string, n entry.Node) []entry.Record {
	return []entry.Record{{Text: text, Body: entry.Body{Node: n}}}
}

func senses(numbers string) []entry.Record {
	var n entry.Node
	for number := range strings.FieldsSeq(numbers) {
		n.Senses = append(n.Senses, entry.Node{N: number})
	}
	return record("", n)
}

func TestFindings(t *testing.T) {
	see := func(target string) []entry.Record {
		return append(words("apple"), record("", entry.Node{Headword: "axe", Xrefs: []entry.Xref{{Target: target}}})...)
	}
	pos := func(text string) []entry.Record { return record("", entry.Node{POS: []string{text}}) }
	for _, c := range []struct {
		name, language string
		records        []entry.Record
		want           string
	}{
		{"culprit alone", "en", words("a z b c d"), `"z" is out of order`},
		{"word by word", "en", words("a sea sea_wall seal t"), ""},
		{"Swedish", "sv", words("a b z ö"), ""},
		{"German", "de", words("a ö p q"), ""},
		{"two alphabets", "en", words("a b c d e f g h i aa bb cc dd ee ff gg hh"), ""},
		{"own alphabet", "en", words("aa av au ba bv bu ca cv cu da dv du"), ""},
		{"listed form", "en", slices.Concat(words("a"), record("went, of go", entry.Node{Headword: "went"}), words("go h")), ""},
		{"slip in a target", "en", see("aple"), `did you mean "apple"?`},
		{"missing letter", "en", see("zebra"), ""},
		{"sense gap", "en", senses("1 2 4 5"), "sense 4 follows sense 2"},
		{"roman gap", "en", senses("I II IV"), "sense IV follows"},
		{"letters", "en", senses("g h i j"), ""},
		{"homograph gap", "en", append(words("a"), record("", entry.Node{Headword: "a", Homograph: 3})...), "2 is due"},
		{"duplicate", "en", words("a a"), "repeats"},
		{"abbreviation", "en", append(slices.Repeat(pos("prep."), commonUses), pos("perp.")...), `did you mean "prep."`},
		{"scripts", "en", words("cоt"), "Latin and Cyrillic"},
		{"transcription", "en", words("θin"), ""},
		{"misread", "en", words("cafÃ©"), `looks like "é"`},
		{"lost", "en", words("caf\ufffd"), "U+FFFD"},
		{"entity", "en", words("caf&eacute;"), "entity"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBook()
			for i := range c.records {
				b.add(&c.records[i])
			}
			got := b.finish(c.language)
			if len(got) != min(len(c.want), 1) || len(got) == 1 && !strings.Contains(got[0].Message, c.want) {
				t.Errorf("got %v, want %q", got, c.want)
			}
		})
	}
}
