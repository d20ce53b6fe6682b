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

// maxAnnotationBytes bounds an entry's annotations, since a picture may be inlined.
const maxAnnotationBytes = 32 << 20

// draft is the latest entry. It is held until the next one opens, since the next file may go on with it.
type draft struct {
	entry.Source // its text is in plain and runs
	plain        []byte
	runs         []entry.Run
	paragraphs   []paragraph
	annotated    int // bytes

	open      bool // the blocks that come belong to it
	ended     bool // the dictionary ended after it
	passed    int  // blocks since it was open
	cut       bool // a block was dropped since its last
	hasShared bool
	hiddenAt  int // the line of a hidden block that outweighs its only paragraph, if any
}

// paragraph is where a block starts in a draft.
type paragraph struct {
	extent    // of the draft before it
	start     int
	line      int
	file      int64
	container *block.Element
}

// extent is how far a draft has come.
type extent struct{ plain, runs, annotations, lines, paragraphs int }

func (d *draft) extent() extent {
	return extent{len(d.plain), len(d.runs), len(d.Annotations), len(d.Lines), len(d.paragraphs)}
}

func (d *draft) cutBack(to extent) {
	d.plain, d.runs, d.paragraphs = d.plain[:to.plain], d.runs[:to.runs], d.paragraphs[:to.paragraphs]
	d.Annotations, d.Lines = d.Annotations[:to.annotations], d.Lines[:to.lines]
}

func (d *draft) clear() {
	*d = draft{plain: d.plain[:0], runs: d.runs[:0], paragraphs: d.paragraphs[:0]}
}

func (d *draft) doubt(why string) {
	d.Annotations = d.Annotations.Append(entry.Annotations{{Kind: entry.Doubt, Value: why}}, len(d.plain))
}

func (r *Reader) opensEntry(b *block.Block) bool {
	return r.matches(r.opens, b) || r.matches(r.doubtful, b)
}

// take puts a block where it belongs.
func (s *Stream) take(b *block.Block) error {
	s.markup = s.markup[:0]
	switch {
	case b.LeftOut != "":
		return s.takeLeftOut(b)
	case b.Text.Plain == "":
		return s.takeAnnotations(b)
	case b.Unclosed != nil && b.Unclosed.LeftOut != "" && b.Unclosed != s.page.escaped:
		// It should have ended where the dictionary goes on.
		if !s.opensEntry(b) && !s.matches(s.start, b) {
			return s.skip(b, string(b.Unclosed.LeftOut))
		}
		s.page.escaped = b.Unclosed
		s.page.loose = append(s.page.loose, entry.Annotation{Kind: entry.Doubt, Value: b.Unclosed.Doubt})
	}
	d := &s.draft
	if s.page.inside && s.matches(s.end, b) {
		s.page.inside, d.open, d.ended = false, false, true
	}
	s.page.inside = s.page.inside || s.matches(s.start, b)
	switch {
	case s.matches(s.pageHead, b):
		return s.takePageHead(b)
	case !s.page.inside:
		d.passed++
		return s.skip(b, Outside)
	case s.matches(s.drop, b):
		d.cut = true
		return s.skip(b, Dropped)
	case d.open && s.matches(s.shared, b):
		return s.share(b)
	}
	if opens := s.matches(s.opens, b); opens || s.matches(s.doubtful, b) {
		if err := s.open(b, !opens); err != nil {
			return err
		}
	} else if !d.open || s.matches(s.closes, b) {
		d.open, d.passed = false, d.passed+1
		return s.skip(b, NoEntry)
	}
	return s.extend(b, s.separator(b))
}

func (s *Stream) takeLeftOut(b *block.Block) error {
	d := &s.draft
	if b.LeftOut != block.Hidden {
		d.cut = d.cut || b.Alone
	} else if b.Alone && d.open && len(b.Text.Plain) > len(d.plain) {
		d.hiddenAt = b.Line
	}
	return s.skip(b, string(b.LeftOut))
}

// takeAnnotations takes the pictures or doubts that stand between blocks.
func (s *Stream) takeAnnotations(b *block.Block) error {
	if !s.draft.open {
		return s.skip(b, NoEntry)
	}
	return s.annotate(b.Annotations, len(s.draft.plain))
}

func (s *Stream) takePageHead(b *block.Block) error {
	s.draft.cut = true
	err := s.skip(b, PageHead)
	if number, _ := block.PageNumberIn(b.Text.Plain); number != "" {
		s.page.nextPrinted = number
	}
	return err
}

func (s *Stream) open(b *block.Block, doubtful bool) error {
	if err := errors.Join(s.close(), s.flushSkipped()); err != nil {
		return err
	}
	s.draft.Source = entry.Source{File: s.page.file, Ordinal: s.page.entries, Line: b.Line, Doubtful: doubtful}
	s.draft.open, b.Number = true, "" // a list of entries numbers no sense
	s.page.entries++
	return nil
}

func (s *Stream) separator(b *block.Block) string {
	switch d := &s.draft; {
	case len(d.plain) == 0:
		return ""
	case d.cut && b.Number == "" && midSentence(d.plain, b.Text.Plain):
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
	before, container := d.extent(), b.Element.Container()
	d.plain = append(d.plain, separator...)
	start := len(d.plain)
	d.paragraphs = append(d.paragraphs, paragraph{before, start, b.Line, s.page.file, container})
	if separator == entry.ParagraphBreak {
		d.Lines = append(d.Lines, lineOf(b, s.page.file, &d.Source))
	}
	if b.Number != "" {
		d.runs, d.plain = appendRuns(d.runs, nil, start, 0), append(append(d.plain, b.Number...), ' ')
	}
	offset := len(d.plain)
	d.runs, d.plain, d.cut = appendRuns(d.runs, b.Text.Runs, offset, 0), append(d.plain, b.Text.Plain...), false
	s.book.sawBlock(container, before.plain > 0)
	if len(d.plain) > MaxEntryBytes {
		return block.TooLong(d.Line)
	}
	if before.plain == 0 {
		d.Page = b.Annotations.PageAt(0, cmp.Or(s.page.nextPrinted, s.printed))
	}
	if s.page.nextPrinted == "" && s.page.loose == nil && len(b.Annotations) == 0 {
		return nil
	}
	if s.page.nextPrinted != "" {
		s.page.loose = append(s.page.loose, entry.Annotation{Kind: entry.PageBreak, Value: s.page.nextPrinted})
	}
	err := errors.Join(s.annotate(s.page.loose, start), s.annotate(b.Annotations, offset))
	s.page.loose, s.page.nextPrinted = nil, ""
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
	if len(d.plain) == 0 {
		return nil
	}
	if d.hiddenAt > 0 && len(d.paragraphs) == 1 {
		d.doubt(fmt.Sprintf("most of it may be hidden: the page doesn't show the text on line %d; to read it, name its element in ingest.show", d.hiddenAt))
	}
	s.book.sawEntry(d.plain)
	d.Text = entry.Text{Plain: string(d.plain), Runs: slices.Clone(d.runs)}
	if s.shared == nil || d.hasShared {
		return s.send(d.Source)
	}
	s.waiting = append(s.waiting, d.Source)
	if d.ended {
		return s.release(0)
	}
	return s.release(maxSharing)
}
