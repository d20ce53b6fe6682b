package parser_test

import (
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

func TestEachValueIsPlaced(t *testing.T) {
	for _, c := range []struct{ rules, text, want string }{
		{`homograph:any "," n:("(" word ")") note:text`, "2d, (a) ; λέξη,", "homograph=2d n=a notes.0=λέξη"},
		{`(definition:lower | label:capital)+`, "a B c", "definition=a labels.0.text=B definition=c"},
		{`sense:{ n:number sense:{ definition:word } } subentry:{ headword:word }`, "1 a b", "senses.0.n=1 senses.0.senses.0.definition=a subentries.0.headword=b"},
		{
			`group:{ pos:@pos label:capital sense:{ label:lower } sense:{ pos:@pos } }`, "n. Old a v.",
			"senses.0.pos.0=n. senses.0.labels.0.text=Old senses.1.labels.0.text=Old senses.0.labels.1.text=a senses.1.pos.0=v.",
		},
		{`pos:@pos group:{ pos:@pos }`, "n. v.", "pos.0=n. pos.1=v."},
		{`inflection:{ label:capital (form:lower)+ }`, "Pl a b", "inflections.0.label=Pl inflections.1.label=Pl inflections.0.text=a inflections.1.text=b"},
		{`inflection:{ label:capital lower+ }`, "Pl a b", "inflections.0.label=Pl inflections.0.text=a b"},
		{
			`etymology:text(find etymon:{ language:@language (form:word)+ })`, "L. a b",
			"etymology.text=L. a b etymology.etymons.0.language=L. etymology.etymons.1.language=L. etymology.etymons.0.form=a etymology.etymons.1.form=b",
		},
		{`xref:{ (target:word)+ homograph:number }`, "a b 2", "xrefs.0.target=a xrefs.1.target=b xrefs.0.homograph=2 xrefs.1.homograph=2"},
		{`pos:@pos variant:word pos:@pos`, "n. b v.", "forms.0.text=w pos.0=n. forms.0.pos.0=n. variants.0=b forms.1.text=b pos.1=v. forms.1.pos.0=v."},
		{`pos:@pos`, "n. left over", "pos.0=n. unparsed.0=left over"},
	} {
		p := load(t, "", "entry = headword:word "+c.rules)
		a, _ := parse(p, "w "+c.text)
		parsed := entry.Parsed{Record: entry.Record{Text: a.Text.Plain}}
		_, parsed.Placements = p.Grammar.NewBuilder().Build(a)
		parsed.Locate(nil)
		var got []string
		for _, span := range parsed.Spans {
			got = append(got, span.Path+"="+string([]rune(parsed.Text)[span.From:span.To]))
		}
		if want := "headword=w " + c.want; strings.Join(got, " ") != want {
			t.Errorf("%s on %q:\n got %s\nwant %s", c.rules, c.text, strings.Join(got, " "), want)
		}
	}
}
