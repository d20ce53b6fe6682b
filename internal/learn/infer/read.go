package infer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

func readSample(pages []*source.Page, encoding string) (*sample, error) {
	s := &sample{encoding: encoding, total: len(pages)}
	if err := s.inspect(pick(pages)); err != nil {
		return nil, err
	}
	// The first reading finds the elements that the second takes as styles.
	u, err := s.survey()
	if errors.Is(err, block.ErrTooLong) {
		s.lines = true
		u, err = s.survey()
	}
	if s.shown = u.worthShowing(); len(s.shown) > 0 {
		u, err = s.survey()
	}
	for _, selector := range u.inline.top(entry.MaxClasses) {
		if u.inline[selector] >= 3 && source.CheckSelector(selector) == nil {
			s.selectors = append(s.selectors, selector)
		}
	}
	if s.selectors != nil {
		err = s.read(nil)
	}
	// A page's own fault is the run's to report.
	if len(s.blocks) == 0 {
		return nil, cmp.Or(err, errNoDictionary("they have no text"))
	}
	return s, nil
}

// inspect keeps the pages that can be read. If most want an encoding, the rest are no fair sample.
func (s *sample) inspect(pages []*source.Page) error {
	var unread error
	var ambiguous []error
	for _, page := range pages {
		err := page.Inspect(s.encoding)
		if err == nil {
			s.pages = append(s.pages, page)
		} else if errors.Is(err, source.ErrAmbiguous) {
			ambiguous = append(ambiguous, err)
		}
		unread = cmp.Or(unread, err)
	}
	if len(ambiguous) > 0 && len(ambiguous) >= len(s.pages) {
		return ambiguous[0]
	} else if s.pages == nil {
		return unread
	}
	return nil
}

// uses counts what the sample's text stands in.
type uses struct {
	inline counter // stretches of text, by selector
	hidden counter // bytes, by the selector of the element that hides them
	bytes  int
}

func (s *sample) survey() (*uses, error) {
	u := &uses{inline: counter{}, hidden: counter{}}
	type selectors struct{ inline, hidden string }
	known := map[*block.Element]selectors{}
	return u, s.read(func(e *block.Element, bytes int) {
		around, found := known[e]
		if !found {
			around = selectors{inlineSelector(e), hidingSelector(e)}
			known[e] = around
		}
		u.bytes += bytes
		if around.hidden != "" {
			u.hidden[around.hidden] += bytes
		} else if around.inline != "" {
			u.inline[around.inline]++
		}
	})
}

// worthShowing lists the hidden elements that hold so much of the text that they must be the
// dictionary's own, folded away until a reader clicks.
func (u *uses) worthShowing() []string {
	return slices.DeleteFunc(u.hidden.atLeast(u.bytes/3+1, 2), func(selector string) bool { return source.CheckSelector(selector) != nil })
}

var errFull = errors.New("the sample is full")

// read fills the blocks, and returns the first fault of a page.
func (s *sample) read(onText func(*block.Element, int)) (fault error) {
	options := block.Options{Describe: true, Lines: s.lines, OnText: onText}
	s.classes, s.blocks, s.cutShort = nil, s.blocks[:0], nil
	for i, selector := range s.selectors {
		s.classes = append(s.classes, className(i))
		options.Selectors = append(options.Selectors, block.Selector{CSS: selector, Style: entry.FirstClass << i})
	}
	if len(s.shown) > 0 {
		options.Show = 1 << len(options.Selectors)
		options.Selectors = append(options.Selectors, block.Selector{CSS: strings.Join(s.shown, ", ")})
	}
	reader, size := source.NewReader(options), 0
	for _, page := range s.pages {
		err := reader.Blocks(page, func(b *block.Block) error {
			size += len(b.Text.Plain)
			if size > sampleBytes || len(s.blocks) == sampleBlocks {
				return errFull
			}
			s.numbersPages = s.numbersPages || b.Annotations.PageAt(len(b.Text.Plain), "") != ""
			if b.LeftOut == "" && b.Text.Plain != "" {
				s.blocks = append(s.blocks, &passage{page: page, text: b.Clone().Text, number: b.Number, element: b.Element, ruled: b.Ruled})
			}
			return nil
		})
		if errors.Is(err, errFull) {
			s.cutShort = page
			break
		}
		fault = cmp.Or(fault, err)
	}
	return fault
}
