package lexicon_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
)

func wantHits(t *testing.T, r *lexicon.Lexicon, text, want string) {
	t.Helper()
	hits, err := r.Search(lexicon.Query{Text: text})
	must(t, err)
	var got strings.Builder
	for _, hit := range hits {
		got.WriteString(hit.ID + ":")
		for _, part := range hit.Snippet {
			if part.Match {
				got.WriteString(part.Text + ";")
			}
		}
	}
	if got.String() != want {
		t.Errorf("%q gave %q, want %q", text, got.String(), want)
	}
}

func TestSearch(t *testing.T) {
	r := readerOf(t, results(1,
		entry.Node{Headword: "word", Definition: "ἀρχή, λόγος, ёлка, שָׁלוֹם, कुल or café"},
		entry.Node{Headword: "lux", Examples: []entry.Example{{Text: "fiat lux", Translation: "let there be light"}}},
		entry.Node{Headword: "sea sea", Definition: "sea"},
		entry.Node{Headword: "sea", Definition: "salt water"}))
	for text, want := range map[string]string{
		"ΑΡΧΗ": "word.1:ἀρχή;", "λογος": "word.1:λόγος;", "елка": "word.1:ёлка;", "שלום": "word.1:שָׁלוֹם;",
		"कुल": "word.1:कुल;", "कल": "", "CAFE": "word.1:café;", "OR": "word.1:or;",
		"light": "lux.1:light;",
		"sea":   "sea.1:sea;sea sea.1:sea;sea;", `"salt wat`: "", "(wat*": "sea.1:water;",
		"\x00": "", "\xff": "", "\u0301": "", `"`: "", "*": "", "tags:x": "", "NEAR(": "",
	} {
		wantHits(t, r, text, want)
	}
}

func TestSearchWorksBesideAWriterAndAfterIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	search := func(text, want string) {
		r, err := lexicon.Open(path)
		must(t, err)
		wantHits(t, r, text, want)
		must(t, r.Close())
	}
	put(t, path, results(1, words("ant")...))
	w, err := corpus.OpenWriter(path, false)
	must(t, err)
	search("ant", "ant.1:ant;")
	must(t, w.Close())
	search("ant", "ant.1:ant;")

	put(t, path, results(1, words("bee")...))
	search("ant", "")
	search("bee", "bee.1:bee;")
}
