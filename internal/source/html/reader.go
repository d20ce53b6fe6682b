// Package html cuts HTML into blocks. It streams, and builds no DOM.
package html

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/internal/source/block"
)

// Limits on a page. Each is far above what a real dictionary needs.
const (
	MaxDepth    = 2000
	maxTagBytes = 16 << 20 // one tag, comment or stretch of text; images may be inlined
)

// maxElements bounds the elements that a reader remembers.
const maxElements = 20_000

type reader struct {
	block.Options
	selectors

	tags     map[string]*tag
	letters  [256]*tag // the tags with a name of one letter
	root     *element
	elements int

	stack      []frame
	pending    block.Selection // what selects the open elements that have had no text yet
	ruled      bool
	line       int
	blocks     int   // start tags of blocks so far
	ifUnclosed error // the fault, should the page end within the raw text in hand
	kept, gone block.Block
	text       block.TextBuilder // of kept
	removed    block.TextBuilder // of gone
	lineMarks  []block.LineMark
	emit       func(*block.Block) error
	key        []byte
}

type frame struct {
	*element
	childCount int
	line       int
	blocks     int // how many had started when it opened
}

// NewReader returns a reader of HTML in UTF-8.
func NewReader(options block.Options) block.Reader {
	return &reader{Options: options, selectors: compileSelectors(options)}
}

func (r *reader) Read(page io.Reader, emit func(*block.Block) error) (err error) {
	if r.root == nil || len(r.tags) > maxElements {
		r.tags, r.letters, r.elements = map[string]*tag{}, [256]*tag{}, 0
		r.root = &element{node: &html.Node{Type: html.DocumentNode}, tag: &tag{block: true, group: true}}
	}
	r.stack, r.line, r.pending, r.emit = append(r.stack[:0], frame{element: r.root}), 1, 0, emit
	r.ruled, r.ifUnclosed = false, nil
	r.text.Reset()
	r.removed.Reset()
	r.lineMarks = r.lineMarks[:0]
	defer r.popTo(1)
	z := html.NewTokenizer(page)
	z.SetMaxBuf(maxTagBytes)
	for err == nil {
		kind := z.Next()
		lines := block.CountLines(z.Raw())
		switch kind {
		case html.ErrorToken:
			if err = z.Err(); errors.Is(err, io.EOF) {
				return r.endPage()
			} else if errors.Is(err, html.ErrBufferExceeded) {
				err = block.Errorf(r.line, "a tag or a stretch of text is longer than the limit of %d MB", maxTagBytes>>20)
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
			t, _ := r.currentTag(z)
			err = r.endTag(t)
		}
		r.line += lines
	}
	return err
}

func (r *reader) top() *element { return r.stack[len(r.stack)-1].element }

func (r *reader) addText(z *html.Tokenizer) error {
	top, raw := r.top(), z.Raw()
	if top.hidden {
		return nil
	}
	if r.OnText != nil {
		r.OnText(&top.Element)
	}
	text, b := &r.text, &r.kept
	if top.removed {
		text, b = &r.removed, &r.gone
	}
	if starts := text.Len() == 0; starts || r.MarkLines {
		blank := 0
		for blank < len(raw) && raw[blank] <= ' ' {
			blank++
		}
		if blank == len(raw) && starts {
			return nil
		}
		line := r.line + block.CountLines(raw[:blank])
		if starts {
			*b = block.Block{Line: line, Element: &top.Element, Removed: top.removed, Ruled: r.ruled, Starts: r.pending, Within: top.in}
		} else if !top.removed {
			r.lineMarks = append(r.lineMarks, block.LineMark{At: text.Len(), Line: line})
		}
	}
	if top.pre || bytes.IndexByte(raw, '&') >= 0 {
		raw = z.Text()
	}
	text.Add(raw, top.style, top.pre)
	if text.Len() > 0 && !top.removed {
		r.pending, r.ruled = 0, false
	}
	if text.Len() > block.MaxBytes {
		return block.TooLong(b.Line)
	}
	return nil
}

func (r *reader) endPage() error {
	if r.ifUnclosed != nil && r.top().tag.raw {
		return r.ifUnclosed
	}
	if err := r.checkUnclosed(1); err != nil {
		return err
	}
	return r.endBlock()
}

func (r *reader) endBlock() error {
	r.gone.Alone = r.text.Len() == 0
	if r.text.Len() > 0 {
		r.kept.Text, r.kept.LineMarks = r.text.Finish(), r.lineMarks
		err := r.emit(&r.kept)
		r.lineMarks = r.lineMarks[:0]
		r.text.Reset()
		if err != nil {
			return err
		}
	}
	if r.removed.Len() == 0 {
		return nil
	}
	defer r.removed.Reset()
	r.gone.Text = r.removed.Finish()
	return r.emit(&r.gone)
}
