package ingest_test

import (
	"strings"
	"testing"
)

const withNavigation = bold + "remove = '.nav, h2'\nstyles = { quote = 'blockquote' }\n"

func around(middle string) string {
	return "<body><p><b>a</b> x.</p>\n" + middle + "\n<p><b>b</b> y.</p>"
}

func TestBrokenMarkupCostsOnlyItself(t *testing.T) {
	const whole = "<b>m</b> one <a>two</a> three."
	for _, c := range []struct{ html, want, doubt string }{
		{`<p><b>m</b> one <a href="x>two</a> three.</p>`, whole, "lacks a quote"},
		{`<p><b>m</b> one <a href='x>two</a> three.</p>`, whole, "lacks a quote"},
		{`<p><b>m</b> one <a href=x">two</a> three.</p>`, whole, "lacks a quote"},
		{`<p><b>m</b> one <a class="k href="x">two</a> three.</p>`, whole, "lacks a quote"},
		{`<p><b>m</b> one <a href="x>two</a> "three" </p>`, `<b>m</b> one <a>two</a> "three"`, "lacks a quote"},
		{`<p><b>m</b> one <a href="x>two</a> three." </p>`, whole + `"`, "lacks a quote"},
		{`<p><b>m</b> one <a href="x"two</a> three.</p>`, whole, "lacks its >"},
		{`<p><b>m</b> one a href="x">two</a> three.</p>`, whole, "lacks its <"},
		{`<p><b>m</b> one <a href="x">two/a> three.</p>`, whole, "lacks its <"},
		{`<p><b>m</b one <a href="x">two</a> three.</p>`, whole, "lacks its >"},
		{`<p><bm</b> one <a href="x">two</a> three.</p>`, whole, "lacks its >"},
		{`<p>b>m</b> one <a href="x">two</a> three.</p>`, whole, "lacks its <"},
		{`<p<b>m</b> one <a href="x">two</a> three.</p>`, whole, "lacks its >"},
		{`p><b>m</b> one <a href="x">two</a> three.</p>`, whole, "lacks its <"},
		{`<p><b>m</b> one <a href="x">two</a> three.</p`, whole, "lacks its >"},
		{`<p><b>m</b> one<br two</p>`, "<b>m</b> one\ntwo", "lacks its >"},
		{`<p><b>m</b> <bread</b></p>`, "<b>m read</b>", "lacks its >"},
		{`<p><b>m</b> onebr />two</p>`, "<b>m</b> one\ntwo", "lacks its <"},
		{`<p><b>m</b> from <L. mus, a mouse.</p>`, "<b>m</b> from &lt;L. mus, a mouse.", "read as text"},
		{`<p><b>m</b> if a <b then c.</p>`, "<b>m</b> if a &lt;b then c.", "read as text"},
		{`<p><b>m</b> <n.> one</p>`, "<b>m</b> &lt;n.> one", "read as text"},
		{`<p><b>m</b> one <shelter></p>`, "<b>m</b> one &lt;shelter>", "read as text"},
		{`<p><b>m</b> spelt <e></p>`, "<b>m</b> spelt &lt;e>", "read as text"},
		{`<p><b>m</b> <time of day></p>`, "<b>m</b> &lt;time of day>", "read as text"},
		{`<p><b>m</b> (<? mus).</p>`, "<b>m</b> (&lt;? mus).", "read as text"},
		{`<p><b>m</b> one <!-- note -- two</p>`, "<b>m</b> one two", "comment is never closed"},
		{`<p><b>m</b> one <!-- two</p>`, "<b>m</b> one two", "comment is never closed"},
		{`<p><b>m</b> one !-- note --> two</p>`, "<b>m</b> one two", "lacks its <"},
		{`<p><b>m</b> one <![CDATA[two</p>`, "<b>m</b> one two", "CDATA section is never closed"},
		{`<p><b>m</b> one <span class=nav>7 two</p>`, "<b>m</b> one", "takes the rest of its block"},
		{`<p><b>m</b> o<img src=n.png>e</p>`, "<b>m</b> oe", "picture stands within a word"},
	} {
		got, err := read(t, withNavigation, around(c.html))
		must(t, err)
		want := "<b>a</b> x. | " + c.want + " | <b>b</b> y."
		if got.entries != want || !strings.HasPrefix(got.doubts, "m: ") || strings.Contains(got.doubts, " | ") || !strings.Contains(got.doubts, c.doubt) {
			t.Errorf("%s:\n got %q, with doubts %q\nwant %q, with one that %s", c.html, got.entries, got.doubts, want, c.doubt)
		}
	}
}

func TestAPageMayStartWithBrokenMarkup(t *testing.T) {
	got, err := read(t, bold, "1div>/div><p><b>a</b> x.")
	if want := "<b>a</b> x."; err != nil || got.entries != want {
		t.Errorf("got %q, %v; want %q", got.entries, err, want)
	}
}

