// Package block is what every input format gives: styled text with its position,
// and a description of how it was set.
package block

import (
	"fmt"
	"io"

	"github.com/dictproc/dictproc/entry"
)

// MaxBytes is the limit on a block's text, far above what a real dictionary needs.
const MaxBytes = 1 << 20

// Block is a paragraph, cell, list item or the like. It is valid only during the
// call that receives it.
type Block struct {
	Text      entry.Text
	Line      int
	LineMarks []LineMark // if Options.MarkLines
	Element   *Element   // around its first character

	Starts Selection // the elements of which it is the first text
	Within Selection // the elements around its first character

	Ruled   bool // a horizontal rule stands before it
	Removed bool // it is the text of an element that is left out
	Alone   bool // it is Removed, and stood between blocks
}

// LineMark says on which line the text from a byte offset on stands.
type LineMark struct{ At, Line int }

// Element is a part of a page with the parts around it. Parts that are set alike share one.
type Element struct {
	Name       string      // empty for the page itself
	Attributes []Attribute // those that the options ask about
	Parent     *Element
	Place      int  // among its siblings, from 1, if the options ask about that
	IsBlock    bool // it starts a block
}

// Attribute is a property of an element, such as its class.
type Attribute struct{ Name, Value string }

// Attribute returns an attribute's value, or "".
func (e *Element) Attribute(name string) string {
	for _, a := range e.Attributes {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

// Selector picks elements, and may give their text a style.
type Selector struct {
	CSS   string
	Style entry.Style
}

// Selection is a set of Options.Selectors, a bit each.
type Selection uint64

// MaxSelectors is how many fit in a Selection.
const MaxSelectors = 64

// Options says what a reader is to look for.
type Options struct {
	Selectors []Selector
	Remove    Selection // the elements to leave out
	Lines     bool      // a line break ends a block
	MarkLines bool      // fill Block.LineMarks

	// Describe gives every element its place, language and colour, whether or not a selector asks.
	Describe bool
	// OnText, if set, hears of the element around each stretch of text.
	OnText func(*Element)
}

// Reader cuts pages of one format into blocks, one after another. It is not safe for concurrent use.
//
// Every block needs an Element, whose parents lead to the page's own, and its Starts and Within must
// say which of the options' selectors pick it: inference writes selectors for the elements that it sees.
type Reader interface {
	Read(page io.Reader, emit func(*Block) error) error
}

// Error is a page past one of the limits, or with markup that would lose entries.
type Error struct {
	Line int
	What string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.What) }

// Errorf formats an Error.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, What: fmt.Sprintf(format, args...)}
}

// TooLong refuses the block or entry that starts on a line.
func TooLong(line int) error {
	return Errorf(line, "an entry or a block is longer than the limit of %d MB; check what the profile's ingest.opens matches", MaxBytes>>20)
}
