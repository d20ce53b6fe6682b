package ingest

import (
	"regexp"
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// seam is how a page continues the last entry of the one before.
type seam struct {
	found     bool
	at        int // the block of the page's top that does
	keep      int // of the entry's paragraphs; the others are the foot of its page
	separator string
	doubt     string // for the entry, whether or not it is continued
}

const (
	mayRunOn = "it may run on: the next file starts with text that could be the rest of it"
	ranOn    = "it may not run on: the text at the top of the next file was taken for the rest of it"
)

// maxFoot is how many blocks may stand between an entry and the end of its page.
const maxFoot = 6

// evidence is what bears on a seam.
type evidence struct {
	unfinished bool // the entry stops in mid-sentence
	goesOn     bool // the block starts in mid-sentence
	setAlike   bool
	ownElement bool // the entry ends in a head or a cell, which no sentence runs out of
}

func (s *Stream) judgeSeam() (join seam) {
	d := &s.draft
	join.at, join.keep = s.firstOwnBlock(), s.lastOwnParagraph()+1
	if join.at < 0 || join.keep == 0 || d.passed > maxFoot {
		return seam{}
	}
	b, last := &s.top.blocks[join.at], &d.paragraphs[join.keep-1]
	before := d.plain[last.start:d.endOf(join.keep-1)]
	_, open := brackets(string(before))
	e := evidence{
		unfinished: !endsSentence(before) || open > 0, goesOn: goesOn(b.Text.Plain) || open > 0 && closesBracket(b.Text.Plain),
		setAlike:   s.book.setsLike(b.Element.Container()),
		ownElement: last.container.IsHeading() || slices.Contains([]string{"dt", "th"}, last.container.Name),
	}
	join.separator = glue(before, b.Text.Plain)
	if e.ownElement || b.Number != "" {
		join.separator = entry.ParagraphBreak
	}
	switch {
	case s.looksLikeSite(b, e):
	case b.opens:
		s.judgeOpening(&join, b, e)
	case e.unfinished && e.goesOn:
		join.found = true
	case !d.open || !e.setAlike:
	case s.book.isPunctuated() && (e.unfinished || e.goesOn) && (s.book.runsOn || !s.isTitled(join.at)):
		join.found = true
	default:
		s.judgeParagraph(&join, b)
	}
	return join
}

// firstOwnBlock returns the index of the top's first block that is not the page's furniture, or -1.
func (s *Stream) firstOwnBlock() int {
	const longestHead = 80
	for at := s.top.nextBody(-1); at >= 0; {
		b, next := &s.top.blocks[at], s.top.nextBody(at)
		// A running head that is set as text shows by what follows it.
		isHead := !b.opens && next >= 0 && !s.top.blocks[next].opens && len(b.Text.Plain) <= longestHead && !goesOn(b.Text.Plain) &&
			(goesOn(s.top.blocks[next].Text.Plain) || !s.book.setsLike(b.Element.Container()))
		if b.opens || !isHead && !s.book.recurs(b.Text.Plain) {
			return at
		}
		at = next
	}
	return -1
}

// lastOwnParagraph is the same for the draft's end.
func (s *Stream) lastOwnParagraph() int {
	d := &s.draft
	last := len(d.paragraphs) - 1
	for ; last > 0 && len(d.paragraphs)-last <= maxFoot; last-- {
		text := d.textOf(last)
		if !isFurniture(text, d.paragraphs[last].container) && !s.book.recurs(text.Plain) {
			break
		}
	}
	return last
}

func (d *draft) endOf(paragraph int) int {
	if paragraph+1 < len(d.paragraphs) {
		return d.paragraphs[paragraph+1].plain
	}
	return len(d.plain)
}

func (d *draft) textOf(paragraph int) entry.Text {
	from, to := d.paragraphs[paragraph].start, d.endOf(paragraph)
	return entry.Text{Plain: string(d.plain[:to]), Runs: d.runs}.Slice(from, to)
}

// looksLikeSite reports whether each page seems to be one entry, and the block a part of its own page.
func (s *Stream) looksLikeSite(b *topBlock, e evidence) bool {
	if s.book.runsOn || s.book.pageEntries > 1 || s.top.openings > 1 {
		return false
	}
	return b.opens || !e.unfinished || !e.goesOn || !e.setAlike || len(s.book.topSettings) > 0
}

// isTitled reports whether a heading with no page number comes before a block, and didn't on the last page. A new part starts so.
func (s *Stream) isTitled(at int) bool {
	return slices.ContainsFunc(s.top.blocks[:at], func(b topBlock) bool {
		number, _ := block.PageNumberIn(b.Text.Plain)
		return b.Element.Container().IsHeading() && number == "" && !s.book.recurs(b.Text.Plain)
	})
}

// judgeOpening takes a block that the profile says opens an entry, as the second half of a sentence may seem to.
func (s *Stream) judgeOpening(join *seam, b *topBlock, e evidence) {
	cutShort := e.unfinished && s.book.isPunctuated()
	unlike, inOrder := s.top.startsUnlikeAnEntry(b), s.fitsOrder(b)
	switch {
	case !s.draft.open:
	case cutShort && unlike, !inOrder && s.book.runsOn && (cutShort || unlike):
		join.found = true
	case cutShort && !inOrder && !s.isTitled(join.at):
		join.doubt = mayRunOn
	}
}

// fitsOrder reports whether a block's first word sorts between the draft's and the next entry's.
func (s *Stream) fitsOrder(b *topBlock) bool {
	own, second := sortsAs(b.Text.Plain), s.top.secondOpening()
	return sortsAs(string(s.draft.plain[:min(len(s.draft.plain), headBytes)])) <= own && (second == nil || own <= sortsAs(second.Text.Plain))
}

var senseNumber = regexp.MustCompile(`^\(?(\d{1,2}|\p{Ll})[.)] `)

// judgeParagraph takes a block that could be the entry's next paragraph as well as the page's own introduction.
func (s *Stream) judgeParagraph(join *seam, b *topBlock) {
	numbered := b.Number != "" || senseNumber.MatchString(b.Text.Plain)
	hadIntroduction := slices.Contains(s.book.topSettings, settingOf(b.Element.Container()))
	switch {
	case s.book.runsOn || numbered && !s.isTitled(join.at):
		join.found = true
	case s.book.hasParagraphs && !hadIntroduction && !s.isTitled(join.at):
		join.found, join.doubt = true, ranOn
	}
	if join.found {
		join.separator = entry.ParagraphBreak
	}
}

// goesOnInside reports whether a page that waits for ingest.start is, by its first entry, just the next of a book's.
func (s *Stream) goesOnInside() bool {
	first := &s.top.blocks[s.top.nextBody(-1)]
	return s.book.runsOn && s.book.endsInside && first.opens
}

// join leaves out the foot of one page and the top of the next, and adds the block that follows them to the draft.
func (s *Stream) join(join seam) error {
	if err := s.skipFoot(join.keep); err != nil {
		return err
	}
	d := &s.draft
	s.page.inherited, s.page.inside, d.open, d.ended, d.passed = d.extent(), true, true, false, 0
	for i := range s.top.blocks[:join.at] {
		b, take := &s.top.blocks[i].Block, s.takePageHead
		if b.LeftOut != "" {
			take = s.takeLeftOut
		}
		if err := take(b); err != nil {
			return err
		}
	}
	if join.doubt != "" {
		d.doubt(join.doubt)
	}
	return s.extend(&s.top.blocks[join.at].Block, join.separator)
}

func (s *Stream) skipFoot(keep int) error {
	d := &s.draft
	if keep == len(d.paragraphs) {
		return nil
	}
	to := d.paragraphs[keep].extent
	for i := keep; i < len(d.paragraphs); i++ {
		p, annotations := d.paragraphs[i], entry.Annotations(nil)
		if i == keep {
			annotations = d.Annotations[to.annotations:]
		}
		if err := s.skipText(entry.Skipped{File: p.file, Line: p.line, Reason: PageHead, Text: d.textOf(i).Plain}, annotations); err != nil {
			return err
		}
	}
	d.cutBack(to)
	return s.flushSkipped()
}
