package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/dict"
	"github.com/dictproc/dictproc/entry"
)

// unprinted matches the paths of the members that stand nowhere in an entry's text.
var unprinted = regexp.MustCompile(`^(id|status|source|text|repairs|failures|doubts|spans|styles)\b|\.(type|expansion|lang|id)$`)

// spanFaults holds a record's spans to its JSON, and shares no code with what made them.
func spanFaults(r *entry.Record) (faults []string) {
	bare := entry.Record{Body: r.Body}
	var decoded any
	if err := json.Unmarshal(bare.AppendJSON(nil), &decoded); err != nil {
		return []string{err.Error()}
	}
	text, printed := []rune(r.Text), map[string]string{}
	for _, span := range r.Spans {
		if span.From < 0 || span.From > span.To || span.To > len(text) {
			return []string{fmt.Sprintf("%+v is not in the text", span)}
		}
		printed[span.Path] += string(text[span.From:span.To])
	}
	// A rule of the profile may change letters, and a form may be spelled out from another.
	verbatim := !slices.ContainsFunc(r.Repairs, func(r entry.Repair) bool { return lettersOf(r.Old) != lettersOf(r.New) })
	hasRuby := slices.ContainsFunc(r.Styles, func(s entry.StyleSpan) bool { return s.Style == "ruby" })
	eachLeaf(decoded, "", func(path string, value any) {
		stands, placed := printed[path]
		delete(printed, path)
		switch words, isText := value.(string); {
		case !placed && hasRuby && strings.Contains(path, "pronunciations."):
		case !placed:
			if words != "" && !unprinted.MatchString(path) || !isText && strings.HasSuffix(path, "homograph") {
				faults = append(faults, path+" has no span")
			}
		case isText && verbatim && lettersOf(words) != lettersOf(stands) && !spellsOut(path, words, stands):
			faults = append(faults, fmt.Sprintf("%s is %q, but its span holds %q", path, words, stands))
		}
	})
	for path := range printed {
		faults = append(faults, path+" has a span, and no value")
	}
	return faults
}

var formPath = regexp.MustCompile(`(headword|variants\.\d+|forms\.\d+\.text)$`)

// spellsOut reports whether a value is a form that has the printed letters, optional ones aside.
func spellsOut(path, form, printed string) bool {
	before, rest, _ := strings.Cut(printed, "(")
	_, after, _ := strings.Cut(rest, ")")
	after, _, _ = strings.Cut(after, "(")
	return formPath.MatchString(path) && strings.Contains(lettersOf(form), lettersOf(before)) && strings.Contains(lettersOf(form), lettersOf(after))
}

func eachLeaf(value any, path string, visit func(path string, value any)) {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			eachLeaf(member, strings.TrimPrefix(path+"."+name, "."), visit)
		}
	case []any:
		for i, item := range value {
			eachLeaf(item, path+"."+strconv.Itoa(i), visit)
		}
	default:
		visit(path, value)
	}
}

func TestSpansOfTheExamples(t *testing.T) {
	parsedRecords(t, "internal/engine/testdata/kopalinski", dict.Options{})
	for record, err := range dict.Parse(t.Context(), "examples/foreign-words", dict.Options{}) {
		if err != nil || spanFaults(record) != nil {
			t.Fatal(err, spanFaults(record))
		}
		spans := record.Spans
		last := spans[len(spans)-1]
		last.From, last.To = 0, 2
		for _, wrong := range [][]entry.Span{spans[1:], append(spans[:len(spans)-1:len(spans)-1], last), append(spans, entry.Span{Path: "pos.9"})} {
			record.Spans = wrong
			if spanFaults(record) == nil {
				t.Fatalf("%s: the spans %v went unnoticed", record.ID, wrong)
			}
		}
	}
}
