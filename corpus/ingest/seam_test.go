package ingest_test

import (
	"strings"
	"testing"
)

func TestAnEntryRunsOnIntoTheNextFile(t *testing.T) {
	const (
		before = "<p><b>a</b> One.<p>Or so.<p><b>b</b> Two.<p>"
		after  = "<p><b>y</b> Last but one.<p><b>z</b> Last."
		menu   = "<p><a href=p>Back</a> | <a href=n>On</a>"
	)
	for _, c := range []struct {
		name  string
		pages []string // between before and after
		want  string
		doubt string
	}{
		{name: "in mid-sentence", pages: []string{"<b>c</b> The young", "<p>of a cow."}, want: "<b>c</b> The young of a cow."},
		{name: "before a name", pages: []string{"<b>c</b> A town in", "<p>Kent."}, want: "<b>c</b> A town in Kent."},
		{name: "after an abbreviation", pages: []string{"<b>c</b> Fruit, e.g.", "<p>a pear."}, want: "<b>c</b> Fruit, e.g. a pear."},
		{name: "in brackets", pages: []string{"<b>c</b> [L.", "<p><b>cor</b>.]"}, want: "<b>c</b> [L. <b>cor</b>.]"},
		{name: "at a hyphen", pages: []string{"<b>c</b> Sea-", "<p>green."}, want: "<b>c</b> Sea-green."},
		{name: "cut anywhere", pages: []string{"<b>c</b> The young", "of a cow.</p>"}, want: "<b>c</b> The young of a cow."},
		{name: "over three files", pages: []string{"<b>c</b> The", "<p>young of", "<p>a cow."}, want: "<b>c</b> The young of a cow."},
		{
			name: "past furniture", want: "<b>c</b> The young of a cow.",
			pages: []string{"<b>c</b> The young<p>12" + menu + "<p>© The Press.", "<h1>Words</h1><nav>Menu</nav>" + menu + "<p>CALF — COW<p>of a cow."},
		},
		{name: "before a word like a headword", pages: []string{"<b>c</b> One", "<p>more, see", "<p><b>d</b>."}, want: "<b>c</b> One more, see <b>d</b>."},
		{name: "past a running head with a stop", pages: []string{"<b>c</b> A beast of the", "<p>CALF — COW.<p>Welsh hills."}, want: "<b>c</b> A beast of the Welsh hills."},
		{name: "past a title", pages: []string{"<b>c</b> A beast of the", "<h2>COW</h2><p>Welsh hills."}, want: "<b>c</b> A beast of the Welsh hills."},
		{name: "past a footer", pages: []string{"<b>c</b> A beast of the<p>Scanned by Someone", "<p>woods."}, want: "<b>c</b> A beast of the woods.", doubt: "c: it may not run on"},
		{name: "through a plate", pages: []string{"<b>c</b> A beast of the", "<p>Plate IV.", "<p>woods."}, want: "<b>c</b> A beast of the Plate IV. woods.", doubt: "c: it may not run on"},
		{name: "at a numbered sense", pages: []string{"<b>c</b> 1. One.", "<p>2. Two."}, want: "<b>c</b> 1. One.¶2. Two."},
		{name: "at a paragraph", pages: []string{"<b>c</b> One.", "<p>A note."}, want: "<b>c</b> One.¶A note.", doubt: "c: it may not run on"},

		{name: "not at an entry", pages: []string{"<b>c</b> Three", "<p><b>d</b> Two."}, want: "<b>c</b> Three | <b>d</b> Two."},
		{name: "not into a new part", pages: []string{"<b>c</b> Three", "<h1>Part two</h1><p>A preface."}, want: "<b>c</b> Three"},
		{name: "not from a pause, without a doubt", pages: []string{"<b>c</b> One;", "<p><b>d</b> Two."}, want: "<b>c</b> One; | <b>d</b> Two.", doubt: "c: it may run on"},
	} {
		c.pages[0], c.pages[len(c.pages)-1] = before+c.pages[0], c.pages[len(c.pages)-1]+after
		got, err := read(t, bold, c.pages...)
		want := "<b>a</b> One.¶Or so. | <b>b</b> Two. | " + c.want + " | <b>y</b> Last but one. | <b>z</b> Last."
		if err != nil || got.entries != want || !strings.HasPrefix(got.doubts, c.doubt) || (got.doubts == "") != (c.doubt == "") {
			t.Errorf("%s: got %q with doubts %q, %v\nwant %q with %q", c.name, got.entries, got.doubts, err, want, c.doubt)
		}
	}
}

