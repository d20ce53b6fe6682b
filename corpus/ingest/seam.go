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

	footLeftOut = "it may not run on: what stands after its first part was taken for the foot of the page, and skipped"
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
	newPart    bool // and the entries don't go on under the same letter
}

// judgeSeam takes the held blocks before the last that is the page's own, and weighs that against the next page's first.
func (s *Stream) judgeSeam() (join seam, err error) {
	own := s.lastOwnBlock()
	if own < 0 {
		return join, nil
	}
	cut := s.cutBefore(own)
	if err := s.takeHeld(s.foot.count - cut); err != nil {
		return join, err
	}
	last := s.foot.at(0)
	s.lookAt(last.page.name)
	if join.at = s.firstOwnBlock(&last.Block); join.at < 0 || !s.inside && !s.matches(s.start, &last.Block) || last.page.refusal != nil {
		return join, nil
	}
	e := s.weigh(last, join.at)
	isPlate := s.top.openings == 0 && s.top.nextBody(join.at) < 0 && len(e.next.Text.Plain) <= longestHead && !e.goesOn && endsSentence(e.next.Text.Plain)
	switch {
	case len(last.Text.Plain)+len(e.next.Text.Plain) >= MaxEntryBytes:
	case s.looksLikeSite(e):
		if s.top.openings == 0 && s.draft.isOpen() && s.isPunctuated() && e.unfinished && e.goesOn && e.setAlike {
			join.doubt = mayRunOn
		}
	case e.next.opens:
		s.judgeOpening(&join, e)
	case e.unfinished && e.goesOn:
		join.found = true
	case !e.setAlike:
	case !s.book.runsOn && len(s.book.topSettings) == 1 && e.unfinished && !endsWithPause(last.Text.Plain):
		join.doubt = mayRunOn // the last page too had a line of its own before its entries
	case s.isPunctuated() && (e.unfinished || e.goesOn) && (s.book.runsOn || e.inEntry && (!e.newPart || endsWithSmallWord(last.Text.Plain))):
		join.found = true
	case e.inEntry:
		s.judgeParagraph(&join, e)
	}
	if join.found && cut != own {
		join.doubt = footLeftOut
	} else if join.found && isPlate {
		join.doubt = ranOn
	}
	// No sentence runs out of a head, or into an item with a number.
	container := last.Element.Container()
	join.isParagraph = join.isParagraph || e.next.Number != "" || container.IsHeading() || container.Name == "dt" && e.next.Element.Container().Name != "dt"
	return join, nil
}

func (s *Stream) weigh(last *heldBlock, at int) evidence {
	next := &s.top.blocks[at]
	_, open := brackets(last.Text.Plain)
	titled := s.isTitled(at)
	return evidence{
		last: last, next: next,
		inEntry:    s.draft.isOpen() || s.opensEntry(&last.Block),
		unfinished: !endsSentence(last.Text.Plain) || open > 0,
		goesOn:     goesOn(next.Text.Plain) || open > 0 && closesBracket(next.Text.Plain),
		setAlike:   s.setsLike(&next.Block, &last.Block),
		titled:     titled,
		newPart:    titled && !s.keepsLetter(last, at),
	}
}

// isPunctuated reports whether most entries end a sentence, so that one that doesn't is cut short.
func (s *Stream) isPunctuated() bool {
	if d := &s.draft; s.book.entries == 0 && d.isOpen() {
		return endsSentence(string(d.plain))
	}
	return 3*s.book.finished >= 2*s.book.entries
}

func (s *Stream) setsLike(b, last *block.Block) bool {
	return s.book.setsLike(b.Element.Container()) || settingOf(b.Element.Container()) == settingOf(last.Element.Container())
}

// looksLikeSite reports whether each page seems to be one entry, and the block a part of its own page.
func (s *Stream) looksLikeSite(e evidence) bool {
	if s.book.runsOn || s.book.pageOpenings > 1 || s.top.openings > 1 {
		return false
	}
	return e.next.opens || !e.unfinished || !e.goesOn || !e.setAlike || len(s.book.topSettings) > 0 || s.top.openings == 0 && !endsWithPause(e.last.Text.Plain)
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
	cutShort, pauses := e.unfinished && s.isPunctuated(), endsWithPause(e.last.Text.Plain)
	unlike, inOrder := s.top.startsUnlikeAnEntry(e.next), s.fitsOrder(e)
	startsSmall := e.unfinished && goesOn(e.next.Text.Plain) && s.book.capitalises()
	switch {
	case !e.inEntry:
	case startsSmall && !inOrder:
		join.found = true
	case cutShort && unlike, s.book.runsOn && (cutShort && pauses || !inOrder && (cutShort || unlike)):
		join.found = true
	case cutShort && (!inOrder || pauses || s.book.runsOn) && (!e.newPart || startsSmall):
		join.doubt = mayRunOn
	}
}

// fitsOrder reports whether the next block's first word sorts between those of the entries around it.
func (s *Stream) fitsOrder(e evidence) bool {
	own, second := sortsAs(e.next.Text.Plain), s.top.secondOpening()
	return sortsAs(s.lastHead(e.last)) <= own && (second == nil || own <= sortsAs(second.Text.Plain))
}

// keepsLetter reports whether the entry after a block of the top has the initial of the one before the seam.
func (s *Stream) keepsLetter(last *heldBlock, at int) bool {
	rest := s.top.blocks[at+1:]
	first := slices.IndexFunc(rest, func(b topBlock) bool { return b.opens })
	return first >= 0 && initialOf(rest[first].Text.Plain) == initialOf(s.lastHead(last))
}

// lastHead returns the start of the entry before the seam.
func (s *Stream) lastHead(last *heldBlock) string {
	if s.opensEntry(&last.Block) {
		return last.Text.Plain
	}
	return string(s.draft.plain[:min(len(s.draft.plain), HeadBytes)])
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
