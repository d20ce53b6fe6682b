package infer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
)

// posReach is how many tokens may stand between a headword and its part of speech.
const posReach = 24

// slot is where one specimen has what may be its part of speech.
type slot struct {
	specimen *specimen
	from, to int
	words    []string // each with its stop
	enclosed bool     // in parentheses of its own
}

func (s *specimen) slotAt(from, to int) slot {
	found := slot{specimen: s, from: from, to: to}
	for at := from; at < to; at++ {
		if s.is(at, entry.Word) {
			word := s.word(at)
			if s.word(at+1) == "." && !s.is(at+1, entry.Spaced) {
				word, found.to = word+".", max(found.to, at+2)
			}
			found.words = append(found.words, word)
		}
	}
	found.enclosed = from > 0 && s.is(from-1, entry.Opener) && s.is(found.to, entry.Closer)
	return found
}

// styledSlot finds the first whole words in a style after the headword.
func (s *specimen) styledSlot(style entry.Style) (slot, bool) {
	for at := s.headEnd; at < s.headEnd+posReach && !s.is(at, entry.End); at++ {
		if end := s.group(at); end > 0 && (!s.has(at+1, style) || s.has(at, style) && s.is(at+1, entry.Capital) || !s.has(end-2, style) && !s.has(end-3, style)) {
			at = end - 1
			continue
		}
		if !s.has(at, style) || !s.is(at, entry.Word) || !s.is(at, entry.Spaced) && s.is(at-1, entry.Word) {
			continue
		}
		end := at + 1
		for s.has(end, style) && !s.is(end, entry.Opener|entry.Closer|entry.Line) {
			end++
		}
		if s.is(end, entry.Spaced) || !s.is(end, entry.Word) {
			return s.slotAt(at, end), true
		}
	}
	return slot{}, false
}

// plainSlot finds the first short forms after the headword and its pronunciation.
func (s *specimen) plainSlot() (slot, bool) {
	for at, tries := s.skipGaps(s.headEnd), 0; tries < 4; at, tries = s.skipGaps(at), tries+1 {
		start, end := at, s.group(at)
		if end > 0 {
			start++
		}
		to := start
		for s.isShortForm(to) && to < start+8 {
			to += 2
		}
		// Without a stop, a word must stand apart: in brackets, in a cell, or before a capital.
		if to == start && s.is(to, entry.Word) && len([]rune(s.word(to))) <= 12 && (s.is(to+1, entry.Closer) || s.isGap(to+1) && !s.is(to+2, entry.End) ||
			!s.is(to, entry.Capital) && s.is(to+1, entry.Capital|entry.Number|entry.Opener)) {
			to++
		}
		switch {
		case to > start && (end == 0 || to == end-1) && s.word(at) != "/" && !s.resembles(s.span(start, to)):
			return s.slotAt(start, to), true
		case end > 0:
			at = end
		case s.is(at, entry.Number|entry.Traits(entry.Superscript)) || s.is(at, entry.Word) && s.isGap(at+1):
			at++
		default:
			return slot{}, false
		}
	}
	return slot{}, false
}

// recurring counts the slots whose first word is short and stands in many of them.
func recurring(slots []slot, entries int) (common []string, covered int) {
	first := counter{}
	for _, s := range slots {
		if len([]rune(s.words[0])) <= 14 {
			first[s.words[0]]++
		}
	}
	common = first.atLeast(max(2, entries/100), 10)
	return common, first.sum(common)
}

// findPOS looks for the short forms that recur after headwords, in each style and in none.
func (f *fields) findPOS(all []*specimen, styles []entry.Style) {
	var best []slot
	var common []string
	most := 0
	for _, style := range append(styles, 0) {
		var slots []slot
		for _, s := range all {
			found, ok := s.plainSlot()
			if style != 0 {
				found, ok = s.styledSlot(style)
			}
			// A long stretch is a definition, whatever it starts with.
			if ok && len(found.words) > 0 && (len(found.words) <= 2 || strings.HasSuffix(found.words[0], ".")) {
				slots = append(slots, found)
			}
		}
		words, covered := recurring(slots, len(all))
		// A style is the better evidence, so plain text must cover clearly more.
		if share(covered, len(slots)) >= 0.6 && share(covered, len(all)) >= 0.25 && share(covered, most) > 1.1 {
			best, common, most, f.posStyle = slots, words, covered, style
		}
	}
	f.posShare = share(most, len(all))
	f.listPOS(best, common)
}

// listPOS sorts the slots' words into parts of speech and labels.
func (f *fields) listPOS(slots []slot, common []string) {
	isUpper := func(word string) bool { return unicode.IsUpper([]rune(word)[0]) }
	dotted, enclosed := 0, 0
	firsts, laters, pairs := counter{}, counter{}, counter{}
	for _, s := range slots {
		firsts[s.words[0]]++
		if strings.HasSuffix(s.words[0], ".") {
			dotted++
		}
		if s.enclosed {
			enclosed++
		}
		for i, word := range s.words[1:] {
			laters[word]++
			pairs[s.words[i]+" "+word]++
		}
	}
	f.posEnclosed = share(enclosed, len(slots)) > 0.5
	pos := counter{}
	for word, count := range firsts {
		// Once the place is known, a rare form that looks like the common ones is one too.
		alike := isUpper(word) == isUpper(common[0]) && len([]rune(word)) <= 10 && strings.HasSuffix(word, ".") == (2*dotted > len(slots))
		if slices.Contains(common, word) || alike && (count > len(slots)/1000 && (f.posShare > 0.7 || f.posStyle != 0 && 2*dotted > len(slots)) || count >= 3 || count == 2 && f.posStyle != 0) {
			pos[word] = count
		}
	}
	for pair, count := range pairs {
		first, word, _ := strings.Cut(pair, " ")
		// A second word belongs to the part of speech if it has its style, or follows one form only.
		belongs := f.posStyle != 0 || f.posEnclosed || len([]rune(word)) <= 2 || count >= 3 && share(count, laters[word]) >= 0.9
		if isUpper(word) == isUpper(common[0]) && belongs && firsts[first]+laters[first] > 0 && count > len(slots)/3000 && len([]rune(word)) <= 12 {
			pos[word] = max(pos[word], count)
		}
	}
	f.pos = pos.top(80)
	for _, s := range slots {
		if known := slices.IndexFunc(s.words, func(word string) bool { return pos[word] == 0 }); known != 0 {
			end := s.from
			for ; end < s.to && (!s.specimen.is(end, entry.Word) || pos[s.specimen.word(end)]+pos[s.specimen.word(end)+"."] > 0); end++ {
			}
			s.specimen.posAt, s.specimen.posEnd = s.from, end
			if s.enclosed {
				s.specimen.posAt, s.specimen.posEnd = s.from-1, s.to+1
			}
		}
	}
}