func TestATitleWithinALetterIsARunningHead(t *testing.T) {
	got, err := read(t, bold, "<p><b>cab</b> One.<p><b>cad</b> Two.<p><b>cadet</b> A soldier in the Revolutionary", "<h2>Words</h2><p>War.<p><b>Cage</b> Three.<p><b>cake</b> Four.")
	if err != nil || !strings.Contains(got.entries, "Revolutionary War. | ") || got.doubts != "" {
		t.Errorf("got %q with doubts %q, %v", got.entries, got.doubts, err)
	}
}

func TestACutSentenceThatIsNotJoinedHasADoubt(t *testing.T) {
	for name, pages := range map[string][]string{
		"a title, and a word like a headword": {"<p><b>cab</b> One.<p><b>cad</b> Two.<p><b>cadet</b> A soldier;", "<h2>Words</h2><p><b>cadetship</b> His rank.<p><b>cage</b> Three."},
		"a title, and a small letter":         {strings.Repeat("<p><b>Cab</b> One.", 12) + "<p><b>Cad</b> The", "<p>lowest tenants", "<h2>Words</h2><p><b>of</b> the town,"},
		"a page with no entry, after one":     {"<p><b>r</b> A consonant.<p>In Greek words the letter", "<p>h follows it."},
	} {
		if got, err := read(t, bold, pages...); err != nil || !strings.Contains(got.doubts, "it may run on") {
			t.Errorf("%s: got %q with doubts %q, %v", name, got.entries, got.doubts, err)
		}
	}
}

func TestEachLettersIntroductionIsItsOwn(t *testing.T) {
	var pages []string
	for _, letter := range []string{"a", "b", "c"} {
		pages = append(pages, strings.ReplaceAll("<h1>Words</h1><p>words that start with X<p><b>Xa</b> a thing<p><b>Xb</b> one more", "X", letter))
	}
	if got, err := read(t, bold, pages...); err != nil || strings.Contains(got.entries, "start with") || len(got.sources) != 6 || got.doubts != "" {
		t.Errorf("got %q with doubts %q, %v", got.entries, got.doubts, err)
	}
}

func TestACutHeadIsJudgedWhole(t *testing.T) {
	got, err := read(t, `opens = [{ match = '^\pL+, n\.' }]`, "<p>ant, n. One.<p>bee, n. Two.<p>cat,", "<p>n. Three.<p>dog, n. Four.")
	must(t, err)
	if want := "ant, n. One. | bee, n. Two. | cat, n. Three. | dog, n. Four."; got.entries != want || got.sources[2].File != 0 || got.sources[3].Ordinal != 0 {
		t.Errorf("got %q in %+v, want %q", got.entries, got.sources, want)
	}
}

func TestThePrintedPageRunsOnWithItsEntry(t *testing.T) {
	got, err := read(t, bold, "<p>Preface.<p class=pagenum>7<p><b>a</b> One.<p><b>b</b> Two", "<p>more.<p><b>c</b> Three", "<p>9<p>more.<p><b>d</b> Four.", "<p><b>e</b> Five.")
	must(t, err)
	var pages []string
	for _, s := range got.sources {
		pages = append(pages, s.Page)
	}
	if got, want := strings.Join(pages, ","), "7,7,7,9,"; got != want {
		t.Errorf("got pages %s, want %s", got, want)
	}
}

func TestASiteWithAPageAnEntryIsNotJoinedUp(t *testing.T) {
	for name, page := range map[string]string{
		"a tagline":         "<p>the words of the sea<p><b>WORD</b> a thing",
		"a line of its own": "<p>about WORD.<p><b>WORD</b> a thing",
		"a trail":           "<p><a href=/>home</a> > <a href=w>WORD</a><p><b>WORD</b> a thing",
		"a title":           "<h1>WORD</h1><p>An entry.<p><b>WORD</b> A thing.<p>More.",
		"no stops":          "<p><b>WORD</b> a thing",
		"last commas":       "<p>Words<p><b>WORD</b> a thing,",
	} {
		var pages, want []string
		for _, word := range []string{"cod", "ale", "bay"} {
			pages = append(pages, strings.ReplaceAll(page, "WORD", word))
			alone, err := read(t, bold, pages[len(pages)-1])
			must(t, err)
			want = append(want, alone.entries)
		}
		got, err := read(t, bold, append(pages, "<p>about this site")...)
		if err != nil || got.entries != strings.Join(want, " | ") || got.doubts != "" {
			t.Errorf("%s: got %q with doubts %q, %v", name, got.entries, got.doubts, err)
		}
	}
}
