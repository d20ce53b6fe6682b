package engine_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
)

// FuzzGrammar compiles any grammar, and runs those that compile on any text.
func FuzzGrammar(f *testing.F) {
	f.Add(`entry = headword:bold+ ("," variant:bold+)* pos:italic(@pos)? sense:{ definition:text(until "[", find xref:capital) }+`, "lumen, n. a (unit) [of] Light.")
	f.Add(`entry = headword:any (odd(stray) | para | group:{ pos:@pos subentry:{ headword:word } } | example:{ quote:bracketed })*`, "a ) v. t. b¶‘c’")
	f.Add(`entry = headword:word rest? rest = !after(stop) &/x+/ note:any rest | inflection:{ label:mark form:word } | etymon:{ gloss:text }`, "~a(b) -x x x")
	f.Add(`entry = headword:word ("," variant:word | "(" pronunciation:text ")" | pos:@pos | group:{ label:mark (sense:{ label:number })* })*`, "a (x), b (y) n. * 1 2")
	f.Fuzz(func(t *testing.T, rules, text string) {
		p, err := engine.Compile("fuzz.toml", []byte(`ingest.opens = [{ match = "." }]
tokenizer.quotes = ["‘’", '""']
forms = { optional = "()", tilde = "~", cut = "-", stem = "|" }
words.pos = ["n.", "v. t."]
grammar.rules = '''`+rules+" '''"))
		if err != nil {
			return
		}
		plain := strings.ReplaceAll(strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " "), "¶", entry.ParagraphBreak)
		source := entry.Source{Text: entry.Text{Plain: plain, Runs: []entry.Run{{Style: entry.Bold}}}}
		if space := strings.IndexByte(plain, ' '); space > 0 {
			source.Text.Runs = append(source.Text.Runs, entry.Run{At: int32(space + 1), Style: entry.Italic})
		}
		parsed, err := p.Parse(t.Context(), []entry.Source{source})
		if err != nil {
			t.Fatal(err)
		}
		got := &parsed[0]
		got.Locate(nil)
		if !json.Valid(got.AppendJSON(nil)) || slices.ContainsFunc(got.Failures, func(f entry.Failure) bool { return f.Stack != nil }) {
			t.Errorf("%+v", got.Record)
		}
		for _, span := range got.Spans {
			if span.From < 0 || span.From > span.To || span.To > utf8.RuneCountInString(plain) {
				t.Errorf("%+v is not in the text", span)
			}
		}
	})
}
