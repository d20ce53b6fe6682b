package patch

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// Merge returns a text with the changes that two others have made to it. Where they change the same
// words, or words that touch, and differ in that, it has mine, and is not clean.
func Merge(base, mine, theirs entry.Text) (merged entry.Text, isClean bool) {
	type change struct {
		from, to int
		now      entry.Text
	}
	var changes []change
	for _, h := range wordDiff(base, mine) {
		changes = append(changes, change{h.from, h.to, mine.Slice(h.newFrom, h.newTo)})
	}
	own := changes
	isClean = true
	for _, h := range wordDiff(base, theirs) {
		other := change{h.from, h.to, theirs.Slice(h.newFrom, h.newTo)}
		switch at := slices.IndexFunc(own, func(c change) bool { return c.from <= other.to && other.from <= c.to }); {
		case at < 0:
			changes = append(changes, other)
		case own[at].from != other.from || own[at].to != other.to || !own[at].now.Equal(other.now):
			isClean = false
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return a.from - b.from })
	var pieces []entry.Text
	done := 0
	for _, c := range changes {
		pieces, done = append(pieces, base.Slice(done, c.from), c.now), c.to
	}
	return entry.Concat(append(pieces, base.Slice(done, len(base.Plain)))...).Tidy(), isClean
}
