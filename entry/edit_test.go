package entry_test

import (
	"slices"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

// These turn "abcdefgh" into "a++bdXYZgh".
var edits = entry.Edits{
	{Kind: entry.TextEdit, At: 1, New: "++"},
	{Kind: entry.TextEdit, At: 2, Old: "c"},
	{Kind: entry.StyleEdit, At: 3, Old: "d", New: "d", On: entry.Bold},
	{Kind: entry.TextEdit, At: 4, Old: "ef", New: "XYZ"},
}

func TestOffsetsMapAcrossEdits(t *testing.T) {
	for at, want := range []int{0, 3, 4, 4, 5, 5, 8, 9, 10} {
		if got := edits.Forward(at); got != want {
			t.Errorf("Forward(%d) = %d, want %d", at, got, want)
		}
	}
	for at, want := range []int{0, 1, 1, 1, 3, 4, 4, 4, 6, 7, 8} {
		if got := edits.Back(at); got != want {
			t.Errorf("Back(%d) = %d, want %d", at, got, want)
		}
	}
}

func TestWithKeepsOrderAndRefusesOverlaps(t *testing.T) {
	const refused = -1
	for edit, want := range map[entry.Edit]int{
		{Kind: entry.TextEdit, At: 0, Old: "a"}:  0,
		{Kind: entry.TextEdit, At: 1, New: "!"}:  1,
		{Kind: entry.TextEdit, At: 4, New: "!"}:  3,
		{Kind: entry.TextEdit, At: 6, New: "!"}:  4,
		{Kind: entry.StyleEdit, At: 5, Old: "f"}: 4,
		{Kind: entry.TextEdit, At: 5, New: "!"}:  refused,
		{Kind: entry.TextEdit, At: 1, Old: "bc"}: refused,
	} {
		before := slices.Clone(edits)
		grown, ok := edits.With(edit)
		if got := slices.Index(grown, edit); got != want || ok != (want != refused) || !slices.Equal(edits, before) {
			t.Errorf("%+v went to %d (%v), want %d", edit, got, ok, want)
		}
	}
}

func TestEditedCountsCharacters(t *testing.T) {
	record := entry.Record{Text: "lūx (ē ;", Body: entry.Body{Repairs: []entry.Repair{
		{Kind: entry.StyleEdit, At: 0, Old: "lūx", New: "lūx"},
		{Kind: entry.TextEdit, At: 6, Old: " ", New: ")"},
	}}}
	if got := record.Edited(); got != "lūx (ē);" {
		t.Errorf("got %q", got)
	}
}
