package patch

import (
	"fmt"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/dictproc/dictproc/entry"
)

// hunk is a range of one text, and the range of another that stands in its place. Both are in bytes.
type hunk struct{ from, to, newFrom, newTo int }

// spelledWords returns a text's words and marks, spelled with their styles, and the offset of each and of the end.
func spelledWords(text entry.Text) (words []string, offsets []int) {
	at := 0
	for _, word := range entry.WordsAndMarks(text.Plain) {
		offsets = append(offsets, at)
		runs := text.Slice(at, at+len(word)).Runs
		at += len(word)
		if runs != nil && !isBlank(word) {
			word += fmt.Sprint(entry.Concat(entry.Text{Plain: word, Runs: runs}).Runs)
		}
		words = append(words, word)
	}
	return words, append(offsets, at)
}

// wordDiff returns the words and marks in which two texts differ, by their letters or their styles.
func wordDiff(old, now entry.Text) (hunks []hunk) {
	oldWords, oldOffsets := spelledWords(old)
	words, offsets := spelledWords(now)
	var diff func(h hunk)
	diff = func(h hunk) {
		found := lcs.DiffLines(oldWords[h.from:h.to], words[h.newFrom:h.newTo])
		for _, d := range found {
			inner := hunk{h.from + d.Start, h.from + d.End, h.newFrom + d.ReplStart, h.newFrom + d.ReplEnd}
			if inner == h {
				hunks = append(hunks, hunk{oldOffsets[h.from], oldOffsets[h.to], offsets[h.newFrom], offsets[h.newTo]})
			} else {
				diff(inner) // the library stops after some differences, and gives the rest as one
			}
		}
	}
	diff(hunk{0, len(oldWords), 0, len(words)})
	return hunks
}

// diff returns the characters in which two texts differ.
func diff(old, now entry.Text) []hunk { return narrowed(wordDiff(old, now), old, now) }

// narrowed cuts the words in which two texts differ down to characters. Changes that only a space parts are one.
func narrowed(words []hunk, old, now entry.Text) (hunks []hunk) {
	for _, h := range words {
		if !isBlank(old.Plain[h.from:h.to] + now.Plain[h.newFrom:h.newTo]) {
			prefix, suffix := commonEnds(old.Slice(h.from, h.to), now.Slice(h.newFrom, h.newTo))
			h = hunk{h.from + prefix, h.to - suffix, h.newFrom + prefix, h.newTo - suffix}
		}
		if last := len(hunks) - 1; last >= 0 && old.Plain[hunks[last].to:h.from] == " " {
			hunks[last].to, hunks[last].newTo = h.to, h.newTo
		} else {
			hunks = append(hunks, h)
		}
	}
	return hunks
}

// commonEnds returns how many bytes two texts share at each end, styles included.
func commonEnds(a, b entry.Text) (prefix, suffix int) {
	same := func(i, j int) bool {
		return a.Plain[i] == b.Plain[j] && (a.Plain[i] == ' ' || a.Plain[i] == '\n' || a.StyleAt(i) == b.StyleAt(j))
	}
	most := min(len(a.Plain), len(b.Plain))
	for prefix < most && same(prefix, prefix) {
		prefix++
	}
	for prefix > 0 && prefix < len(a.Plain) && !utf8.RuneStart(a.Plain[prefix]) {
		prefix--
	}
	for suffix < most-prefix && same(len(a.Plain)-1-suffix, len(b.Plain)-1-suffix) {
		suffix++
	}
	for suffix > 0 && !utf8.RuneStart(a.Plain[len(a.Plain)-suffix]) {
		suffix--
	}
	return prefix, suffix
}

// replacement is the edit that puts styled text for some old text at an offset.
func replacement(at int, old string, now entry.Text) entry.Edit {
	edit := entry.Edit{By: entry.ByPatch, Kind: entry.TextEdit, At: at, Old: old, New: now.Plain}
	if now.Plain != "" {
		styled := entry.Concat(now)
		edit.Styled = &styled
	}
	return edit
}

// editsBetween returns the least edits that turn one text into another.
func editsBetween(old, now entry.Text) (edits entry.Edits) {
	for _, h := range diff(old, now) {
		edits = append(edits, replacement(h.from, old.Plain[h.from:h.to], now.Slice(h.newFrom, h.newTo)))
	}
	return edits
}