func TestUnclosedMarkupEndsBeforeTheNextEntry(t *testing.T) {
	for name, html := range map[string]string{
		"removed":                      around("<div class=nav>z") + "</body>",
		"removed, in a div":            "<div>" + around("<div class=nav>z") + "</div>",
		"removed, and then a footer":   "<div>" + around("<div class=nav><p>z</p>") + "</div><div class=nav>" + strings.Repeat("end ", 99) + "</div>",
		"removed, far from the end":    "<div>" + around("<div class=nav>z") + strings.Repeat(" ", 100_000) + "</div>",
		"hidden":                       around("<div hidden>z"),
		"template":                     around("<template>z"),
		"quoted":                       around("<blockquote>"),
		"styled":                       around("<div style='font-style:italic'>"),
		"comment":                      around("<!-- z"),
		"comment, before another":      around("<!-- z") + "<!-- later -->",
		"script":                       around("<script>z"),
		"script, before another":       around("<script>z") + "<SCRIPT>later</SCRIPT>",
		"style":                        around("<style>z"),
		"style, with a broken end tag": around("<style>z/style>"),
		"title":                        around("<title>z"),
	} {
		got, err := read(t, withNavigation, html)
		if want := "<b>a</b> x. | <b>b</b> y."; err != nil || got.entries != want || !strings.Contains(got.doubts, "broken markup") {
			t.Errorf("%s: got %q with doubts %q, %v; want %q with a doubt", name, got.entries, got.doubts, err, want)
		}
	}
}

func TestUntidyPagesGiveTheSameEntries(t *testing.T) {
	for name, html := range map[string]string{
		"unclosed plain block":   around("<div>"),
		"unclosed heading":       around("<h2>B"),
		"unclosed anchors":       strings.Repeat("<a name=x><p></p>", 3000) + around(""),
		"unclosed at the end":    around("") + "<div class=nav>next",
		"unclosed around a menu": "<div><div class=nav><p><b>menu</b></p></div><div>" + around("") + "</div>",
		"markup in a comment":    around("<!-- <p><b>c</b> -->"),
		"markup in a script":     around(`<script>document.write("<p><script><\/script>")</script>`),
		"a script in a script":   around(`<script>s = "<p><script></scr" + "ipt>"</script>`),
		"markup in an attribute": around(`<p title="<b>c</b> > d" onclick='if (a<b) c("")'id="e"></p>`),
		"sloppy attributes":      around(`<font face=Times New Roman, serif size="2""><hr noshade><img alt="the "best" one"/></font>`),
		"elements of its own":    around("<my-note hidden></my-note><o:p></o:p><pb><hw></hw>"),
		"upper case":             strings.NewReplacer("p>", "P>", "b>", "STRONG>").Replace(around("")),
		"indented":               strings.NewReplacer("<", "\r\n\t<", ">", ">\r\n\t").Replace(around("")),
		"headword over two tags": strings.Replace(around(""), "<b>a", "<b>&shy;</b><b>&#97;", 1),
	} {
		got, err := read(t, withNavigation, html)
		if want := "<b>a</b> x. | <b>b</b> y."; err != nil || got.entries != want || got.doubts != "" {
			t.Errorf("%s: got %q with doubts %q, %v; want %q", name, got.entries, got.doubts, err, want)
		}
	}
}

func TestManyUnclosedSectionsAreAllMended(t *testing.T) {
	const entries = 5000
	for _, opener := range []string{"<!--", "<![CDATA["} {
		got, err := read(t, bold, strings.Repeat("<p><b>a</b> "+opener+strings.Repeat("x", 100)+"</p>", entries)+"<!-- the end -->")
		if err != nil || len(got.sources) != entries || strings.Count(got.entries, "x") != 100*entries || strings.Contains(got.entries, "the end") {
			t.Errorf("%s: got %d entries, %v", opener, len(got.sources), err)
		}
	}
}

func TestASignIsNoBrokenTag(t *testing.T) {
	for _, text := range []string{
		"a>e, i>e and p>b", "p>0.05", "x > y, x < y", "a/i>e", "Uhr>Uhren", "abr>ur", "<i>p>b</i>", "see -->", "wow!--he said",
		`&lt;p class="x">, &lt;/b> and &lt;!-- c -->`,
	} {
		got, err := read(t, bold, "<p><b>a</b> "+text+"</p>")
		if want := "<b>a</b> " + strings.ReplaceAll(text, " < ", " &lt; "); err != nil || got.entries != want || got.doubts != "" {
			t.Errorf("got %q with doubts %q, %v; want %q", got.entries, got.doubts, err, want)
		}
	}
}
