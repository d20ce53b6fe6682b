package parser_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

const numbered = `
entry = headword:bold "," pos:@pos ("[" etymology:text "]")? sense+
sense = para? sense:{ n:number "." definition:text(until number) }
`

func TestSalvage(t *testing.T) {
	for _, c := range []struct{ more, text, want string }{
		{"", "<b>w</b>, n.", "headword:w,pos:[n.]"},
		{"", "<b>w</b>, x. 1. a", "headword:w,senses:[{n:1,definition:a}],unparsed:[, x.]"},
		{"", "w, n. 1. a", "senses:[{n:1,definition:a}],unparsed:[w, n.]"},
		{"", "<b>w</b>, n. 1. a (b. 2. c", "headword:w,pos:[n.],senses:[{n:1,definition:a},{n:2,definition:c}],unparsed:[(b.]"},
		{"", "<b>w</b>, n. 1. a¶b¶2. c", "headword:w,pos:[n.],senses:[{n:1,definition:a},{n:2,definition:c}],unparsed:[b]"},
		{`resume = "NB" note:text`, "<b>w</b>, n. x. 1. a. NB b", "headword:w,pos:[n.],notes:[b],unparsed:[x. 1. a.]"},
		{"", "", ""},
	} {
		if a, body := parse(load(t, "", numbered+c.more), c.text); brief(body) != c.want || len(a.Parse.Problems) != 1 {
			t.Errorf("%q has problems %+v:\n got %s\nwant %s", c.text, a.Parse.Problems, brief(body), c.want)
		}
	}
}

func TestFailureSaysWhatWasExpected(t *testing.T) {
	a, _ := parse(load(t, "", numbered), "<b>w</b> n. 1. a")
	comma := func(e entry.Expectation) bool { return e.At == 1 && e.Mark == "," && !e.Aside }
	if p := a.Parse; len(p.Problems) != 1 || p.Problems[0].At != 1 || !slices.ContainsFunc(p.Expected, comma) {
		t.Errorf("want a comma at token 1: %+v", p)
	}
}

func TestOddParsesButIsReported(t *testing.T) {
	a, body := parse(load(t, "", `entry = headword:word (pos:italic(@pos) | odd(pos:@pos))`), "w n.")
	if want := []entry.Problem{{At: 1, From: 1, To: 2, Odd: true}}; !slices.Equal(a.Parse.Problems, want) || brief(body) != "headword:w,pos:[n.]" {
		t.Errorf("got %s with problems %+v", brief(body), a.Parse.Problems)
	}
}

func TestStepsAreBounded(t *testing.T) {
	for name, c := range map[string]struct{ rule, text string }{
		"exponential": {`"a" it "b" | "a" it "c" | "a"`, "w" + strings.Repeat(" a", 60)},
		"deep":        {`"a" it?`, "w" + strings.Repeat(" a", 5000)},
	} {
		a, body := parse(load(t, "", "entry = headword:word it\nit = "+c.rule), c.text)
		if p := a.Parse.Problems; len(p) != 1 || !p[0].Overrun || !slices.Equal(body.Unparsed, []string{c.text}) {
			t.Errorf("%s: want an overrun that keeps the text, got %+v", name, p)
		}
	}
}

func TestNoWordIsLostOrDoubled(t *testing.T) {
	p, r := load(t, "", numbered), rand.New(rand.NewPCG(11, 12))
	pieces := []string{"Q", "Q", "Q", "<b>Q</b>", ",", ".", "n.", "1.", "2.", "[", "]", "(", ")", "¶Q"}
	for i := range 3000 {
		words := []string{"<b>Q</b>", ",", "n.", "1."}[:i%5]
		for range r.IntN(12) {
			words = append(words, pieces[r.IntN(len(pieces))])
		}
		text := strings.Join(words, " ")
		if _, body := parse(p, text); strings.Count(brief(body), "Q") != strings.Count(text, "Q") {
			t.Fatalf("%q became %s", text, brief(body))
		}
	}
}
