package patch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/corrector"
)

// placed is a mark as it falls on one original, which for a shared block may not be the one that holds it.
type placed struct {
	Mark
	held *Mark
}

// part is what splits, and the ends of ignored text, have left of an original.
type part struct {
	room
	original *Original
	marks    []placed // all that fall on the original and don't clash, in order
	losers   []placed // those that do clash

	start, end int          // of its source in the original, without white space at the ends
	source     entry.Source // empty if all its text was typed
	edited     entry.Text   // with the white space at its ends
	ignored    bool
	offset     int // from an offset in the original to the same in its entry's source
}

// spread returns the marks that fall on each of some neighbours.
func spread(originals []*Original) [][]placed {
	marks := make([][]placed, len(originals))
	for first, last := 0, 0; last < len(originals); last++ {
		if last+1 < len(originals) && originals[last].sharesWith(originals[last+1]) {
			continue
		}
		for i := first; i <= last; i++ {
			block, _, _ := originals[i].sharedBlock()
			for _, m := range originals[i].Marks {
				marks[i] = append(marks[i], placed{*m, m})
				for other := first; other <= last && m.Shared; other++ {
					from, _, _ := originals[other].sharedBlock()
					copied, text := placed{*m, m}, originals[other].Text.Plain
					copied.At += from - block
					if other != i && 0 <= copied.At && copied.At <= len(text) && strings.HasPrefix(text[copied.At:], m.Old) {
						marks[other] = append(marks[other], copied)
					}
				}
			}
		}
		first = last + 1
	}
	return marks
}

// clash reports whether two marks change the same text, or write at the same position.
func clash(a, b *Mark) bool {
	if a.Seam && b.Seam || a.isInsertion() && b.isInsertion() {
		return a.position() == b.position()
	}
	return a.changesText() && b.changesText() && a.At < b.End() && b.At < a.End()
}

// settle keeps the earlier of any two marks that clash. Neither list depends on the order that the marks came in.
func settle(all []placed) (marks, losers []placed) {
	slices.SortFunc(all, func(a, b placed) int {
		return cmp.Or(a.Time.Compare(b.Time), a.Rank-b.Rank, strings.Compare(a.Patch, b.Patch))
	})
	for _, m := range all {
		if slices.ContainsFunc(marks, func(other placed) bool { return clash(&m.Mark, &other.Mark) }) {
			losers = append(losers, m)
		} else {
			marks = append(marks, m)
		}
	}
	slices.SortStableFunc(marks, func(a, b placed) int { return a.position().compare(b.position()) })
	return marks, losers
}

// cuts returns the positions at which an original's parts start.
func cuts(text string, marks []placed) []position {
	starts := []position{before(0)}
	for _, m := range marks {
		if m.Action == Split {
			starts = append(starts, m.position())
		}
	}
	// Ignored text is a part of its own, also once the splits that made it one are gone.
	cutAt := func(at int) {
		isNear := func(p position) bool { return isBlank(text[min(p.at, at):max(p.at, at)]) }
		if at < len(text) && !slices.ContainsFunc(starts, isNear) {
			starts = append(starts, position{at, 0})
		}
	}
	for _, m := range marks {
		if m.Action == Ignore {
			cutAt(m.At)
			cutAt(skipSpace(text, m.End()))
		}
	}
	slices.SortFunc(starts, position.compare)
	return slices.Compact(starts)
}

// partsOf cuts an original up, and gives each part its text.
func partsOf(o *Original, all []placed) (parts []*part) {
	marks, losers := settle(all)
	text := o.Text.Plain
	starts := append(cuts(text, marks), after(len(text)))
	var last *part // with a source
	for i, from := range starts[:len(starts)-1] {
		p := &part{room: room{from, starts[i+1]}, original: o, marks: marks, losers: losers}
		p.start, p.end = trim(text, p.from.at, p.to.at)
		switch {
		case p.start == p.end:
			p.source = entry.Source{Line: o.LineAt(p.start), Page: o.Annotations.PageAt(p.start, o.Page)}
		case last == nil:
			p.source, last = o.Source, p
		default:
			last.source, p.source = last.source.Split(p.start - last.start)
			last = p
		}
		p.edited = p.textOf(p.room)
		p.ignored = slices.ContainsFunc(marks, p.isIgnoredBy)
		parts = append(parts, p)
	}
	return parts
}

func (p *part) isIgnoredBy(m placed) bool {
	return m.Action == Ignore && p.start < p.end && m.At <= p.start && p.end <= m.End()
}

// isEmpty is true of a part that had only typed text, which has been taken back.
func (p *part) isEmpty() bool { return p.start == p.end && isBlank(p.edited.Plain) }

// startsAt reports whether a mark stands at the part's start.
func (p *part) startsAt(m placed) bool {
	return p.holds(m.position()) && isBlank(p.original.Text.Plain[p.from.at:m.At])
}

// atStart returns the marks of some kind that stand at the part's start.
func (p *part) atStart(isWanted func(placed) bool) (found []placed) {
	for _, m := range p.marks {
		if isWanted(m) && p.startsAt(m) {
			found = append(found, m)
		}
	}
	return found
}

func isJoin(m placed) bool { return m.Action == Join }
func isSeam(m placed) bool { return m.Seam }

// clip returns what a mark does within a room, if anything. New text goes where the old text started.
func (r room) clip(m placed) (placed, bool) {
	if m.Old == "" {
		return m, r.holds(m.position())
	}
	from, to := max(m.At, r.from.at), min(m.End(), r.to.at)
	if from >= to {
		return m, false
	}
	if from > m.At {
		m.New, m.Styled = "", nil
	}
	m.At, m.Old = from, m.Old[from-m.At:to-m.At]
	if m.Kind != entry.TextEdit {
		m.New = m.Old
	}
	return m, true
}

// textMarks returns the marks that change the text within a room, clipped to it.
func (p *part) textMarks(r room) (marks []placed) {
	for _, m := range p.marks {
		if m, within := r.clip(m); within && m.changesText() {
			marks = append(marks, m)
		}
	}
	return marks
}

// editsOf returns the same as edits of the room's own source.
func (p *part) editsOf(r room) (edits entry.Edits) {
	for _, m := range p.textMarks(r) {
		m.At -= r.from.at
		edits = append(edits, m.Edit)
	}
	return edits
}

// textOf returns the edited text of a room.
func (p *part) textOf(r room) entry.Text {
	return corrector.Apply(p.original.Text.Slice(r.from.at, r.to.at), p.editsOf(r))
}

// shown is the range of the edited text that its entry has.
func (p *part) shown() (from, to int) { return trim(p.edited.Plain, 0, len(p.edited.Plain)) }

// seam is what stands before the part if it is joined to another.
func (p *part) seam() string {
	if seams := p.atStart(isSeam); seams != nil {
		return seams[0].New
	}
	return entry.ParagraphBreak
}
