package ingest

import (
	"cmp"
	"errors"
	"unsafe"

	"github.com/dictproc/dictproc/internal/source/block"
)

// foot holds the latest blocks back. If the page ends after them, one may be
// only the first half of a block, and those after it the page's furniture.
type foot struct {
	ring         [12]heldBlock
	first, count int
}

type heldBlock struct {
	block.Block
	page        *pageState
	bytes       []byte // of its text, kept for the next
	isFurniture bool
}

func (f *foot) at(i int) *heldBlock { return &f.ring[(f.first+i)%len(f.ring)] }

// hold adds a block, and takes the oldest if there is no room.
func (s *Stream) hold(b *block.Block, page *pageState) error {
	err := s.takeHeld(len(s.foot.ring) - 1)
	h := s.foot.at(s.foot.count)
	s.foot.count++
	runs, annotations := append(h.Text.Runs[:0], b.Text.Runs...), append(h.Annotations[:0], b.Annotations...)
	h.Block, h.page, h.bytes, h.isFurniture = *b, page, append(h.bytes[:0], b.Text.Plain...), false
	h.Text.Plain, h.Text.Runs, h.Annotations, h.LineMarks = unsafe.String(unsafe.SliceData(h.bytes), len(h.bytes)), runs, annotations, nil
	return err
}

// takeHeld takes the oldest blocks, so that at most keep are left.
func (s *Stream) takeHeld(keep int) error {
	for f := &s.foot; f.count > keep; {
		h := f.at(0)
		f.first, f.count = (f.first+1)%len(f.ring), f.count-1
		var err error
		switch {
		case h.page.refusal != nil:
		case h.isFurniture:
			err = s.count(&h.Block, h.page, cmp.Or(string(h.LeftOut), PageHead))
		default:
			err = s.take(&h.Block, h.page)
		}
		if err != nil && errors.As(err, new(*block.Error)) {
			s.refuse(h.page, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}
