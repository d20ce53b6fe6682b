package profile_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/profile"
)

// FuzzGrammar compiles any grammar, and runs those that compile on any text.
func FuzzGrammar(f *testing.F) {
	f.Add(`entry = headword:bold+ ("," variant:bold+)* pos:italic(@pos)? sense:{ definition:text(until "[", find xref:capital) }+`, "lumen, n. a (unit) [of] Light.")
	f.Add(`entry = headword:any (odd(stray) | para | group:{ pos:@pos subentry:{ headword:word } } | example:{ quote:bracketed })*`, "a ) v. t. b¶‘c’")
	f.Add(`entry = headword:word rest? rest = !after(stop) &/x+/ note:any rest | inflection:{ label:mark form:word } | etymon:{ gloss:text }`, "~a(b) -x x x")
	f.Fuzz(func(t *testing.T, rules, text string) {
		p, err := profile.Parse("fuzz.toml", []byte(`ingest.opens = [{ match = "." }]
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
		blueprint := pipeline.NewBlueprint(p.Corrector, p.Tokenizer, p.Grammar, p.Revision)
		runner := pipeline.Start(blueprint, pipeline.Options{Mode: pipeline.Sequential}, func(results []*entry.Result) error {
			if fields := results[0].Fields; !json.Valid(fields) || strings.Contains(string(fields), "a fault in dictproc's") && !strings.Contains(plain, "fault") {
				t.Errorf("%s", fields)
			}
			return nil
		})
		in := runner.Intake()
		for _, err := range []error{in.Add(context.Background(), source), in.Flush(context.Background()), runner.Close()} {
			if err != nil {
				t.Fatal(err)
			}
		}
	})
}
