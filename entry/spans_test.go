package entry_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/corrector"
)

func TestARangeMapsBackThroughEdits(t *testing.T) {
	const source = "ab (cd ef gh"
	text := func(at int, old, replacement string) entry.Edit {
		return entry.Edit{Kind: entry.TextEdit, At: at, Old: old, New: replacement}
	}
	for _, c := range []struct {
		edits       entry.Edits
		value, want string
	}{
		{entry.Edits{text(6, "", ")")}, "cd", "cd"},
		{entry.Edits{text(6, "", ")")}, "cd)", "cd"},
		{entry.Edits{text(6, "", ")")}, "ef gh", "ef gh"},
		{entry.Edits{text(3, "(", "")}, "cd", "cd"},
		{entry.Edits{text(2, " (", "")}, "ab", "ab"},
		{entry.Edits{text(0, "", "++"), text(7, "ef", "λ")}, "cd λ gh", "cd ef gh"},
		{entry.Edits{text(12, "", " new")}, "new", ""},
		{entry.Edits{text(1, "b (cd ef g", "X cd ef Y")}, "cd ef", "cd ef"},
		{entry.Edits{text(4, "cd ef", "one two")}, "two gh", "cd ef gh"},
	} {
		edited := corrector.Apply(entry.Text{Plain: source}, c.edits).Plain
		at := strings.Index(edited, c.value)
		if from, to := c.edits.BackRange(at, at+len(c.value)); source[from:to] != c.want {
			t.Errorf("%q of %q came from %q, want %q", c.value, edited, source[from:to], c.want)
		}
	}
}

func TestSpansCountTheCharactersOfTheSource(t *testing.T) {
	classes := entry.Classes{"es"}
	text, err := classes.ParseMarkup("<b>λύω 𐌰</b> <i>n <es>día</es>\n\nsol</i>")
	if err != nil {
		t.Fatal(err)
	}
	p := entry.Parsed{Original: entry.Source{Text: text}}
	p.Text, p.Repairs = text.Plain, []entry.Repair{{Kind: entry.TextEdit, At: 7, New: "."}}
	place := func(member entry.Member, node int32, value string) {
		from := int32(strings.Index(p.Edited(), value))
		p.Placements = append(p.Placements, entry.Placement{Member: member, Node: node, From: from, To: from + int32(len(value))})
	}
	place(entry.MemberSense, 0, "día")
	place(entry.MemberTranslation, 1, "día")
	place(entry.MemberPOS, 0, "n.")
	if got := entry.UnpackPlacements(entry.PackPlacements(nil, p.Placements)); !slices.Equal(got, p.Placements) {
		t.Errorf("%v came back as %v", p.Placements, got)
	}
	p.Locate(classes)
	want := "[{pos.0 6 7} {senses.0.translations.0.text 8 11}] [{bold 0 5} {italic 6 11} {es 8 11} {italic 13 16}]"
	if got := regexp.MustCompile(` +}`).ReplaceAllString(fmt.Sprint(p.Spans, p.Styles), "}"); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestAnnotationsFollowASplitAndAJoin(t *testing.T) {
	whole := entry.Source{Page: "1", Text: entry.Text{Plain: "ab cd ef"}, Annotations: entry.Annotations{
		{Kind: entry.LinkTarget, From: 1, To: 4, Value: "x"}, {Kind: entry.Picture, From: 2, To: 2, Value: "p"},
		{Kind: entry.PageBreak, From: 3, To: 3, Value: "2"}, {Kind: entry.Anchor, From: 6, To: 6, Value: "e"},
	}}
	spell := func(s entry.Source) (all string) {
		for _, a := range s.Annotations {
			all += fmt.Sprintf(" %s@%d-%d", a.Value, a.From, a.To)
		}
		return s.Page + ":" + all
	}
	first, second := whole.Split(3)
	got := []string{spell(first), spell(second), spell(first.Join(second))}
	if want := []string{"1: x@1-2 p@2-2", "2: x@0-1 2@0-0 e@3-3", "1: x@1-2 p@2-2 x@4-5 2@4-4 e@7-7"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValuesKeepTheirPlacesWithinOneWideEdit(t *testing.T) {
	var p entry.Parsed
	p.Text = "mage, a mage or magus. Tennyson."
	p.Repairs = []entry.Repair{{Kind: entry.TextEdit, At: 3, Old: "e, a mage or magus. Tenny", New: "é, a mage or else magus. Teni"}}
	values := []struct{ now, printed string }{{"magé", "mage"}, {"a mage or else magus.", "a mage or magus."}, {"Tenison.", "Tennyson."}}
	for i, v := range values {
		from := int32(strings.Index(p.Edited(), v.now))
		p.Placements = append(p.Placements, entry.Placement{Member: entry.MemberNote, Index: int32(i), From: from, To: from + int32(len(v.now))})
	}
	p.Locate(nil)
	for i, v := range values {
		if got := p.Text[p.Spans[i].From:p.Spans[i].To]; got != v.printed {
			t.Errorf("%q stands at %q, want %q", v.now, got, v.printed)
		}
	}
}
