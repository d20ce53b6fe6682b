package patch

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// Original is an entry as ingested, with the marks that patches have left on it.
type Original struct {
	entry.Source
	Path, Hash string // of its file
	Marks      []*Mark
}

// Key tells originals apart.
type Key struct {
	File    int64
	Ordinal int
}

// Compare orders keys by number, which within a file is source order.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.File, other.File), k.Ordinal-other.Ordinal)
}

// Key returns the original's.
func (o *Original) Key() Key { return Key{o.File, o.Ordinal} }

// Mark is a patch at its place in an original. Its Edit has the place and the reason whatever the action is,
// as Old the text that an Ignore leaves out, and as New the first words after a Split, if they were typed.
type Mark struct {
	entry.Edit
	Patch  string // its id; empty until it has become a patch
	Action Action
	Time   time.Time
	Rank   int     `json:",omitempty"` // among the marks of format 1 that have the same time
	Order  float64 `json:",omitempty"`
	Shared bool    `json:",omitempty"` // it holds in every copy of the shared block that it is in
	Seam   bool    `json:",omitempty"` // it replaces the paragraph break that a join puts before its place
}

func (m *Mark) changesText() bool {
	return m.Kind == entry.TextEdit && m.Action != Reject && !m.Seam
}

func (m *Mark) isInsertion() bool { return m.changesText() && m.Old == "" }

// position is an offset in an original, and a place among the insertions and splits at that offset.
// A split comes before an insertion of the same order.
type position struct {
	at    int
	order float64
}

// before and after are the positions on either side of all that is inserted at an offset.
func before(at int) position { return position{at, math.Inf(-1)} }
func after(at int) position  { return position{at, math.MaxFloat64} }

func (p position) compare(other position) int {
	return cmp.Or(p.at-other.at, cmp.Compare(p.order, other.order))
}

// position of a mark on some of the original's text is that of its first character.
func (m *Mark) position() position {
	if m.Old != "" && !m.Seam {
		return after(m.At)
	}
	return position{m.At, m.Order}
}

// room is the positions from one up to another.
type room struct{ from, to position }

func (r room) holds(p position) bool { return r.from.compare(p) <= 0 && p.compare(r.to) < 0 }

// orderAt returns an order that puts something at an offset into the room.
func (r room) orderAt(at int) float64 {
	switch {
	case r.holds(position{at, 0}):
		return 0
	case r.from.at == at && r.from != before(at):
		return r.from.order
	}
	return r.to.order - 1
}

// following returns a position in the room that is after another at the same offset.
func (r room) following(p position) position {
	next := position{p.at, p.order + 1}
	if !r.holds(next) {
		next.order = (p.order + r.to.order) / 2
	}
	return next
}

// within narrows the room to another.
func (r room) within(outer room) room {
	if r.from.compare(outer.from) < 0 {
		r.from = outer.from
	}
	if r.to.compare(outer.to) > 0 {
		r.to = outer.to
	}
	return r
}

// sharedBlock returns the range of the block that an original may share with its neighbours, and whether it is
// a copy of the next one's. The range is empty if there is none.
func (o *Original) sharedBlock() (from, to int, mayBeCopy bool) {
	for from, to = range o.Text.Stretches(entry.Shared) {
		from, to = trim(o.Text.Plain, from, to)
		for _, a := range o.Annotations {
			if a.Kind == entry.SharedBlock && int(a.From) == from {
				return from, int(a.To), false
			}
		}
		return from, to, to == len(o.Text.Plain)
	}
	return 0, 0, false
}

// sharesWith reports whether an original ends with a copy of the next one's shared block.
func (o *Original) sharesWith(next *Original) bool {
	from, to, mayBeCopy := o.sharedBlock()
	if !mayBeCopy {
		return false
	}
	nextFrom, nextTo, _ := next.sharedBlock()
	// Format 1 stored nothing but the line that tells two equal blocks apart. One of a later file has that of the paragraph before.
	hasLine := func(o *Original, at int) bool { return at > 0 && o.LineAt(at) != o.LineAt(at-1) }
	if o.File == next.File && hasLine(o, from) && hasLine(next, nextFrom) && o.LineAt(from) != next.LineAt(nextFrom) {
		return false
	}
	return strings.HasPrefix(next.Text.Plain[nextFrom:nextTo], o.Text.Plain[from:to])
}

func (o *Original) has(action Action) bool {
	return slices.ContainsFunc(o.Marks, func(m *Mark) bool { return m.Action == action })
}

// Linked reports whether what comes of an original may bear on the next one, or on one after that.
func Linked(first, second *Original) bool {
	return second.has(Join) || second.has(Ignore) || first.sharesWith(second)
}

// Needs reports whether some neighbours can't be shaped without the one before them. A join reaches back over what is ignored.
func Needs(neighbours iter.Seq[*Original], previous *Original) bool {
	for o := range neighbours {
		if o.has(Join) || previous != nil && previous.sharesWith(o) {
			return true
		} else if !o.has(Ignore) {
			return false
		}
		previous = nil
	}
	return false
}

const whiteSpace = " \n"

func isBlank(text string) bool { return strings.Trim(text, whiteSpace) == "" }

// trim narrows a range of a text by the white space at its ends. A blank one ends up empty, at its start.
func trim(text string, from, to int) (start, end int) {
	end = from + len(strings.TrimRight(text[from:to], whiteSpace))
	return end - len(strings.TrimLeft(text[from:end], whiteSpace)), end
}

// skipSpace returns the first offset from at on that has no white space.
func skipSpace(text string, at int) int {
	return len(text) - len(strings.TrimLeft(text[at:], whiteSpace))
}

// firstCharacters returns at most count of them.
func firstCharacters(text string, count int) string {
	end := 0
	for ; count > 0 && end < len(text); count-- {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return text[:end]
}

// lastCharacters returns at most count of them.
func lastCharacters(text string, count int) string {
	start := len(text)
	for ; count > 0 && start > 0; count-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[start:]
}
