package ingest_test

import (
	"strings"
	"testing"
)

func TestWhatAPageShows(t *testing.T) {
	for _, c := range []struct{ name, css, html, want, skipped string }{
		{name: "CDATA", html: "a <![CDATA[b < c &amp;]]> d", want: "a b &lt; c &amp;amp; d"},
		{name: "noscript and noframes", html: "<noscript><p>a</p></noscript><noframes><body><p>b</body></noframes>", want: "a | b"},
		{name: "a plea for scripts", html: "<p>a</p><noscript><p>Turn on JavaScript.</p></noscript>", want: "a", skipped: "hidden text: Turn on JavaScript."},
		{name: "deleted", html: "a <del>b</del><ins>c</ins>", want: "a c", skipped: "hidden text: b"},
		{name: "hidden", html: "a <i style='display: none'>b</i><i hidden>c</i>", want: "a", skipped: "hidden text: b\nc"},
		{name: "direction marks", html: "&rlm;<b>\u202Ba\u202C&lrm;</b>", want: "<b>a</b>"},

		{"weight, slant, capitals", ".a { font-weight: 700 } .b { font: italic 1em serif } .c { font-variant: small-caps }",
			"<u class=a>a</u> <u class=b>b</u> <u class='c a'>c</u>", "<b>a</b> <i>b</i> <b><sc>c</sc></b>", ""},
		{"raised", ".a { vertical-align: super } .b { position: relative; top: .3em } .c { vertical-align: 1px } p { vertical-align: super }",
			"<p>x<u class=a>a</u><u class=b>b</u><u class=c>c</u>", "x<sup>a</sup><sub>b</sub>c", ""},
		{"inherited and undone", "p { font-style: italic } p i { font-style: normal }", "<p>a <i>b</i>", "<i>a</i> b", ""},
		{"the cascade", "#x { font-weight: bold } u.a { font-weight: normal } .a { font-style: italic !important } u { font-weight: bold }",
			"<u class=a id=x>a</u> <u class=a id=y style='font-style: normal'>b</u>", "<b><i>a</i></b> <i>b</i>", ""},
		{"a reset sheet", "* { font: 1em serif } b { font-weight: normal } sup { vertical-align: baseline }", "<b><u>a</u></b><sup>2</sup>", "<b>a</b><sup>2</sup>", ""},
		{"media", "@media print { u { display: none } } @media screen and (max-width: 600px) { u { display: none } } @media screen { u { font-weight: bold } }",
			"<u>a</u>", "<b>a</b>", ""},
		{"what is not understood", "u:hover, u::first-letter, u:empty { display: none } u { ;; color; font-style: italic } @font-face { font-weight: bold }",
			"<u>a</u>", "<i>a</i>", ""},
		{"hidden by a sheet", ".a { display: none } .b { visibility: hidden } body { display: none }",
			"<body>a <u class=a>b</u><u class=b>c</u>", "a", "hidden text: b\nc"},
		{"shown by a sheet", "u { display: inline }", "a <u hidden>b</u>", "a b", ""},
		{"block display", "u { display: block; font-weight: bold }", "<p>a<u>b</u>c<u>d</u>", "a | <b>b</b> | c | <b>d</b>", ""},
		{"before and after", `u::before { content: "[" } u:after { content: "\5d\2014" attr(title); font-weight: bold } s::before { content: "\f101" }`,
			"<u title=t>a</u><s>b</s>", "[a<b>]—t</b>b", ""},
		{"siblings", `u + u::before { content: ", " } u:first-child::before { content: "(" } u:last-child::after { content: ")" }`,
			"<p><u>a</u><u><u>b</u></u><u>c</u></p>", "(a, (b), c)", ""},
		{"kinds of sibling", `u:not(:last-of-type)::after { content: ";" } u ~ u::before { content: "+" } u:first-of-type { font-weight: bold }`,
			"<p><s>0</s><u>a</u><s>1</s><u>b</u><s>2</s></p>", "0<b>a;</b>1+b2", ""},
		{"shown again", `u, s, q, tt { display: none } u:target { display: inline } :is(p, div) s { display: inline } @media (width >= 600px) { q { display: inline } }`,
			"<p><u>a</u><s>b</s><q>c</q><tt>d</tt><i style='visibility: hidden'>e<b style='visibility: visible'>f</b></i>", "abc<b><i>f</i></b>", "hidden text: d\ne"},
		{"ornaments", `p::before { content: "¶ " } u { float: left; display: block }`, "<p><u>a</u>b", "ab", ""},
		{"counters", `p { counter-reset: n } u { counter-increment: n } u::before { content: " " counter(n, lower-alpha) ") " }`,
			"<p>a<u>x</u><u>y</u><p>b<u>z</u>", "a a) x b) y | b a) z", ""},
	} {
		got, err := read(t, `opens = [{ match = '.' }]`, "<style>"+c.css+"</style>"+c.html)
		if err != nil || got.entries != c.want || got.skipped != c.skipped || got.doubts != "" {
			t.Errorf("%s: got %q, skipping %q, with doubts %q, %v\nwant %q, skipping %q", c.name, got.entries, got.skipped, got.doubts, err, c.want, c.skipped)
		}
	}
}

