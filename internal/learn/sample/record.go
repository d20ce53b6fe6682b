package sample

import (
	"errors"
	"slices"

	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// A large input is thinned a stretch of blocks at a time.
const (
	stretchBlocks = 200
	keptAtEnds    = 2  // stretches, at each end of a page
	keptHeadings  = 60 // stretches that are kept for a heading in or just before them, on each page
	maxBlocks     = 150_000
)

// recorder keeps the blocks of pages. It is not safe for concurrent use.
type recorder struct {
	reader *source.Reader
	known  *elements
	seen   map[*block.Element]*block.Element // the reader's, with the sample's
	oneIn  int                               // of the stretches is kept
}

func newRecorder(reader *source.Reader, known *elements, oneIn int) *recorder {
	return &recorder{reader: reader, known: known, seen: map[*block.Element]*block.Element{}, oneIn: oneIn}
}

type recorded struct {
	page      *Page
	isThinned bool
	fault     error
}

type stretch struct {
	blocks     []block.Block
	hasHeading bool
	kept       bool
}

// Unread is why a block stands for a stretch of a page that the sample lacks.
const Unread block.Reason = "not in the sample"

var errFull = errors.New("the sample is full")

// record keeps some stretches of a page: evenly spread ones, and those where its parts start and end.
func (r *recorder) record(from *source.Page) recorded {
	page := &Page{Page: from}
	var waiting []*stretch // the latest, which the page's end may yet keep
	count, headings, isThinned := 0, 0, false
	settle := func(s *stretch) {
		if s.kept {
			page.Blocks = append(page.Blocks, s.blocks...)
		} else {
			page.Blocks, isThinned = append(page.Blocks, block.Block{LeftOut: Unread, Element: &block.Element{}}), true
		}
	}
	err := r.reader.Blocks(from, func(b *block.Block) error {
		if last := len(waiting) - 1; last < 0 || len(waiting[last].blocks) == stretchBlocks {
			next := &stretch{kept: count < keptAtEnds || count%r.oneIn == 0 || waiting[last].hasHeading}
			waiting, count = append(waiting, next), count+1
			if len(waiting) > keptAtEnds+1 {
				settle(waiting[0])
				next.blocks, waiting = waiting[0].blocks[:0], waiting[1:]
			}
		}
		s := waiting[len(waiting)-1]
		s.blocks = append(s.blocks, r.clone(b))
		switch {
		case len(page.Blocks) > maxBlocks:
			return errFull
		case b.Element != nil && b.Element.Name == "title" && page.Title == "":
			page.Title = s.blocks[len(s.blocks)-1].Text.Plain
		case b.LeftOut == "" && b.Element != nil && b.Element.Container().IsHeading() && !s.hasHeading && headings < keptHeadings:
			s.hasHeading, s.kept, headings = true, true, headings+1
		}
		return nil
	})
	for _, s := range waiting {
		s.kept = true
		settle(s)
	}
	if errors.Is(err, errFull) {
		page.Blocks, isThinned, err = append(page.Blocks, block.Block{LeftOut: Unread, Element: &block.Element{}}), true, nil
	}
	return recorded{page, isThinned, err}
}

func (r *recorder) clone(b *block.Block) block.Block {
	clone := b.Clone()
	clone.Element, clone.Begins = r.element(b.Element), r.element(b.Begins)
	for i, part := range clone.Parts {
		clone.Parts[i].Element = r.element(part.Element)
	}
	clone.Parts = slices.CompactFunc(clone.Parts, func(a, b block.Part) bool { return a.Element == b.Element })
	return clone
}

func (r *recorder) element(e *block.Element) *block.Element {
	if e == nil {
		return nil
	}
	same := r.seen[e]
	if same == nil {
		same = r.known.like(e, r.element(e.Parent))
		r.seen[e] = same
	}
	return same
}
