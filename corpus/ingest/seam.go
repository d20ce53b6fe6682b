package ingest

import (
	"slices"

	"github.com/dictproc/dictproc/internal/source/block"
)

// seam is how a page continues the last entry of the one before.
type seam struct {
	found       bool
	at          int    // the block of the page's top that does
	isParagraph bool   // of its own; otherwise it is the rest of the first block in the foot
	doubt       string // for the entry, whether or not it is continued
}

const (
	mayRunOn = "it may run on: the next file starts with text that could be the rest of it"
	ranOn    = "it may not run on: the text at the top of the next file was taken for the rest of it"
)

// evidence is what bears on a seam.
type evidence struct {
	last       *heldBlock
	next       *topBlock
	inEntry    bool // the last block is, as far as its first half shows
	unfinished bool // it stops in mid-sentence
	goesOn     bool // the next block starts in mid-sentence
	setAlike   bool // that is set as blocks of entries are
	titled     bool // a title comes before it
}

// judgeSeam takes the held blocks before the last that is the page's own, and weighs that against the next page's first.
func (s *Stream) judgeSeam() (join seam, err error) {
	own := s.lastOwnBlock()
	if own < 0 {
		return join, nil
	}
	if err := s.takeHeld(s.foot.count - own); err != nil {
		return join, err
	}
	last := s.foot.at(0)
	s.lookAt(last.page.name)
	if join.at = s.firstOwnBlock(&last.Block); join.at < 0 || !s.inside && !s.matches(s.start, &last.Block) || last.page.refusal != nil {
		return join, nil
	}
	e := s.weigh(last, join.at)
	switch {
	case s.looksLikeSite(e) || len(last.Text.Plain)+len(e.next.Text.Plain) >= MaxEntryBytes:
	case e.next.opens:
		s.judgeOpening(&join, e)
	case e.unfinished && e.goesOn:
		join.found = true
	case !e.setAlike:
	case s.book.isPunctuated() && (e.unfinished || e.goesOn) && (s.book.runsOn || e.inEntry && !e.titled):
		join.found = true
	case e.inEntry:
		s.judgeParagraph(&join, e)
	}
	// No sentence runs out of a head, or into an item with a number.
	container := last.Element.Container()
	join.isParagraph = join.isParagraph || e.next.Number != "" || container.IsHeading() || container.Name == "dt" && e.next.Element.Container().Name != "dt"
	return join, nil
}

func (s *Stream) weigh(last *heldBlock, at int) evidence {
	next := &s.top.blocks[at]
	_, open := brackets(last.Text.Plain)
	return evidence{
		last: last, next: next,
		inEntry:    s.draft.isOpen() || s.opensEntry(&last.Block),
		unfinished: !endsSentence(last.Text.Plain) || open > 0,
		goesOn:     goesOn(next.Text.Plain) || open > 0 && closesBracket(next.Text.Plain),
		setAlike:   s.setsLike(&next.Block, &last.Block),
		titled:     s.isTitled(at),
	}
}

func (s *Stream) setsLike(b, last *block.Block) bool {
	return s.book.setsLike(b.Element.Container()) || settingOf(b.Element.Container()) == settingOf(last.Element.Container())
}

// firstOwnBlock returns the index of the top's first block that is not the page's furniture, or -1.
func (s *Stream) firstOwnBlock(last *block.Block) int {
	const longestHead = 80
	for at := s.top.nextBody(-1); at >= 0; {
		b, next := &s.top.blocks[at], s.top.nextBody(at)
		// A running head that is set as text shows by what follows it.
		isHead := next >= 0 && len(b.Text.Plain) <= longestHead && !goesOn(b.Text.Plain) &&
			(!s.setsLike(&b.Block, last) || !s.top.blocks[next].opens && goesOn(s.top.blocks[next].Text.Plain) && !endsSentence(b.Text.Plain))
		if b.opens || !isHead && !s.book.recurs(b.Text.Plain) {
			return at
		}
		at = next
	}
	return -1
}

