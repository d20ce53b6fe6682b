package ingest

import (
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

const (
	maxSharing     = 1000    // entries that wait for a shared block
	maxSharedBytes = 4 << 20 // in all the copies of one shared block
)

// release sends on the oldest waiting entries, so that at most keep are left.
func (s *Stream) release(keep int) error {
	for ; len(s.waiting) > keep; s.waiting = s.waiting[1:] {
		if err := s.send(s.waiting[0]); err != nil {
			return err
		}
	}
	return nil
}

// share copies a block to every entry since the last shared one. The latest
// stays open, so that a block which follows is not lost.
func (s *Stream) share(b *block.Block) error {
	if len(s.waiting)*len(b.Text.Plain) > maxSharedBytes {
		return block.Errorf(b.Line, "the copies of a shared block are longer than the limit of %d MB; check what the profile's ingest.shared matches", maxSharedBytes>>20)
	}
	for i := range s.waiting {
		one := &s.waiting[i]
		offset := len(one.Text.Plain) + len(entry.ParagraphBreak)
		one.Lines = append(one.Lines, lineOf(b, s.page.file, one))
		one.Text.Runs, one.Annotations = appendRuns(one.Text.Runs, b.Text.Runs, offset, entry.Shared), one.Annotations.Append(b.Annotations, offset)
		one.Text.Plain += entry.ParagraphBreak + b.Text.Plain
		if err := s.send(*one); err != nil {
			return err
		}
		*one = entry.Source{}
	}
	s.waiting, s.draft.hasShared = s.waiting[:0], true
	b.Text.Runs, b.Number = appendRuns(nil, b.Text.Runs, 0, entry.Shared), ""
	b.Annotations = b.Annotations.Append(entry.Annotations{{Kind: entry.SharedBlock, To: int32(len(b.Text.Plain))}}, 0)
	return s.extend(b, entry.ParagraphBreak)
}
