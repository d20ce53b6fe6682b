package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// MaxEntries is how many one file may have.
const MaxEntries = 1 << 23

// maxAnnotationBytes bounds an entry's annotations, since a picture may be inlined.
const maxAnnotationBytes = 32 << 20

// draft is the entry in hand.
type draft struct {
	entry.Source // its text is in plain and runs
	plain        []byte
	runs         []entry.Run
	blocks       int
	annotated    int  // bytes
	cut          bool // a block was dropped since its last
	endsInTitle  bool // its last block is a heading or a term, and so no half of a paragraph
	hasShared    bool
	hiddenAt     int // the line of a hidden block that outweighs it, if any
}

func (d *draft) isOpen() bool { return d.blocks > 0 }

func (d *draft) clear() { *d = draft{plain: d.plain[:0], runs: d.runs[:0]} }

func (d *draft) doubt(why string) {
	d.Annotations = d.Annotations.Append(entry.Annotations{{Kind: entry.Doubt, Value: why}}, len(d.plain))
}

// take puts a block of a page where it belongs.
func (s *Stream) take(b *block.Block, page *pageState) error {
	s.page = page
	s.lookAt(page.name)
	switch {
	case b.LeftOut != "":
		return s.takeLeftOut(b)
	case b.Text.Plain == "":
		return s.takeAnnotations(b)
	case b.Unclosed != nil && b.Unclosed.LeftOut != "" && b.Unclosed != s.escaped:
		// It should have ended where the dictionary goes on.
		if !s.opensEntry(b) && !s.matches(s.start, b) {
			return s.skip(b, string(b.Unclosed.LeftOut))
		}
		s.escaped = b.Unclosed
		s.loose = append(s.loose, entry.Annotation{Kind: entry.Doubt, Value: b.Unclosed.Doubt})
	}
	d := &s.draft
	if s.inside && s.matches(s.end, b) {
		s.inside = false
		if err := errors.Join(s.close(), s.release(0)); err != nil {
			return err
		}
	}
	s.inside = s.inside || s.matches(s.start, b)
	switch {
	case s.matches(s.pageHead, b):
		return s.takePageHead(b)
	case !s.inside:
		return s.skip(b, Outside)
	case s.matches(s.drop, b):
		d.cut = true
		return s.skip(b, Dropped)
	case d.isOpen() && s.matches(s.shared, b):
		return s.share(b)
	}
	if opens := s.matches(s.opens, b); opens || s.matches(s.doubtful, b) {
		if err := s.open(b, !opens); err != nil {
			return err
		}
	} else if !d.isOpen() || s.matches(s.closes, b) {
		return errors.Join(s.close(), s.skip(b, NoEntry))
	}
	return s.extend(b, s.separator(b))
}

func (s *Stream) takeLeftOut(b *block.Block) error {
	d := &s.draft
	if b.LeftOut != block.Hidden {
		d.cut = d.cut || b.Alone
	} else if b.Alone && d.isOpen() && len(b.Text.Plain) > len(d.plain) {
		d.hiddenAt = b.Line
	}
	return s.skip(b, string(b.LeftOut))
}

// takeAnnotations takes the pictures or doubts that stand between blocks.
func (s *Stream) takeAnnotations(b *block.Block) error {
	if !s.draft.isOpen() {
		return s.skip(b, NoEntry)
	}
	return s.annotate(b.Annotations, len(s.draft.plain))
}

func (s *Stream) takePageHead(b *block.Block) error {
	s.draft.cut = true
	err := s.skip(b, PageHead)
	if number, _ := block.PageNumberIn(b.Text.Plain); number != "" {
		s.nextPrinted = number
	}
	return err
}

func (s *Stream) open(b *block.Block, doubtful bool) error {
	if err := errors.Join(s.close(), s.flushSkipped()); err != nil {
		return err
	}
	if s.page.entries == MaxEntries {
		return block.Errorf(b.Line, "the file has more than the limit of %d entries; cut it into several", MaxEntries)
	}
	s.draft.Source = entry.Source{File: s.page.file, Ordinal: s.page.entries, Line: b.Line, Doubtful: doubtful}
	b.Number = "" // a list of entries numbers no sense
	s.page.entries++
	return nil
}

func (s *Stream) separator(b *block.Block) string {
	switch d := &s.draft; {
	case !d.isOpen():
		return ""
	case (d.cut || s.wrapped) && b.Number == "" && !d.endsInTitle && midSentence(d.plain, b.Text.Plain):
		return " "
	}
	return entry.ParagraphBreak
}

