package corrector_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/corrector"
)

// source is "<b>lūx</b> , <i>n</i> 1ight ;".
var source = entry.Text{Plain: "lūx , n 1ight ;", Runs: []entry.Run{{At: 0, Style: entry.Bold}, {At: 4}, {At: 7, Style: entry.Italic}, {At: 8}}}

func find(t *testing.T, pairs ...string) entry.Edits {
	t.Helper()
	var settings corrector.Settings
	for pair := range slices.Chunk(pairs, 2) {
		settings.Rules = append(settings.Rules, corrector.Rule{Find: pair[0], Replace: pair[1], Reason: "a slip"})
	}
	c, err := corrector.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	return c.Find(source.Plain)
}

func TestRules(t *testing.T) {
	const unchanged = "<b>lūx</b> , <i>n</i> 1ight ;"
	for _, c := range []struct {
		name  string
		rules []string
		want  string
	}{
		{"none", nil, unchanged},
		{"no match", []string{`z`, `y`}, unchanged},
		{"every match, with its context's styles", []string{`(\pL) ([,;])`, `$1$2`}, "<b>lūx</b>, <i>n</i> 1ight;"},
		{"an insertion takes the style before it", []string{`\bn `, `n. `}, "<b>lūx</b> , <i>n.</i> 1ight ;"},
		{"a replacement keeps its style", []string{`n`, `adj.`}, "<b>lūx</b> , <i>adj.</i> 1ight ;"},
		{"a styled stretch goes", []string{`n `, ``}, "<b>lūx</b> , 1ight ;"},
		{"across styles", []string{`ūx , n`, `ux`}, "<b>lux</b> 1ight ;"},
		{"rules see only the source", []string{`1`, `l`, `light`, `dark`}, "<b>lūx</b> , <i>n</i> light ;"},
		{"the earlier of two overlaps wins", []string{`igh`, `X`, `1i`, `Y`}, "<b>lūx</b> , <i>n</i> Yght ;"},
		{"flags stay in their rule", []string{`(?i)Z`, `y`, `N`, `v`}, unchanged},
		{"rules may share a group's name", []string{`(?P<a>x) `, `$a`, `(?P<a>t) `, `$a`}, "<b>lūx</b>, <i>n</i> 1ight;"},
	} {
		if got := entry.Classes(nil).Markup(corrector.Apply(source, find(t, c.rules...))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestEditsRecordOnlyWhatChanged(t *testing.T) {
	want := entry.Edits{{By: entry.ByProfile, Kind: entry.TextEdit, At: 1, Old: "ū", New: "ŭ", Reason: "a slip"}}
	if got := find(t, `lūx`, `lŭx`, `ight`, `ight`); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBadRules(t *testing.T) {
	for want, rule := range map[string]corrector.Rule{
		"missing closing )": {Find: `(`, Reason: "a slip"},
		"empty text":        {Find: `a*`, Reason: "a slip"},
		"needs a reason":    {Find: `a`},
	} {
		_, err := corrector.New(corrector.Settings{Rules: []corrector.Rule{rule}})
		if bad, ok := errors.AsType[*entry.SettingError](err); !ok || bad.Value != rule.Find || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", rule, err, want)
		}
	}
}
