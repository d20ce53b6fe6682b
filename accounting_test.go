package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
	"github.com/dictproc/dictproc/stages/corrector"
	"github.com/dictproc/dictproc/stages/parser"
	"github.com/dictproc/dictproc/stages/revision"
)

func TestNothingIsLost(t *testing.T) {
	folders := map[string]string{"example": "examples/foreign-words", "kopalinski/fixture": "internal/engine/testdata/kopalinski"}
	if root := os.Getenv("DICTPROC_CORPORA"); root != "" {
		for _, name := range profile.BuiltInNames() {
			folders[name] = filepath.Join(root, name)
		}
	}
	for name, folder := range folders {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := os.Stat(folder); err != nil && folder == filepath.Join(os.Getenv("DICTPROC_CORPORA"), name) {
				t.Skip(err)
			}
			named := strings.TrimSuffix(name, "/fixture")
			if name == "example" {
				named = filepath.Join(folder, profile.FileName)
			}
			p := engineOf(t, named)
			for _, page := range inspectedPages(t, p, folder) {
				t.Run(page.Name, func(t *testing.T) {
					t.Parallel()
					sources, skipped := cutPage(t, p, page)
					faults := imbalance(visibleText(t, page), sources, skipped)
					audit := newAuditor(t, p)
					for _, source := range sources {
						for _, fault := range audit.faults(audit.parse(source)) {
							faults = append(faults, fmt.Sprintf("line %d: %s", source.Line, fault))
						}
					}
					if len(faults) > 0 {
						t.Errorf("%d faults, such as\n%s", len(faults), strings.Join(faults[:min(len(faults), 3)], "\n"))
					}
				})
			}
		})
	}
}

func TestAccountingNoticesLosses(t *testing.T) {
	p := engineOf(t, "kopalinski")
	page := inspectedPages(t, p, "internal/engine/testdata/kopalinski/rows.php")[0]
	sources, skipped := cutPage(t, p, page)
	visible := visibleText(t, page)
	audit := newAuditor(t, p)
	attempt, record := audit.parse(sources[0])
	uncaptured := *attempt
	uncaptured.Parse.Captures = slices.DeleteFunc(slices.Clone(attempt.Parse.Captures), func(c entry.Capture) bool { return c.Field == entry.FieldDefinition })
	for i := range uncaptured.Parse.Captures {
		uncaptured.Parse.Captures[i].Inner = 0
	}
	for loss, faults := range map[string][]string{
		"a lost entry":           imbalance(visible, sources[1:], skipped),
		"a doubled entry":        imbalance(visible, append(sources[:1:1], sources...), skipped),
		"lost skipped text":      imbalance(visible, sources, ""),
		"words in no field":      audit.faults(&uncaptured, record),
		"a field that lost text": audit.faults(attempt, []byte(strings.ReplaceAll(string(record), "grubość", ""))),
	} {
		if len(faults) == 0 {
			t.Errorf("%s went unnoticed", loss)
		}
	}
}

func engineOf(t *testing.T, name string) *engine.Engine {
	t.Helper()
	chosen, err := choose.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return chosen.Engine
}

// profileParts is what the audit reads of a profile for itself.
type profileParts struct {
	Ingest  struct{ Encoding string }
	Words   map[string]any
	Grammar struct{ Rules string }
}

func partsOf(t *testing.T, p *engine.Engine) (parts profileParts) {
	t.Helper()
	if err := toml.Unmarshal(p.Text, &parts); err != nil {
		t.Fatal(err)
	}
	return parts
}

func inspectedPages(t *testing.T, p *engine.Engine, path string) []*source.Page {
	t.Helper()
	in, err := source.Find(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(in.Close)
	encoding := partsOf(t, p).Ingest.Encoding
	for _, page := range in.Pages {
		if err := page.Inspect(encoding); err != nil {
			t.Fatal(err)
		}
	}
	return in.Pages
}

func cutPage(t *testing.T, p *engine.Engine, page *source.Page) (sources []entry.Source, skipped string) {
	t.Helper()
	var rest strings.Builder
	err := p.Layout.NewReader().Entries(page, ingest.Receiver{
		Entry:   func(s entry.Source) error { sources = append(sources, s); return nil },
		Skipped: func(s entry.Skipped) error { rest.WriteString(s.Text + "\n"); return nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources, rest.String()
}

// visibleText shares no code with ingest, so that the two can disagree.
func visibleText(t *testing.T, page *source.Page) string {
	t.Helper()
	file, err := page.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoded, err := charset.NewReaderLabel(page.Encoding, file)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	hidden := false
	for z := html.NewTokenizer(decoded); ; {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			return norm.NFC.String(text.String())
		case html.TextToken:
			if !hidden {
				text.Write(z.Text())
			}
		default:
			name, _ := z.TagName()
			hidden = kind == html.StartTagToken && (string(name) == "script" || string(name) == "style")
		}
	}
}

// imbalance lists the characters that a page has more or fewer of than its entries and skipped text.
func imbalance(visible string, sources []entry.Source, skipped string) (faults []string) {
	balance := map[rune]int{}
	add := func(text string, sign int) {
		for _, r := range text {
			if !unicode.IsSpace(r) && r != '\u00AD' && r != '\uFEFF' {
				balance[r] += sign
			}
		}
	}
	add(visible, 1)
	add(skipped, -1)
	type block struct {
		line int
		text string
	}
	var last block
	for _, s := range sources {
		at := 0
		for paragraph := range strings.SplitSeq(s.Text.Plain, entry.ParagraphBreak) {
			if s.Text.StyleAt(at)&entry.Shared == 0 {
				add(paragraph, -1)
			} else if this := (block{s.LineAt(at), paragraph}); this != last {
				add(paragraph, -1)
				last = this
			}
			at += len(paragraph) + len(entry.ParagraphBreak)
		}
	}
	for r, count := range balance {
		if count != 0 {
			faults = append(faults, fmt.Sprintf("the page has %+d of %q", count, r))
		}
	}
	slices.Sort(faults)
	return faults
}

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
			a.Revision.Report(&search, &source, body)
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
