package patch

import (
	"cmp"
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// Merged is a text with the changes that two editors have made to it.
type Merged struct {
	Text    entry.Text
	IsClean bool // no change of one touches a different change of the other
	IsWhole bool // it has all of mine
}

func changesBetween(old, now entry.Text) (changes []entry.Replacement) {
	for _, h := range wordDiff(old, now) {
		changes = append(changes, entry.Replacement{From: h.from, To: h.to, Text: now.Slice(h.newFrom, h.newTo)})
	}
	return changes
}

// overrules reports whether a change rewrites all the words that another does. What only adds or only
// removes may be a join or a split, and is never overruled.
func overrules(c, other entry.Replacement) bool {
	return c.From <= other.From && other.To <= c.To && other.From < other.To && other.Text.Plain != ""
}

// Merge makes both sides' changes. Of two that overlap it takes mine if that overrules theirs, and else theirs.
func Merge(base, mine, theirs entry.Text) Merged {
	merged := Merged{IsClean: true, IsWhole: true}
	own := changesBetween(base, mine)
	var changes []entry.Replacement
	for _, other := range changesBetween(base, theirs) {
		isSame := func(c entry.Replacement) bool {
			return c.From == other.From && c.To == other.To && c.Text.Equal(other.Text)
		}
		own = slices.DeleteFunc(own, isSame)
		merged.IsClean = merged.IsClean && !slices.ContainsFunc(own, func(c entry.Replacement) bool { return c.From <= other.To && other.From <= c.To })
		if !slices.ContainsFunc(own, func(c entry.Replacement) bool { return overrules(c, other) }) {
			changes = append(changes, other)
		}
	}
	for _, c := range own {
		if slices.ContainsFunc(changes, func(other entry.Replacement) bool { return c.From < other.To && other.From < c.To }) {
			merged.IsWhole = false
		} else {
			changes = append(changes, c)
		}
	}
	slices.SortStableFunc(changes, func(a, b entry.Replacement) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	merged.Text = base.Replace(changes).Tidy()
	return merged
}
