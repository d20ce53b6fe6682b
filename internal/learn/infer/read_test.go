package infer_test

import (
	"fmt"
	"strings"
	"testing"
)

// pageOf sets a number of entries, each by a format that takes its headword and its index.
func pageOf(entries int, set func(headword string, i int) string) map[string]string {
	var html strings.Builder
	for i := range entries {
		html.WriteString(set(fmt.Sprintf("%c%c%ce", 'a'+i/676, 'a'+i/26%26, 'a'+i%26), i))
	}
	return map[string]string{"a.html": html.String()}
}

func TestHowPagesAreToBeReadIsInferred(t *testing.T) {
	const definition = "Some words that go on for long enough to fill a line or two of the page, as they do."
	plain := func(headword string) string { return "<b>" + headword + "</b>, <i>n.</i> " + definition }
	every := func(n, i int, format string) string {
		if i%n != 0 {
			return ""
		}
		return fmt.Sprintf(format, 10+i/n)
	}
	for _, c := range []struct {
		name     string
		entries  int
		lastPage string
		set      func(headword string, i int) string
	}{
		{"more than a megabyte of lines", 12_000, "", func(h string, _ int) string { return plain(h) + "<br>" }},
		{"folded away", 40, "", func(h string, _ int) string {
			return "<h3>" + h + "</h3><div class=panel hidden>" + definition + "</div>"
		}},
		{"page numbers within the text", 40, "13", func(h string, i int) string { return "<p>" + every(10, i, "<span class=x>[%d]</span>") + plain(h) }},
		{"page numbers between entries", 40, "13", func(h string, i int) string { return every(10, i, "<p>— %d —") + "<p>" + plain(h) }},
		{"captions", 40, "", func(h string, i int) string {
			return strings.ReplaceAll(every(10, i, "<div><img src=%d><div class=caption><b>@</b></div></div>"), "@", h) + "<div>" + plain(h) + "</div>"
		}},
		{"numbers of notes", 40, "", func(h string, i int) string { return "<p>" + plain(h) + every(10, i, "<a class=x href=n>[%d]</a>") }},
		{"numbers of figures", 40, "", func(h string, i int) string { return every(10, i, "<p>Fig. %d") + "<p>" + plain(h) }},
		{"a second series of pages", 40, "13", func(h string, i int) string {
			return every(10, i, "<p class=pagenum>%d</p>") + every(5, i, "<p>Page %d.") + "<p>" + plain(h)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			pages, inferred, err := inferFrom(t, pageOf(c.entries, c.set))
			must(t, err)
			records := process(t, inferred, pages)
			if len(records) != c.entries {
				t.Fatalf("got %d entries, want %d", len(records), c.entries)
			}
			if last := records[len(records)-1]; !strings.HasSuffix(last.Text, definition) || last.Source.Page != c.lastPage {
				t.Errorf("the last is %q on page %q, want page %q", last.Text, last.Source.Page, c.lastPage)
			}
		})
	}
}

func TestAHeadThatASheetSetsInBoldEndsAtItsBracket(t *testing.T) {
	files := pageOf(40, func(h string, _ int) string { return "<dt>" + h + " (short)<dd>Some words of a definition." })
	files["a.html"] = "<style>dt { font-weight: bold }</style>" + files["a.html"]
	pages, inferred, err := inferFrom(t, files)
	must(t, err)
	if records := process(t, inferred, pages); len(records) != 40 || records[0].Headword != "aaae" {
		t.Errorf("got %d entries, and first %q", len(records), records[0].Headword)
	}
}

func TestAPageOfABookEndsNothing(t *testing.T) {
	const pages, entries = 12, 5
	files := map[string]string{}
	for page := range pages {
		html := fmt.Sprintf("<p>the rest of %c.", 'a'+page)
		for i := range entries {
			html += fmt.Sprintf("<p><b>%c%ce</b>, <i>n.</i> Some words.", 'a'+page, 'a'+i)
		}
		// Only here does an entry have a quotation, which would else be taken for what follows the dictionary.
		if page == 3 {
			html += "<blockquote>A line of verse</blockquote><p>And so"
		}
		files[fmt.Sprintf("p%d.html", page)] = html + " to"
	}
	found, inferred, err := inferFrom(t, files)
	must(t, err)
	records := process(t, inferred, found)
	if want := "A line of verse\n\nAnd so to the rest of e."; len(records) != pages*entries || !strings.HasSuffix(records[4*entries-1].Text, want) {
		t.Errorf("got %d entries, among them %q; want %d, and %q", len(records), records[4*entries-1].Text, pages*entries, want)
	}
}
