package html

import (
	"slices"
	"strings"
)

// survey finds the elements that are never closed. Each is known by the offset of its start tag.
type survey struct {
	neverClosed map[int]bool
	nested      map[int]*nested
	latest      *nested // if its next sibling has yet to come
	size        int     // of the page, as far as it has tags
}

// nested is an element that leaves out its content, within others of its name. If one of
// those is never closed, this may be the one at fault, and have taken the other's end tag.
type nested struct {
	outer     []int
	depth     int
	from, to  int
	parent    string // these are kinds of element
	before    string
	lastChild string
	after     string
}

func newSurvey() *survey { return &survey{neverClosed: map[int]bool{}, nested: map[int]*nested{}} }

// sawStart comes before an element is pushed on the stack.
func (s *survey) sawStart(stack []frame, e *element, offset int) {
	s.size = offset
	if s.latest != nil && e.IsBlock {
		if len(stack) == s.latest.depth {
			s.latest.after = e.kind()
		}
		s.latest = nil
	}
	if e.leftOut == "" || !e.alters() || e.tag.open == 0 {
		return
	}
	parent := &stack[len(stack)-1]
	n := &nested{depth: len(stack), from: offset, parent: parent.kind(), before: parent.lastChild.kind()}
	for i := len(stack) - 1; i > 0 && len(n.outer) < maxMisnested; i-- {
		if stack[i].name == e.tag {
			n.outer = append(n.outer, stack[i].offset)
		}
	}
	s.nested[offset] = n
}

// sawEnd comes before the innermost element is popped by its end tag.
func (s *survey) sawEnd(stack []frame, offset int) {
	f := &stack[len(stack)-1]
	if n := s.nested[f.offset]; n != nil {
		n.to, n.lastChild, s.latest = offset, f.lastChild.kind(), n
	}
}

func (s *survey) isUnclosed(offset int) bool {
	n := s.nested[offset]
	if n == nil || s.neverClosed[offset] {
		return s.neverClosed[offset]
	}
	// It is at fault if its end looks like its parent's: nothing like its content comes after it.
	endsLikeParent := n.after == "" || n.after == n.parent && !strings.HasSuffix(n.parent, ".") || n.to-n.from > s.size-n.to || n.before == n.lastChild && n.after != n.lastChild
	return endsLikeParent && slices.ContainsFunc(n.outer, func(outer int) bool { return s.neverClosed[outer] })
}
