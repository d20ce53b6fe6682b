package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/stages/corrector"
	"github.com/dictproc/dictproc/stages/parser"
	"github.com/dictproc/dictproc/stages/revision"
)

// auditor checks parses against the markers that a grammar spells out.
type auditor struct {
	*engine.Engine
	machine  *parser.Machine
	builder  *parser.Builder
	markers  map[string]bool
	patterns []*regexp.Regexp
}

var grammarTerm = regexp.MustCompile(`#.*|"[^"\n]*"|'[^'\n]*'|/(?:\\.|[^/\n])+/|@\w+`)

func newAuditor(t *testing.T, p *engine.Engine) *auditor {
	t.Helper()
	a := &auditor{Engine: p, machine: p.Grammar.NewMachine(), builder: p.Grammar.NewBuilder(), markers: map[string]bool{}}
	spell := func(phrase any) {
		for _, word := range p.Tokenizer.Split(norm.NFC.String(fmt.Sprint(phrase))) {
			a.markers[strings.TrimSuffix(word, ".")] = true
		}
	}
	parts := partsOf(t, p)
	for _, term := range grammarTerm.FindAllString(parts.Grammar.Rules, -1) {
		switch term[0] {
		case '"', '\'':
			spell(term[1 : len(term)-1])
		case '/':
			a.patterns = append(a.patterns, regexp.MustCompile("^(?:"+term[1:len(term)-1]+")$"))
		case '@':
			if table, ok := parts.Words[term[1:]].(map[string]any); ok {
				for phrase := range table {
					spell(phrase)
				}
			} else {
				spell(parts.Words[term[1:]])
			}
		}
	}
	return a
}

// parse runs the stages itself, since a stored result has no captures.
func (a *auditor) parse(source entry.Source) (best *entry.Attempt, record []byte) {
	var search revision.Search
	first := entry.Attempt{Edits: a.Corrector.Find(source.Text.Plain)}
	search.Start(source.Text.Plain, &first)
	for {
		for _, attempt := range search.Pending {
			attempt.Text = corrector.Apply(source.Text, attempt.Edits)
			attempt.Tokens = a.Tokenizer.Tokenize(attempt.Tokens[:0], attempt.Text, attempt.Edits)
			a.machine.Parse(attempt)
		}
		if next := a.Revision.Step(&search); next != revision.ToCorrector && next != revision.ToTokenizer {
			body, _ := a.builder.Build(search.Best)
			a.Revision.Report(&search, &source, body, a.machine.Doubts(search.Best))
			return search.Best, body.AppendJSON(nil)
		}
	}
}

// mainParts gives the parts without which a compound field holds its own text.
var mainParts = map[entry.Field][]entry.Field{
	entry.FieldXref:       {entry.FieldTarget},
	entry.FieldExample:    {entry.FieldQuote},
	entry.FieldInflection: {entry.FieldForm},
	entry.FieldEtymon:     {entry.FieldLanguage, entry.FieldForm, entry.FieldGloss},
}

func (a *auditor) faults(attempt *entry.Attempt, record []byte) (faults []string) {
	var members map[string]any
	if err := json.Unmarshal(record, &members); err != nil {
		return []string{err.Error()}
	}
	delete(members, "repairs")
	delete(members, "failures")
	values := exportedLetters(nil, members)
	text, tokens, captures := attempt.Text.Plain, attempt.Tokens, attempt.Parse.Captures
	held := make([]bool, len(tokens))
	for i, c := range captures {
		isPart := func(inner entry.Capture) bool { return slices.Contains(mainParts[c.Field], inner.Field) }
		if c.Field.IsNode() || c.Field == entry.FieldFree || c.Field == entry.FieldOdd || c.From >= c.To ||
			slices.ContainsFunc(captures[i+1:i+1+int(c.Inner)], isPart) {
			continue
		}
		for at := c.From; at < c.To; at++ {
			held[at] = true
		}
		printed := text[tokens[c.From].Start:tokens[c.To-1].End]
		if !isExported(c.Field, lettersOf(printed), values, record) {
			faults = append(faults, fmt.Sprintf("the %s %q is not in the record", c.Field, printed))
		}
	}
	for i, token := range tokens {
		word := token.In(text)
		if held[i] || !token.Is(entry.Word|entry.Number) || a.markers[strings.TrimSuffix(word, ".")] {
			continue
		}
		if !slices.ContainsFunc(a.patterns, func(p *regexp.Regexp) bool { return p.MatchString(word) }) {
			faults = append(faults, fmt.Sprintf("%q is in no field, after %q", word, text[max(0, token.Start-40):token.Start]))
		}
	}
	return faults
}

func isExported(field entry.Field, letters string, values []string, record []byte) bool {
	switch field {
	case entry.FieldHomograph: // exported as a number, however it is printed
		return strings.Contains(string(record), `"homograph":`)
	case entry.FieldInflection: // its label is cut off its text
		return !slices.ContainsFunc([]rune(letters), func(r rune) bool { return !strings.ContainsRune(strings.Join(values, ""), r) })
	}
	return letters == "" || slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, letters) })
}

// exportedLetters appends the letters and digits of each string in decoded JSON.
func exportedLetters(values []string, value any) []string {
	switch value := value.(type) {
	case string:
		values = append(values, lettersOf(value))
	case []any:
		for _, item := range value {
			values = exportedLetters(values, item)
		}
	case map[string]any:
		for _, item := range value {
			values = exportedLetters(values, item)
		}
	}
	return values
}

func lettersOf(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return r
		}
		return -1
	}, norm.NFKD.String(s)) // a field may write a raised 2 as ², and a form may shed accents
}
