package parser_test

import (
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

func TestAFormKeepsWhatIsItsOwn(t *testing.T) {
	const rules = `
entry = "{"? headword:form (part | "," | "}" | "." | "?" | "or")*
form  = (bold | glued "(" bold ")")+
part  = variant:form | "/" pronunciation:word "/" | "(" ("?" | pronunciation:word) ")" | pos:@pos | label:@domain
      | "[" (source:capital | "also" variant:form) "]" | sense:{ definition:lower+ } | subentry:{ "—" headword:form (part | ",")* }`
	p := load(t, "[forms]\noptional = '()'", rules)
	for text, want := range map[string]string{
		"{ <b>A</b> (a), <b>B</b> (b), } n. word":       "A /a/, B /b/",
		"<b>A</b> (a), <b>B</b> (b), n. word":           "A /a/, B /b/",
		"<b>A</b> (?), <b>B</b> (b), n.":                "A, B /b/",
		"<b>A</b> (?), n., <b>B</b> (?), v.":            "A n., B v.",
		"<b>A</b> n.? <b>B</b> [Src] v. Bot.":           "A n., B v.",
		"<b>A</b>, <b>B</b> /b/, <b>C</b> /c/":          "A, B, C /c/",
		"<b>A</b> /a/ n. word, <b>B</b> Bot.":           "A /a/, B (Bot.)",
		"<b>colo(u)r</b> /a/, <b>hue</b> /b/":           "color /a/, colour /a/, hue /b/",
		"<b>A</b> word — <b>B</b> n., <b>C</b> v.":      "B n., C v.",
		"<b>A</b> n., <b>B</b>, <b>C</b> v.":            "A n., B v., C v.",
		"<b>A</b> (a), <b>B</b>, <b>C</b> (c)":          "A /a/, B, C /c/",
		"<b>A</b>, <b>B</b>, /a/, /b/, n.":              "A /a/, B /b/",
		"<b>A</b> /a/, <b>B</b>, <b>C</b> /b/, /c/":     "A /a/, B /b/, C /c/",
		"<b>A</b>, <b>B</b>, /a/ or /b/, n.":            "",
		"<b>A</b> /a/, <b>B</b>, n. word":               "",
		"<b>A</b>, <b>B</b> /a/ n. Bot. word":           "",
		"<b>A</b> [Src], <b>B</b> n.":                   "",
		"<b>A</b>, <b>B</b> n. [also <b>C</b>] word":    "",
		"<b>A</b> word [also <b>B</b>] Bot.":            "",
		"<b>A</b> word, <b>Bee</b>. Bot. another sense": "",
		"<b>colo(u)r</b> /a/ n.":                        "",
	} {
		a, body := parse(p, text)
		var got []string
		body.Walk(func(n *entry.Node) {
			for _, f := range n.Forms {
				parts := []string{f.Text}
				for _, spoken := range f.Pronunciations {
					parts = append(parts, "/"+spoken+"/")
				}
				parts = append(parts, f.POS...)
				for _, label := range f.Labels {
					parts = append(parts, "("+label.Text+")")
				}
				got = append(got, strings.Join(parts, " "))
			}
		})
		if strings.Join(got, ", ") != want || len(a.Parse.Problems) > 0 {
			t.Errorf("%s: got %q, want %q; problems %v", text, got, want, a.Parse.Problems)
		}
	}
}
