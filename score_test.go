package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

// reference is one entry of a dictionary's right fields. A field that it lacks is unknown.
type reference struct {
	headword string
	fields   map[string][]string
}

func readReference(t *testing.T, path string) (entries []reference) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		var members map[string]json.RawMessage
		r := reference{fields: map[string][]string{}}
		err := json.Unmarshal(line, &members)
		for name, value := range members {
			var values []string
			if name == "headword" {
				err = errors.Join(err, json.Unmarshal(value, &r.headword))
			} else {
				err = errors.Join(err, json.Unmarshal(value, &values))
				r.fields[name] = values
			}
		}
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		r.fields["entry"] = []string{filedUnder(r.headword)}
		entries = append(entries, r)
	}
	return entries
}

// leadIn is a word such as "Hence:", which the references keep in some definitions and not in others.
var leadIn = regexp.MustCompile(`^[\pL\pN_]+\.?: `)

func withoutLeadIn(text string) string { return text[len(leadIn.FindString(text)):] }

// filedUnder is a headword's first form, without a homograph number.
func filedUnder(headword string) string {
	first, _, _ := strings.Cut(headword, ",")
	letters := strings.ToLower(lettersOf(first))
	return cmp.Or(strings.TrimRight(letters, "0123456789"), letters)
}

// scoredFields gives a record's values under the references' names.
func scoredFields(r *entry.Record) map[string][]string {
	flat := r.Flat()
	fields := map[string][]string{
		"entry": {filedUnder(r.Headword)}, "variant": r.Variants,
		"pronunciation": {strings.Join(r.Pronunciations, "")}, "pos": {strings.Join(r.POS, "")},
		"etymology": flat["etymologies"], "definition": flat["definitions"], "example": flat["quotes"], "xref": flat["xrefs"],
	}
	add := func(field string, values ...string) { fields[field] = append(fields[field], values...) }
	translations := map[string]string{}
	r.Walk(func(n *entry.Node) {
		domain := ""
		for _, label := range n.Labels {
			if label.Type == "domain" {
				domain += label.Text
			}
		}
		add("domain", domain)
		for _, translation := range n.Translations {
			translations[translation.Lang] += translation.Text
		}
		if _, err := strconv.Atoi(n.N); err == nil && n.Definition != "" {
			add("numbered", n.N+" "+withoutLeadIn(n.Definition))
		}
		for _, s := range n.Subentries {
			add("subentry", append([]string{s.Headword}, s.Variants...)...)
			if len(s.Senses) > 0 && s.Senses[0].N == "" && s.Senses[0].Definition != "" {
				add("phrase", s.Headword+" "+s.Senses[0].Definition)
			}
		}
	})
	for language, text := range translations {
		add(language, text)
	}
	return fields
}

// scoreFields returns the F1, in percent, of each field that the reference has. A value
// matches if it has the same letters and digits, and stands under the same headword.
func scoreFields(records []*entry.Record, wanted []reference) map[string]float64 {
	type value struct{ field, headword, letters string }
	counts := map[value]*[2]int{} // in the reference, and in the records
	known, entries := map[value]int{}, map[string]int{}
	scores := map[string]float64{}
	for _, r := range wanted {
		entries[filedUnder(r.headword)]++
		for field := range r.fields {
			known[value{field: field, headword: filedUnder(r.headword)}]++
			scores[field] = 0
		}
	}
	count := func(side int, headword string, fields map[string][]string) {
		headword = filedUnder(headword)
		for field := range scores {
			if field != "entry" && known[value{field: field, headword: headword}] < max(entries[headword], 1) {
				continue // the reference doesn't have the field for every entry under this headword
			}
			for _, text := range fields[field] {
				v := value{field, headword, strings.ToLower(lettersOf(withoutLeadIn(text)))}
				if counts[v] == nil {
					counts[v] = new([2]int)
				}
				if v.letters != "" && (field != "xref" || counts[v][side] == 0) { // a target counts once
					counts[v][side]++
				}
			}
		}
	}
	for _, r := range wanted {
		count(0, r.headword, r.fields)
	}
	for _, r := range records {
		count(1, r.Headword, scoredFields(r))
	}
	matched, all := map[string]int{}, map[string]int{}
	for v, sides := range counts {
		matched[v.field] += 2 * min(sides[0], sides[1])
		all[v.field] += sides[0] + sides[1]
	}
	for field := range scores {
		scores[field] = 100 * float64(matched[field]) / float64(max(all[field], 1))
	}
	return scores
}

func TestScoring(t *testing.T) {
	record := func(headword string, variants ...string) *entry.Record {
		return &entry.Record{Body: entry.Body{Node: entry.Node{Headword: headword, Variants: variants}}}
	}
	scores := scoreFields([]*entry.Record{record("Café", "caff", "extra"), record("tea", "unknown"), record("stray")}, []reference{
		{"cafe", map[string][]string{"entry": {"cafe"}, "variant": {"CAFF", "missed"}}},
		{"tea", map[string][]string{"entry": {"tea"}}},
	})
	if want := map[string]float64{"entry": 80, "variant": 50}; !maps.Equal(scores, want) {
		t.Errorf("got %v, want %v", scores, want)
	}
}
