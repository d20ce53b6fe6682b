package sample

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Reader returns the ingest reader of a layout, for the sample's pages. The layout must agree with the sample's Reading.
func (s *Sample) Reader(layout *ingest.Layout) *ingest.Reader {
	r := &replay{Options: layout.Options(), pages: map[*source.Page]*Page{}, selected: map[*block.Element]*selected{}}
	for _, page := range s.Pages {
		r.pages[page.Page] = page
	}
	for _, selector := range r.Selectors {
		group, _ := cascadia.ParseGroup(selector.CSS) // the layout has checked it
		r.matchers = append(r.matchers, group)
	}
	return layout.ReaderOver(r)
}

// Cut sends the sample's entries and skipped text to a receiver, as a run would. An entry's File is the index of its page.
func (s *Sample) Cut(layout *ingest.Layout, to ingest.Receiver) error {
	to.Done = func(ingest.Done) error { return nil } // a page's own fault is the run's to report
	stream := s.Reader(layout).Stream(to)
	for i, page := range s.Pages {
		if err := stream.Read(page.Page, int64(i)); err != nil {
			return err
		}
	}
	return stream.Break()
}

// replay gives recorded blocks as a reader with some options would.
type replay struct {
	block.Options
	pages    map[*source.Page]*Page
	matchers []cascadia.Matcher
	selected map[*block.Element]*selected
}

// selected is what the options' selectors make of an element.
type selected struct {
	node   *html.Node
	is, in block.Selection
	style  entry.Style
}

func (r *replay) of(e *block.Element) *selected {
	if known := r.selected[e]; known != nil {
		return known
	}
	s := &selected{node: &html.Node{Type: html.DocumentNode}}
	r.selected[e] = s
	if e == nil || e.Parent == nil {
		return s
	}
	parent := r.of(e.Parent)
	s.node, s.style = &html.Node{Type: html.ElementNode, Data: e.Name, Parent: parent.node}, parent.style
	for _, a := range e.Attributes {
		s.node.Attr = append(s.node.Attr, html.Attribute{Key: a.Name, Val: a.Value})
	}
	parent.node.FirstChild = s.node
	if e.Place > 1 {
		parent.node.FirstChild = &html.Node{Type: html.ElementNode, NextSibling: s.node}
	}
	for i, matcher := range r.matchers {
		if matcher.Match(s.node) {
			s.is, s.style = s.is|1<<i, s.style|r.Selectors[i].Style
		}
	}
	s.in = parent.in | s.is
	return s
}

func (r *replay) Blocks(page *source.Page, emit func(*block.Block) error) error {
	for _, b := range r.pages[page].Blocks {
		if b.LeftOut == "" && b.Parts != nil {
			r.selectIn(&b)
		}
		if err := emit(&b); err != nil {
			return err
		}
	}
	return nil
}

// selectIn applies the selectors to a copy of a block, whose slices it must leave as they are.
func (r *replay) selectIn(b *block.Block) {
	var styles entry.Style
	var in block.Selection
	for _, part := range b.Parts {
		s := r.of(part.Element)
		styles, in = styles|s.style, in|s.in
	}
	if styles != 0 {
		b.Text.Runs = r.restyled(b)
	}
	if in&(r.Remove|r.Pages) != 0 {
		r.leaveOut(b)
	}
	b.Within, b.Starts = r.of(b.Element).in, 0
	for e := b.Element; b.Begins != nil && e != b.Begins.Parent && e != nil; e = e.Parent {
		b.Starts |= r.of(e).is
	}
}

// restyled adds the styles of a block's parts to its runs.
func (r *replay) restyled(b *block.Block) (runs []entry.Run) {
	own, parts := b.Text.Runs, b.Parts
	var style, given, written entry.Style
	for len(own) > 0 || len(parts) > 0 {
		var at int32
		if len(own) == 0 || len(parts) > 0 && parts[0].At < own[0].At {
			at = parts[0].At
		} else {
			at = own[0].At
		}
		for ; len(own) > 0 && own[0].At == at; own = own[1:] {
			style = own[0].Style
		}
		for ; len(parts) > 0 && parts[0].At == at; parts = parts[1:] {
			given = r.of(parts[0].Element).style
		}
		if style|given != written {
			written = style | given
			runs = append(runs, entry.Run{At: at, Style: written})
		}
	}
	return runs
}

// leaveOut takes the removed parts out of a block, and its annotations, which inference doesn't need. The other parts keep their old offsets.
func (r *replay) leaveOut(b *block.Block) {
	isKept := func(part block.Part) bool { return r.of(part.Element).in&(r.Remove|r.Pages) == 0 }
	first := slices.IndexFunc(b.Parts, isKept)
	if first < 0 {
		b.LeftOut, b.Alone = block.Removed, true
		return
	}
	var pieces []entry.Text
	spaced := true
	for i, part := range b.Parts {
		piece := b.Text.Slice(int(part.At), PartEnd(b, i))
		endsInSpace := strings.TrimRight(piece.Plain, " \n") != piece.Plain
		if isKept(part) {
			pieces, spaced = append(pieces, piece), endsInSpace
		} else if endsInSpace && !spaced {
			pieces, spaced = append(pieces, entry.Text{Plain: " "}), true
		}
	}
	b.Text = entry.Concat(pieces...)
	b.Text.Plain, b.Element, b.Annotations = strings.TrimRight(b.Text.Plain, " \n"), b.Parts[first].Element, nil
	b.Parts = slices.DeleteFunc(slices.Clone(b.Parts), func(part block.Part) bool { return !isKept(part) })
}
