package patch

import (
	"errors"
	"slices"

	"github.com/dictproc/dictproc/entry"
)

const corrected = "corrected by an editor"

// Replace gives the entry a text, by the least changes of its marks.
func (d *Draft) Replace(wanted entry.Text) error {
	if wanted.Plain == "" {
		return errors.New("the new text is empty; mark the entry as no entry instead")
	}
	return d.replace(wanted, corrected)
}

func (d *Draft) replace(wanted entry.Text, usual string) error {
	now := d.Entry.untidy()
	if now.Equal(wanted) {
		return nil
	}
	d.cutMarksAtZones()
	change := alignment{diff(now, wanted), wanted}
	var rewritings []rewriting
	at, from := 0, 0 // where the part starts, in now and in wanted
	for i, p := range d.Entry.parts {
		start, end := p.shown()
		to, next, nextAt := len(wanted.Plain), 0, 0
		if i+1 < len(d.Entry.parts) {
			joined := d.Entry.parts[i+1]
			nextAt = at + end - start + len(joined.seam())
			to, next = change.seam(at+end-start, nextAt, from)
			d.rewriteSeam(joined, wanted.Plain[to:next], usual)
		}
		rewritings = append(rewritings, p.rewritings(change, at, from, to)...)
		at, from = nextAt, next
	}
	rewritings, hasCopies, err := d.oncePerBlock(rewritings)
	if err != nil {
		return err
	}
	for _, r := range rewritings {
		d.rewriteZone(r.part, r.zone, r.wanted, usual)
	}
	d.reshape()
	if !hasCopies && !d.Text().Equal(wanted) {
		return ErrUnfit
	}
	return nil
}

// rewriting is a text for a zone.
type rewriting struct {
	*part
	zone   zone
	wanted entry.Text
}

func (r rewriting) isChange() bool { return !r.textOf(r.zone.room).Equal(r.wanted) }

// oncePerBlock returns the rewritings that change something. Joined entries may have several copies of one
// shared block, and it reports whether one of those changes, which takes the others along.
func (d *Draft) oncePerBlock(all []rewriting) (changes []rewriting, hasCopies bool, err error) {
	areCopies := func(a, b rewriting) bool {
		if !a.zone.shared || !b.zone.shared || a.original == b.original {
			return false
		}
		ownerA, shiftA := d.ownerOfBlock(a.original)
		ownerB, shiftB := d.ownerOfBlock(b.original)
		return ownerA == ownerB && a.zone.from.at+shiftA <= b.zone.to.at+shiftB && b.zone.from.at+shiftB <= a.zone.to.at+shiftA
	}
	for _, r := range all {
		if !r.isChange() {
			continue
		}
		isCopy := func(other rewriting) bool { return areCopies(r, other) }
		hasCopies = hasCopies || slices.ContainsFunc(all, isCopy)
		if earlier := slices.IndexFunc(changes, isCopy); earlier < 0 {
			changes = append(changes, r)
		} else if !changes[earlier].wanted.Equal(r.wanted) {
			return nil, false, errors.New("the entry has two copies of one shared block; correct one, and the other follows")
		}
	}
	return changes, hasCopies, nil
}

// zone is a room of a part that is all in its shared block, or all outside.
type zone struct {
	room
	shared bool
}

func (p *part) zones() (zones []zone) {
	from, to, _ := p.original.sharedBlock()
	if from == to {
		return []zone{{p.room, false}}
	}
	// What is typed at the block's very ends is in it or not, by its order.
	block := room{position{from, -1}, position{to, 1}}
	for _, z := range []zone{{room{p.from, block.from}, false}, {block, true}, {room{block.to, p.to}, false}} {
		if z.room = z.within(p.room); z.from.compare(z.to) < 0 {
			zones = append(zones, z)
		}
	}
	return zones
}

// cutMarksAtZones cuts in two each mark that reaches out of one of the entry's zones, so that each half can be rewritten alone.
func (d *Draft) cutMarksAtZones() {
	for _, p := range d.Entry.parts {
		for _, z := range p.zones() {
			for _, at := range [2]int{z.from.at, z.to.at} {
				i := slices.IndexFunc(p.marks, func(m placed) bool { return m.changesText() && m.At < at && at < m.End() })
				if i < 0 {
					continue
				}
				d.withdrawWinner(p, p.marks[i])
				for _, half := range []room{{before(0), before(at)}, {before(at), after(p.marks[i].End())}} {
					m, _ := half.clip(p.marks[i])
					d.put(p.original, m.Mark)
				}
				d.reshape()
				d.cutMarksAtZones()
				return
			}
		}
	}
}

// withdrawWinner takes a mark back with those that it overlaps, which would else show through.
func (d *Draft) withdrawWinner(p *part, m placed) {
	d.withdraw(m)
	for _, loser := range p.losers {
		if clash(&m.Mark, &loser.Mark) {
			d.withdraw(loser)
		}
	}
}

