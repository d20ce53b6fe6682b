package html

import (
	"fmt"
	"io"

	"github.com/dictproc/dictproc/internal/source/block"
)

// An element that leaves out or restyles its content takes the blocks after it too, if its end tag is
// missing. A stream can't tell that from a long element, so where it matters the page is surveyed first.

// closings is what the reader knows of end tags that it has yet to come to.
type closings struct {
	mustCheck bool            // some open element alters its content, and is not checked
	balanced  map[string]bool // by name: the page has as many end tags as start tags
	surveyed  *survey
	survey    *survey // in progress, if this reader is for that
}

// alters reports whether the element's end tag matters to the blocks after it.
func (e *element) alters() bool {
	return !e.tag.has(isOptional|isRaw) && e.parent.leftOut == "" && (e.leftOut != "" || e.IsBlock && e.style != e.parent.style)
}

func (f *frame) neverClosed(outcome string) string {
	return fmt.Sprintf("broken markup: <%s> on line %d is never closed, and %s", f.name.name, f.line, outcome)
}

// checkUnclosed comes before a block. It takes the open elements that are never closed out of the block's ancestors.
func (r *reader) checkUnclosed() {
	if !r.mustCheck {
		return
	}
	r.mustCheck = false
	for depth := 1; depth < len(r.stack); depth++ {
		f := &r.stack[depth]
		if f.checked || f.tag != f.name || !f.alters() {
			continue
		}
		f.checked = true
		if r.survey != nil || !r.isUnclosed(depth) {
			continue
		}
		unclosed := &block.Unclosed{LeftOut: f.leftOut, Doubt: f.neverClosed("is ended by guess")}
		for i := depth; i < len(r.stack); i++ {
			r.stack[i].unclosed = unclosed
		}
		if f.leftOut == "" {
			r.addDoubt(unclosed.Doubt)
		}
		r.rebuildFrom(depth)
	}
}

// isUnclosed tries the cheap ways first.
func (r *reader) isUnclosed(depth int) bool {
	f, name := &r.stack[depth], r.stack[depth].name
	// The block that starts may be of the same name, and has yet to be opened.
	if findEnd(name.name, r.window.peek(0, reach), name.open-1) >= 0 || r.isBalanced(name.name) {
		return false
	}
	if r.surveyed == nil {
		r.surveyed = newSurvey()
		// Its faults are this reading's too, when it comes to them.
		_ = newReader(r.Options).read(pageState{page: r.page, emit: func(*block.Block) error { return nil }, closings: closings{survey: r.surveyed}})
	}
	return r.surveyed.isUnclosed(f.offset)
}

func (r *reader) isBalanced(name string) bool {
	if balanced, known := r.balanced[name]; known {
		return balanced
	}
	if r.balanced == nil {
		r.balanced = map[string]bool{}
	}
	text, err := r.page.Text()
	if err != nil {
		r.fail(err)
		return true
	}
	defer text.Close()
	r.balanced[name] = countUnclosed(name, text) <= 0
	return r.balanced[name]
}

func countUnclosed(name string, page io.Reader) (count int) {
	w := window{page: page}
	for ; len(w.peek(0, 1)) > 0; w.start = min(w.start+readSize, len(w.buf)) {
		for s := range tagsIn(w.peek(0, readSize+reach)) {
			switch {
			case s.at >= readSize || !s.is(name) || s.isVoid:
			case s.isEnd:
				count--
			default:
				count++
			}
		}
		w.given = len(w.buf)
	}
	return count
}

// popUnclosed ends the elements from a depth on without their end tags.
func (r *reader) popUnclosed(depth int) {
	for i := depth; i < len(r.stack); i++ {
		f := &r.stack[i]
		if r.survey != nil && !f.name.has(isOptional) {
			r.survey.neverClosed[f.offset] = true
		}
		takesText := f.leftOut != "" && f.parent != nil && f.parent.leftOut == "" || f.name.name == "ruby"
		if takesText && f.tag == f.name && !f.name.has(isBlock|isOptional) {
			r.addDoubt(f.neverClosed("takes the rest of its block"))
		}
	}
	r.popTo(depth)
}
