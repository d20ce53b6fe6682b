package patch

import (
	"errors"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// MaxParts is how many entries one original can be split into.
const MaxParts = 512

// Join makes the entry part of the one before, and goes on with the two as one. The earlier
// originals are those that the draft lacks of that entry and of all between them.
func (d *Draft) Join(earlier []*Original) error {
	d.originals = slices.Concat(earlier, d.originals)
	d.reshape()
	at := slices.Index(d.shaped.Entries, d.Entry)
	if at == 0 {
		return errors.New("this is the first entry, so there is none to join it to")
	}
	if d.Entry.empty != nil {
		for _, p := range d.Entry.empty {
			d.withdrawTyped(p)
		}
		d.reshape()
	}
	previous := d.shaped.Entries[at-1]
	p, last := d.Entry.parts[0], previous.parts[len(previous.parts)-1]
	// Two halves of one original become whole again, with the text that stood between them.
	areHalves := p.original == last.original && isBlank(p.original.Text.Plain[last.to.at:p.from.at])
	for _, m := range p.marks {
		between := areHalves && last.to.compare(m.position()) <= 0 && m.position().compare(p.from) <= 0
		if m.Action == Split && between || undoesJoin(&m.Mark) && p.from == m.position() {
			d.withdraw(m)
		}
	}
	if !areHalves && p.atStart(isJoin) == nil {
		d.withdrawSeam(p)
		d.markStart(Join, decided)
	}
	d.reshape()
	if !d.Entry.Has(previous.Spot()) {
		return ErrUnfit
	}
	return nil
}

// withdrawTyped takes back all that is in a part that has no source, and the split that keeps it apart.
func (d *Draft) withdrawTyped(p *part) {
	for _, m := range p.marks {
		if p.holds(m.position()) || p.from == before(0) && m.Action == Split && m.position() == p.to {
			d.withdraw(m)
		}
	}
}

// Split starts a new entry at an offset of the draft's Text, and returns that entry. The draft stays with the first.
func (d *Draft) Split(at int) (*Entry, error) {
	text := d.Text()
	at = skipSpace(text.Plain, at)
	if at == 0 || at == len(text.Plain) {
		return nil, errors.New("a split needs text on both sides")
	}
	if err := d.replace(text, corrected); err != nil { // so that the parts have just that text
		return nil, err
	}
	d.cutMarksAtZones()
	rest := at
	for i, p := range d.Entry.parts {
		if i > 0 {
			rest -= len(p.seam())
		}
		start, end := p.shown()
		if rest == 0 && start < end {
			d.withdraw(p.atStart(isJoin)...)
			d.withdrawSeam(p)
			break
		} else if rest < end-start {
			d.cut(p, start+rest)
			break
		}
		rest -= end - start
	}
	d.reshape()
	next := slices.Index(d.shaped.Entries, d.Entry) + 1
	if next == len(d.shaped.Entries) || !d.Text().Equal(text.Slice(0, at).Tidy()) {
		return nil, ErrUnfit
	}
	second := d.shaped.Entries[next]
	if !Shown(&second.Source).Tidy().Equal(text.Slice(at, len(text.Plain))) {
		return nil, ErrUnfit
	}
	return second, nil
}

// cut splits a part at an offset of its edited text.
func (d *Draft) cut(p *part, at int) {
	marks := p.textMarks(p.room)
	shift, passed := -p.from.at, 0
	for ; passed < len(marks) && marks[passed].At+shift+len(marks[passed].New) <= at; passed++ {
		shift += len(marks[passed].New) - len(marks[passed].Old)
	}
	var where position
	switch rest := marks[passed:]; {
	case len(rest) > 0 && rest[0].At+shift < at:
		where = d.cutWithin(p, marks[:passed], rest, rest[0].At+shift, at)
	case len(rest) > 0 && rest[0].At+shift == at && rest[0].isInsertion():
		where = rest[0].position()
		if m := rest[0]; m.Styled == nil { // it has had the style of the text before it
			d.withdrawWinner(p, m)
			m.Edit, m.Action = replacement(m.At, "", p.edited.Slice(at, at+len(m.New))), Replace
			m.Reason = rest[0].Reason
			d.put(p.original, m.Mark)
		}
	default:
		where = p.past(marks[:passed], at-shift)
	}
	// A split next to ignored text would be taken for its edge, unless that has a split of its own.
	for _, edge := range [2]position{p.from, p.to} {
		isThere := func(m placed) bool { return m.Action == Split && m.position() == edge }
		text := p.original.Text.Plain
		if edge != before(0) && edge != after(len(text)) && isBlank(text[min(edge.at, where.at):max(edge.at, where.at)]) && !slices.ContainsFunc(p.marks, isThere) {
			d.addSplit(p, edge, "")
		}
	}
	// A join that stands there would join the halves again. If it is the first half's own, it moves back.
	second := part{room: room{where, p.to}, original: p.original, marks: p.marks}
	for _, m := range slices.Concat(second.atStart(isJoin), second.atStart(isSeam)) {
		d.withdrawWinner(p, m)
		if p.startsAt(m) {
			m.At, m.Order = p.from.at, p.startOrder()
			d.put(p.original, m.Mark)
		}
	}
	words := firstCharacters(p.edited.Plain[at:], contextLength)
	if first := entry.WordsAndMarks(words)[0]; strings.HasPrefix(p.original.Text.Plain[where.at:p.to.at], first) {
		words = ""
	}
	d.addSplit(p, where, words)
}

func (d *Draft) addSplit(p *part, where position, typed string) {
	d.add(p.original, Mark{Edit: entry.Edit{At: where.at, New: typed}, Action: Split, Order: where.order}, decided)
}

// past returns a position at an offset that is after some marks.
func (r room) past(marks []placed, at int) position {
	if last := len(marks) - 1; last >= 0 && marks[last].isInsertion() && marks[last].At == at {
		return r.following(marks[last].position())
	}
	return position{at, r.orderAt(at)}
}

// cutWithin cuts the first of the later marks in two, and returns a position between the halves. Its new
// text starts at an offset of the part's edited text, and is to be cut at another.
func (d *Draft) cutWithin(p *part, earlier, later []placed, start, at int) (where position) {
	m := later[0]
	free := p.room
	for _, z := range p.zones() {
		if z.holds(m.position()) {
			free = z.room
		}
	}
	if len(later) > 1 && later[1].position().compare(free.to) < 0 {
		free.to = later[1].position()
	}
	head, tail := m.Mark, m.Mark
	headText, tailText := p.edited.Slice(start, at), p.edited.Slice(at, start+len(m.New))
	if m.Old != "" && !isBlank(headText.Plain) {
		where = position{m.End(), free.orderAt(m.End())}
		head.Edit, tail.Edit = replacement(m.At, m.Old, headText), replacement(m.End(), "", tailText)
	} else {
		if m.Old != "" {
			head.Order = free.past(earlier, m.At).order
		}
		where = free.following(position{m.At, head.Order})
		head.Edit, tail.Edit = replacement(m.At, "", headText), replacement(m.At, m.Old, tailText)
	}
	tail.Order = where.order
	d.withdrawWinner(p, m)
	for _, half := range []Mark{head, tail} {
		half.Action, half.Reason = Replace, m.Reason
		if half.Old != half.New || half.Old != "" && !half.Styled.Equal(p.original.Text.Slice(half.At, half.End())) {
			d.put(p.original, half)
		}
	}
	return where
}
