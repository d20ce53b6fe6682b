package entry

import (
	"slices"
	"strings"
)

// Source is an entry as ingested, or as patches have split and joined it. No stage changes it.
type Source struct {
	File        int64 // the store's number for the file
	Ordinal     int   // among the file's entries as ingested, from 0
	Part        int   // among those that splits have made of that one, from 0
	Line        int
	Lines       []int32 // where each later paragraph starts
	Page        string  // the printed one on which it starts, if that is known
	Text        Text
	Annotations Annotations
	Doubtful    bool  // it may really continue the entry before it
	Patched     *Plan // what patches do to its text, if anything
}

// Plan returns what patches do to the text, which for most entries is nothing.
func (s *Source) Plan() Plan {
	if s.Patched == nil {
		return Plan{}
	}
	return *s.Patched
}

// LineAt returns the line on which the paragraph around a byte offset starts.
func (s *Source) LineAt(at int) int {
	paragraph := min(strings.Count(s.Text.Plain[:at], ParagraphBreak), len(s.Lines))
	if paragraph == 0 {
		return s.Line
	}
	return int(s.Lines[paragraph-1])
}

// Split cuts a source in two before a byte offset.
func (s *Source) Split(at int) (first, second Source) {
	head := strings.TrimRight(s.Text.Plain[:at], " \n")
	before := func(end int) int { return min(strings.Count(s.Text.Plain[:end], ParagraphBreak), len(s.Lines)) }
	first, second = *s, Source{File: s.File, Line: s.LineAt(at), Lines: s.Lines[before(at):], Text: s.Text.Slice(at, len(s.Text.Plain))}
	first.Text, first.Lines = s.Text.Slice(0, len(head)), s.Lines[:before(len(head))]
	first.Annotations, second.Annotations = s.Annotations.Cut(len(head), at)
	second.Page = s.Annotations.PageAt(at, s.Page)
	return first, second
}

// Join returns the source with another as its next paragraphs.
func (s *Source) Join(next Source) Source {
	joined := *s
	joined.Text = Concat(s.Text, Text{Plain: ParagraphBreak}, next.Text)
	joined.Lines = slices.Concat(s.Lines, []int32{int32(next.Line)}, next.Lines)
	// Lines of a later file would mean nothing in this one.
	for i := len(s.Lines); i < len(joined.Lines) && next.File != s.File; i++ {
		joined.Lines[i] = int32(s.LineAt(len(s.Text.Plain)))
	}
	joined.Annotations = slices.Clone(s.Annotations).Append(next.Annotations, len(s.Text.Plain)+len(ParagraphBreak))
	return joined
}

// Skipped is a stretch of a page that is in no entry.
type Skipped struct {
	File   int64
	Line   int
	Reason string
	Text   string
}