// midSentence reports whether two blocks are one paragraph that a page number has cut.
func midSentence(before []byte, after string) bool {
	last, _ := utf8.DecodeLastRune(before)
	first, _ := utf8.DecodeRuneInString(after)
	return unicode.IsLower(first) || unicode.IsLetter(last) || last == ',' || last == '(' || last == '['
}

// extend adds a block to the draft.
func (s *Stream) extend(b *block.Block, separator string) error {
	d := &s.draft
	if len(d.plain)+len(separator)+len(b.Number)+len(b.Text.Plain) > MaxEntryBytes {
		return block.TooLong(d.Line)
	}
	d.plain, d.blocks = append(d.plain, separator...), d.blocks+1
	container := b.Element.Container()
	d.endsInTitle = container.IsHeading() || container.Name == "dt"
	start := len(d.plain)
	if separator == entry.ParagraphBreak {
		d.Lines = append(d.Lines, lineOf(b, s.page.file, &d.Source))
	}
	if b.Number != "" {
		d.runs, d.plain = appendRuns(d.runs, nil, start, 0), append(append(d.plain, b.Number...), ' ')
	}
	offset := len(d.plain)
	d.runs, d.plain, d.cut = appendRuns(d.runs, b.Text.Runs, offset, 0), append(d.plain, b.Text.Plain...), false
	s.book.sawBlock(b.Element.Container(), d.blocks > 1)
	if d.blocks == 1 {
		d.Page = b.Annotations.PageAt(0, cmp.Or(s.nextPrinted, s.printed))
	}
	if s.nextPrinted == "" && s.loose == nil && len(b.Annotations) == 0 {
		return nil
	}
	if s.nextPrinted != "" {
		s.loose = append(s.loose, entry.Annotation{Kind: entry.PageBreak, Value: s.nextPrinted})
	}
	err := errors.Join(s.annotate(s.loose, start), s.annotate(b.Annotations, offset))
	s.loose, s.nextPrinted = nil, ""
	return err
}

// lineOf is the line of a block in its entry's file. For a block of a later file it is the last one there.
func lineOf(b *block.Block, file int64, in *entry.Source) int32 {
	if file == in.File {
		return int32(b.Line)
	} else if len(in.Lines) > 0 {
		return in.Lines[len(in.Lines)-1]
	}
	return int32(in.Line)
}

func (s *Stream) annotate(more entry.Annotations, offset int) error {
	const overhead = 48 // bytes of an annotation itself
	d := &s.draft
	d.Annotations, s.printed = d.Annotations.Append(more, offset), more.PageAt(MaxEntryBytes, s.printed)
	for _, a := range more {
		d.annotated += len(a.Value) + len(a.Alt) + overhead
	}
	if d.annotated > maxAnnotationBytes {
		return block.Errorf(d.Line, "an entry's pictures, links and anchors take more than the limit of %d MB", maxAnnotationBytes>>20)
	}
	return nil
}

// appendRuns adds a block's runs at an offset, each with an extra style.
func appendRuns(runs, more []entry.Run, offset int, extra entry.Style) []entry.Run {
	add := func(at int32, style entry.Style) {
		style |= extra
		if len(runs) == 0 && style != 0 || len(runs) > 0 && runs[len(runs)-1].Style != style {
			runs = append(runs, entry.Run{At: at + int32(offset), Style: style})
		}
	}
	if len(more) == 0 || more[0].At > 0 {
		add(0, 0)
	}
	for _, run := range more {
		add(run.At, run.Style)
	}
	return runs
}

// close sends the draft on its way.
func (s *Stream) close() error {
	d := &s.draft
	defer d.clear()
	if !d.isOpen() {
		return nil
	}
	if d.hiddenAt > 0 && d.blocks == 1 {
		d.doubt(fmt.Sprintf("most of it may be hidden: the page doesn't show the text on line %d; to read it, name its element in ingest.show", d.hiddenAt))
	}
	d.Text = entry.Text{Plain: string(d.plain), Runs: slices.Clone(d.runs)}
	s.book.sawEntry(d.Text.Plain)
	if s.shared == nil || d.hasShared {
		return s.send(d.Source)
	}
	s.waiting = append(s.waiting, d.Source)
	return s.release(maxSharing)
}
