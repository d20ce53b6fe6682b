package ingest_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/html"
)

func TestSettings(t *testing.T) {
	const remove = bold + `remove = ".n"`
	for _, c := range []struct{ name, table, html, entries, skipped string }{
		{"opens", bold, "<p>Preface<p><b>a</b> x<p>y<p><b>b</b>", "<b>a</b> x¶y | <b>b</b>", "under no headword: Preface"},
		{"at", `opens = [{ at = "dt" }]`, "<dl><dt><p>a<p>x<dd>y<dt>b</dl>", "a¶x¶y | b", ""},
		{"in", `opens = [{ in = "div.e" }]`, "<div class=e><p>a<p>b</div><p>x", "a | b¶x", ""},
		{"not", `opens = [{ match = '^<b>', not = '^<b>\d' }]`, "<p><b>a</b> x<p><b>2</b>", "<b>a</b> x¶<b>2</b>", ""},
		{"not_in", `opens = [{ match = '^<b>', not_in = "div.x" }]`, "<p><b>a</b> x<div class=x><p><b>y</b></div>", "<b>a</b> x¶<b>y</b>", ""},
		{
			"a column, with spans", `opens = [{ at = 'td[column="2"]' }]`,
			"<table><tr><td rowspan=2>1<td>a<td>x<tr><td>b<td>y<tr><td colspan=2>z<td>w</table>", "a¶x | b¶y¶z¶w", "under no headword: 1",
		},
		{"wrapped", bold + "lines = true\nwrapped = true", "<p><b>a</b> one<br>two.<br>Three.", "<b>a</b> one two.¶Three.", ""},
		{"remove after a heading", "opens = [{ at = 'h3' }]\nremove = '.n'", "<div><h3>a</h3><span class=n>edit</span></div><p>x", "a¶x", "removed element: edit"},
		{"any rule", `opens = [{ at = "h2" }, { at = "#b" }]`, "<h2>a</h2><p id=x>x<p id=b>b", "a¶x | b", ""},
		{"place", `opens = [{ at = "td:first-child" }]`, "<table><tr><td>a<td>x<tr><td>b<td>y</table>", "a¶x | b¶y", ""},
		{"place of an ancestor", `opens = [{ at = "div:nth-child(2) > p:first-child" }]`, "<div><p>x</div><div><p>a<p>y</div><div><p>z</div>", "a¶y¶z", "under no headword: x"},
		{"match sees 300 bytes", `opens = [{ match = '!' }]`, "<p>a!<p>" + strings.Repeat("x", 300) + "!", "a!¶" + strings.Repeat("x", 300) + "!", ""},
		{"doubtful", bold + `doubtful = [{ match = ', n\.' }]`, "<p><b>a</b>, n.<p>b, n.", "<b>a</b>, n. | ?b, n.", ""},
		{
			"start and end recur", bold + "start = [{ match = 'a|c' }]\nend = [{ at = 'h2' }]",
			"<p><b>x</b><p><b>a</b><h2>Notes</h2><p><b>y</b><p><b>c</b>", "<b>a</b> | <b>c</b>",
			"outside the dictionary: x | outside the dictionary: Notes\ny",
		},
		{"drop", bold + `drop = [{ at = "h2" }]`, "<p><b>a</b> x.<h2>7</h2><p>Y.", "<b>a</b> x.¶Y.", "dropped block: 7"},
		{"drop in mid-sentence", bold + `drop = [{ at = "h2" }]`, "<p><b>a</b> x<h2>7</h2><p>y.", "<b>a</b> x y.", "dropped block: 7"},
		{"remove within a block", remove, "<p><b>a</b> x <span class=n>7</span> y", "<b>a</b> x y", "removed element: 7"},
		{"remove between blocks", remove, "<p><b>a</b> x</p><p class=n>7</p><p>y", "<b>a</b> x y", "removed element: 7"},
		{"remove, with omitted end tags", remove, "<p><b>a</b> x<p class=n>7<p>y", "<b>a</b> x y", "removed element: 7"},
		{"remove, never closed", remove, "<p><b>a</b> <span class=n>7<p><b>b</b>", "<b>a</b> | <b>b</b>", "removed element: 7"},
		{"remove, with a line break", remove, "<p><b>a</b> <i class=n>7<br>8</i> x", "<b>a</b> x", "removed element: 7\n8"},
		{"remove, with blocks", remove, "<p><b>a</b></p><div class=n><p>7<p>8</div><p><b>b</b>", "<b>a</b> | <b>b</b>", "removed element: 7\n8"},
		{
			"shared", bold + `shared = [{ match = '^\[' }]`, "<p><b>a</b><p><b>b</b><p>[L.]<p><b>c</b>",
			"<b>a</b>¶<shared>[L.]</shared> | <b>b</b>¶<shared>[L.]</shared> | <b>c</b>", "",
		},
		{
			"styles", bold + `styles = { es = "[lang=es]", smallcaps = "span.sc" }`,
			"<p><b>a</b> <i lang=es>x</i> <span class=sc>y</span> <span lang=fr>z</span>", "<b>a</b> <i><es>x</es></i> <sc>y</sc> z", "",
		},
		{"show", bold + `show = ".d"`, "<p><b>a</b></p><div class=d hidden>x</div><div hidden>y</div>", "<b>a</b>¶x", "hidden text: y"},
		{"ignore_sheets", bold + "ignore_sheets = true", "<style>b { display: none }</style><p><b>a</b>", "<b>a</b>", ""},
		{
			"a named block takes no style from a sheet", bold + `styles = { q = "blockquote" }`,
			"<style>blockquote { font-style: italic }</style><p><b>a</b><blockquote>x <i>y</i></blockquote>", "<b>a</b>¶<q>x</q> <i><q>y</q></i>", "",
		},
		{"no lines", bold, "<p><b>a</b><br><b>b</b>", "<b>a\nb</b>", ""},
		{"lines", bold + "lines = true", "<p><b>a</b><br>x<br/><b>b</b>", "<b>a</b>¶x | <b>b</b>", ""},
		{"split", bold + `split = ['<b>']`, "<p><b>a</b> &lt; x <b>b</b> y", "<b>a</b> &lt; x | <b>b</b> y", ""},
		{"split at a group", bold + `split = ['\. (<b>)']`, "<p><b>a</b> or <b>A</b>. <b>b</b>", "<b>a</b> or <b>A</b>. | <b>b</b>", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := read(t, c.table, c.html)
			must(t, err)
			if got.entries != c.entries || got.skipped != c.skipped {
				t.Errorf("got %q, skipping %q\nwant %q, skipping %q", got.entries, got.skipped, c.entries, c.skipped)
			}
		})
	}
}

