package patch

import (
	"math"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// format1 makes marks of the patches of format 1, by following them as that format did. Such a patch holds in every
// entry that starts with its Entry and has its Old once, and it sees the entries as earlier splits and joins have left them.
type format1 struct {
	reshapes []*ready
	byEntry  map[string][]*ready // those to shared blocks are under ""
	settled  func(file int64, id string) bool
	put      func(Key, *Mark)
	held     pieces // the next entry may join it
}

// piece is a range of an original.
type piece struct {
	visit
	from, to int
}

// pieces are those of one entry, which has a paragraph break between each two.
type pieces []piece

func (all pieces) text() entry.Text {
	var texts []entry.Text
	for _, p := range all {
		texts = append(texts, entry.Text{Plain: entry.ParagraphBreak}, p.Text.Slice(p.from, p.to))
	}
	if len(all) == 1 {
		return texts[1]
	}
	return entry.Concat(texts[1:]...)
}

// find returns the piece that has an offset of the entry's text, or ends there, and the same offset in its original.
func (all pieces) find(at int) (index, offset int) {
	for ; at > all[index].to-all[index].from; index++ {
		at -= all[index].to - all[index].from + len(entry.ParagraphBreak)
	}
	return index, all[index].from + max(at, 0)
}

// parseFormat1 knows only "&lt;" of HTML's references.
func parseFormat1(markup string, classes entry.Classes) (entry.Text, error) {
	return classes.ParseMarkup(strings.NewReplacer("&lt;", "&lt;", "&", "&amp;").Replace(markup))
}

func newFormat1(patches []*ready, settled func(int64, string) bool, put func(Key, *Mark)) *format1 {
	f := &format1{byEntry: map[string][]*ready{}, settled: settled, put: put}
	for _, p := range patches {
		if p.Structural() {
			f.reshapes = append(f.reshapes, p)
		} else {
			f.byEntry[p.Entry] = append(f.byEntry[p.Entry], p)
		}
	}
	return f
}

// Format1Marks returns a function that gives a stored entry of format 1, which is already split and joined, its marks.
func Format1Marks(patches []Patch, classes entry.Classes) func(*Original) {
	var prepared []*ready
	for _, p := range patches {
		if r := prepare(p, classes); r != nil && !p.Structural() {
			prepared = append(prepared, r)
		}
	}
	byEntry := newFormat1(prepared, nil, nil).byEntry
	return func(o *Original) {
		f := format1{byEntry: byEntry, put: func(_ Key, m *Mark) { o.Marks = append(o.Marks, m) }}
		f.see(visit{Original: o})
		f.close()
	}
}

func (f *format1) see(v visit) {
	if len(f.reshapes)+len(f.byEntry) == 0 {
		return
	}
	if f.held != nil && f.held[0].File != v.File {
		f.close()
	}
	f.add(pieces{{v, 0, len(v.Text.Plain)}}, make([]bool, len(f.reshapes)))
}

// add takes the next entry. Each patch applies once to what has come of one original.
func (f *format1) add(all pieces, used []bool) {
	text := all.text().Plain
	for i, p := range f.reshapes {
		if used[i] || !strings.HasPrefix(text, p.Entry) || f.settled != nil && f.settled(all[0].File, p.id) {
			continue
		}
		at := entry.IndexOnce(text, p.old.Plain)
		switch whole := p.Entry == Head(text); {
		case p.Action == Split && at > 0 && Head(text[:at]) == p.Entry:
			used[i] = true
			first, second := f.split(all, at, p)
			f.add(first, used)
			f.add(second, used)
			return
		case p.Action == Join && whole && f.held != nil:
			used[i] = true
			f.putAt(all[0], all[0].from, p.mark())
			all, f.held = slices.Concat(f.held, all), nil
			f.add(all, used)
			return
		case p.Action == Ignore && whole:
			for _, one := range all {
				m := p.mark()
				m.Old = one.Text.Plain[one.from:one.to]
				f.putAt(one, one.from, m)
			}
			return
		}
	}
	f.close()
	f.held = all
}

func (f *format1) putAt(in piece, at int, m *Mark) {
	m.At = at
	f.put(in.Key(), m)
}

func (f *format1) split(all pieces, at int, p *ready) (first, second pieces) {
	index, offset := all.find(at)
	f.putAt(all[index], offset, p.mark())
	head, tail := all[index], all[index]
	head.from, head.to = trim(head.Text.Plain, head.from, offset)
	tail.from = offset
	first = slices.Clone(all[:index])
	if head.from < head.to {
		first = append(first, head)
	}
	return first, slices.Concat(pieces{tail}, all[index+1:])
}

// close gives the entry that was held back the patches of its text. Of two that overlap, the earlier holds.
func (f *format1) close() {
	all := f.held
	if all == nil {
		return
	}
	f.held = nil
	text := all.text()
	var edits entry.Edits
	for _, p := range slices.Concat(f.byEntry[Head(text.Plain)], f.byEntry[""]) {
		m := p.markInFormat1(text)
		if m == nil {
			continue
		}
		if m.Kind != "" && m.Action != Reject {
			more, fits := edits.With(m.Edit)
			if !fits {
				continue
			}
			edits, m.Order = more, float64(len(more)-1)
		}
		f.putOver(all, m, p.Entry == "")
	}
}

// markInFormat1 returns the patch's mark at its offset in an entry's text, or nil if it doesn't fit.
func (p *ready) markInFormat1(text entry.Text) *Mark {
	m := p.mark()
	if p.Old == "" {
		return m
	}
	start := entry.IndexOnce(text.Plain, p.old.Plain)
	if start < 0 || p.Entry == "" && !isSharedParagraph(text, start, start+len(p.old.Plain)) {
		return nil
	}
	if r := p.Repair; r != nil {
		skipped := firstCharacters(p.old.Plain, r.At)
		if r.At != len([]rune(skipped)) || !strings.HasPrefix(p.old.Plain[len(skipped):], r.Old) {
			return nil
		}
		m.At = start + len(skipped)
		return m
	}
	prefix, suffix := commonEnds(p.old, p.new)
	m.Edit = replacement(start+prefix, p.old.Plain[prefix:len(p.old.Plain)-suffix], p.new.Slice(prefix, len(p.new.Plain)-suffix))
	m.Reason = p.Reason
	return m
}

func isSharedParagraph(text entry.Text, from, to int) bool {
	return text.StyleAt(from)&entry.Shared != 0 && !strings.Contains(text.Plain[from:to], entry.ParagraphBreak) &&
		(from == 0 || strings.HasSuffix(text.Plain[:from], entry.ParagraphBreak)) &&
		(to == len(text.Plain) || strings.HasPrefix(text.Plain[to:], entry.ParagraphBreak))
}

// putOver leaves a mark of an entry's text on the pieces that it covers.
func (f *format1) putOver(all pieces, m *Mark, ofSharedBlock bool) {
	text := all.text().Plain
	if m.changesText() && m.At > 0 && strings.HasPrefix(text[m.At-1:], entry.ParagraphBreak) && len(all) > 1 {
		m.At, m.Old = m.At-1, "\n"+m.Old // it starts within what may be a seam
		if m.Styled != nil {
			*m.Styled = entry.Concat(entry.Text{Plain: "\n"}, *m.Styled)
		}
		m.New = "\n" + m.New
	}
	first, from := all.find(m.At)
	last, to := all.find(m.End())
	if from == all[first].to && from < len(all[first].Text.Plain) {
		m.Order = -1 / (1 + m.Order) // before the split that ends the piece
	}
	if m.Action == Reject || first == last {
		blockFrom, blockTo, _ := all[first].sharedBlock()
		m.Shared = ofSharedBlock && blockFrom <= from && to <= blockTo
		if m.Shared {
			m.Order /= 1 + math.Abs(m.Order) // within the block's room
		}
		if !m.Shared || !all[first].isCopy {
			f.putAt(all[first], from, m)
		}
		return
	}
	// An edit over seams writes in its first piece, and the last seam takes the white space that follows that.
	written := text[:m.At] + m.New
	_, end := trim(written, 0, len(written))
	space := written[end:] + text[m.End():skipSpace(text, m.End())]
	for i := first; i <= last; i++ {
		one, part, seam := all[i], *m, *m
		if i == last {
			one.to, seam.New = to, space
		} else {
			seam.New = ""
		}
		if i == first {
			one.from = from
		} else if m.changesText() {
			seam.Old, seam.Styled, seam.Order, seam.Seam = entry.ParagraphBreak, nil, 0, true
			part.New, part.Styled = "", nil
			if seam.New != seam.Old {
				f.putAt(one, one.from, &seam)
			}
		}
		part.Old = one.Text.Plain[one.from:one.to]
		if !m.changesText() {
			part.New = part.Old
		}
		if part.Old+part.New != "" {
			f.putAt(one, one.from, &part)
		}
	}
}
