package entry

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Locate fills the record's Spans and Styles, in the order of the text.
func (p *Parsed) Locate(classes Classes) {
	characters := newCharacterCount(p.Text)
	p.Spans, p.Styles = p.spans(characters), styleSpans(p.Original.Text, classes, characters)
}

func (p *Parsed) spans(characters characterCount) []Span {
	edits := p.textEdits()
	spans := make([]Span, 0, len(p.Placements))
	nodes := []string{""} // the start of each one's paths
	for _, place := range p.Placements {
		path := nodes[place.Node] + strings.Replace(place.Member.Info().Path, "#", strconv.Itoa(int(place.Index)), 1)
		if place.Member.IsNode() {
			nodes = append(nodes, path+".")
			continue
		}
		from, to := edits.BackRange(int(place.From), int(place.To))
		spans = append(spans, Span{path, characters.before(from), characters.before(to)})
	}
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Or(a.From-b.From, b.To-a.To) })
	return spans
}

// textEdits returns the repairs that changed the text.
func (r *Record) textEdits() (edits Edits) {
	at, characters := 0, 0
	for _, repair := range r.Repairs {
		for ; characters < repair.At; characters++ {
			_, size := utf8.DecodeRuneInString(r.Text[at:])
			at += size
		}
		if repair.Kind == TextEdit && repair.Old != repair.New {
			edits = append(edits, Edit{Kind: TextEdit, At: at, Old: repair.Old, New: repair.New})
		}
	}
	return edits
}

// styleSpans gives each style's stretches without the white space at their ends. None crosses a paragraph break.
func styleSpans(text Text, classes Classes, characters characterCount) (spans []StyleSpan) {
	var used Style
	for _, run := range text.Runs {
		used |= run.Style
	}
	for ; used != 0; used &= used - 1 {
		style := used & -used
		for from, to := range text.Stretches(style) {
			for paragraph := range strings.SplitSeq(text.Plain[from:to], ParagraphBreak) {
				if words := strings.Trim(paragraph, " \n"); words != "" {
					start := from + strings.Index(paragraph, words)
					spans = append(spans, StyleSpan{classes.Name(style), characters.before(start), characters.before(start + len(words))})
				}
				from += len(paragraph) + len(ParagraphBreak)
			}
		}
	}
	slices.SortStableFunc(spans, func(a, b StyleSpan) int { return cmp.Or(a.From-b.From, b.To-a.To) })
	return spans
}

// characterCount is the offsets of a text's bytes that start no character.
type characterCount []int

func newCharacterCount(text string) (c characterCount) {
	for at := range len(text) {
		if !utf8.RuneStart(text[at]) {
			c = append(c, at)
		}
	}
	return c
}

// before counts the characters before a byte offset.
func (c characterCount) before(at int) int { return at - sort.SearchInts(c, at) }