func TestBadSettingsNameTheirKey(t *testing.T) {
	for table, key := range map[string]string{
		`opens = [{}]`:                     "ingest.opens",
		`drop = [{ match = '(' }]`:         "ingest.drop",
		`start = [{ at = "h1 + p" }]`:      "ingest.start",
		`end = [{ in = "p:last-child" }]`:  "ingest.end",
		`remove = "p["`:                    "ingest.remove",
		`split = ['[']`:                    "ingest.split",
		`encoding = "runes"`:               "ingest.encoding",
		`styles = { "my style" = "span" }`: "ingest.styles.my style",
	} {
		_, err := compile(t, table)
		if bad, ok := errors.AsType[*entry.SettingError](err); !ok || bad.Key != key {
			t.Errorf("%s: got %v, want an error of %s", table, err, key)
		}
	}
}

func TestHTMLBecomesMarkup(t *testing.T) {
	for _, c := range []struct{ name, html, want string }{
		{"one spelling", "<em><strong>a </strong></em>x<sup>2</sup> <a href=y>y</a> <a name=z>z</a>", "<b><i>a</i></b> x<sup>2</sup> <a>y</a> z"},
		{"CSS", `<span style="FONT-WEIGHT: 700">a <span style="font-weight:normal">x</span></span>`, "<b>a</b> x"},
		{"white space", " a \t\n&nbsp; b&shy;c ", "a bc"},
		{"Windows entities", "&#139;a&#155;", "‹a›"},
		{"an accent on its own", "e\u0301 <i>\u0301</i>", "é <i>\u0301</i>"},
		{"a syllable in two styles", "\u1100<i>\u1161</i> x", "가 x"},
		{"NFC", "e\u0301 <i>e</i>&#x301;", "é <i>é</i>"},
		{"no text", "<script>x</script><style>y</style><!-- z -->a", "a"},
		{"pre", "<pre>a\r\nb</pre>", "a\nb"},
		{"misnested", "<b>a <i>b</b> c</i> d", "<b>a <i>b</i></b> <i>c</i> d"},
		{"unclosed style", "<p><b>a<p>b<div><i>c</div>d", "<b>a</b> | b | <i>c</i> | d"},
		{"stray end tags", "a</i></div> b</p>c", "a b | c"},
		{"omitted end tags", "<ul><li><i>a<li>b<ul><li>c</ul><li>d</ul>", "<i>a</i> | b | c | d"},
		{"many omitted end tags", strings.Repeat("<p><b>", 2*html.MaxDepth) + "a", "<b>a</b>"},
		{"self-closed", "<script/><b/>a", "a"},
		{"br as an end tag", "a</br>b", "a\nb"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := read(t, `opens = [{ match = '.' }]`, c.html)
			must(t, err)
			if got.entries != c.want {
				t.Errorf("got %q, want %q", got.entries, c.want)
			}
		})
	}
}

func TestLineNumbers(t *testing.T) {
	const html = "<!--\n-->\n<p\nclass=e><b>a</b> x &amp;\ny\n<p>\n\nz\n<p><b>b</b>"
	for _, end := range []string{"\n", "\r\n", "\r"} {
		got, err := read(t, bold, strings.ReplaceAll(html, "\n", end))
		must(t, err)
		var lines []int32
		for _, s := range got.sources {
			lines = append(append(lines, int32(s.Line)), s.Lines...)
		}
		if want := []int32{4, 8, 9}; !slices.Equal(lines, want) {
			t.Errorf("with %q, blocks start on lines %v, want %v", end, lines, want)
		}
	}
}

func TestPagePastALimit(t *testing.T) {
	for want, html := range map[string]string{
		"nest deeper":     strings.Repeat("<div>", html.MaxDepth+1),
		"block is longer": "<b>a</b>" + strings.Repeat("x", ingest.MaxEntryBytes),
	} {
		_, err := read(t, bold, html)
		if _, ofPage := errors.AsType[*ingest.PageError](err); !ofPage || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a PageError with %q", err, want)
		}
	}
}
