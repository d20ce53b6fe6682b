package ingest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Receiver takes what pages hold: all of their text goes to Entry or to Skipped, which may be nil.
type Receiver struct {
	Entry   func(entry.Source) error
	Skipped func(entry.Skipped) error
	// Done hears of each page, after all of its entries and before any of the next page's.
	// If it is nil, a page's Refusal is the stream's error.
	Done func(Done) error
}

// Done is a page that has given all that it has.
type Done struct {
	File int64
	Edges
	// Refusal is why it couldn't be read to its end, if it couldn't. What it has given is then of no use.
	Refusal *PageError
}

// Edges says whether a page's result may depend on its neighbours, and theirs on it. Each goes by the page alone.
type Edges struct {
	MayContinue bool // the page before, by its top
	Dangles     bool // it ends in mid-sentence, so that the next may continue it whatever that starts with
}

// PageError is a fault of one page, which leaves the others readable.
type PageError struct{ error }

func (e *PageError) Unwrap() error { return e.error }

// Entries streams the entries and the skipped text of one inspected page.
func (r *Reader) Entries(page *source.Page, to Receiver) error {
	s := r.Stream(to)
	if err := s.Read(page, 0); err != nil {
		return err
	}
	return s.Break()
}

// Stream groups the blocks of successive pages into entries, of which one may run on from page to page.
//
// It forgets the earlier pages wherever the Edges allow no entry to run on. So each series of pages
// between such places gives the same result, whatever else is read, and by whichever stream.
type Stream struct {
	*Reader
	to Receiver

	pages []*pageState // those that are not done, in order
	page  *pageState   // of the block in hand
	top   pageTop
	foot  foot
	book  book

	inside      bool              // the dictionary
	printed     string            // the number of the printed page
	nextPrinted string            // one that has had no text yet
	loose       entry.Annotations // for the next text
	escaped     *block.Unclosed   // that has been ended

	draft   draft
	waiting []entry.Source // complete, but for a shared block
	skipped skippedText
}

// pageState is what is known of one page.
type pageState struct {
	Edges
	root, name, path string
	file             int64
	entries          int
	refusal          *PageError
}

// Stream returns a stream that uses the reader. Call Break after its last page.
func (r *Reader) Stream(to Receiver) *Stream { return &Stream{Reader: r, to: to} }

var errRefused = errors.New("the page is refused")

// Read takes an inspected page, and gives its entries a number as their File.
func (s *Stream) Read(from *source.Page, file int64) error {
	page := &pageState{root: from.Root, name: from.Name, path: from.Path, file: file}
	s.top = pageTop{blocks: s.top.blocks[:0]}
	started, isSmall := false, from.Size() <= maxDangling
	var ending endings
	var failure error // of the receiver
	err := s.Blocks(from, func(b *block.Block) error {
		if isSmall {
			ending.add(b)
		}
		if started {
			failure = s.hold(b, page)
		} else if started = s.addToTop(&s.top, b, page.name); started {
			failure = s.startPage(page)
		}
		if page.refusal != nil {
			return errRefused
		}
		return failure
	})
	switch {
	case failure != nil:
		return failure
	case !started && err == nil:
		failure = s.startPage(page)
	case !started:
		failure = s.Break()
		s.pages = append(s.pages, page)
	}
	if err != nil && page.refusal == nil {
		s.refuse(page, err)
	}
	page.Dangles = err == nil && ending.dangle()
	return failure
}

// startPage settles how a page stands to the one before, and then takes the blocks of its top.
func (s *Stream) startPage(page *pageState) (err error) {
	page.MayContinue = s.top.mayContinue(s.startsInside(page.name))
	var join seam
	before := s.lastPage()
	isLed := before != nil && before.root == page.root && before.refusal == nil && (before.Dangles || page.MayContinue)
	if isLed {
		join, err = s.judgeSeam()
	}
	rest := s.top.blocks
	switch {
	case err != nil:
		return err
	case join.found:
		rest, err = rest[join.at+1:], s.join(join, page)
	case isLed:
		err = s.finishPages(join.doubt)
		s.inside = s.startsInside(page.name) || s.inside && s.isNextOfBook()
	default:
		err = s.Break()
		s.inside = s.startsInside(page.name)
	}
	s.pages = append(s.pages, page)
	s.book.sawTop(&s.top, len(s.top.blocks)-len(rest)-1)
	for i := 0; i < len(rest) && err == nil; i++ {
		err = s.hold(&rest[i].Block, page)
	}
	return err
}

func (s *Stream) lastPage() *pageState {
	if len(s.pages) == 0 {
		return nil
	}
	return s.pages[len(s.pages)-1]
}

// Break says that what comes next, if anything, doesn't follow the last page.
func (s *Stream) Break() error {
	err := s.finishPages("")
	s.book, s.printed = book{}, ""
	return err
}

// finishPages sends all that the pages so far have left, and may put a doubt on their last entry.
func (s *Stream) finishPages(doubt string) error {
	if s.book.runsOn {
		s.markFurniture()
	}
	if err := s.takeHeld(0); err != nil {
		return err
	}
	if doubt != "" {
		s.draft.doubt(doubt)
	}
	s.nextPrinted, s.loose = "", nil
	if !s.book.runsOn {
		s.printed = ""
	}
	if err := s.close(); err != nil {
		return err
	}
	if err := s.release(0); err != nil {
		return err
	}
	return s.reportDone(len(s.pages))
}

// refuse gives up on a page. An entry of an earlier page keeps what it has had of it.
func (s *Stream) refuse(page *pageState, why error) {
	if errors.As(why, new(*block.Error)) {
		why = fmt.Errorf("%s: %w", page.path, why)
	}
	page.refusal = &PageError{why}
	if s.draft.File == page.file {
		s.draft.clear()
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(one entry.Source) bool { return one.File == page.file })
}

func (s *Stream) send(one entry.Source) error {
	if err := s.reportDone(slices.IndexFunc(s.pages, func(page *pageState) bool { return page.file == one.File })); err != nil {
		return err
	}
	return s.to.Entry(one)
}

// reportDone reports some of the first pages.
func (s *Stream) reportDone(count int) (err error) {
	if count > 0 {
		err = s.flushSkipped()
	}
	for ; count > 0 && err == nil; count, s.pages = count-1, s.pages[1:] {
		if page := s.pages[0]; s.to.Done != nil {
			err = s.to.Done(Done{page.file, page.Edges, page.refusal})
		} else if page.refusal != nil {
			err = page.refusal
		}
	}
	return err
}
