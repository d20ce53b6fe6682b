package infer

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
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
}

// passage is a sampled block, with what inference makes of it.
type passage struct {
	page     *source.Page
	text     entry.Text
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

func readSample(pages []*source.Page, encoding string) (*sample, error) {
	s := &sample{encoding: encoding, total: len(pages)}
	var unread error
	for _, page := range pick(pages) {
		err := page.Inspect(encoding, s.encoding)
		if errors.Is(err, source.ErrAmbiguous) && s.encoding == "" {
			s.encoding = prologEncoding(page)
			err = page.Inspect("", s.encoding)
		}
		if errors.Is(err, source.ErrAmbiguous) {
			return nil, err
		}
		unread = cmp.Or(unread, err)
		if err == nil {
			s.pages = append(s.pages, page)
		}
	}
	if s.pages == nil {
		return nil, unread
	}
	// The first reading finds the elements that the second takes as styles.
	uses := counter{}
	if err := s.read(nil, uses); err != nil {
		return nil, err
	}
	for _, selector := range uses.top(entry.MaxClasses) {
		if uses[selector] >= 3 && source.CheckSelector(selector) == nil {
			s.selectors = append(s.selectors, selector)
		}
	}
	if s.selectors == nil {
		return s, nil
	}
	return s, s.read(s.selectors, nil)
}

// prologEncoding returns what an XHTML page's prolog declares, for the profile to state.
func prologEncoding(page *source.Page) (label string) {
	head, _ := page.Head(256) // the page's own error is reported by the caller
	decoder := xml.NewDecoder(bytes.NewReader(head))
	decoder.CharsetReader = func(declared string, r io.Reader) (io.Reader, error) {
		if source.CheckEncoding(declared) == nil {
			label = declared
		}
		return r, nil
	}
	_, _ = decoder.Token()
	return label
}

var errFull = errors.New("the sample is full")

// className is the name of the style that a selector is read as.
func className(index int) string { return "style" + string(rune('A'+index)) }

func (s *sample) read(selectors []string, uses counter) error {
	options := block.Options{Describe: true}
	s.classes, s.blocks = nil, s.blocks[:0]
	for i, selector := range selectors {
		s.classes = append(s.classes, className(i))
		options.Selectors = append(options.Selectors, block.Selector{CSS: selector, Style: entry.FirstClass << i})
	}
	if uses != nil {
		selectorOf := map[*block.Element]string{}
		options.OnText = func(e *block.Element) {
			selector, known := selectorOf[e]
			if !known {
				selector = inlineSelector(e)
				selectorOf[e] = selector
			}
			if selector != "" {
				uses[selector]++
			}
		}
	}
	reader, size := source.NewReader(options), 0
	var failure error
	for _, page := range s.pages {
		err := reader.Blocks(page, func(b *block.Block) error {
			size += len(b.Text.Plain)
			if size > sampleBytes || len(s.blocks) == sampleBlocks {
				return errFull
			}
			if !b.Removed {
				text := entry.Text{Plain: strings.Clone(b.Text.Plain), Runs: slices.Clone(b.Text.Runs)}
				s.blocks = append(s.blocks, &passage{page: page, text: text, element: b.Element, ruled: b.Ruled})
			}
			return nil
		})
		if errors.Is(err, errFull) {
			s.cutShort = page
			break
		}
		failure = cmp.Or(failure, err)
	}
	if len(s.blocks) == 0 {
		return cmp.Or(failure, errNoDictionary("they have no text"))
	}
	return nil
}

// container returns the block element around a block's first character.
func (b *passage) container() *block.Element {
	n := b.element
	for n.Parent != nil && !n.IsBlock {
		n = n.Parent
	}
	return n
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
