package ingest

import (
	"cmp"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Why text is skipped, beside the reasons that a page's reader has.
const (
	Outside  = "outside the dictionary"
	Dropped  = "dropped block"
	NoEntry  = "under no headword"
	PageHead = "running head or navigation"
)

const maxSkippedBytes = 16 << 10 // of one Skipped

// skippedText is a stretch that is being gathered.
type skippedText struct {
	entry.Skipped // its text is in lines
	lines         []byte
}

// skip leaves a block out of the entries. What it says of the printed page, or of broken markup, still holds.
func (s *Stream) skip(b *block.Block, reason string) error {
	if b.LeftOut == "" && b.Text.Plain != "" {
		s.loose = nil // a doubt is for the entry that follows directly
	}
	for _, a := range b.Annotations {
		switch {
		case a.Kind == entry.PageBreak:
			s.nextPrinted = a.Value
		case a.Kind == entry.Doubt && s.draft.isOpen():
			s.draft.doubt(a.Value)
		case a.Kind == entry.Doubt && s.inside && s.loose == nil:
			s.loose = entry.Annotations{{Kind: a.Kind, Value: a.Value}}
		}
	}
	return s.count(b, s.page, reason)
}

// count lists a block's text as skipped, with its ruby and its pictures.
func (s *Stream) count(b *block.Block, page *pageState, reason string) error {
	text := entry.Skipped{File: page.file, Line: b.Line, Reason: reason, Text: b.Text.Plain}
	err := s.gather(text)
	for _, a := range b.Annotations {
		more := text
		switch a.Kind {
		case entry.Ruby:
			more.Text = a.Value
		case entry.Picture:
			more.Reason, more.Text = string(block.Picture), block.DescribePicture(a.Value, a.Alt)
		default:
			continue
		}
		err = cmp.Or(err, s.gather(more))
	}
	return err
}

func (s *Stream) gather(text entry.Skipped) error {
	if s.to.Skipped == nil || text.Text == "" {
		return nil
	}
	held := &s.skipped
	if text.Reason != held.Reason || text.File != held.File || len(held.lines) > maxSkippedBytes {
		if err := s.flushSkipped(); err != nil {
			return err
		}
		held.Skipped = entry.Skipped{File: text.File, Line: text.Line, Reason: text.Reason}
	}
	held.lines = append(append(held.lines, text.Text...), '\n')
	return nil
}

func (s *Stream) flushSkipped() error {
	if len(s.skipped.lines) == 0 {
		return nil
	}
	skipped := s.skipped.Skipped
	skipped.Text = strings.TrimSuffix(string(s.skipped.lines), "\n")
	s.skipped = skippedText{lines: s.skipped.lines[:0]}
	return s.to.Skipped(skipped)
}
