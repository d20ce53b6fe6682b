package html

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/internal/source/block"
	"github.com/dictproc/dictproc/internal/source/css"
)

// frame is an open element.
type frame struct {
	*element
	// name is the element's tag. If it is never closed, the frame only waits for an end tag of that name, and has its parent's element.
	name       *tag
	line       int
	offset     int // of its start tag
	childCount int
	lastChild  *element
	earlier    []*element      // one child of each kind, if selectors ask
	unclosed   *block.Unclosed // it or one around it, if any
	after      string          // what a style sheet writes at its end
	columns    *columns        // of a table, if selectors ask
	checked    bool            // it is known whether it is ever closed
}

func (f *frame) sawChild(e *element, keepKinds bool) {
	const maxKinds = 8
	f.lastChild = e
	if keepKinds && len(f.earlier) < maxKinds && !slices.ContainsFunc(f.earlier, func(other *element) bool { return other.kind() == e.kind() }) {
		f.earlier = append(f.earlier, e)
	}
}

func (r *reader) attribute(name string) string {
	for _, a := range r.attributes {
		if string(a.name) == name {
			return string(a.value)
		}
	}
	return ""
}

func (r *reader) top() *frame { return &r.stack[len(r.stack)-1] }

// currentTag returns the tag of a start or end token, and takes its attributes.
func (r *reader) currentTag() (t *tag) {
	t, r.attributes = r.tag(r.attributes[:0])
	return t
}

func (r *reader) startTag() {
	t, selfClosed := r.currentTag(), r.kind == html.SelfClosingTagToken
	// No script runs here and no frame shows, so what stands in for them is read.
	if selfClosed || !t.has(isRaw) {
		r.z.NextIsNotRawText()
	}
	switch {
	case t.name == "br":
		r.lineBreak(t)
	case t.has(isBlock):
		r.startBlock(t)
	case t.has(isRuby) && r.top().name.has(isRuby), t.name == "a" && r.top().name == t:
		r.popTo(len(r.stack) - 1)
	}
	if t.has(isOptional) {
		r.placeInTable(t)
	}
	switch {
	case !t.has(isVoid):
		r.open(r.child(t, selfClosed), selfClosed)
	case t.name == "img":
		r.addPicture(r.child(t, true))
	case t.name == "base":
		r.base = r.attribute("href")
	case t.name == "link":
		r.linkSheet()
	}
	r.noteDoubt()
}

// open starts the element of the start tag in hand.
func (r *reader) open(e *element, selfClosed bool) {
	if len(r.attributes) > 0 || e.mayBePageNumber {
		e = r.readPageNumber(e, selfClosed)
	}
	if e.leftOut != r.top().leftOut {
		r.leftOut.text.BreakLine()
	}
	if e.IsBlock && !e.tag.has(isBlock) {
		r.breakBlock()
	}
	if !selfClosed {
		r.top().childCount++
	}
	r.push(e)
	r.annotate(e)
	r.generate(e)
	if e.tag.has(isCode) {
		r.inSheet = e.Name == "style" && !r.NoSheets && css.ForScreen(r.attribute("media"))
	}
	if selfClosed {
		r.close(len(r.stack) - 1)
	}
}

func (r *reader) lineBreak(br *tag) {
	switch {
	case r.top().leftOut != "":
		r.leftOut.text.BreakLine()
	case r.Lines:
		r.startBlock(br)
	default:
		r.text.BreakLine()
	}
}

func (r *reader) startBlock(t *tag) {
	// This comes first, since a removed element may be among those that end here.
	r.closeImplied(t)
	r.checkUnclosed()
	r.ruled = r.ruled || t.name == "hr"
	r.passOnAnchors()
	r.breakBlock()
}

// breakBlock ends the block in hand, unless the boundary is within an element that is left out.
func (r *reader) breakBlock() {
	if r.top().leftOut != "" {
		r.leftOut.text.BreakLine()
	} else {
		r.endBlock()
	}
}

