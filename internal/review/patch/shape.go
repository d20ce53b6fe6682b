package patch

import (
	"iter"
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/corrector"
)

// Entry is one or more parts of originals, joined. Its Source is ready to be parsed.
type Entry struct {
	entry.Source
	parts []*part
	empty []*part // those between it and the entry before
}

// Shaped is what the marks on some neighbours make of them.
type Shaped struct {
	Entries []*Entry
	Ignored []entry.Source
	Effects map[*Mark]Effect
	// Changed has the originals that are not simply an entry as they stand.
	Changed map[Key]bool
	Overcut *Original // one that has more than MaxParts, if any does
}

// Effect is what has come of a mark.
type Effect struct {
	State State
	In    *Entry // nil if it is in none
}

// Shape applies the marks of some neighbours. None Needs the one before them, and the last isn't Linked to the next.
func Shape(originals []*Original) *Shaped {
	s := &Shaped{Effects: map[*Mark]Effect{}, Changed: map[Key]bool{}}
	var ignored, empty []*part
	for i, marks := range spread(originals) {
		o := originals[i]
		s.Changed[o.Key()] = marks != nil
		parts := partsOf(o, marks)
		for _, m := range parts[0].losers {
			s.note(m, Overlapped, nil)
		}
		for number, p := range parts {
			p.source.File, p.source.Ordinal, p.source.Part = o.File, o.Ordinal, number
			if number == MaxParts {
				s.Overcut = o
			}
			switch last := len(s.Entries) - 1; {
			case p.ignored:
				s.Ignored, ignored = append(s.Ignored, p.source), append(ignored, p)
			case p.isEmpty() && p.isJoined() && (empty != nil || last < 0):
			case p.isEmpty() && !p.isJoined():
				empty = append(empty, p)
			case p.isJoined() && empty != nil: // its entry stays apart from the one before
				s.Entries, empty = append(s.Entries, &Entry{parts: []*part{empty[len(empty)-1], p}, empty: empty[:len(empty)-1]}), nil
			case p.isJoined() && last >= 0:
				s.Entries[last].parts = append(s.Entries[last].parts, p)
				s.Changed[s.Entries[last].parts[0].original.Key()] = true
			default:
				s.Entries, empty = append(s.Entries, &Entry{parts: []*part{p}, empty: empty}), nil
			}
		}
	}
	for _, e := range s.Entries {
		s.compose(e)
	}
	// What was done to ignored text waits for its return.
	for _, p := range ignored {
		for _, m := range p.marks {
			if p.holds(m.position()) {
				s.note(m, Applied, nil)
			}
		}
	}
	for _, o := range originals {
		takenBack := slices.ContainsFunc(o.Marks, undoesJoin)
		for _, m := range o.Marks {
			if takenBack && m.Action == Join && m.At == 0 {
				s.note(placed{held: m}, Applied, nil)
			}
			s.note(placed{held: m}, Detached, nil)
		}
	}
	return s
}

// Apply yields the entries that a search's patches make of its originals.
func Apply(s Search) iter.Seq2[entry.Source, error] {
	return func(yield func(entry.Source, error) bool) {
		located, err := Locate(s)
		if err != nil {
			yield(entry.Source{}, err)
			return
		}
		var linked []*Original
		flush := func() bool {
			entries := Shape(linked).Entries
			linked = nil
			return !slices.ContainsFunc(entries, func(e *Entry) bool { return !yield(e.Source, nil) })
		}
		for o, err := range s.Originals {
			if err != nil {
				yield(entry.Source{}, err)
				return
			}
			o.Marks = located.Marks[o.Key()]
			if linked != nil && !Linked(linked[len(linked)-1], o) && !flush() {
				return
			}
			linked = append(linked, o)
		}
		flush()
	}
}

// note keeps a mark's first effect, unless it is applied after all, as in another copy of a shared block.
func (s *Shaped) note(m placed, state State, in *Entry) {
	if known, found := s.Effects[m.held]; !found || state == Applied && known.State != Applied {
		s.Effects[m.held] = Effect{state, in}
	}
}

// undoesJoin is true of a split at an original's very start, as one that was made when a profile read the two as one.
func undoesJoin(m *Mark) bool { return m.Action == Split && m.position() == position{} }

func (p *part) isJoined() bool { return p.atStart(isJoin) != nil && p.from != position{} }

