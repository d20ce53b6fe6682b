package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Receiver takes what pages hold: all of their text goes to Entry or to Skipped. The last two may be nil.
type Receiver struct {
	Entry   func(entry.Source) error
	Skipped func(entry.Skipped) error
	// Done hears of each page that was read to its end, after all of its entries and before any of the next page's.
	Done func(Done) error
}

// Done is a page that has given all that it has.
type Done struct {
	File        int64
	MayContinue bool // as Reader.MayContinue says
}

// PageError is a fault of one page, which leaves the others readable.
type PageError struct {
	error
	MayContinue bool // as far as it was read
}

func (e *PageError) Unwrap() error { return e.error }

// Reader reads pages, one after another. It is not safe for concurrent use.
type Reader struct {
	*Layout
	pages     *source.Reader
	name      string // of the page in hand
	markup    []byte // of the start of the block in hand, once a rule has asked for it
	splitting []byte // the markup of the block being split
}

// NewReader returns a reader of pages with this layout.
func (l *Layout) NewReader() *Reader { return &Reader{Layout: l, pages: source.NewReader(l.blocks)} }

// blocks streams an inspected page's blocks, as the layout splits them.
func (r *Reader) blocks(page *source.Page, emit func(*block.Block) error) error {
	r.name = page.Name
	return r.pages.Blocks(page, func(b *block.Block) error { return r.splitBlock(b, emit) })
}

func (r *Reader) matches(rules []rule, b *block.Block) bool {
	for i := range rules {
		one := &rules[i]
		if one.at&^b.Starts != 0 || one.in&^b.Within != 0 || one.file != nil && !one.file.MatchString(r.name) {
			continue
		}
		if len(r.markup) == 0 && (one.match != nil || one.not != nil) {
			r.markup = r.Classes.AppendMarkup(r.markup, b.Text, headBytes)
		}
		if (one.match == nil || one.match.Match(r.markup)) && (one.not == nil || !one.not.Match(r.markup)) {
			return true
		}
	}
	return false
}

// startsInside reports whether the page in hand is dictionary from its top.
func (r *Reader) startsInside() bool {
	return !slices.ContainsFunc(r.start, func(start rule) bool { return start.file == nil || start.file.MatchString(r.name) })
}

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
// All that it knows of earlier pages is dropped at a page that can't continue them. So each series of pages
// that may continue one another gives the same result, whatever else is read, and by whichever stream.
type Stream struct {
	*Reader
	to Receiver

	page    pageState
	top     pageTop
	book    book
	printed string // the number of the printed page

	draft    draft
	waiting  []entry.Source // complete, but for a shared block
	skipped  skippedText
	finished []Done // pages whose last entries may be among those
}

// pageState is what is known of the page in hand.
type pageState struct {
	root        string
	file        int64
	started     bool // its top has been judged
	mayContinue bool
	inside      bool // the dictionary
	entries     int
	inherited   extent // of the draft, before the page added to it

	escaped     *block.Unclosed   // that has been ended
	nextPrinted string            // a page number that has had no text yet
	loose       entry.Annotations // for the next text
}

// Stream returns a stream that uses the reader. Call Break after its last page.
func (r *Reader) Stream(to Receiver) *Stream { return &Stream{Reader: r, to: to} }

// Read takes an inspected page, and gives its entries a number as their File. After a *PageError the stream can go on.
func (s *Stream) Read(page *source.Page, file int64) error {
	if page.Root != s.page.root {
		if err := s.Break(); err != nil {
			return err
		}
	}
	s.name, s.top = page.Name, pageTop{blocks: s.top.blocks[:0]}
	s.page = pageState{root: page.Root, file: file, inside: s.startsInside(), inherited: s.draft.extent()}
	var failure error // of the receiver, or of a limit on entries
	err := s.blocks(page, func(b *block.Block) error {
		if s.page.started {
			failure = s.take(b)
		} else if s.addToTop(&s.top, b) {
			failure = s.startPage()
		}
		return failure
	})
	if err == nil && !s.page.started {
		failure = s.startPage()
	}
	_, pastLimit := errors.AsType[*block.Error](cmp.Or(failure, err))
	switch {
	case pastLimit:
		return s.abandon(fmt.Errorf("%s: %w", page.Path, cmp.Or(failure, err)))
	case failure != nil:
		return failure
	case err != nil:
		return s.abandon(err)
	}
	s.book.sawPage(s.page.entries, s.page.inside)
	s.finished = append(s.finished, Done{file, s.page.mayContinue})
	return s.flushSkipped()
}

// startPage settles how the page stands to the one before, and then takes the blocks of its top.
func (s *Stream) startPage() error {
	s.page.started, s.page.mayContinue = true, s.top.mayContinue(s.page.inside)
	var join seam
	if s.page.mayContinue {
		join = s.judgeSeam()
	}
	rest, err := s.top.blocks, error(nil)
	switch {
	case join.found:
		rest, err = rest[join.at+1:], s.join(join)
	case s.page.mayContinue:
		s.page.inside = s.page.inside || s.goesOnInside()
		err = s.finishEarlier(join.doubt)
	default:
		err = s.Break()
	}
	s.book.sawTop(&s.top, len(s.top.blocks)-len(rest)-1)
	for i := 0; i < len(rest) && err == nil; i++ {
		err = s.take(&rest[i].Block)
	}
	return err
}

// Break says that what comes next, if anything, doesn't follow the last page.
func (s *Stream) Break() error {
	err := s.finishEarlier("")
	s.book = book{}
	return err
}

// finishEarlier sends all that earlier pages have left, and may put a doubt on their last entry.
func (s *Stream) finishEarlier(doubt string) error {
	if doubt != "" {
		s.draft.doubt(doubt)
	}
	s.printed = ""
	if err := s.close(); err != nil {
		return err
	}
	if err := s.release(0); err != nil {
		return err
	}
	return s.reportDone(len(s.finished))
}

// abandon leaves the earlier pages as if the one in hand weren't there.
func (s *Stream) abandon(why error) error {
	if s.draft.File == s.page.file {
		s.draft.clear()
	} else if len(s.draft.plain) > s.page.inherited.plain {
		s.draft.cutBack(s.page.inherited)
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(one entry.Source) bool { return one.File == s.page.file })
	if err := errors.Join(s.flushSkipped(), s.Break()); err != nil {
		return err
	}
	return &PageError{why, s.page.mayContinue}
}

func (s *Stream) send(one entry.Source) error {
	if len(s.finished) > 0 {
		earlier := slices.IndexFunc(s.finished, func(page Done) bool { return page.File == one.File })
		if earlier < 0 {
			earlier = len(s.finished)
		}
		if err := s.reportDone(earlier); err != nil {
			return err
		}
	}
	return s.to.Entry(one)
}

func (s *Stream) reportDone(pages int) error {
	for ; pages > 0; pages, s.finished = pages-1, s.finished[1:] {
		if s.to.Done == nil {
			continue
		}
		if err := s.to.Done(s.finished[0]); err != nil {
			return err
		}
	}
	return nil
}
