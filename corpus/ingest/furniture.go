package ingest

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// longestHead is the most that a running head has, in bytes.
const longestHead = 80

// firstOwnBlock returns the index of the top's first block that is not the page's furniture, or -1.
func (s *Stream) firstOwnBlock(last *block.Block) int {
	for at := s.top.nextBody(-1); at >= 0; {
		b, next := &s.top.blocks[at], s.top.nextBody(at)
		// A running head that is set as text shows by what follows it.
		isHead := next >= 0 && len(b.Text.Plain) <= longestHead && !goesOn(b.Text.Plain) && (!s.setsLike(&b.Block, last) || isAbove(b, &s.top.blocks[next]))
		isIntroduction := s.book.introducesAgain(b.Text.Plain) && (!s.isPunctuated() || !endsWithSmallWord(last.Text.Plain))
		if b.opens || !isHead && !isIntroduction && !s.book.recurs(b.Text.Plain) {
			return at
		}
		at = next
	}
	return -1
}

// lastOwnBlock is the same for the foot. All from the block that ends the dictionary on is furniture.
func (s *Stream) lastOwnBlock() int {
	own := -1
	for i := range s.foot.count {
		h := s.foot.at(i)
		s.lookAt(h.page.name)
		switch b := &h.Block; {
		case h.isFurniture || b.LeftOut != "" || b.Text.Plain == "" || b.Unclosed != nil && b.Unclosed.LeftOut != "" && b.Unclosed != s.escaped:
		case s.matches(s.end, b):
			return own
		case s.matches(s.drop, b) || s.matches(s.pageHead, b) || s.matches(s.closes, b) && !s.opensEntry(b) || s.book.recurs(b.Text.Plain):
		case !isFurniture(b.Text, b.Element.Container()) || b.Element.Container().IsHeading() && s.opensEntry(b):
			own = i
		}
	}
	return own
}

// isAbove reports whether a short block is a line over the text that follows it, and not the start of that text.
func isAbove(b, next *topBlock) bool {
	inCapitals := len(b.Text.Plain) > len("U. S.") && strings.ContainsFunc(b.Text.Plain, unicode.IsUpper) && !strings.ContainsFunc(b.Text.Plain, unicode.IsLower)
	return !next.opens && (inCapitals || goesOn(next.Text.Plain) && !endsSentence(b.Text.Plain))
}

// cutBefore looks for a sentence that is cut a little before the foot's last own block, which is then
// a footer or a note. It returns the index of that sentence's block, or else the same.
func (s *Stream) cutBefore(own int) int {
	const reach = 3
	first := s.top.nextBody(-1)
	for first >= 0 && !s.top.blocks[first].opens && !goesOn(s.top.blocks[first].Text.Plain) {
		first = s.top.nextBody(first)
	}
	if first < 0 || s.top.blocks[first].opens || endsWithPause(s.foot.at(own).Text.Plain) || !s.isPunctuated() {
		return own
	}
	for i := own - 1; i >= max(0, own-reach); i-- {
		h, after := s.foot.at(i), s.foot.at(i+1)
		s.lookAt(after.page.name)
		if h.isFurniture || h.LeftOut != "" || h.Text.Plain == "" || goesOn(after.Text.Plain) || s.opensEntry(&after.Block) || s.matches(s.pageHead, &after.Block) {
			break
		} else if endsWithSmallWord(h.Text.Plain) {
			return i
		}
	}
	return own
}

// markFurniture marks the navigation and the page number at the end of a page of a book.
func (s *Stream) markFurniture() {
	for i := s.lastOwnBlock() + 1; i < s.foot.count; i++ {
		h := s.foot.at(i)
		h.isFurniture = h.isFurniture || h.LeftOut == "" && h.Text.Plain != "" && isFurniture(h.Text, h.Element.Container()) && !h.Element.Container().IsHeading()
	}
}

var furnitureName = regexp.MustCompile(`(?i)(^|[\s_-])(nav\w*|menu|header|footer|running\w*|runhead|breadcrumbs?|pager|pagination)($|[\s_-])`)

// isFurniture reports whether a block at the top or the foot of a page is a heading, a page number or navigation.
func isFurniture(text entry.Text, container *block.Element) bool {
	for e := container; e.Parent != nil && e.Name != "body"; e = e.Parent {
		if class := e.Attribute("class"); e.IsHeading() || e.Name == "nav" || e.Name == "header" || e.Name == "footer" || class != "" && furnitureName.MatchString(class) {
			return true
		}
	}
	const short = 400
	if len(text.Plain) > short {
		return false
	}
	unlinked, from := "", 0
	for start, end := range text.Stretches(entry.Link) {
		unlinked, from = unlinked+text.Plain[from:start], end
	}
	unlinked += text.Plain[from:]
	// With a stop, a number or a link ends a sentence.
	switch {
	case strings.Contains(text.Plain, "©"):
		return true
	case endsSentence(text.Plain):
		return false
	case strings.ContainsFunc(unlinked, unicode.IsDigit):
		_, isNumber := block.PageNumberIn(unlinked)
		return isNumber
	}
	return from > 0 && !strings.ContainsFunc(unlinked, unicode.IsLetter)
}

// withoutDigits makes the running heads of two pages alike.
func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}
