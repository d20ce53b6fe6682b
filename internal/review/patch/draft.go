package patch

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/corrector"
)

// Draft is one entry as an editor changes it. It changes the marks of the originals that it was given.
type Draft struct {
	Entry *Entry

	originals []*Original
	shaped    *Shaped
	reason    string // may be empty
	made      time.Time
	withdrawn []string // the ids of the patches that have lost a mark
}

// NewDraft starts on one of some originals' entries, or returns nil if there is no such. The originals
// are as for Shape. The reason and the time are for the marks that it makes.
func NewDraft(originals []*Original, isIt func(*Entry) bool, reason string, now time.Time) *Draft {
	d := &Draft{originals: originals, shaped: Shape(originals), reason: reason, made: now}
	at := slices.IndexFunc(d.shaped.Entries, isIt)
	if at < 0 {
		return nil
	}
	d.Entry = d.shaped.Entries[at]
	return d
}

// Spot is where an entry starts. Unlike its id or its key, it stays while the entries around it change.
type Spot struct {
	Key
	Text  string // the original's fingerprint
	At    int
	Order float64
}

// Spot returns the entry's.
func (e *Entry) Spot() Spot {
	p := e.parts[0]
	return Spot{p.original.Key(), p.original.Fingerprint(), p.from.at, p.startOrder()}
}

// Has reports whether a spot is in the entry.
func (e *Entry) Has(s Spot) bool {
	return slices.ContainsFunc(e.parts, func(p *part) bool {
		return p.original.Key() == s.Key && p.holds(position{s.At, s.Order}) && p.original.Fingerprint() == s.Text
	})
}

// startOrder is the order of a mark at the part's start.
func (p *part) startOrder() float64 {
	if p.from == before(0) {
		return p.orderAt(0)
	}
	return p.from.order
}

// Addition is a mark that has yet to become a patch.
type Addition struct {
	*Mark
	On *Original
}

// Changes returns the marks to make patches of, and the patches to take back. A patch of format 1 may
// have several marks. If it has lost one, the others are among the additions.
func (d *Draft) Changes() (additions []Addition, withdrawn []string) {
	for _, o := range d.originals {
		for _, m := range o.Marks {
			if m.Patch == "" || slices.Contains(d.withdrawn, m.Patch) {
				additions = append(additions, Addition{m, o})
			}
		}
	}
	return additions, d.withdrawn
}

// ErrUnfit guards the promise that what is saved is what was asked for.
var ErrUnfit = errors.New("this change doesn't fit with the entry's other patches, so nothing was saved; take some of them back first")

// reshape follows the marks, and stays with the entry that now has the draft's start.
func (d *Draft) reshape() {
	spot := d.Entry.Spot()
	d.shaped = Shape(d.originals)
	if at := slices.IndexFunc(d.shaped.Entries, func(e *Entry) bool { return e.Has(spot) }); at >= 0 {
		d.Entry = d.shaped.Entries[at]
	}
}

// Text returns the entry's text as it now stands.
func (d *Draft) Text() entry.Text { return Shown(&d.Entry.Source).Tidy() }

// add leaves a mark, with a reason for when the editor has given none.
func (d *Draft) add(o *Original, m Mark, usual string) {
	m.Reason, m.Time = cmp.Or(d.reason, usual), d.made
	d.put(o, m)
}

// put leaves a mark as it is. That of a shared block goes to the original that has the block itself.
func (d *Draft) put(o *Original, m Mark) {
	if m.Shared {
		var shift int
		o, shift = d.ownerOfBlock(o)
		m.At += shift
	}
	m.Patch, m.Rank = "", 0
	o.Marks = append(o.Marks, &m)
}