// closeImplied ends what the start of a block ends: a paragraph, a heading, a sibling item
// or cell, and the anchors and inline styles, so that an unclosed <b> can't bleed on.
func (r *reader) closeImplied(t *tag) {
	keep := len(r.stack)
	for depth := len(r.stack) - 1; depth > 0; depth-- {
		f := &r.stack[depth]
		switch name := f.name; {
		case !name.has(isBlock):
			if name.name == "a" && !f.IsBlock || f.style != r.stack[depth-1].style && !f.IsBlock && f.leftOut != block.Hidden {
				keep = depth
			}
			continue
		case name.name == "p" && t.name != "br" || name.has(isHeading) && (t.has(isHeading) || t.name == "p") || slices.Contains(t.ends, name.name):
			keep = depth
			continue
		case t.ends != nil && !name.has(isGroup) && slices.ContainsFunc(t.ends, r.tags.isOpen):
			continue
		}
		break
	}
	r.popUnclosed(keep)
}

func (r *reader) endTag() {
	t := r.currentTag()
	r.noteDoubt()
	if t.name == "br" {
		r.lineBreak(t) // as browsers read </br>
		return
	}
	depth := len(r.stack) - 1
	for t.open > 0 && r.stack[depth].name != t && (t.has(isBlock) || !r.stack[depth].name.has(isBlock)) {
		depth--
	}
	switch {
	case r.stack[depth].name != t:
		if t.name == "p" {
			r.breakBlock()
		}
	case depth+1 == len(r.stack):
		r.close(depth)
	case r.stack[depth].IsBlock || t.has(isHidden) || t.name == "ruby" || len(r.stack)-depth > maxMisnested:
		r.popUnclosed(depth + 1)
		r.close(depth)
	default:
		// Misnested inline elements, as in <b><i></b></i>, stay open.
		inner := slices.Clone(r.stack[depth+1:])
		r.stack = r.stack[:depth+1]
		r.close(depth)
		r.stack = append(r.stack, inner...)
		r.rebuildFrom(depth)
	}
}

const maxMisnested = 8

// close ends the innermost element, which is at a depth, by its own end tag.
func (r *reader) close(depth int) {
	f := &r.stack[depth]
	endsBlock := f.name.has(isBlock) || f.IsBlock && f.tag == f.name
	if r.survey != nil {
		r.survey.sawEnd(r.stack, r.offset)
	}
	r.popTo(depth)
	if endsBlock {
		r.breakBlock()
	}
}

func (r *reader) push(e *element) {
	if len(r.stack) > MaxDepth {
		r.fail(block.Errorf(r.line, "elements nest deeper than the limit of %d; an end tag such as </%s> is missing again and again", MaxDepth, e.Name))
	}
	if r.survey != nil {
		r.survey.sawStart(r.stack, e, r.offset)
	}
	r.top().sawChild(e, r.styling.needs.Earlier)
	e.tag.open++
	r.pending, r.begun = r.pending|e.is, cmp.Or(r.begun, len(r.stack))
	r.stack = append(r.stack, frame{element: e, name: e.tag, line: r.line, offset: r.offset, unclosed: r.top().unclosed})
	r.mustCheck = r.mustCheck || e.alters()
}

func (r *reader) popTo(depth int) {
	for len(r.stack) > depth {
		f := r.top()
		if f.looks != nil || f.numbered {
			r.endGenerated(f)
		}
		f.name.open--
		r.stack = r.stack[:len(r.stack)-1]
	}
	r.counters.leave(depth)
	r.pending &= r.top().in
	if r.begun >= len(r.stack) {
		r.begun = 0
	}
}

// rebuildFrom gives the open elements from a depth on the ancestors that they have now.
func (r *reader) rebuildFrom(depth int) {
	for ; depth < len(r.stack); depth++ {
		f, parent := &r.stack[depth], &r.stack[depth-1]
		if f.unclosed != nil && f.unclosed != parent.unclosed {
			f.element = parent.element
		} else {
			f.element = r.like(f.element, parent.element, f.key)
		}
	}
}