func (d *Draft) rewriteSeam(p *part, wanted, usual string) {
	if wanted == p.seam() {
		return
	}
	d.withdrawSeam(p)
	if wanted != entry.ParagraphBreak {
		d.add(p.original, Mark{Edit: replacement(p.from.at, entry.ParagraphBreak, entry.Text{Plain: wanted}), Action: Replace, Order: p.startOrder(), Seam: true}, usual)
	}
}

func (d *Draft) withdrawSeam(p *part) {
	for _, m := range p.atStart(isSeam) {
		d.withdrawWinner(p, m)
	}
}

// rewritings shares a range of the wanted text among the zones of the part, which starts at an offset of the present text.
func (p *part) rewritings(change alignment, at, from, to int) (all []rewriting) {
	start, end := p.shown()
	zones, done := p.zones(), 0
	for i, z := range zones {
		began := done
		done += len(p.textOf(z.room).Plain)
		until := to
		if i+1 < len(zones) && (z.shared || done < end) { // what is typed is in no block of which the part has nothing
			until = min(max(change.blockEdge(at+min(max(done, start), end)-start, z.shared), from), to)
		}
		pieces := []entry.Text{change.wanted.Slice(from, until)}
		// The white space at a split stays, for when the split is taken back.
		if began < start && p.from != before(0) {
			pieces = slices.Insert(pieces, 0, p.edited.Slice(began, min(start, done)))
		}
		if end < done && p.to != after(len(p.original.Text.Plain)) {
			pieces = append(pieces, p.edited.Slice(max(end, began), done))
		}
		all, from = append(all, rewriting{p, z, entry.Concat(pieces...)}), until
	}
	return all
}

// rewriteZone keeps the marks of the words that the change doesn't touch, with their ids and reasons, and makes anew what lies between them.
func (d *Draft) rewriteZone(p *part, z zone, wanted entry.Text, usual string) {
	if p.original.Text.Slice(z.from.at, z.to.at).Equal(wanted) {
		d.renew(p, z, wanted, usual)
		return
	}
	now := p.textOf(z.room)
	words := wordDiff(now, wanted)
	change := alignment{narrowed(words, now, wanted), wanted}
	marks, rest, done, shift := p.textMarks(z.room), z, 0, -z.from.at
	for len(marks) > 0 {
		// Marks that adjoin are kept or made anew together.
		first, last := marks[0], marks[0]
		start := first.At + shift
		for ; len(marks) > 0 && marks[0].At <= last.End(); marks = marks[1:] {
			last, shift = marks[0], shift+len(marks[0].New)-len(marks[0].Old)
		}
		end := last.End() + shift
		if change.touches(start, end) || slices.ContainsFunc(words, func(h hunk) bool { return h.from <= start && end <= h.to }) {
			continue
		}
		kept, _ := change.around(start)
		d.renew(p, zone{room{rest.from, first.position()}, z.shared}, wanted.Slice(done, kept), usual)
		rest.from, done = before(last.End()), kept+end-start
		if last.isInsertion() {
			rest.from = z.following(last.position())
		}
	}
	d.renew(p, rest, wanted.Slice(done, len(wanted.Plain)), usual)
}

// renew puts the least marks that give a zone a text in place of those that it has.
func (d *Draft) renew(p *part, z zone, wanted entry.Text, usual string) {
	source, old := p.original.Text.Slice(z.from.at, z.to.at), p.textMarks(z.room)
	if p.textOf(z.room).Equal(wanted) {
		return
	}
	for _, m := range old {
		d.withdrawWinner(p, m)
	}
	if z.shared {
		d.withdrawFromCopies(p.original, old)
	}
	for _, edit := range editsBetween(source, wanted) {
		edit.At += z.from.at
		reason := usual
		if i := slices.IndexFunc(old, func(m placed) bool { return m.Action == Replace && m.At <= edit.End() && edit.At <= m.End() }); i >= 0 {
			reason = old[i].Reason
		}
		m := Mark{Edit: edit, Action: Replace, Shared: z.shared}
		if edit.Old == "" {
			m.Order = z.orderAt(edit.At)
		}
		d.add(p.original, m, reason)
	}
}

// withdrawFromCopies takes some patches out of all the copies of an original's shared block. One of format 1 has a mark in each.
func (d *Draft) withdrawFromCopies(o *Original, marks []placed) {
	owner, _ := d.ownerOfBlock(o)
	last := slices.Index(d.originals, owner)
	for i := last; i == last || i >= 0 && d.originals[i].sharesWith(d.originals[i+1]); i-- {
		d.originals[i].Marks = slices.DeleteFunc(d.originals[i].Marks, func(held *Mark) bool {
			return held.Patch != "" && slices.ContainsFunc(marks, func(m placed) bool { return m.Patch == held.Patch })
		})
	}
}