// ownerOfBlock returns the original that has another's shared block itself, and how much later the block stands there.
func (d *Draft) ownerOfBlock(o *Original) (owner *Original, shift int) {
	i := slices.Index(d.originals, o)
	for i+1 < len(d.originals) && d.originals[i].sharesWith(d.originals[i+1]) {
		i++
	}
	from, _, _ := o.sharedBlock()
	to, _, _ := d.originals[i].sharedBlock()
	return d.originals[i], to - from
}

func (d *Draft) withdraw(marks ...placed) {
	for _, m := range marks {
		for _, o := range d.originals {
			o.Marks = slices.DeleteFunc(o.Marks, func(held *Mark) bool { return held == m.held })
		}
		if m.Patch != "" && !slices.Contains(d.withdrawn, m.Patch) {
			d.withdrawn = append(d.withdrawn, m.Patch)
		}
	}
}

const decided = "decided by an editor"

// markStart leaves a mark at the entry's start.
func (d *Draft) markStart(action Action, usual string) {
	p := d.Entry.parts[0]
	d.add(p.original, Mark{Edit: entry.Edit{At: p.from.at}, Action: action, Order: p.startOrder()}, usual)
}

// Confirm says that the entry is one, and is right despite its doubts.
func (d *Draft) Confirm() {
	d.markStart(Accept, "checked by an editor")
	d.reshape()
}

// Ignore marks it as no entry. What was only typed has no text of the page to leave out, and is taken back.
func (d *Draft) Ignore() {
	for _, p := range d.Entry.parts {
		if p.start < p.end {
			d.add(p.original, Mark{Edit: entry.Edit{At: p.start, Old: p.source.Text.Plain}, Action: Ignore}, decided)
		} else {
			d.withdrawTyped(p)
		}
	}
}

// Accept makes one of revision's edits of the entry's source.
func (d *Draft) Accept(edit entry.Edit) error {
	edit.By = entry.ByPatch
	if edit.Kind != entry.TextEdit {
		for _, p := range d.Entry.parts {
			m := placed{Mark: Mark{Edit: edit}}
			m.At -= p.offset
			if m, within := (room{before(p.start), after(p.end)}).clip(m); within {
				d.add(p.original, p.about(Accept, m.Edit), edit.Reason)
			}
		}
		d.reshape()
		return nil
	}
	edits, fits := d.Entry.Plan().Edits.With(edit)
	if !fits {
		return ErrUnfit
	}
	wanted := corrector.Apply(d.Entry.Text, edits).Tidy()
	// Where other marks or a seam are in its way, it is one more change of the text.
	p := d.Entry.partAt(edit.At)
	edit.At -= p.offset
	m := p.about(Accept, edit)
	touches := func(other placed) bool { return other.At <= m.End() && m.At <= other.End() }
	if p.start < m.End() && m.End() <= p.end && !slices.ContainsFunc(p.textMarks(p.room), touches) && !isBlank(m.Old+m.New) {
		d.add(p.original, m, edit.Reason)
		d.reshape()
	}
	if d.Text().Equal(wanted) {
		return nil
	}
	return d.replace(wanted, edit.Reason)
}

// Reject forbids revision one of its edits of the entry's source.
func (d *Draft) Reject(edit entry.Edit) {
	p := d.Entry.partAt(edit.At)
	edit.By, edit.At = entry.ByPatch, min(edit.At-p.offset, p.end)
	d.add(p.original, p.about(Reject, edit), edit.Reason)
	d.reshape()
}

// partAt returns the part that has an offset of the entry's source, or the seam after it.
func (e *Entry) partAt(at int) *part {
	next := slices.IndexFunc(e.parts, func(p *part) bool { return p.start+p.offset > at })
	if next < 0 {
		next = len(e.parts)
	}
	return e.parts[next-1]
}

// about makes the mark that accepts or rejects an edit of the part's original.
func (p *part) about(action Action, edit entry.Edit) Mark {
	from, to, _ := p.original.sharedBlock()
	return Mark{Edit: edit, Action: action, Order: p.orderAt(edit.At), Shared: from < to && from <= edit.At && edit.End() <= to}
}
