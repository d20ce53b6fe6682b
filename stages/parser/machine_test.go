package parser_test

import (
	"strings"
	"testing"
)

func TestExpressions(t *testing.T) {
	for _, c := range []struct {
		expression       string
		accepts, refuses []string
	}{
		{`"a" "b" | "c"`, []string{"a b", "c"}, []string{"a", "a c", "b a"}},
		{`{ "a" | "a" "b" } "c"`, []string{"a c"}, []string{"a b c"}},
		{`"a"? "b"* "c"+`, []string{"c", "a b b c c"}, []string{"a a c", "a b"}},
		{`"a"* "a" | "b"`, []string{"b"}, []string{"a a"}},
		{`&capital word`, []string{"Ab"}, []string{"ab"}},
		{`!"a" word`, []string{"b"}, []string{"a"}},
		{`any after(number) word`, []string{"1 a"}, []string{"a a"}},
		{`"See also" '"' # a comment`, []string{`See also "`}, []string{`See "`, `see also "`}},
		{`@pos`, []string{"v.", "v. t.", "v.t."}, []string{"t.", "v", "L."}},
		{`/[IVX]+\.?/`, []string{"IV", "V."}, []string{"IVa", "I V"}},
		{`word`, []string{"a", "n.", "3d"}, []string{"3", ","}},
		{`capital lower`, []string{"Él él"}, []string{"él él", "Él Él"}},
		{`abbreviation`, []string{"n.", "J."}, []string{"n", "lamp."}},
		{`number`, []string{"12", "²"}, []string{"a"}},
		{`mark+`, []string{", &."}, []string{"a", "()", "(", ")"}},
		{`stop`, []string{".", "?"}, []string{","}},
		{`bracketed`, []string{"(a [b])"}, []string{"a", "(a", "(a [b)"}},
		{`any`, []string{"a", "1", ",", "(a b)"}, []string{"a b", "(", ")"}},
		{`stray`, []string{"(", "]"}, []string{"()", ","}},
		{`number ")"`, []string{"1)"}, []string{"1]"}},
		{`"(" word`, nil, []string{"(a"}},
		{`any+ para any+`, []string{"a b¶c"}, []string{"a b\nc", "a¶b¶c"}},
		{`word end (para | ",")? word?`, []string{"a", "a¶b"}, []string{"a, b"}},
		{`word line word`, []string{"a\nb"}, []string{"a b"}},
		{`word spaced mark`, []string{"a ,"}, []string{"a,"}},
		{`word glued mark`, []string{"a,"}, []string{"a ,"}},
		{`bold italic plain`, []string{"<b>a</b> <i>b</i> <sc>c</sc>"}, []string{"a <i>b</i> c", "<b>a</b> b c", "<b>a</b> <i>b c</i>"}},
		{`smallcaps | superscript | subscript`, []string{"<sc>a</sc>", "<sup>1</sup>", "<sub>1</sub>"}, []string{"a", "<a>a</a>"}},
		{`link shared es`, []string{"<a>a</a> <shared>b</shared> <es>c</es>"}, []string{"<a>a</a> <shared>b</shared> c"}},
		{`italic(@pos ",")`, []string{"<i>n.,</i>", "<i>n.</i>,"}, []string{"n.,", "<i>v.</i> t.,"}},
		{`text`, []string{"a (b [c]), d.\ne"}, []string{"a (b", "a) b", "a¶b"}},
		{`"(" text ")" word`, []string{"(a (b) c) d"}, []string{"() d"}},
		{`italic(text) "c"`, []string{"<i>a b</i> c", "<i>a</i>, <i>b</i> c"}, []string{"<i>a</i> b c"}},
		{`text(until ";") ";" word`, []string{"a; b", "a (b; c d) e; f"}, []string{"a (b; c)", "a; b; c"}},
	} {
		p := load(t, "", "entry = headword:word note:it\nit = "+c.expression)
		for want, texts := range map[bool][]string{true: c.accepts, false: c.refuses} {
			for _, text := range texts {
				a, body := parse(p, "w "+text)
				if got := len(a.Parse.Problems) == 0; got != want || want && strings.Join(body.Unparsed, "") != "" {
					t.Errorf("%s on %q: matched is %v: %s", c.expression, text, got, brief(body))
				}
			}
		}
	}
}

func TestEntryStartsAfterAParagraph(t *testing.T) {
	p := load(t, "", `entry = after(number) variant:word | after(para) headword:word`)
	if _, body := parse(p, "a"); brief(body) != "headword:a" {
		t.Errorf("got %s", brief(body))
	}
}
