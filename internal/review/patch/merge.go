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

// change puts a text for a range of another.
type change struct {
	from, to int
	now      entry.Text
}

func changesBetween(old, now entry.Text) (changes []change) {
	for _, h := range wordDiff(old, now) {
		changes = append(changes, change{h.from, h.to, now.Slice(h.newFrom, h.newTo)})
	}
	return changes
}

// overrules reports whether a change rewrites all the words that another does. What only adds or only
// removes may be a join or a split, and is never overruled.
func (c change) overrules(other change) bool {
	return c.from <= other.from && other.to <= c.to && other.from < other.to && other.now.Plain != ""
}

// Merge makes both sides' changes. Of two that overlap it takes mine if that overrules theirs, and else theirs.
func Merge(base, mine, theirs entry.Text) Merged {
	merged := Merged{IsClean: true, IsWhole: true}
	own := changesBetween(base, mine)
	var changes []change
	for _, other := range changesBetween(base, theirs) {
		isSame := func(c change) bool { return c.from == other.from && c.to == other.to && c.now.Equal(other.now) }
		own = slices.DeleteFunc(own, isSame)
		merged.IsClean = merged.IsClean && !slices.ContainsFunc(own, func(c change) bool { return c.from <= other.to && other.from <= c.to })
		if !slices.ContainsFunc(own, func(c change) bool { return c.overrules(other) }) {
			changes = append(changes, other)
		}
	}
	for _, c := range own {
		if slices.ContainsFunc(changes, func(other change) bool { return c.from < other.to && other.from < c.to }) {
			merged.IsWhole = false
		} else {
			changes = append(changes, c)
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var pieces []entry.Text
	done := 0
	for _, c := range changes {
		pieces, done = append(pieces, base.Slice(done, c.from), c.now), c.to
	}
	merged.Text = entry.Concat(append(pieces, base.Slice(done, len(base.Plain)))...).Tidy()
	return merged
}
