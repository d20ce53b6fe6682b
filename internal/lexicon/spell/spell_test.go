package spell_test

import (
	"testing"

	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

func TestFold(t *testing.T) {
	for word, want := range map[string]string{
		"Déjà vu": "dejavu", `Lu"men`: "lumen", "ﬁn": "fin", "ΛΌΓΟΣ": "λογοσ", "λόγος": "λογοσ", "H₂O": "h2o", "&": "&", "": "",
	} {
		if got := spell.Fold(word); got != want {
			t.Errorf("Fold(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"", ""}: 0, {"", "abc"}: 3, {"sense", "sense"}: 0, {"sense", "snese"}: 1,
		{"café", "cafe"}: 1, {"kitten", "sitting"}: 3, {"abcd", "badc"}: 2, {"aab", "ab"}: 1,
	} {
		if there, back := spell.Distance(pair[0], pair[1]), spell.Distance(pair[1], pair[0]); there != want || back != want {
			t.Errorf("%q: %d and %d, want %d", pair, there, back, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"headword", "pos", "sense"}
	for _, c := range []struct {
		name  string
		known []string
		want  string
	}{
		{"hedwrod", known, "did you mean headword?"},
		{"POS", known, "did you mean pos?"},
		{"xyz", known, "use one of headword, pos, sense"},
		{"pos", nil, "define it first"},
	} {
		if got := spell.Suggest(c.name, c.known); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
