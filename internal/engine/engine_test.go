package engine_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/dryrun"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/profile"
)

const pocket = `ingest.opens = [{ match = '^<b>' }]
words.pos = "n."
grammar.rules = 'entry = headword:bold "," pos:italic(@pos) sense:{ definition:text }'
`

func compile(t *testing.T, text string) *engine.Engine {
	t.Helper()
	e, err := engine.Compile("pocket.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestVersionsFollowWhatCouldChangeAResult(t *testing.T) {
	plain := compile(t, pocket)
	for name, c := range map[string]struct {
		text            string
		version, layout bool // changed
	}{
		"a comment":       {text: "# A note.\n" + pocket},
		"a title":         {text: "title = 'Other'\n" + pocket},
		"a rule's layout": {text: strings.Replace(pocket, `}'`, `  }  # the end'`, 1)},
		"an example":      {text: pocket + "[[examples]]\nhtml = '<b>a</b>'\n"},
		"a word":          {text: strings.Replace(pocket, `"n."`, `"n. v."`, 1), version: true},
		"a rule":          {text: strings.Replace(pocket, `","`, `","?`, 1), version: true},
		"a bracket":       {text: pocket + "tokenizer.brackets = []", version: true},
		"an opening":      {text: strings.Replace(pocket, "<b>", "<i>", 1), version: true, layout: true},
	} {
		e := compile(t, c.text)
		if version, layout := e.Version != plain.Version, e.LayoutVersion != plain.LayoutVersion; version != c.version || layout != c.layout {
			t.Errorf("%s changed the version: %v, and the layout's: %v", name, version, layout)
		}
	}
}

func TestParseKeepsOrderAndSources(t *testing.T) {
	e := compile(t, pocket)
	for _, count := range []int{0, 1, 3000} {
		sources := make([]entry.Source, count)
		for i := range sources {
			// Every third goes back for repair, and so finishes late.
			text, err := e.Layout.Classes.ParseMarkup(fmt.Sprintf("<b>w%d</b>, <i>%s</i> Number %[1]d.", i, []string{"n", "n.", "n."}[i%3]))
			if err != nil {
				t.Fatal(err)
			}
			sources[i] = entry.Source{File: 7, Ordinal: 9, Line: i, Text: text}
		}
		parsed, err := e.Parse(t.Context(), sources)
		if err != nil || len(parsed) != count {
			t.Fatalf("%d of %d: %v", len(parsed), count, err)
		}
		for i, p := range parsed {
			if p.Headword != fmt.Sprint("w", i) || p.Senses[0].Definition != fmt.Sprintf("Number %d.", i) || p.POS[0] != "n." || !reflect.DeepEqual(p.Original, sources[i]) {
				t.Fatalf("entry %d is %+v", i, p)
			}
		}
	}
}

func TestAnEditedProfileTakesEffect(t *testing.T) {
	p, err := profile.Parse("pocket.toml", []byte(pocket))
	if err != nil {
		t.Fatal(err)
	}
	p.AddWords("pos", "v.")
	p.Grammar.Set("entry", `headword:bold "," pos:italic(@pos) rest`)
	if _, err := engine.New(p); err == nil || !strings.Contains(err.Error(), "unknown rule rest") {
		t.Errorf("got %v, want the unknown rule", err)
	}
	p.Grammar.Set("rest", "note:text")
	e, err := engine.New(p)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := dryrun.Snippet(t.Context(), e, "<b>go</b>, <i>v.</i> To leave.")
	if err != nil || parsed[0].Status != entry.OK || parsed[0].Notes[0] != "To leave." {
		t.Fatalf("got %+v, %v", parsed, err)
	}
	if stored := compile(t, string(e.Text)); stored.Version != e.Version {
		t.Error("the engine's text is not that of the edited profile")
	}
}
