package ingest_test

import (
	"errors"
	"testing"
	"unicode/utf8"

	"github.com/dictproc/dictproc/corpus/ingest"
)

func FuzzEntries(f *testing.F) {
	for _, html := range []string{
		around("<div class=nav>7</div>"), around("<!-- z"), around("<script>z"),
		"<p><b>a</b> &lt; <b>e\u0301<i>b</b></i><p>[L.]", "<table><tr><td>a<td><pre>x\r\ny",
		`<style>u+u:last-child:after{content:counter(n)}</style><p><b>a<img alt=b></b><a href="x>y<u><u>z\x00<p>, so`,
		"<ol><li><b><ruby>a<rt>b</ruby></b><span class=pagenum>[7]/span><li<![CDATA[",
		"0div>0/div>", "B>00</B \u0301",
		"<meta charset=iso-8859-2><b>\xbfal", "\xff\xfe<\x00b\x00>\x00a\x00",
	} {
		f.Add(html)
	}
	f.Fuzz(func(t *testing.T, html string) {
		if pageOf(html).Inspect("") != nil {
			return
		}
		for _, table := range []string{
			withNavigation,
			bold + "split = ['<b>']\nshared = [{ match = '^\\[' }]",
			"lines = true\nopens = [{ at = 'td:first-child' }, { match = '^<b>' }]",
		} {
			got, err := read(t, table, html, html)
			if _, ofPage := errors.AsType[*ingest.PageError](err); err != nil && !ofPage {
				t.Fatal(err)
			}
			for i, s := range got.sources {
				if s.Line < 1 || s.Text.Plain == "" || !utf8.ValidString(s.Text.Plain) {
					t.Fatalf("entry %d is %+v", i, s)
				}
				for _, a := range s.Annotations {
					if a.From > a.To || int(a.To) > len(s.Text.Plain) || !utf8.ValidString(s.Text.Plain[a.From:a.To]) {
						t.Fatalf("an annotation is out of place in %+v", s)
					}
				}
				from := 0
				for _, run := range s.Text.Runs {
					at := int(run.At)
					if at < from || at >= len(s.Text.Plain) || !utf8.RuneStart(s.Text.Plain[at]) {
						t.Fatalf("a run is out of place in %+v", s.Text)
					}
					from = at
				}
			}
		}
	})
}
