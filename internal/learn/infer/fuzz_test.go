package infer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/learn/infer"
	"github.com/dictproc/dictproc/internal/source"
)

// scripts have characters of two, three and four bytes.
var scripts = []string{"αβγδεζηθικλμ", "ɐɑɒɓɔɕɖɗɘəɚɛ", "一丁七万丈三上下不与丐丑", "कखगघङचछजझञटठ", "𐌰𐌱𐌲𐌳𐌴𐌵𐌶𐌷𐌸𐌹𐌺𐌻"}

// glossary prints an entry for each letter, whose headword stands at the @.
func glossary(letters, template string) string {
	var html strings.Builder
	for _, letter := range letters {
		html.WriteString(strings.ReplaceAll(template, "@", strings.Repeat(string(letter), 3)))
	}
	return html.String()
}

func pagesOf(html string) []*source.Page {
	return []*source.Page{source.Snippet("page", html)}
}

func TestLongHeadwordsInAnyScript(t *testing.T) {
	for _, letters := range scripts {
		// The padding moves every limit that counts bytes to each place within a character.
		for padding := range 4 {
			head := strings.Repeat("x", padding) + strings.Repeat("@", 6)
			pages := pagesOf(glossary(letters, fmt.Sprintf("<p><b>%s</b>, <i>n.</i> A word of some kind.</p>", head)))
			p, err := infer.Profile(t.Context(), "sample", pages, "")
			must(t, err)
			records := process(t, p, pages)
			if want := glossary(string([]rune(letters)[0]), head); len(records) != 12 || records[0].Headword != want {
				t.Errorf("%s: got %d entries, want 12 from %s on: %+v", letters, len(records), want, records)
			}
		}
	}
}

// FuzzInference wants a refusal, or a profile that loads. An entry is printed a dozen
// times, since nothing that occurs once gets far.
func FuzzInference(f *testing.F) {
	for i, l := range layouts {
		f.Add(scripts[i%len(scripts)], strings.NewReplacer("{head}", "@", "{HEAD}", "@@@@@@", "{pos}", "n.", "{gloss}", "a word").Replace(l.entry), l.wrap)
	}
	f.Add("abcdefghijkl", `<p>to <b>@·@</b> /@ə/ (<i>v. t.</i>) [L. @ x] <b>1.</b> See <a href=x>@</a>. 2. — <b>@ly</b> <span class=n>7</span>`, "<h2>A</h2><p>12")
	f.Fuzz(func(t *testing.T, letters, template, around string) {
		if len(letters)*len(template) > 1<<16 {
			t.Skip("too large to learn from quickly")
		}
		p, err := infer.Profile(t.Context(), "sample", pagesOf(around+glossary(letters, template)+around), "")
		if err != nil {
			return
		}
		if _, err := engine.New(p); err != nil {
			t.Fatalf("%v in\n%s", err, p.TOML())
		}
	})
}