func TestListItemsHaveTheirNumbers(t *testing.T) {
	for html, want := range map[string]string{
		"<ol><li>x<li><p>y<p>z</ol><ul><li>w</ul>":                                                           "1. x¶2. y¶z¶w",
		"<ol start=3 type=a><li>x<li value=27>y<li type=I>z</ol>":                                            "c. x¶aa. y¶XXVIII. z",
		"<ol reversed><li>x<ol><li>y</ol><li>z</ol>":                                                         "2. x¶1. y¶1. z",
		"<ol><li><ol style='list-style: lower-greek inside'><li>x<li>y</ol><li></ol>":                        "1. α. x¶β. y",
		"<ol><li hidden>x<li>y</ol><ol style='list-style-type: none'><li>z</ol>":                             "1. y¶z",
		"<ol><li><b>b</b> x<li><b>c</b></ol>":                                                                " | <b>b</b> x | <b>c</b>",
		"<style>dt { counter-increment: n } dt:before { content: counter(n) ': ' }</style><dt><b>b</b><dt>x": " | <b>b</b>¶2: x",
	} {
		got, err := read(t, bold, "<p><b>a</b></p>"+html)
		if got := strings.TrimPrefix(strings.TrimPrefix(got.entries, "<b>a</b>"), "¶"); err != nil || got != want {
			t.Errorf("%s: got %q, %v, want %q", html, got, err, want)
		}
	}
}

func TestAnnotations(t *testing.T) {
	for _, c := range []struct{ name, html, entries, notes string }{
		{"links", "<p><b>a</b> <a href='x.html#y'> b <i>c</i> </a><a href=z>d</a>", "<b>a</b> <a>b</a> <i><a>c</a></i> <a>d</a>", "link:x.html#y@b c link:z@d"},
		{"after decomposed accents", "<p><b>e\u0301e\u0301</b> <a href=x>o\u0301</a>", "<b>éé</b> <a>ó</a>", "link:x@ó"},
		{"anchors", "<a name=x></a><p id=y><b>a</b> <a id=z name=z></a>b\n<a name=w></a><p><b>c</b>", "<b>a</b> b | <b>c</b>", "anchor:x@^a anchor:y@^a anchor:z@^b anchor:w@^c"},
		{"ruby", "<p><b><ruby>a<rp>(<rt>x<rp>)</rp>b<rt>y</ruby>c</b>", "<b>abc</b>", "ruby:x@a ruby:y@b"},
		{"a picture", "<p><b>a</b> (<img src=p alt='A cross'>)", "<b>a</b> ()", "picture:p@^)"},
		{"a picture after its entry", "<p><b>a</b></p><div><img src=p alt=B></div><p><b>b</b>", "<b>a</b> | <b>b</b>", "picture:p@^"},
		{"a picture beside its entry", "<p><b>a</b></p><div style='float: right'><img src=p></div><p><b>b</b>", "<b>a</b> | <b>b</b>", "picture:p@^b"},
		{"letters", "<p><b><img src=p alt=ā>b<img src=q alt=ae>c</b> <img src=r alt=†>", "<b>ābaec</b> †", "picture:p@ā picture:q@ae picture:r@†"},
		{"icons", "<p><img src=p alt=o> <b>a</b><img src=q alt=UK> b<img src=r alt=new>", "<b>a</b> b", "picture:p@^a picture:q@^  picture:r@^"},
		{"an initial", "<p><img src=p alt=A><b>BACK</b><p><img src=q alt=B><b>Bad</b>", "<b>ABACK</b> | <b>Bad</b>", "picture:p@A picture:q@^B"},
		{"a letter that floats", "<div style='float: left'><b><img src=p alt=A></b></div><p>the first", "<b>A</b> the first", "picture:p@A"},
		{"a letter that is a headword", "<dt><b><img src=p alt=þ></b><dd>thorn", "<b>þ</b>¶thorn", "picture:p@þ"},
	} {
		got, err := read(t, bold, c.html)
		if err != nil || got.entries != c.entries || got.notes != c.notes || got.doubts != "" {
			t.Errorf("%s: got %q with %q and doubts %q, %v\nwant %q with %q", c.name, got.entries, got.notes, got.doubts, err, c.entries, c.notes)
		}
	}
}

