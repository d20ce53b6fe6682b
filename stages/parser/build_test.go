package parser_test

import (
	"strings"
	"testing"
)

func TestFields(t *testing.T) {
	for _, c := range []struct{ rules, text, want string }{
		{`headword:word variant:word+`, "a b c", "variants:[a,b c]"},
		{`(variant:word)+`, "a w a b", "variants:[a,b]"},
		{`homograph:any`, "2", "homograph:2"},
		{`homograph:any`, "²", "homograph:2"},
		{`homograph:any`, "2d", "homograph:2"},
		{`homograph:any`, "IV", "homograph:4"},
		{`(pronunciation:lower)+ (pos:@pos)* (note:capital)+`, "a b A B", "pronunciations:[a,b],notes:[A,B]"},
		{`(pos:@pos)+`, "v. t. n.", "pos:[v. t.,n.]"},
		{`note:text`, ",: a,\nb;", "notes:[a, b]"},
		{`(n:(number "."))+ (definition:lower)+ (etymology:capital)+`, "1. 2. a b A B", "n:1 2,etymology:{text:A B},definition:a b"},
		{`(label:any)+`, "Bot. Obs. rare", "labels:[{type:domain,text:Bot.,expansion:botany},{type:hint,text:Obs.,expansion:obsolete},{type:hint,text:rare}]"},
		{`label.temporal:any`, "Bot.", "labels:[{type:temporal,text:Bot.,expansion:botany}]"},
		{`translation:word translation.es:word`, "a b", "translations:[{text:a},{lang:es,text:b}]"},
		{`sense:{ n:number (sense:{ definition:word })+ }`, "1 a b", "senses:[{n:1,senses:[{definition:a},{definition:b}]}]"},
		{`subentry:{ headword:word sense:{ definition:word } } note:word`, "a b c", "subentries:[{headword:a,senses:[{definition:b}]}],notes:[c]"},
		{
			`pos:@pos group:{ pos:@pos label:capital sense:{ n:number } subentry:{ headword:word } }`, "n. v. Old 1 a",
			"pos:[n.],senses:[{n:1,pos:[v.],labels:[{type:hint,text:Old}]}],subentries:[{headword:a,pos:[v.],labels:[{type:hint,text:Old}]}]",
		},
		{`inflection:{ label:word (form:word ("(" pronunciation:text ")")?)+ }`, "pl a (ay) b", "inflections:[{label:pl,text:a,pronunciation:ay},{label:pl,text:b}]"},
		{`inflection:word`, "a", "inflections:[{text:a}]"},
		{
			`etymology:text(find etymon:{ language:@language (form:italic gloss:plain(word)?)+ })`, "from L. <i>lux</i> light <i>lumen</i>.",
			"etymology:{text:from L. lux light lumen.,etymons:[{language:L.,form:lux,gloss:light},{language:L.,form:lumen}]}",
		},
		{`etymon:word`, "lux", "etymology:{text:lux,etymons:[{form:lux}]}"},
		{`example:{ quote:lower+ source:capital } source:capital`, "a b Anon Ibid", "examples:[{text:a b,source:Anon}],sources:[Ibid]"},
		{`example:{ quote:lower+ translation.es:capital+ source:number }`, "a b A B 1", "examples:[{text:a b,translation:A B,source:1}]"},
		{`example:{ quote:lower translation.es:capital translation.fr:capital }`, "a A B", "translations:[{lang:fr,text:B}],examples:[{text:a,translation:A}]"},
		{`example:text`, "a b.", "examples:[{text:a b.}]"},
		{`xref:{ phrase:lower+ "," target:capital homograph:number pos:@pos }`, "a b, A 2 n.", "xrefs:[{type:see,target:A,homograph:2,pos:n.,phrase:a b}]"},
		{`xref.compare:{ (target:word)+ }`, "a b", "xrefs:[{type:compare,target:a},{type:compare,target:b}]"},
		{
			`definition:text(until ";", find "see" xref:capital) ";" note:text`, "a (see A), see B; see C",
			"definition:a (see A), see B,xrefs:[{type:see,target:A},{type:see,target:B}],notes:[see C]",
		},
		{`&(note:word) (pos:word "!" | definition:word)`, "a", "definition:a"},
	} {
		_, body := parse(load(t, "", "entry = headword:word "+c.rules), "w "+c.text)
		if got := strings.TrimPrefix(brief(body), "headword:w,"); got != c.want {
			t.Errorf("%s on %q:\n got %s\nwant %s", c.rules, c.text, got, c.want)
		}
	}
}

func TestForms(t *testing.T) {
	const rules = `
entry = headword:spelling ("," variant:spelling)* (";" subentry:{ headword:spelling })*
spelling = text(until "," | ";")`
	for _, c := range []struct{ forms, text, want string }{
		{``, "a*b(c), ~d", "headword:a*b(c),variants:[~d]"},
		{`strip = '*"·'`, `Lu"men, lu·mi*na`, "headword:Lumen,variants:[lumina]"},
		{``, "a.m., pm.", "headword:a.m.,variants:[pm]"},
		{`strip = '*'`, `*`, "headword:*"},
		{`optional = "()"`, "colo(u)r", "headword:color,variants:[colour]"},
		{`optional = "()"`, "(to) light", "headword:light,variants:[to light]"},
		{"optional = '()'\nfullest = true", "colo(u)r", "headword:colour,variants:[color]"},
		{`numbered = true`, "bank2, b2", "headword:bank,homograph:2,variants:[b2]"},
		{`numbered = true`, "B12", "headword:B12"},
		{`prefixes = { "+" = ["ge"] }`, "+fic", "headword:fic,variants:[gefic]"},
		{`tilde = "~"`, "lamp, ~e; oil ~", "headword:lamp,variants:[lampe],subentries:[{headword:oil lamp}]"},
		{"tilde = '~'\nstem = '|'", "happ|y; ~iness", "headword:happy,subentries:[{headword:happiness}]"},
		{"cut = '-'\nstem = '|'", "happ|y, -ie", "headword:happy,variants:[happie]"},
		{`cut = "-"`, "civilise, -ize", "headword:civilise,variants:[civilize]"},
		{`cut = "-"`, "dark; -ness", "headword:dark,subentries:[{headword:darkness}]"},
		{`cut = "-"`, "-ise, -ize", "headword:-ise,variants:[-ize]"},
	} {
		if _, body := parse(load(t, "[forms]\n"+c.forms, rules), c.text); brief(body) != c.want {
			t.Errorf("%s on %q:\n got %s\nwant %s", c.forms, c.text, brief(body), c.want)
		}
	}
}
