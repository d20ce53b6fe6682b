package engine_test

import (
	"strings"
	"testing"

	"github.com/dictproc/dictproc/internal/dryrun"
	"github.com/dictproc/dictproc/internal/engine"
)

const doubting = `ingest.opens = [{ at = "p" }]
words.pos = "n. v."
grammar.rules = '''
entry = headword:bold(any | stray)+ ("," variant:bold+)? ","? pos:italic(@pos)? ("[" note:text "]")? sense:{ definition:text }?
'''`

func TestAParseGivesItsOwnDoubts(t *testing.T) {
	e, err := engine.Compile("doubting.toml", []byte(doubting))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, html, doubt string }{
		{"clean", "<b>ant</b>, <i>n.</i> An insect.", ""},
		{"a bold word within", "<b>ant</b>, <i>n.</i> An insect. <b>Red</b> ones sting.", ""},
		{"a swallowed entry", "<b>ant</b>, <i>n.</i> An insect. <b>apple</b>, <i>n.</i> A fruit.", "another entry may start within it"},
		{"a part of speech in bold", "<b>ant</b>, <b>n.</b> An insect.", "a value may belong to another field"},
		{"a part of speech in no style", "<b>ant</b>, n. An insect.", "a value may belong to another field"},
		{"an initial alone in bold", "<b>a</b>nt is an insect.", "odd headword: it ends within"},
		{"a sentence in bold", "<b>an ant is an insect that lives with many others of its kind in a nest</b>, <i>n.</i> So.", "odd headword: it is as long"},
		{"a definition in a bracket that was never closed", "<b>ant</b>, <i>n.</i> [An insect", "a repair has made a note"},
	} {
		t.Run(c.name, func(t *testing.T) {
			parsed, err := dryrun.Snippet(t.Context(), e, "<p>"+c.html)
			if err != nil || len(parsed) != 1 {
				t.Fatalf("got %d entries, and %v", len(parsed), err)
			}
			if got := strings.Join(parsed[0].Doubts, "; "); !strings.HasPrefix(got, c.doubt) || c.doubt == "" && got != "" {
				t.Errorf("got the doubts %q, want %q", got, c.doubt)
			}
		})
	}
}
