package ingest

import (
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// maxDangling is the size past which a page is not asked whether it dangles, since that takes a whole
// reading wherever the pages are shared out. The pages of a book are far smaller.
const maxDangling = 128 << 10

// endings tallies how a page's blocks end.
type endings struct {
	blocks, finished int
	goesOn           bool // the latest that isn't furniture ends with a pause or a small letter
}

func (e *endings) add(b *block.Block) {
	if b.LeftOut != "" || b.Text.Plain == "" {
		return
	}
	if endsSentence(b.Text.Plain) {
		e.blocks, e.finished, e.goesOn = e.blocks+1, e.finished+1, false
	} else if !isFurniture(b.Text, b.Element.Container()) {
		last, _ := utf8.DecodeLastRuneInString(b.Text.Plain)
		e.blocks, e.goesOn = e.blocks+1, unicode.IsLower(last) || endsWithPause(b.Text.Plain)
	}
}

// dangle reports whether the page ends in mid-sentence, as few of its blocks do.
func (e *endings) dangle() bool { return e.goesOn && 3*e.finished >= 2*(e.blocks-1) }

// Dangles returns that of an inspected page's Edges.
func (r *Reader) Dangles(page *source.Page) bool {
	if page.Size() > maxDangling {
		return false
	}
	var ending endings
	err := r.Blocks(page, func(b *block.Block) error {
		ending.add(b)
		return nil
	})
	return err == nil && ending.dangle()
}