func TestPicturesInNoEntryAreCounted(t *testing.T) {
	got, err := read(t, withNavigation, "<p><img src=cover.png alt=Cover></p><div class=nav><img src=up.png></div>"+around(""))
	if want := "picture: cover.png (Cover)\nup.png"; err != nil || got.skipped != want {
		t.Errorf("got %q, %v, want %q", got.skipped, err, want)
	}
}

func TestAHiddenDefinitionIsADoubt(t *testing.T) {
	got, err := read(t, bold, "<h3><b>a</b></h3><div hidden>The first letter.</div><h3><b>b</b></h3><div hidden>The head again.</div><p>x")
	if err != nil || !strings.HasPrefix(got.doubts, "a: most of it may be hidden") || strings.Contains(got.doubts, "b: ") {
		t.Errorf("got doubts %q, %v", got.doubts, err)
	}
}

func TestPrintedPages(t *testing.T) {
	const table = bold + "page_number = 'u'\npage_head = [{ match = '^[A-Z]+ \\d+' }]\nremove = '.gone'"
	for marker, page := range map[string]string{
		`<span class="pagenum"><a name="Page_12" id="Page_12">[12]</a></span>`: "12",
		`<span class="pagenum gone">[Pg&nbsp;xii]</span>`:                      "xii",
		`<span class=pagenum style="visibility: hidden">[11]<br>[12b]</span>`:  "12b",
		`<span epub:type="pagebreak" title="12"/>`:                             "12",
		`<span role="doc-pagebreak" aria-label="Page 12"></span>`:              "12",
		`<a id="page_012"></a>`:                                                "12",
		`<!-- Page 12 -->`:                                                     "12",
		`<u>(leaf 12)</u>`:                                                     "12",
		`</p><div class="page-number">12</div><p>`:                             "12",
		`</p><p>ABACK 12 ABBEY</p><p>`:                                         "12",
	} {
		got, err := read(t, table, "<p><b>a</b> one "+marker+" two.</p><p><b>b</b> three.</p><p>"+marker+"<b>c</b>")
		must(t, err)
		if want := "<b>a</b> one two. | <b>b</b> three. | <b>c</b>"; got.entries != want || got.sources[0].Page != "" || got.sources[1].Page != page || got.sources[2].Page != page {
			t.Errorf("%s: got %q in %+v, want page %s from the second on", marker, got.entries, got.sources, page)
		}
	}
	got, err := read(t, bold, `<p class="pagebreak"><b>a</b> 12 inches.</p><p id="page2"><b>b</b> <a id="page3">Psalm 3</a> (<u class=pageno>p. 4</u>)`)
	if want := "<b>a</b> 12 inches. | <b>b</b> Psalm 3 (p. 4)"; err != nil || got.entries != want || got.sources[1].Page != "" {
		t.Errorf("got %q in %+v, %v; want %q on no page", got.entries, got.sources, err, want)
	}
}
