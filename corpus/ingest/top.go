package ingest

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// pageTop is a page's blocks up to its second entry, which show whether it continues the page before.
type pageTop struct {
	blocks   []topBlock
	bytes    int
	openings int
}

type topBlock struct {
	block.Block
	opens bool
	body  bool // it is shown, and is no heading, page number or navigation
}

var senseNumber = regexp.MustCompile(`^\(?(\d{1,2}|\p{Ll})[.)] `)

func (b *topBlock) isNumbered() bool { return b.Number != "" || senseNumber.MatchString(b.Text.Plain) }

// Bounds on a page's top.
const (
	maxTopBlocks = 200
	maxTopBytes  = 64 << 10
)

// addToTop reports whether the top is complete.
func (r *Reader) addToTop(top *pageTop, b *block.Block, page string) bool {
	r.lookAt(page)
	one := topBlock{Block: b.Clone()}
	shown := b.LeftOut == "" && b.Text.Plain != "" && (b.Unclosed == nil || b.Unclosed.LeftOut == "" || r.opensEntry(b))
	if shown && !r.matches(r.drop, b) && !r.matches(r.pageHead, b) {
		one.opens = r.opensEntry(b)
		one.body = one.opens || !isFurniture(b.Text, b.Element.Container())
	}
	if one.opens {
		top.openings++
	}
	top.blocks, top.bytes = append(top.blocks, one), top.bytes+len(b.Text.Plain)
	return top.openings == 2 || len(top.blocks) == maxTopBlocks || top.bytes > maxTopBytes
}

// nextBody returns the index of the first body block after one, or -1.
func (top *pageTop) nextBody(after int) int {
	if i := slices.IndexFunc(top.blocks[after+1:], func(b topBlock) bool { return b.body }); i >= 0 {
		return after + 1 + i
	}
	return -1
}

// secondOpening returns nil if the top has none.
func (top *pageTop) secondOpening() *topBlock {
	if top.openings < 2 {
		return nil
	}
	return &top.blocks[len(top.blocks)-1]
}

// mayContinue goes by the page alone. Most start with an entry like their next, or with a menu, and so can't.
func (top *pageTop) mayContinue(startsInside bool) bool {
	first := top.nextBody(-1)
	if first < 0 {
		return false
	}
	for i := first; i >= 0; i = top.nextBody(i) {
		b := &top.blocks[i]
		isProse := endsSentence(b.Text.Plain) || goesOn(b.Text.Plain)
		switch {
		case b.opens && !startsInside:
			return i == first && isProse && top.openings > 1 || closesBracket(b.Text.Plain)
		case b.opens:
			return top.startsUnlikeAnEntry(b) || top.breaksOrder(b)
		case isProse || b.isNumbered():
			return true
		}
	}
	return true
}

// startsUnlikeAnEntry looks at a block that the profile takes for the page's first entry.
func (top *pageTop) startsUnlikeAnEntry(b *topBlock) bool {
	second := top.secondOpening()
	return closesBracket(b.Text.Plain) || second != nil && (goesOn(b.Text.Plain) && !goesOn(second.Text.Plain) || b.Text.StyleAt(0) == 0 && second.Text.StyleAt(0) != 0)
}

func (top *pageTop) breaksOrder(b *topBlock) bool {
	second := top.secondOpening()
	return second != nil && sortsAs(b.Text.Plain) > sortsAs(second.Text.Plain)
}

// sortsAs folds a text's first word.
func sortsAs(text string) string {
	if end := strings.IndexAny(text, " ,;:.([\n"); end > 0 {
		text = text[:end]
	}
	return spell.Fold(entry.Prefix(text, 40))
}

// initialOf folds a text's first letter or digit.
func initialOf(text string) rune {
	initial, _ := utf8.DecodeRuneInString(spell.Fold(entry.Prefix(text, 40)))
	return initial
}

var errTopRead = errors.New("the top has been read")

// MayContinue returns that of an inspected page's Edges.
func (r *Reader) MayContinue(page *source.Page) bool {
	var top pageTop
	err := r.Blocks(page, func(b *block.Block) error {
		if r.addToTop(&top, b, page.Name) {
			return errTopRead
		}
		return nil
	})
	return (err == nil || errors.Is(err, errTopRead)) && top.mayContinue(r.startsInside(page.Name))
}
