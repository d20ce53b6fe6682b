package entry

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Locate fills the record's Spans and Styles, in the order of the text.
func (p *Parsed) Locate(classes Classes) {
	characters := newCharacterCount(p.Text)
	p.Spans, p.Styles = p.spans(characters), styleSpans(&p.Original, classes, characters)
}

func (p *Parsed) spans(characters characterCount) []Span {
	edits := wordByWord(p.textEdits())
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

// wordByWord cuts edits down to the words that they change. A rule or a patch may
// change two distant words, and the values between them must keep their places.
func wordByWord(edits Edits) (narrow Edits) {
	for _, edit := range edits {
		old, now := WordsAndMarks(edit.Old), WordsAndMarks(edit.New)
		at, done := edit.At, 0
		for _, d := range lcs.DiffLines(old, now) {
			at += len(strings.Join(old[done:d.Start], ""))
			part := Edit{Kind: TextEdit, At: at, Old: strings.Join(old[d.Start:d.End], ""), New: strings.Join(now[d.ReplStart:d.ReplEnd], "")}
			narrow, at, done = append(narrow, part), part.End(), d.End
		}
	}
	return narrow
}

// styleSpans gives each style's stretches without the white space at their ends. None crosses a paragraph break.
func styleSpans(source *Source, classes Classes, characters characterCount) (spans []StyleSpan) {
	text := source.Text
	if slices.ContainsFunc(source.Annotations, func(a Annotation) bool { return a.Kind == LinkTarget }) {
		text = withoutTargets(text, source.Annotations)
	}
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
					spans = append(spans, StyleSpan{Style: classes.Name(style), From: characters.before(start), To: characters.before(start + len(words))})
				}
				from += len(paragraph) + len(ParagraphBreak)
			}
		}
	}
	for _, a := range source.Annotations {
		span := StyleSpan{From: characters.before(int(a.From)), To: characters.before(int(a.To))}
		switch a.Kind {
		case LinkTarget:
			span.Style, span.Target = "link", a.Value
		case Anchor:
			span.Style, span.Name = "anchor", a.Value
		case Picture:
			span.Style, span.Source, span.Alt = "picture", a.Value, a.Alt
		case Ruby:
			span.Style, span.Text = "ruby", a.Value
		case PageBreak:
			span.Style, span.Text = "page", a.Value
		case Doubt, SharedBlock:
			continue
		}
		spans = append(spans, span)
	}
	slices.SortStableFunc(spans, func(a, b StyleSpan) int { return cmp.Or(a.From-b.From, b.To-a.To) })
	return spans
}

// withoutTargets leaves the link style only to text that has no target, as a profile's selector gives it.
func withoutTargets(text Text, annotations Annotations) Text {
	var links [][2]int32
	for _, a := range annotations {
		if a.Kind == LinkTarget && a.From < a.To {
			links = append(links, [2]int32{a.From, a.To})
		}
	}
	text.Runs = slices.Clone(text.Runs)
	for i, run := range text.Runs {
		for len(links) > 0 && links[0][1] <= run.At {
			links = links[1:]
		}
		if len(links) > 0 && links[0][0] <= run.At {
			text.Runs[i].Style &^= Link
		}
	}
	return text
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
