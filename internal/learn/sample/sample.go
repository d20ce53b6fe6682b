// Package sample reads a bounded part of some pages once, and keeps its blocks with the
// elements that they stand in. Any profile's [ingest] can then be run on them without reading again.
package sample

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/dictproc/dictproc/internal/ordered"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Bounds on a sample.
const (
	maxPages   = 400
	maxRead    = 32 << 20 // bytes of pages, unless one alone is larger
	maxWhole   = 3 << 20  // bytes of pages that are kept whole
	maxKept    = 3 << 19  // about as much of larger ones is kept, beside their ends and what follows headings
	runOfPages = 8        // neighbours are read together, since order shows only between them
)

// Sample is the blocks of some of an input's pages.
type Sample struct {
	Pages   []*Page
	Total   int // of the input's pages
	Reading Reading

	isThinned bool
}

// Reading is the settings that decide which blocks a page has.
type Reading struct {
	Encoding string
	Lines    bool   // a line break ends a block
	Show     string // CSS for the hidden elements that are read all the same
}

// Page is a page with its blocks. Elements that are set alike are one, on all pages.
type Page struct {
	*source.Page
	Blocks []block.Block
	Title  string
}

// ErrNoText is the error for pages that have none.
var ErrNoText = errors.New("there is no text on the pages")

// Read samples some pages. It shows what they fold away, and cuts blocks at line breaks if they would be too long otherwise.
func Read(pages []*source.Page, encoding string) (*Sample, error) {
	picked, err := inspect(pick(pages), encoding)
	if err != nil {
		return nil, err
	}
	s := &Sample{Total: len(pages), Reading: Reading{Encoding: encoding}}
	err = s.read(picked)
	if errors.Is(err, block.ErrTooLong) {
		s.Reading.Lines = true
		err = s.read(picked)
	}
	s.Reading.Show = s.foldedAway()
	if s.Reading.Show != "" {
		err = s.read(picked)
	}
	// A page's own fault is the run's to report.
	for range s.Shown() {
		return s, nil
	}
	return nil, cmp.Or(err, ErrNoText)
}

// ByLines returns the sample that there would be if line breaks ended blocks.
func (s *Sample) ByLines() *Sample {
	lines := &Sample{Total: s.Total, Reading: s.Reading}
	lines.Reading.Lines = true
	var pages []*source.Page
	for _, page := range s.Pages {
		pages = append(pages, page.Page)
	}
	_ = lines.read(pages) // the same faults as before
	return lines
}

// pick spreads the sample over the input, and includes both ends, where prefaces and licences are.
func pick(pages []*source.Page) (picked []*source.Page) {
	run := 1
	if len(pages) > maxPages {
		run = runOfPages
	}
	runs := (len(pages) + run - 1) / run
	taken, size := map[int]bool{}, int64(0)
	take := func(r int) {
		for i := r * run; i < min((r+1)*run, len(pages)); i++ {
			if !taken[i] && len(taken) < maxPages && (size == 0 || size+pages[i].Size() <= maxRead) {
				taken[i], size = true, size+pages[i].Size()
			}
		}
	}
	take(runs / 2)
	take(0)
	take(runs - 1)
	for parts := 4; parts < 2*runs && parts < 4*maxPages; parts *= 2 {
		for part := 1; part < parts; part += 2 {
			take(part * runs / parts)
		}
	}
	for _, i := range slices.Sorted(maps.Keys(taken)) {
		page := *pages[i]
		picked = append(picked, &page)
	}
	return picked
}

func sizeOf(page **source.Page) int { return int((*page).Size()) }

// inspect keeps the pages that can be read. If most want an encoding, the rest are no fair sample.
func inspect(pages []*source.Page, encoding string) (readable []*source.Page, err error) {
	var unread error
	var ambiguous []error
	next := 0
	for fault, err := range ordered.Map(ordered.Of(pages), sizeOf, func(batch []*source.Page) (faults []error, _ error) {
		for _, page := range batch {
			faults = append(faults, page.Inspect(encoding))
		}
		return faults, nil
	}) {
		switch {
		case err != nil:
			return nil, err
		case *fault == nil:
			readable = append(readable, pages[next])
		case errors.Is(*fault, source.ErrAmbiguous):
			ambiguous = append(ambiguous, *fault)
		}
		unread, next = cmp.Or(unread, *fault), next+1
	}
	if len(ambiguous) > 0 && len(ambiguous) >= len(readable) {
		return nil, ambiguous[0]
	} else if readable == nil {
		return nil, unread
	}
	return readable, nil
}

// read fills the pages, and returns the first fault of one.
func (s *Sample) read(pages []*source.Page) (fault error) {
	options := block.Options{Describe: true, Lines: s.Reading.Lines}
	if s.Reading.Show != "" {
		options.Selectors, options.Show = []block.Selector{{CSS: s.Reading.Show}}, 1
	}
	size := 0
	for i := range pages {
		size += sizeOf(&pages[i])
	}
	known, oneIn := newElements(), 1
	if size > maxWhole {
		oneIn = size / maxKept
	}
	recorders := sync.Pool{New: func() any { return newRecorder(source.NewReader(options), known, oneIn) }}
	s.Pages = nil
	for one, err := range ordered.Map(ordered.Of(pages), sizeOf, func(batch []*source.Page) (read []recorded, _ error) {
		r, _ := recorders.Get().(*recorder)
		defer recorders.Put(r)
		for _, page := range batch {
			read = append(read, r.record(page))
		}
		return read, nil
	}) {
		if err != nil {
			return err
		}
		s.Pages, fault = append(s.Pages, one.page), cmp.Or(fault, one.fault)
		s.isThinned = s.isThinned || one.isThinned
	}
	return fault
}
