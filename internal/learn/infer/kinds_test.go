package infer_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

// kind is a way of printing an entry. In its texts @ stands for the headword, and # for
// a gloss. Entries take the templates in turn, and the first is checked.
type kind struct {
	name, around string // the entries stand at the @
	templates    []string
	want         string // see brief
}

const usual = "<p><b>@</b>, <i>n.</i> #."

var kinds = []kind{
	// Heads.
	{"a first letter in a span of its own", "", []string{"<p><b><span class=cap>a</span>@</b>, <i>n.</i> #."}, "headword:a@,pos:[n.],senses:[{definition:#.}]"},
	{"a raised number before", "", []string{"<p><sup>1</sup><b>@</b>, <i>n.</i> #.<p><sup>2</sup><b>@</b>, <i>v.</i> #."}, "headword:@,homograph:1,pos:[n.],senses:[{definition:#.}]"},
	{"a Roman number after", "", []string{"<p><b>@ I</b>, <i>n.</i> #.<p><b>@ II</b>, <i>v.</i> #."}, "headword:@,homograph:1,pos:[n.],senses:[{definition:#.}]"},
	{"a number in brackets", "", []string{"<p><b>@</b> (1), <i>n.</i> #.<p><b>@</b> (2), <i>v.</i> #."}, "headword:@,homograph:1,pos:[n.],senses:[{definition:#.}]"},
	{"a raised digit in the word", "", []string{"<p><b>@¹</b>, <i>n.</i> #.<p><b>@²</b>, <i>v.</i> #."}, "headword:@,homograph:1,pos:[n.],senses:[{definition:#.}]"},
	{"two forms", "", []string{"<p><b>@ or @e</b>, <i>n.</i> #.", usual}, "headword:@,variants:[@e],pos:[n.],senses:[{definition:#.}]"},
	{"optional letters", "", []string{"<p><b>@(s)</b>, <i>n.</i> #.", usual}, "headword:@s,variants:[@],pos:[n.],senses:[{definition:#.}]"},
	{"a remark before", "", []string{"<p><b>[misplaced]@</b>, <i>n.</i> #.", usual, usual, usual}, "headword:@,pos:[n.],senses:[{definition:#.}],notes:[misplaced]"},
	{"a heading with a link to edit it", "", []string{"<div><h3>@</h3><span class=edit>[<a href=e>edit</a>]</span></div><p>#."}, "headword:@,senses:[{definition:#.}]"},
	{"a part of speech that ends a summary", "", []string{"<details><summary>@ <small>noun</small></summary><p>#</details>"}, "headword:@,pos:[noun],senses:[{definition:#}]"},

	// Boundaries.
	{"entries within a paragraph", "<p>@", []string{"<b>@</b>, <i>n.</i> #. "}, "headword:@,pos:[n.],senses:[{definition:#.}]"},
	{"entries parted by dashes", "<p>@", []string{"<b>@</b>, <i>n.</i> #. — "}, "headword:@,pos:[n.],senses:[{definition:#.}]"},
	{"typed lines", "<pre>@</pre>", []string{"   @: #"}, "headword:@,senses:[{definition:#}]"},
	{"a glossary with line numbers", "<h2>Glossary</h2>@", []string{"<p><b>@</b>, #, 12, 340."}, "headword:@,senses:[{definition:#, 12, 340.}]"},
	{"a first entry unlike the rest", "<p><b>Title</b>: Words<p><b>Year</b>: 1900<h2>A</h2>@", append([]string{"<p><b>@</b>. #."}, slices.Repeat([]string{usual}, 99)...), "headword:@,senses:[{definition:#.}]"},
	{"errata", "@<h2>Errata</h2><p><b>Page 3</b>, for cat read cot.<p><b>Page 9</b>, for dig read dog.", []string{usual}, "headword:@,pos:[n.],senses:[{definition:#.}]"},
	{"a header row that is in order", "<table><tr><td>Word<td>Meaning@</table>", []string{"<tr><td>z@<td>#"}, "headword:z@,senses:[{definition:#}]"},

	// Fields.
	{
		"classes that name their fields", "", []string{"<div><span class=headword>@</span><span class=partofspeech>n</span><span class=definition>#</span><span class=etym>from the sea</span></div>"},
		"headword:@,pos:[n],etymology:{text:from the sea},senses:[{definition:#}]",
	},
	{
		"headers that name their fields", "<table><tr><th>Word<th>Meaning<th>Example@</table>", []string{"<tr><td>@<td>#<td>We saw the @ there."},
		"headword:@,senses:[{definition:#,examples:[{text:We saw the @ there.}]}]",
	},
	{"a part of speech in brackets", "", []string{"<p><b>@</b> [n.] #.", "<p><b>@</b> [adj.] #."}, "headword:@,pos:[n.],senses:[{definition:#.}]"},
	{"numbers with a stop in brackets", "", []string{"<h3>@</h3><p>(1.) #.<p>(2.) Like a @."}, "headword:@,senses:[{n:1,definition:#.},{n:2,definition:Like a @.}]"},
	{"circled numbers", "", []string{"<p><b>@</b> ①# ②a second thing"}, "headword:@,senses:[{n:①,definition:#},{n:②,definition:a second thing}]"},
	{"Arabic digits", "", []string{"<p><b>@</b>: ١. #. ٢. a second thing."}, "headword:@,senses:[{n:١,definition:#.},{n:٢,definition:a second thing.}]"},
	{
		"nested lists", "", []string{"<h3>@</h3><ol><li>#<ol type=a><li>one kind of @<li>more of @</ol><li>like a @</ol>"},
		"headword:@,senses:[{n:1,definition:#,senses:[{n:a,definition:one kind of @},{n:b,definition:more of @}]},{n:2,definition:like a @}]",
	},
	{
		"an example with its translation", "", []string{"<p><b>@</b>, <i>n.</i> #: <i>Das ist mein @</i> that is a thing of mine.", usual},
		"headword:@,pos:[n.],senses:[{definition:#,examples:[{text:Das ist mein @,translation:that is a thing of mine.}]}]",
	},
	{
		"a phrase with a tilde", "", []string{"<p><b>@</b>, <i>n.</i> #. <b>~ house</b> where it is kept.", usual},
		"headword:@,pos:[n.],senses:[{definition:#.}],subentries:[{headword:@ house,senses:[{definition:where it is kept.}]}]",
	},
	{
		"a label set as parts of speech are, and listed in the book", "<h2>Abbreviations</h2><p>adj. adjective<p>fig. figuratively<p>n. noun<h2>Words</h2>@",
		[]string{"<p><b>@</b>, <i>n.</i> 1. #. 2. <i>fig.</i> a bore.", "<p><b>@</b>, <i>adj.</i> #."},
		"headword:@,pos:[n.],senses:[{n:1,definition:#.},{n:2,labels:[{type:meaningType,text:fig.,expansion:figuratively}],definition:a bore.}]",
	},
}

