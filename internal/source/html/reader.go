// Package html cuts HTML into blocks, as a browser that runs no scripts would show it.
// It streams, and builds no DOM.
package html

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
	"github.com/dictproc/dictproc/internal/source/css"
)

// MaxDepth is the limit on nesting, far above what a real dictionary needs.
const MaxDepth = 2000

type reader struct {
	block.Options
	matchers []cascadia.Matcher
	memory
	scanner
	pageState

	text       block.TextBuilder // of the block in hand
	leftOut    leftOutText
	preview    preview
	stack      []frame
	attributes []attribute
	keyed      []attribute
	key        []byte
}

// memory is what a reader keeps from page to page, since pages are much alike. It changes no result.
type memory struct {
	tags     tagTable
	unstyled *styling
	sheets   map[string]*css.Sheet // by their text

	elements, stylings, sheetBytes int // so far
}

// pageState is what a reader knows of the page in hand.
type pageState struct {
	page block.Page
	emit func(*block.Block) error
	err  error // the first, which ends the reading

	styling      *styling
	base         string // of the addresses of sheets
	sheetsOfPage int
	inSheet      bool // the code in hand is a style sheet to apply

	current      block.Block     // its text is in the builder
	pending      block.Selection // what selects the open elements that have had no text yet
	begun        int             // the depth of the outermost of those, or 0
	ruled        bool
	describedIDs int
	inNoscript   bool // the block in hand, which may then only be a plea to turn scripts on

	annotator
	generator
	closings
}

// NewReader returns a reader of HTML.
func NewReader(options block.Options) block.Reader { return newReader(options) }

func newReader(options block.Options) *reader {
	r := &reader{Options: options, matchers: compileSelectors(options)}
	r.mender = mender{tags: &r.tags, within: func() *tag { return r.top().name }, inText: r.inText}
	return r
}

func (r *reader) Read(page block.Page, emit func(*block.Block) error) error {
	return r.read(pageState{page: page, emit: emit})
}

func (r *reader) read(state pageState) error {
	text, err := state.page.Text()
	if err != nil {
		return err
	}
	defer text.Close()
	r.startPage(state, text)
	for r.err == nil {
		if err := r.next(); err != nil {
			return r.endPage(err)
		}
		switch r.kind {
		case html.TextToken:
			r.readText()
		case html.StartTagToken, html.SelfClosingTagToken:
			r.startTag()
		case html.EndTagToken:
			r.endTag()
		default:
			r.readComment()
			r.noteDoubt()
		}
	}
	return r.err
}

func (r *reader) startPage(state pageState, text io.Reader) {
	for _, f := range r.stack {
		f.name.open = 0
	}
	if r.unstyled == nil || len(r.tags.byName) > maxElements || r.elements > maxElements || r.stylings > maxStylings || r.sheetBytes > maxSheetBytes {
		r.memory = memory{tags: tagTable{byName: map[string]*tag{}}, sheets: map[string]*css.Sheet{}}
		r.unstyled = r.newStyling(nil)
	}
	r.pageState = state
	r.styling, r.stack = r.unstyled, append(r.stack[:0], frame{element: r.unstyled.root, name: r.unstyled.root.tag})
	r.text.Reset()
	r.leftOut.reset()
	r.start(text)
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) inText() bool {
	name := r.top().name
	return r.text.Len() > 0 || name.has(holdsText) || !name.has(isBlock)
}

func (r *reader) readText() {
	top := r.top()
	if top.code {
		if r.inSheet {
			r.addSheet(string(r.raw), "", 0)
		}
		return
	}
	line := r.line
	if r.lines > 0 && (r.text.Len() == 0 || r.MarkLines || top.leftOut != "") {
		line += block.CountLines(r.raw[:skip(r.raw, 0, isSpace)])
	}
	r.write(r.scanner.text(top.pre), top.style, line)
	r.noteDoubt()
}

// write adds text of the innermost element, which starts on a line.
func (r *reader) write(text []byte, style entry.Style, line int) {
	top := r.top()
	switch {
	case top.leftOut != "":
		r.leaveOut(top.element, top.leftOut, text, line)
		return
	case top.reading:
		r.addReading(text)
		return
	case r.text.Len() == 0 && skip(text, 0, isSpace) == len(text):
		return
	case r.text.Len() == 0:
		r.current = block.Block{
			Line: line, LineMarks: r.current.LineMarks[:0], Element: &top.Element, Number: r.number,
			Ruled: r.ruled, Starts: r.pending, Within: top.in, Unclosed: top.unclosed,
		}
		if r.Describe && r.begun > 0 {
			r.current.Begins = &r.stack[r.begun].Element
		}
		r.inNoscript = top.inNoscript
		r.writeInitial(text, style)
	case r.MarkLines:
		r.current.LineMarks = append(r.current.LineMarks, block.LineMark{At: r.text.Len(), Line: line})
	}
	from := r.text.Len()
	r.text.Add(text, style, top.pre)
	if r.text.Len() == from {
		return
	}
	r.pending, r.begun, r.ruled, r.number = 0, 0, false, ""
	if r.Describe {
		r.text.MarkPart(from, &top.Element)
	}
	if top.linked || r.waiting > 0 {
		r.annotateText(from)
	}
	if r.text.Len() > block.MaxBytes {
		r.fail(block.TooLong(r.current.Line))
	}
}

// endPage takes why there are no more tokens.
func (r *reader) endPage(why error) error {
	if !errors.Is(why, io.EOF) {
		return why
	}
	r.noteDoubt()
	r.popUnclosed(1)
	r.endBlock()
	r.emitAnnotationsAlone(0, entry.Picture, entry.Doubt)
	return r.err
}

func (r *reader) endBlock() {
	r.settleInitial()
	alone := r.text.Len() == 0
	if alone {
		r.emitPictures()
	} else {
		r.current.Text = r.text.Finish()
		r.current.Annotations, r.current.Parts = r.text.Annotations, r.text.Parts
		if r.inNoscript && strings.Contains(strings.ToLower(r.current.Text.Plain), "javascript") {
			r.current.LeftOut = block.Hidden
		}
		r.send(&r.current)
		r.text.Reset()
		r.startAnnotations()
	}
	r.emitLeftOut(alone)
}

func (r *reader) send(b *block.Block) {
	if r.err == nil {
		r.err = r.emit(b)
	}
}
