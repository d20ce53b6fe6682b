package lexicon_test

import (
	"testing"

	"github.com/dictproc/dictproc/entry"
)

func TestReferencesResolve(t *testing.T) {
	dictionary := append(words("Polish", "polish", "rosé", "sea-horse", "-ly", "jack", "jack", "luminous", "C", "C++", "echo"),
		entry.Node{Headword: "hue", Variants: []string{"tint"}, Subentries: words("shade", "hue and cry")},
		entry.Node{Headword: "tint", Variants: []string{"shade"}},
		entry.Node{Headword: "bay", Homograph: 2}, entry.Node{Headword: "bay", Homograph: 1},
		entry.Node{Headword: "run", POS: []string{"n."}}, entry.Node{Headword: "run", POS: []string{"v. t."}})
	for _, c := range []struct {
		name string
		xref entry.Xref
		want string
	}{
		{"exact spelling first", entry.Xref{Target: "polish"}, "polish.1"},
		{"any case", entry.Xref{Target: "LUMINOUS"}, "luminous.1"},
		{"inner marks", entry.Xref{Target: "Sea horse"}, "sea-horse.1"},
		{"accents count", entry.Xref{Target: "rose"}, ""},
		{"an affix is no word", entry.Xref{Target: "ly"}, ""},
		{"symbols count", entry.Xref{Target: "c++"}, "C++.1"},
		{"headword before variant", entry.Xref{Target: "tint"}, "tint.1"},
		{"variant before subentry", entry.Xref{Target: "shade"}, "tint.1"},
		{"subentry", entry.Xref{Target: "hue and cry"}, "hue.1"},
		{"printed homograph", entry.Xref{Target: "bay", Homograph: 1}, "bay.2"},
		{"counted homograph", entry.Xref{Target: "jack", Homograph: 2}, "jack.2"},
		{"missing homograph", entry.Xref{Target: "bay", Homograph: 3}, ""},
		{"part of speech", entry.Xref{Target: "run", POS: "v."}, "run.2"},
		{"cut short", entry.Xref{Target: "lumin..."}, "luminous.1"},
		{"cut too short", entry.Xref{Target: "r..."}, ""},
		{"another before itself", entry.Xref{Target: "echo"}, "echo.2"},
		{"absent", entry.Xref{Target: "tulip"}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			from := entry.Node{Headword: "echo", Senses: []entry.Node{{Xrefs: []entry.Xref{c.xref}}}}
			found, err := readerOf(t, results(1, append([]entry.Node{from}, dictionary...)...)).Find("echo.1")
			must(t, err)
			if got := found[0].Senses[0].Xrefs[0].ID; got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
