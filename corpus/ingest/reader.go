package ingest

import (
	"slices"

	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Reader reads pages, one after another. It is not safe for concurrent use.
type Reader struct {
	*Layout
	pages     Pages
	name      string // of the page of the block in hand
	markup    []byte // of the start of the block in hand, once a rule has asked for it
	splitting []byte // the markup of the block being split
}

// Pages gives the blocks of pages, as a source.Reader does.
type Pages interface {
	Blocks(page *source.Page, emit func(*block.Block) error) error
}

// NewReader returns a reader of pages with this layout.
func (l *Layout) NewReader() *Reader { return l.ReaderOver(source.NewReader(l.blocks)) }

// ReaderOver returns a reader of blocks that come from elsewhere. They must follow the layout's Options.
func (l *Layout) ReaderOver(pages Pages) *Reader { return &Reader{Layout: l, pages: pages} }

// Options says what the layout needs to know of each block.
func (l *Layout) Options() block.Options { return l.blocks }

// Blocks streams an inspected page's blocks, as the layout splits them.
func (r *Reader) Blocks(page *source.Page, emit func(*block.Block) error) error {
	return r.pages.Blocks(page, func(b *block.Block) error { return r.splitBlock(b, emit) })
}

func (r *Reader) matches(rules []rule, b *block.Block) bool {
	for i := range rules {
		one := &rules[i]
		if one.at&^b.Starts != 0 || one.in&^b.Within != 0 || one.notIn&b.Within != 0 || one.file != nil && !one.file.MatchString(r.name) {
			continue
		}
		if len(r.markup) == 0 && (one.match != nil || one.not != nil) {
			r.markup = r.Classes.AppendMarkup(r.markup, b.Text, HeadBytes)
		}
		if (one.match == nil || one.match.Match(r.markup)) && (one.not == nil || !one.not.Match(r.markup)) {
			return true
		}
	}
	return false
}

// startsInside reports whether a page is dictionary from its top.
func (l *Layout) startsInside(page string) bool {
	return !slices.ContainsFunc(l.start, func(start rule) bool { return start.file == nil || start.file.MatchString(page) })
}

// lookAt starts the matching of another block, of a page with a name.
func (r *Reader) lookAt(page string) { r.name, r.markup = page, r.markup[:0] }

func (r *Reader) opensEntry(b *block.Block) bool {
	return r.matches(r.opens, b) || r.matches(r.doubtful, b)
}