func spell(template string, w word) string {
	return strings.NewReplacer("@", w.head, "#", w.senses[0]).Replace(template)
}

// brief is a node as JSON, without quotes and the outer braces.
func brief(t *testing.T, n entry.Node) string {
	t.Helper()
	text, err := json.Marshal(n)
	must(t, err)
	return strings.ReplaceAll(string(text[1:len(text)-1]), `"`, "")
}

func TestEachKindOfEntryGetsItsFields(t *testing.T) {
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			var body string
			for i, w := range english.words {
				body += spell(k.templates[i%len(k.templates)], w) + "\n"
			}
			if k.around != "" {
				body = fill(k.around, body)
			}
			pages, inferred, err := inferFrom(t, map[string]string{"a.html": page("Words", "", body)})
			must(t, err)
			checkSaved(t, inferred)
			records := process(t, inferred, pages)
			each := max(strings.Count(k.templates[0], "<p><"), 1)
			if len(records) != each*len(english.words) {
				t.Fatalf("got %d entries, want %d", len(records), each*len(english.words))
			}
			for i := 0; i < len(english.words); i += len(k.templates) {
				r := records[i*each]
				if got, want := brief(t, r.Node), spell(k.want, english.words[i]); got != want || r.Doubts != nil {
					t.Fatalf("got  %s with the doubts %q\nwant %s", got, r.Doubts, want)
				}
			}
		})
	}
}

func TestATableMayHaveTwoEntriesToARow(t *testing.T) {
	body, half := "<table>", len(english.words)/2
	for i, left := range english.words[:half] {
		body += spell("<tr><td>@<td>#", left) + spell("<td>@<td>#", english.words[half+i])
	}
	pages, inferred, err := inferFrom(t, map[string]string{"a.html": page("Words", "", body)})
	must(t, err)
	records := process(t, inferred, pages)
	if want := spell("headword:@,senses:[{definition:#}]", english.words[half]); len(records) != 2*half || brief(t, records[1].Node) != want {
		t.Errorf("got %d entries, the second %s; want %d, and %s", len(records), brief(t, records[1].Node), 2*half, want)
	}
}

func TestTheSecondHalfOfATwoWayDictionaryMayBeSetOtherwise(t *testing.T) {
	body := "<h2>English to French</h2>"
	for _, w := range english.words {
		body += spell("<p><b>@</b>, #.", w)
	}
	body += "<h2>French to English</h2>"
	for _, w := range french.words {
		body += spell("<p>@, <i>#</i>.", w)
	}
	pages, inferred, err := inferFrom(t, map[string]string{"a.html": page("Words", "", body+"<p>THE END.<p>PRINTED BY HAND.")})
	must(t, err)
	records, want := process(t, inferred, pages), len(english.words)+len(french.words)
	if last := records[len(records)-1]; len(records) != want || last.Text != spell("@, #.", french.words[len(french.words)-1]) {
		t.Errorf("got %d entries, the last %q; want %d", len(records), last.Text, want)
	}
}

func TestAGlossOfOneWordIsNoPartOfSpeech(t *testing.T) {
	var body string
	for i, w := range english.words {
		body += spell([]string{"<p><b>@</b>, <i>n.</i> #.", "<p><b>@</b>, <i>v.</i> #.", "<p><b>@</b>, <i>un@ly.</i>", "<p><b>@</b> <i>adj.</i> #."}[i%4], w)
	}
	_, inferred, err := inferFrom(t, map[string]string{"a.html": page("Words", "", body)})
	must(t, err)
	lists, _ := inferred.WordLists()
	if got := slices.Sorted(maps.Keys(lists["pos"])); !slices.Equal(got, []string{"adj.", "n.", "v."}) {
		t.Errorf("the parts of speech are %q", got)
	}
}

func TestSignsAndNumbersMayBeHeadwords(t *testing.T) {
	odd := []string{"$1", "100%", "1984", "¿qué?", "__init__", "a.m."}
	var body string
	for i, w := range english.words {
		body += spell(usual, w)
		if i < len(odd) {
			body += fmt.Sprintf("<p><b>%s</b>, <i>n.</i> a term.", odd[i])
		}
	}
	pages, inferred, err := inferFrom(t, map[string]string{"a.html": page("Words", "", body)})
	must(t, err)
	records := process(t, inferred, pages)
	for i, want := range odd {
		if got := records[2*i+1].Headword; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
