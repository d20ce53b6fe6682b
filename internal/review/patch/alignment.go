package patch

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// alignment leads from offsets of a present text to those of a wanted one.
type alignment struct {
	hunks  []hunk
	wanted entry.Text
}

func (a alignment) touches(from, to int) bool {
	return slices.ContainsFunc(a.hunks, func(h hunk) bool { return h.from <= to && from <= h.to })
}

// hunkAt returns the hunk that touches an offset, or else an empty one there.
func (a alignment) hunkAt(at int) hunk {
	shift := 0
	for _, h := range a.hunks {
		if h.from > at {
			break
		} else if at <= h.to {
			return h
		}
		shift = h.newTo - h.to
	}
	return hunk{at, at, at + shift, at + shift}
}

// around returns the range of the wanted text that an offset may have become.
func (a alignment) around(at int) (from, to int) {
	h := a.hunkAt(at)
	return h.newFrom, h.newTo
}

// seam returns the white space, perhaps none, that stands for a seam. It starts no earlier than least.
func (a alignment) seam(from, to, least int) (start, end int) {
	text := a.wanted.Plain
	first, afterFirst := a.around(from)
	beforeLast, last := a.around(to)
	switch stretch := text[first:last]; {
	case afterFirst < beforeLast && isBlank(text[afterFirst:beforeLast]):
		start = afterFirst
	case strings.Contains(stretch, "\n"):
		start = first + strings.Index(stretch, "\n")
	case strings.Contains(stretch, " "):
		start = first + strings.Index(stretch, " ")
	default:
		start = last
	}
	start = max(start, least)
	return max(len(strings.TrimRight(text[:start], whiteSpace)), least), skipSpace(text, start)
}

// blockEdge returns what has become of the start or the end of a shared block. New text there is in the block if it is set so.
func (a alignment) blockEdge(at int, isEnd bool) int {
	h := a.hunkAt(at)
	written := a.wanted.Slice(h.newFrom, h.newTo)
	first, last := -1, -1
	for from, to := range written.Stretches(entry.Shared) {
		from, to = trim(written.Plain, from, to)
		if from < to && first < 0 {
			first = from
		}
		if from < to {
			last = to
		}
	}
	switch {
	case last >= 0 && isEnd:
		return h.newFrom + last
	case last >= 0:
		return h.newFrom + first
	case isEnd && h.from < at && h.to == at, !isEnd && (h.from < at || h.to == at):
		return h.newTo
	}
	return h.newFrom
}
