// Package block is what every input format gives: styled text with its position,
// and a description of how it was set.
package block

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// MaxBytes is the limit on a block's text, far above what a real dictionary needs.
const MaxBytes = 1 << 20

// Block is a paragraph, cell, list item or the like. It is valid only during the
// call that receives it. One that holds only pictures has no text.
type Block struct {
	Text        entry.Text
	Annotations entry.Annotations
	Number      string // of the list item that it starts, as "2."; no part of Text
	Line        int
	LineMarks   []LineMark // if Options.MarkLines
	Element     *Element   // around its first character

	// Options.Describe fills these.
	Parts  []Part   // of its text
	Begins *Element // the outermost element of which it is the first text, if any

	Starts Selection // the elements of which it is the first text
	Within Selection // the elements around its first character

	Ruled    bool      // a horizontal rule stands before it
	LeftOut  Reason    // why it is no text of the page, if it isn't
	Alone    bool      // it is LeftOut, and stood between blocks
	Unclosed *Unclosed // around it, if any
}

// Reason says why text is left out.
type Reason string

// The reasons that a reader has.
const (
	Removed    Reason = "removed element"
	Hidden     Reason = "hidden text"
	PageNumber Reason = "page number"
	Picture    Reason = "picture"
)

// Unclosed is an element that would have left out or restyled the blocks after it, but lacks its
// end. They are read as if it weren't there, since only their reader can tell where it should have ended.
type Unclosed struct {
	LeftOut Reason // empty if it gave a style
	Doubt   string
}

// Clone returns a copy that stays valid.
func (b *Block) Clone() Block {
	clone := *b
	clone.Text = entry.Text{Plain: strings.Clone(b.Text.Plain), Runs: slices.Clone(b.Text.Runs)}
	clone.Annotations, clone.LineMarks, clone.Parts = slices.Clone(b.Annotations), slices.Clone(b.LineMarks), slices.Clone(b.Parts)
	return clone
}

// LineMark says on which line the text from a byte offset on stands.
type LineMark struct{ At, Line int }

// Part says which element is around the text from a byte offset on.
type Part struct {
	At      int32
	Element *Element
}

// Element is a part of a page with the parts around it. Parts that are set alike share one.
type Element struct {
	Name       string      // empty for the page itself
	Attributes []Attribute // those that the options ask about
	Parent     *Element
	Place      int  // among its siblings, from 1, if the options ask about that
	IsBlock    bool // it starts a block
	Hides      bool // the page hides it, and shows its parent
}

// Column is the attribute that a reader gives a table's cell: its column from 1, with the cells that span rows or columns counted.
const Column = "column"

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

// Container returns the nearest element that starts a block, from this one up.
func (e *Element) Container() *Element {
	for e.Parent != nil && !e.IsBlock {
		e = e.Parent
	}
	return e
}

// IsHeading reports whether the element is one of h1 to h6.
func (e *Element) IsHeading() bool {
	return len(e.Name) == 2 && e.Name[0] == 'h' && '1' <= e.Name[1] && e.Name[1] <= '6'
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
	Pages     Selection // the elements that hold a page number
	Show      Selection // the elements to read though the page hides them
	NoSheets  bool      // style sheets are not applied
	Lines     bool      // a line break ends a block
	MarkLines bool      // fill Block.LineMarks

	// Describe gives every element its language, colour and column, and tells a first child from
	// the others, whether or not a selector asks. It also says which elements each block's text stands in.
	Describe bool
}

// Reader cuts pages of one format into blocks, one after another. It is not safe for concurrent use.
//
// Every block needs an Element, whose parents lead to the page's own, and its Starts and Within must
// say which of the options' selectors pick it: inference writes selectors for the elements that it sees.
type Reader interface {
	Read(page Page, emit func(*Block) error) error
}

// Page is what a Reader reads.
type Page interface {
	// Text opens it as UTF-8, anew at each call.
	Text() (io.ReadCloser, error)
	// Linked returns the text of a local file that it refers to, or "" if there is none.
	Linked(address string) string
}

// Error is a page past one of the limits.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Errorf formats an Error.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Err: fmt.Errorf(format, args...)}
}

// ErrTooLong is the cause in an Error of TooLong's.
var ErrTooLong = fmt.Errorf("an entry or a block is longer than the limit of %d MB; check what the profile's ingest.opens matches", MaxBytes>>20)

// TooLong refuses the block or entry that starts on a line.
func TooLong(line int) error { return &Error{Line: line, Err: ErrTooLong} }

// DescribePicture spells a picture for a message, or for the list of what was skipped.
func DescribePicture(source, alt string) string {
	const longest = 200 // the source may be the picture itself
	if alt == "" {
		return entry.Prefix(source, longest)
	}
	return entry.Prefix(source, longest) + " (" + alt + ")"
}
