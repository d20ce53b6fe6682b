package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Bounds on the sample.
const (
	sampleBytes  = 6 << 20
	samplePages  = 400
	sampleBlocks = 60_000
	runOfPages   = 8 // neighbours are read together, since order shows only between them
)

// sample is the blocks of some pages.
type sample struct {
	pages    []*source.Page
	total    int // of the input's pages
	encoding string
	blocks   []*passage
	cutShort *source.Page // the page whose end wasn't reached, if any

	selectors []string // the inline elements that are read as styles
	classes   entry.Classes
	shown     []string // the hidden elements that are read all the same
	lines     bool     // line breaks must end blocks, which would be too long otherwise

	numbersPages bool // the pages mark their own numbers, so no other series is that
}

// passage is a sampled block, with what inference makes of it.
type passage struct {
	page     *source.Page
	text     entry.Text
	number   string // of the list item that it starts
	element  *block.Element
	markup   []byte // of its start
	key      string // its first words, as they would sort
	opens    bool
	ruled    bool // a horizontal rule stands before it
	paratext bool // it looks like an entry, but stands in a preface or the like
	outside  bool // it is no part of the dictionary
}

// pick spreads the sample over the input, and includes both ends, where prefaces and licences are.
func pick(pages []*source.Page) []*source.Page {
	run := 1
	if len(pages) > samplePages {
		run = runOfPages
	}
	runs := (len(pages) + run - 1) / run
	taken, size := map[int]bool{}, int64(0)
	take := func(r int) {
		for i := r * run; i < min((r+1)*run, len(pages)); i++ {
			if !taken[i] && len(taken) < samplePages && (size == 0 || size+pages[i].Size() <= sampleBytes) {
				taken[i], size = true, size+pages[i].Size()
			}
		}
	}
	take(runs / 2)
	take(0)
	take(runs - 1)
	for parts := 4; parts < 2*runs && parts < 4*samplePages; parts *= 2 {
		for part := 1; part < parts; part += 2 {
			take(part * runs / parts)
		}
	}
	var picked []*source.Page
	for _, i := range slices.Sorted(maps.Keys(taken)) {
		page := *pages[i]
		picked = append(picked, &page)
	}
	return picked
}

// className is the name of the style that a selector is read as.
func className(index int) string { return "style" + string(rune('A'+index)) }

// container returns the block element around a block's first character.
func (b *passage) container() *block.Element {
	return b.element.Container()
}

// byLines returns the blocks that there would be if line breaks ended them.
func byLines(blocks []*passage) []*passage {
	var lines []*passage
	for _, b := range blocks {
		at := 0
		for line := range strings.SplitSeq(b.text.Plain, "\n") {
			lines = append(lines, &passage{page: b.page, element: b.element, text: b.text.Slice(at, at+len(line)), ruled: b.ruled && at == 0})
			at += len(line) + 1
		}
	}
	return lines
}
