package entry_test

import (
	"testing"

	"github.com/dictproc/dictproc/entry"
)

var lumen = entry.Text{Plain: "lumen, n. a<b", Runs: []entry.Run{{At: 0, Style: entry.Bold}, {At: 5}, {At: 7, Style: entry.Italic}, {At: 10}}}

func TestMarkup(t *testing.T) {
	classes := entry.Classes{"es"}
	for want, text := range map[string]entry.Text{
		"":                                             {},
		"<b>lumen</b>, <i>n.</i> a&lt;b":               lumen,
		"<b>men</b>, <i>n</i>":                         lumen.Slice(2, 8),
		"<b>lu<i>men</i></b><i>, n.</i> a&lt;b":        lumen.Restyle(2, 7, entry.Italic, 0),
		"lumen, <i>n.</i> a&lt;b":                      lumen.Restyle(0, 5, 0, entry.Bold),
		"<b>lumen</b>, <i>n.</i> <es>a&lt;b</es>":      lumen.Restyle(10, 13, classes.Style("es"), 0),
		"<b>lumen</b>, <i>n</i><b><i>.</i></b> a&lt;b": lumen.Restyle(8, 10, entry.Bold, 0),
	} {
		if got := classes.Markup(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := string(classes.AppendMarkup(nil, lumen, 3)); got != "<b>lum</b>" {
		t.Errorf("cut short: %s", got)
	}
}

func TestStyleNames(t *testing.T) {
	classes := entry.Classes{"es", "fr"}
	if got := classes.Name(entry.Italic | classes.Style("fr") | classes.Style("unknown")); got != "italic fr" {
		t.Errorf("got %q", got)
	}
}

func TestLineAt(t *testing.T) {
	source := entry.Source{Line: 3, Lines: []int32{7, 9}, Text: entry.Text{Plain: "a\nb\n\nc\n\nd"}}
	for at, want := range map[int]int{0: 3, 2: 3, 5: 7, 8: 9, 9: 9} {
		if got := source.LineAt(at); got != want {
			t.Errorf("LineAt(%d) = %d, want %d", at, got, want)
		}
	}
}

func TestCutsFallBetweenCharacters(t *testing.T) {
	const text = "aλ語"
	for bytes, want := range []string{"", "a", "a", "aλ", "aλ", "aλ", text, text} {
		if got := entry.Prefix(text, bytes); got != want {
			t.Errorf("Prefix(%d) = %q, want %q", bytes, got, want)
		}
		if got := (entry.Classes{}).AppendMarkup(nil, entry.Text{Plain: text}, bytes); string(got) != want {
			t.Errorf("markup up to %d is %q, want %q", bytes, got, want)
		}
	}
}
