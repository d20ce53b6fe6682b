package ingest

import (
	"bytes"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// splitBlock starts a new block at each match of the split patterns, or of their first group.
func (r *Reader) splitBlock(b *block.Block, emit func(*block.Block) error) error {
	if r.split == nil || b.LeftOut != "" || b.Text.Plain == "" {
		return emit(b)
	}
	whole, marks := b.Text, b.LineMarks
	r.splitting = r.Classes.AppendMarkup(r.splitting[:0], whole, len(whole.Plain))
	var cuts []int
	for _, p := range r.split {
		if p.Match(r.splitting) {
			for _, match := range p.Regexp().FindAllSubmatchIndex(r.splitting, -1) {
				cuts = append(cuts, max(match[0], match[min(2, len(match)-2)]))
			}
		}
	}
	slices.Sort(cuts)
	cuts = append(textOffsets(r.splitting, cuts), len(whole.Plain))
	from, annotated, rest := 0, 0, b.Annotations // rest counts from annotated
	for _, to := range cuts {
		start := from + len(whole.Plain[from:to]) - len(strings.TrimLeft(whole.Plain[from:to], " \n"))
		end := from + len(strings.TrimRight(whole.Plain[from:to], " \n"))
		from = to
		if start >= end {
			continue
		}
		for ; len(marks) > 0 && marks[0].At <= start; marks = marks[1:] {
			b.Line = marks[0].Line
		}
		b.Text = whole.Slice(start, end)
		b.Annotations, rest, annotated = cutAnnotations(rest, annotated, whole.Plain, end)
		if err := emit(b); err != nil {
			return err
		}
		b.Starts, b.Begins, b.Number = 0, nil, ""
	}
	return nil
}

// cutAnnotations takes those of a piece from the annotations of a text from an offset on. It returns the others too, and their offset.
func cutAnnotations(all entry.Annotations, offset int, text string, end int) (piece, rest entry.Annotations, restOffset int) {
	next := len(text) - len(strings.TrimLeft(text[end:], " \n"))
	if next == len(text) {
		return all, nil, next
	}
	piece, rest = all.Cut(end-offset, next-offset)
	return piece, rest, next
}

// textOffsets turns rising offsets in markup into offsets in its text.
func textOffsets(markup []byte, offsets []int) []int {
	at, plain := 0, 0
	for i, offset := range offsets {
		for at < offset {
			switch {
			case markup[at] == '<':
				at += bytes.IndexByte(markup[at:], '>') + 1
			case bytes.HasPrefix(markup[at:], []byte("&lt;")):
				at, plain = at+4, plain+1
			default:
				at, plain = at+1, plain+1
			}
		}
		offsets[i] = plain
	}
	return offsets
}