// compose gives an entry its source, and the plan that makes the edited text of that.
func (s *Shaped) compose(e *Entry) {
	var plan entry.Plan
	isTyped := false
	for i, p := range e.parts {
		seam := len(e.Text.Plain)
		switch {
		case i == 0:
			e.Source = p.source
		case seam == 0:
			e.Text, e.Lines, e.Annotations = p.source.Text, p.source.Lines, p.source.Annotations
		case p.start < p.end:
			e.Source = e.Join(p.source)
		}
		p.offset = len(e.Text.Plain) - p.end
		for _, m := range p.marks {
			if e.plan(&plan, p, m, seam) {
				s.note(m, Applied, e)
				isTyped = isTyped || m.Action == Replace
			}
		}
	}
	plan.Edits = inOrder(plan.Edits)
	// An accepted repair stays as revision made it, even with a space to spare.
	if plan.Edits != nil && (isTyped || corrector.Apply(e.Text, plan.Edits).Plain != e.untidy().Plain) {
		plan.Edits = fitted(e.Text, plan.Edits, e.untidy().Tidy())
	}
	if plan.Edits != nil || plan.Forbidden != nil || plan.Confirmed {
		e.Patched = &plan
	}
}

// plan adds what a mark does to the entry's latest part, before which its source had ended at seam.
// It reports whether the mark bears on that part.
func (e *Entry) plan(plan *entry.Plan, p *part, m placed, seam int) bool {
	isFirst := p == e.parts[0]
	switch {
	case m.Seam:
		if isFirst || !p.startsAt(m) {
			return false
		}
		m.At, m.Old = seam, e.Text.Plain[seam:p.offset+p.start]
		plan.Edits = append(plan.Edits, m.Edit)
	case m.Action == Reject:
		if !p.holds(m.position()) {
			return false
		}
		m.At += p.offset
		plan.Forbidden = append(plan.Forbidden, m.Edit)
	case m.Kind != "":
		clipped, within := p.clip(m)
		if !within {
			return false
		}
		// White space at a part's ends is not in the source, so an edit of it is left to fitted.
		from, to := min(max(clipped.At, p.start), p.end), max(min(clipped.End(), p.end), p.start)
		clipped.At, clipped.Old = from+p.offset, p.original.Text.Plain[from:to]
		if clipped.Kind != entry.TextEdit {
			clipped.New = clipped.Old
		}
		plan.Edits = append(plan.Edits, clipped.Edit)
	case m.Action == Accept:
		plan.Confirmed = plan.Confirmed || isFirst && p.startsAt(m)
		return p.holds(m.position())
	default:
		return p.startsAt(m) && (m.Action == Split || m.Action == Join && !isFirst)
	}
	return true
}

func isTextEdit(e entry.Edit) bool { return e.Kind == entry.TextEdit }

// inOrder sorts edits by their offsets, with an insertion before an edit of the text that follows it.
func inOrder(edits entry.Edits) entry.Edits {
	slices.SortStableFunc(edits, func(a, b entry.Edit) int { return 2*(a.At-b.At) + min(len(a.Old), 1) - min(len(b.Old), 1) })
	return edits
}

// fitted returns edits that give the wanted text. The marks' own do, unless together they leave stray white space.
func fitted(source entry.Text, edits entry.Edits, wanted entry.Text) entry.Edits {
	if corrector.Apply(source, edits).Equal(wanted) {
		return edits
	}
	fitting := editsBetween(source, wanted)
	for i := range fitting {
		for _, edit := range edits {
			if isTextEdit(edit) && (fitting[i].Reason == "" || edit.At <= fitting[i].End()) {
				fitting[i].Reason = edit.Reason
			}
		}
	}
	return inOrder(append(fitting, slices.DeleteFunc(edits, isTextEdit)...))
}

// untidy returns the parts' edited texts, with their seams.
func (e *Entry) untidy() entry.Text {
	var pieces []entry.Text
	for i, p := range e.parts {
		if i > 0 {
			pieces = append(pieces, entry.Text{Plain: p.seam()})
		}
		pieces = append(pieces, p.edited.Slice(p.shown()))
	}
	return entry.Concat(pieces...)
}

// Shown returns the text that an editor works on: the source with what patches have written.
func Shown(source *entry.Source) entry.Text {
	return corrector.Apply(source.Text, source.Plan().Edits)
}
