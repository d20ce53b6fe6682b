package ingest

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// join leaves out the foot of one page and the top of the next, and puts together what stands around them.
func (s *Stream) join(join seam, page *pageState) error {
	var between entry.Annotations
	s.book.footTexts = nil
	for i := 1; i < s.foot.count; i++ {
		h := s.foot.at(i)
		h.isFurniture, s.book.footTexts = true, append(s.book.footTexts, strings.Clone(withoutDigits(h.Text.Plain)))
	}
	for i := range s.top.blocks[:join.at] {
		b := &s.top.blocks[i].Block
		if err := s.count(b, page, cmp.Or(string(b.LeftOut), PageHead)); err != nil {
			return err
		}
		if number := s.printedPageIn(b, page); number != "" {
			between = entry.Annotations{{Kind: entry.PageBreak, Value: number}}
		}
	}
	if join.doubt != "" {
		between = append(between, entry.Annotation{Kind: entry.Doubt, Value: join.doubt})
	}
	last, next := s.foot.at(0), &s.top.blocks[join.at].Block
	next.Annotations = between.Append(next.Annotations, 0)
	if join.isParagraph {
		return s.hold(next, page)
	}
	space := entry.Text{Plain: glue(last.Text.Plain, next.Text.Plain)}
	last.Annotations = last.Annotations.Append(next.Annotations, len(last.Text.Plain)+len(space.Plain))
	last.Text = entry.Concat(last.Text, space, next.Text)
	return nil
}

// printedPageIn returns the page number that a block above a page's text gives, if it is known for one.
func (s *Stream) printedPageIn(b *block.Block, page *pageState) string {
	s.lookAt(page.name)
	number, alone := block.PageNumberIn(b.Text.Plain)
	if b.LeftOut != "" || !s.matches(s.pageHead, b) && (!alone || !strings.ContainsFunc(number, unicode.IsDigit)) {
		number = ""
	}
	return b.Annotations.PageAt(len(b.Text.Plain), number)
}
