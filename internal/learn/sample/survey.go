package sample

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Survey is the kinds of block and style that a sample has, commonest first.
type Survey struct {
	Blocks, Styles []Finding
}

// Finding is one kind, named as a profile would: by a selector, or as a built-in style.
type Finding struct {
	Name    string
	Count   int
	Samples []string // as markup, from all over the pages
}

// sampleBytes is how much of a block or a stretch a Finding shows.
const sampleBytes = 90

type findings map[string][]entry.Text

// Survey gives each kind some number of samples.
func (s *Sample) Survey(samples int) Survey {
	blocks, styles := findings{}, findings{}
	marks := map[*block.Element][]string{}
	for _, b := range s.Shown() {
		name := pathOf(b.Element.Container())
		blocks[name] = append(blocks[name], b.Text)
		for style := entry.Bold; style < entry.Shared; style <<= 1 {
			for from, to := range b.Text.Stretches(style) {
				name := entry.Classes(nil).Name(style)
				styles[name] = append(styles[name], entry.Text{Plain: b.Text.Plain[from:to]})
			}
		}
		for selector, text := range Stretches(b, InlineMarks, marks) {
			styles[selector] = append(styles[selector], text)
		}
	}
	return Survey{blocks.ranked(samples), styles.ranked(samples)}
}

// pathOf names a block's element, with its column, and with its parent if it has no class of its own.
func pathOf(e *block.Element) string {
	switch {
	case !IsWithinPage(e):
		return "body"
	case e.Attribute(block.Column) != "":
		return With(e, block.Column)
	case Kind(e) == Tag(e) && IsWithinPage(e.Parent):
		return Kind(e.Parent) + " > " + Tag(e)
	}
	return Kind(e)
}

func (f findings) ranked(samples int) (all []Finding) {
	counts := tally.Of[string]{}
	for name, texts := range f {
		counts[name] = len(texts)
	}
	for _, name := range counts.Ranked(1) {
		one := Finding{Name: name, Count: counts[name]}
		for _, text := range tally.Spread(f[name][len(f[name])/(2*samples+1):], samples) {
			markup := entry.OneLine(strings.TrimSpace(string(entry.Classes(nil).AppendMarkup(nil, text, sampleBytes))))
			if len(text.Plain) > sampleBytes {
				markup += "…"
			}
			if !slices.Contains(one.Samples, markup) {
				one.Samples = append(one.Samples, markup)
			}
		}
		all = append(all, one)
	}
	return all
}
