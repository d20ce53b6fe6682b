package ingest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/entry"
)

// Block is a paragraph, cell, list item or the like. Its Text is valid only
// during the call that receives it.
type Block struct {
	Text    entry.Text
	Line    int
	Element *Element // around its first character
	Ruled   bool     // a horizontal rule stands before it
	Removed bool     // it is the text of an element that the profile leaves out

	starts selectorSet // the elements of which it is the first text
	alone  bool        // it is Removed, and stood between blocks
}

// maxElements bounds the elements that a Reader remembers.
const maxElements = 20_000

// Reader reads pages, one after another. It is not safe for concurrent use.
type Reader struct {
	*Layout
	// OnText, if set, hears of the element around each stretch of text.
	OnText func(*Element)

	tags     map[string]*tag
	letters  [256]*tag // the tags with a name of one letter
	root     *Element
	elements int

	stack      []frame
	pending    selectorSet // what selects the open elements that have had no text yet
	ruled      bool
	line       int
	blocks     int   // start tags of blocks so far
	ifUnclosed error // the fault, should the page end within the raw text in hand
	block      Block
	text       textBuilder
	removed    textBuilder
	gone       Block
	emit       func(*Block) error
	key        []byte
	markup     []byte
	lineMarks  []lineMark // in the block's text, if it may be split
}

// lineMark says on which line the text from a byte offset on stands.
type lineMark struct{ at, line int }

type frame struct {
	*Element
	childCount int
	line       int
	blocks     int // how many had started when it opened
}

// NewReader returns a reader of pages with this layout.
func (l *Layout) NewReader() *Reader { return &Reader{Layout: l} }

// Blocks streams the blocks of an inspected page.
func (r *Reader) Blocks(page *Page, emit func(*Block) error) error {
	text, err := page.decode()
	if err != nil {
		return err
	}
	defer text.Close()
	if r.root == nil || len(r.tags) > maxElements {
		r.tags, r.letters, r.elements = map[string]*tag{}, [256]*tag{}, 0
		r.root = &Element{Node: &html.Node{Type: html.DocumentNode}, tag: &tag{block: true, group: true}}
	}
	r.stack, r.line, r.pending, r.emit = append(r.stack[:0], frame{Element: r.root}), 1, 0, emit
	r.ruled, r.ifUnclosed = false, nil
	r.text.reset()
	r.removed.reset()
	r.lineMarks = r.lineMarks[:0]
	defer r.popTo(1)
	z := html.NewTokenizer(text)
	z.SetMaxBuf(maxTagBytes)
	for err == nil {
		kind := z.Next()
		lines := countLines(z.Raw())
		switch kind {
		case html.ErrorToken:
			if err = z.Err(); errors.Is(err, io.EOF) {
				return r.endPage()
			} else if errors.Is(err, html.ErrBufferExceeded) {
				err = lineError{r.line, fmt.Sprintf("a tag or a stretch of text is longer than the limit of %d MB", maxTagBytes>>20)}
			}
		case html.TextToken:
			if r.top().tag.raw {
				err = r.checkRawText(z.Raw())
			}
			if err == nil {
				err = r.addText(z)
			}
		case html.CommentToken:
			err = r.checkComment(z.Raw())
		case html.StartTagToken, html.SelfClosingTagToken:
			err = r.startTag(z, kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := z.TagName()
			err = r.endTag(r.tagOf(name))
		}
		r.line += lines
	}
	return err
}

// lineError is a page past one of the limits, or with markup that would lose entries.
type lineError struct {
	line int
	what string
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.what) }

func tooLong(line int) error {
	return lineError{line, fmt.Sprintf("an entry or a block is longer than the limit of %d MB; check what the profile's ingest.opens matches", MaxEntryBytes>>20)}
}

func (r *Reader) top() *Element { return r.stack[len(r.stack)-1].Element }

func (r *Reader) addText(z *html.Tokenizer) error {
	top, raw := r.top(), z.Raw()
	if top.hidden {
		return nil
	}
	if r.OnText != nil {
		r.OnText(top)
	}
	text, block := &r.text, &r.block
	if top.removed {
		text, block = &r.removed, &r.gone
	}
	if starts := len(text.buf) == 0; starts || r.split != nil {
		blank := 0
		for blank < len(raw) && raw[blank] <= ' ' {
			blank++
		}
		if blank == len(raw) && starts {
			return nil
		}
		line := r.line + countLines(raw[:blank])
		if starts {
			*block = Block{Line: line, Element: top, Removed: top.removed, Ruled: r.ruled, starts: r.pending}
		} else if !top.removed {
			r.lineMarks = append(r.lineMarks, lineMark{len(text.buf), line})
		}
	}
	if top.pre || bytes.IndexByte(raw, '&') >= 0 {
		raw = z.Text()
	}
	text.add(raw, top.style, top.pre)
	if len(text.buf) > 0 && !top.removed {
		r.pending, r.ruled = 0, false
	}
	if len(text.buf) > MaxEntryBytes {
		return tooLong(block.Line)
	}
	return nil
}

func (r *Reader) endPage() error {
	if r.ifUnclosed != nil && r.top().tag.raw {
		return r.ifUnclosed
	}
	if err := r.checkUnclosed(1); err != nil {
		return err
	}
	return r.endBlock()
}

func (r *Reader) endBlock() error {
	r.gone.alone = len(r.text.buf) == 0
	if len(r.text.buf) > 0 {
		r.block.Text = r.text.finish()
		err := r.emitSplit(&r.block)
		r.text.reset()
		if err != nil {
			return err
		}
	}
	if len(r.removed.buf) == 0 {
		return nil
	}
	defer r.removed.reset()
	r.gone.Text = r.removed.finish()
	return r.emit(&r.gone)
}

// emitSplit starts a new block at each match of the split patterns, or of their first group.
func (r *Reader) emitSplit(b *Block) error {
	if r.split == nil {
		return r.emit(b)
	}
	whole, marks := b.Text, r.lineMarks
	r.lineMarks = marks[:0]
	r.markup = r.Classes.AppendMarkup(r.markup[:0], whole, len(whole.Plain))
	var cuts []int
	for _, p := range r.split {
		if p.Match(r.markup) {
			for _, match := range p.Regexp().FindAllSubmatchIndex(r.markup, -1) {
				cuts = append(cuts, max(match[0], match[min(2, len(match)-2)]))
			}
		}
	}
	slices.Sort(cuts)
	cuts = append(textOffsets(r.markup, cuts), len(whole.Plain))
	from := 0
	for _, to := range cuts {
		start := from + len(whole.Plain[from:to]) - len(strings.TrimLeft(whole.Plain[from:to], " \n"))
		end := from + len(strings.TrimRight(whole.Plain[from:to], " \n"))
		from = to
		if start >= end {
			continue
		}
		for ; len(marks) > 0 && marks[0].at <= start; marks = marks[1:] {
			b.Line = marks[0].line
		}
		b.Text = whole.Slice(start, end)
		if err := r.emit(b); err != nil {
			return err
		}
		b.starts = 0
	}
	return nil
}

// textOffsets turns rising offsets in markup into offsets in its text.
func textOffsets(markup []byte, offsets []int) []int {
	at, plain := 0, 0
	for i, offset := range offsets {
		for at < offset {
			switch {
			case markup[at] == '<':
				at += bytes.IndexByte(markup[at:], '>') + 1
			case bytes.HasPrefix(markup[at:], []byte("&lt;")):
				at, plain = at+4, plain+1
			default:
				at, plain = at+1, plain+1
			}
		}
		offsets[i] = plain
	}
	return offsets
}
