package ingest_test

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
)

const bold = "opens = [{ match = '^<b>' }]\n"

func compile(t *testing.T, table string) (*ingest.Layout, error) {
	t.Helper()
	var settings ingest.Settings
	must(t, toml.NewDecoder(strings.NewReader(table)).DisallowUnknownFields().Decode(&settings))
	return ingest.Compile(settings)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pageOf(html string) *source.Page {
	page := source.Snippet("page", html)
	page.Path = "p.html"
	return page
}

type result struct {
	sources []entry.Source
	entries string // their markup, parted by " | ", with ¶ between blocks and ? before a doubtful one
	skipped string
	doubts  string // each after its entry's first letter
	notes   string // the other annotations, as "kind:value@text that it covers, or the letter after it"
}

// read takes pages in their order.
func read(t *testing.T, table string, pages ...string) (r result, err error) {
	t.Helper()
	layout, err := compile(t, table)
	must(t, err)
	var skipped []string
	stream := layout.NewReader().Stream(ingest.Receiver{
		Entry: func(s entry.Source) error {
			r.sources = append(r.sources, s)
			return nil
		},
		Skipped: func(s entry.Skipped) error {
			skipped = append(skipped, s.Reason+": "+s.Text)
			return nil
		},
	})
	for i := 0; i < len(pages) && err == nil; i++ {
		page := pageOf(pages[i])
		must(t, page.Inspect(""))
		err = stream.Read(page, int64(i))
	}
	if err == nil {
		err = stream.Break()
	}
	r.skipped = strings.Join(skipped, " | ")
	r.spell(layout.Classes)
	return r, err
}

func (r *result) spell(classes entry.Classes) {
	var entries, doubts, notes []string
	for _, s := range r.sources {
		markup := strings.ReplaceAll(classes.Markup(s.Text), entry.ParagraphBreak, "¶")
		if s.Doubtful {
			markup = "?" + markup
		}
		entries = append(entries, markup)
		for _, a := range s.Annotations {
			covered := s.Text.Plain[a.From:a.To]
			if covered == "" {
				covered = "^" + entry.Prefix(s.Text.Plain[a.From:], 1)
			}
			if a.Kind == entry.Doubt {
				doubts = append(doubts, entry.Prefix(s.Text.Plain, 1)+": "+a.Value)
			} else {
				notes = append(notes, []string{"link", "anchor", "picture", "ruby", "page", "doubt", "shared"}[a.Kind]+":"+a.Value+"@"+covered)
			}
		}
	}
	r.entries, r.doubts, r.notes = strings.Join(entries, " | "), strings.Join(doubts, " | "), strings.Join(notes, " ")
}