// lastOwnBlock is the same for the foot. All from the block that ends the dictionary on is furniture.
func (s *Stream) lastOwnBlock() int {
	own := -1
	for i := range s.foot.count {
		h := s.foot.at(i)
		s.lookAt(h.page.name)
		switch b := &h.Block; {
		case h.isFurniture || b.LeftOut != "" || b.Text.Plain == "" || b.Unclosed != nil && b.Unclosed.LeftOut != "" && b.Unclosed != s.escaped:
		case s.matches(s.end, b):
			return own
		case s.matches(s.drop, b) || s.matches(s.pageHead, b) || s.matches(s.closes, b) && !s.opensEntry(b) || s.book.recurs(b.Text.Plain):
		case !isFurniture(b.Text, b.Element.Container()) || b.Element.Container().IsHeading() && s.opensEntry(b):
			own = i
		}
	}
	return own
}

// looksLikeSite reports whether each page seems to be one entry, and the block a part of its own page.
func (s *Stream) looksLikeSite(e evidence) bool {
	if s.book.runsOn || s.book.pageOpenings > 1 || s.top.openings > 1 {
		return false
	}
	return e.next.opens || !e.unfinished || !e.goesOn || !e.setAlike || len(s.book.topSettings) > 0
}

// isTitled reports whether a heading with no page number comes before a block, and didn't on the last page. A new part starts so.
func (s *Stream) isTitled(at int) bool {
	return slices.ContainsFunc(s.top.blocks[:at], func(b topBlock) bool {
		number, _ := block.PageNumberIn(b.Text.Plain)
		return b.Element.Container().IsHeading() && number == "" && !s.book.recurs(b.Text.Plain)
	})
}

// judgeOpening takes a block that the profile says opens an entry, as the second half of a sentence may seem to.
func (s *Stream) judgeOpening(join *seam, e evidence) {
	cutShort, pauses := e.unfinished && s.book.isPunctuated(), endsWithPause(e.last.Text.Plain)
	unlike, inOrder := s.top.startsUnlikeAnEntry(e.next), s.fitsOrder(e)
	switch {
	case !e.inEntry:
	case e.unfinished && goesOn(e.next.Text.Plain) && s.book.capitalises() && !inOrder:
		join.found = true
	case cutShort && unlike, s.book.runsOn && (cutShort && pauses || !inOrder && (cutShort || unlike)):
		join.found = true
	case cutShort && (!inOrder || pauses || s.book.runsOn) && !e.titled:
		join.doubt = mayRunOn
	}
}

// fitsOrder reports whether the next block's first word sorts between those of the entries around it.
func (s *Stream) fitsOrder(e evidence) bool {
	before := string(s.draft.plain[:min(len(s.draft.plain), headBytes)])
	if s.opensEntry(&e.last.Block) {
		before = e.last.Text.Plain
	}
	own, second := sortsAs(e.next.Text.Plain), s.top.secondOpening()
	return sortsAs(before) <= own && (second == nil || own <= sortsAs(second.Text.Plain))
}

// judgeParagraph takes a block that could be the entry's next paragraph as well as the page's own introduction.
func (s *Stream) judgeParagraph(join *seam, e evidence) {
	hadIntroduction := slices.Contains(s.book.topSettings, settingOf(e.next.Element.Container()))
	switch {
	case s.book.runsOn || e.next.isNumbered() && !e.titled:
		join.found, join.isParagraph = true, true
	case (s.book.hasParagraphs || !s.opensEntry(&e.last.Block)) && !hadIntroduction && !e.titled:
		join.found, join.isParagraph, join.doubt = true, true, ranOn
	}
}

// isNextOfBook reports whether a page that waits for ingest.start is, by its first entry, just the next of a book's.
func (s *Stream) isNextOfBook() bool {
	first := s.top.nextBody(-1)
	return s.book.runsOn && first >= 0 && s.top.blocks[first].opens
}
