package sample

import (
	"iter"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Shown yields the blocks that have text for a reader to see, each with its page.
func (s *Sample) Shown() iter.Seq2[*Page, *block.Block] {
	return func(yield func(*Page, *block.Block) bool) {
		for _, page := range s.Pages {
			for i := range page.Blocks {
				if b := &page.Blocks[i]; b.LeftOut == "" && b.Text.Plain != "" && !yield(page, b) {
					return
				}
			}
		}
	}
}

// PartEnd returns the offset at which one of a block's parts ends.
func PartEnd(b *block.Block, part int) int {
	if part+1 < len(b.Parts) {
		return int(b.Parts[part+1].At)
	}
	return len(b.Text.Plain)
}

// foldedAway returns a selector for the hidden elements that hold so much of the text that they must be
// the dictionary's own, which a reader unfolds with a click.
func (s *Sample) foldedAway() string {
	hidden, bytes := tally.Of[string]{}, 0
	for _, page := range s.Pages {
		for i := range page.Blocks {
			b := &page.Blocks[i]
			bytes += len(b.Text.Plain)
			for e := b.Element; b.LeftOut == block.Hidden && IsWithinPage(e); e = e.Parent {
				if e.Hides {
					hidden[Kind(e)] += len(b.Text.Plain)
					break
				}
			}
		}
	}
	return strings.Join(hidden.Ranked(bytes/3+1), ", ")
}

// Probe returns a part of the sample with about some number of blocks, in stretches from all over it.
func (s *Sample) Probe(blocks int) *Sample {
	total := 0
	for _, page := range s.Pages {
		total += len(page.Blocks)
	}
	oneIn := total/blocks + 1
	if oneIn == 1 {
		return s
	}
	probe, seen := &Sample{Total: s.Total, Reading: s.Reading}, 0
	isTaken := func() bool { return seen/stretchBlocks%oneIn == oneIn/2 }
	for _, page := range s.Pages {
		part := &Page{Page: page.Page, Title: page.Title}
		for from := 0; from < len(page.Blocks); from += stretchBlocks {
			stretch := page.Blocks[from:min(from+stretchBlocks, len(page.Blocks))]
			if isTaken() {
				part.Blocks = append(part.Blocks, stretch...)
			}
			seen += len(stretch)
		}
		if part.Blocks != nil {
			probe.Pages = append(probe.Pages, part)
		}
	}
	return probe
}

// Stretches yields the text of each inline element of a block, under each name that an element is given.
// Neighbours of one name count as one. The names of the elements seen so far are kept in known.
func Stretches(b *block.Block, names func(*block.Element) []string, known map[*block.Element][]string) iter.Seq2[string, entry.Text] {
	namesAt := func(part int) []string {
		e := b.Parts[part].Element
		all, found := known[e]
		if !found {
			all = names(e)
			known[e] = all
		}
		return all
	}
	return func(yield func(string, entry.Text) bool) {
		for i, part := range b.Parts {
			for _, name := range namesAt(i) {
				if i > 0 && slices.Contains(namesAt(i-1), name) {
					continue
				}
				last := i
				for last+1 < len(b.Parts) && slices.Contains(namesAt(last+1), name) {
					last++
				}
				if !yield(name, b.Text.Slice(int(part.At), PartEnd(b, last))) {
					return
				}
			}
		}
	}
}

// InlineMarks lists the Marks of the elements around some text, within its block.
func InlineMarks(e *block.Element) (selectors []string) {
	for ; IsWithinPage(e) && !e.IsBlock; e = e.Parent {
		selectors = append(selectors, Marks(e)...)
	}
	return slices.Compact(slices.Sorted(slices.Values(selectors)))
}

// IsWhole reports whether the sample has every block of the input.
func (s *Sample) IsWhole() bool { return len(s.Pages) == s.Total && !s.isThinned }
