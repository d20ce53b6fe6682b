package revision

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

const (
	maxStrays = 3   // mended for one problem
	maxPlaces = 24  // tried for one lost bracket
	maxSpan   = 400 // tokens between a bracket and its lost mate
)

// brackets proposes repairs for the brackets and quotes without a mate in the
// paragraph around a token. Their place may be far from where parsing stopped.
func (p *proposer) brackets(near int32) {
	var strays []int32
	for at := near; int(at) < len(p.tokens) && at < near+maxSpan && len(strays) < maxStrays; at++ {
		if t := p.tokens[at]; t.Is(entry.Stray) {
			strays = append(strays, at)
		} else if t.Is(entry.Paragraph) {
			break
		}
	}
	if len(strays) == 0 {
		return
	}
	at := strays[0]
	opens := p.tokens[at].Mate == entry.Unclosed
	mark := p.spelling(at)
	pair := p.pairOf(mark, opens)
	mate, reason := pair.Open, mark+" was never opened"
	if opens {
		mate, reason = pair.Close, mark+" was never closed"
	}

	doubled := at > 0 && p.spelling(at-1) == mark || p.spelling(at+1) == mark
	if doubled {
		p.replace(doubledCost, at, "", mark+" is doubled")
	} else {
		p.replace(extraBracketCost, at, "", mark+" has no mate")
	}
	if pair.Quote {
		p.reread(p.apostropheCost(at, opens), p.tokens[at].Start, p.tokens[at].End, entry.NoQuote, "this "+mark+" is no quote")
	}
	for _, other := range strays[1:] {
		p.wrongKind(at, other)
	}
	for _, place := range p.places(at, opens) {
		offset := p.tokens[place.before].Start
		if opens {
			offset = p.tokens[place.before-1].End
		}
		p.insert(lostBracketCost+place.cost, offset, mate, reason)
	}
}

// apostropheCost rates a stray quote as no quote at all.
func (p *proposer) apostropheCost(at int32, opens bool) int {
	switch {
	case !strings.Contains("'’‘", p.spelling(at)):
		return extraBracketCost
	case opens && p.tokens[at+1].Is(entry.Number):
		return knownWordCost // '48
	case opens && p.tokens[at+1].Is(entry.Word):
		return readingCost
	case opens || at == 0 || !p.tokens[at-1].Is(entry.Word):
		return extraBracketCost
	}
	// Leaving a word's last mark alone invents less than guessing where a quote began.
	return knownWordCost
}

func (p *proposer) pairOf(mark string, opens bool) entry.Pair {
	for _, pair := range p.Pairs {
		if opens && pair.Open == mark || !opens && pair.Close == mark {
			return pair
		}
	}
	return entry.Pair{}
}

// wrongKind proposes that two strays were meant as a pair.
func (p *proposer) wrongKind(first, second int32) {
	firstOpens, secondOpens := p.tokens[first].Mate == entry.Unclosed, p.tokens[second].Mate == entry.Unclosed
	left, right := p.pairOf(p.spelling(first), firstOpens), p.pairOf(p.spelling(second), secondOpens)
	if firstOpens && (!secondOpens || left == right) {
		p.replace(wrongBracketCost, second, left.Close, p.spelling(second)+" stands for "+left.Close)
	}
	if !secondOpens && (firstOpens || left == right) {
		p.replace(wrongBracketCost+1, first, right.Open, p.spelling(first)+" stands for "+right.Open)
	}
}

// place is a gap between tokens, with how implausible a bracket is there.
type place struct {
	before int32
	cost   int
}

// places lists the likeliest gaps for a stray's lost mate, nearest first among equals.
func (p *proposer) places(stray int32, opens bool) []place {
	const wall = entry.Paragraph | entry.End
	var places []place
	// A bracket in italics has its mate in the same italics.
	style, left := p.tokens[stray].Style()&(entry.Bold|entry.Italic), 0
	leftStyle := func(at int32) int {
		if p.tokens[at].Style()&style != style {
			left = 4
		}
		return left
	}
	if opens {
		aside := p.spelling(stray) == "("
		for at := stray + 1; at < stray+maxSpan && !p.tokens[at].Is(wall|entry.Closer); at++ {
			if p.tokens[at].Is(entry.Opener) {
				at = p.tokens[at].Mate
			}
			cost := p.closingCost(at+1) + leftStyle(at)
			if aside {
				cost += bits.Len(uint(at-stray) / 8) // asides are short
			}
			places = append(places, place{at + 1, cost})
		}
	} else {
		for at := stray - 1; at >= max(0, stray-maxSpan) && !p.tokens[at].Is(wall|entry.Opener); at-- {
			if p.tokens[at].Is(entry.Closer) {
				at = p.tokens[at].Mate
			}
			places = append(places, place{at, p.openingCost(at) + leftStyle(at)})
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return a.cost - b.cost })
	return places[:min(len(places), maxPlaces)]
}

// closingCost rates a closer before a token.
func (p *proposer) closingCost(at int32) int {
	before, t := p.tokens[at-1], p.tokens[at]
	ended := before.Is(entry.Stop | entry.Abbreviation)
	switch {
	case t.Is(entry.Paragraph | entry.End | entry.Closer):
		return 0
	case ended && t.Is(entry.Spaced) && (t.Is(entry.Opener) || t.Style()&^before.Style()&entry.Bold != 0):
		return 0
	case ended && t.Is(entry.Spaced) && t.Is(entry.Capital):
		return 1
	case p.isSeparator(at-1) || p.inWord(at):
		return 7
	case p.isSeparator(at) || t.Is(entry.Stop) && !ended:
		return 2
	case ended || t.Is(entry.Opener|entry.Mark) || t.Style() != before.Style():
		return 3
	}
	return 5
}

// openingCost rates an opener before a token.
func (p *proposer) openingCost(at int32) int {
	t := p.tokens[at]
	if at == 0 || p.tokens[at-1].Is(entry.Paragraph|entry.Opener) {
		return 1
	}
	before := p.tokens[at-1]
	switch {
	case p.isSeparator(at) || t.Is(entry.Stop):
		return 6
	case before.Is(entry.Stop|entry.Closer) || before.Is(entry.Abbreviation) && (t.Is(entry.Capital) || t.Style() != before.Style()):
		return 0
	case !t.Is(entry.Spaced):
		return 6
	case before.Is(entry.Mark|entry.Abbreviation) || t.Style() != before.Style():
		return 2
	}
	return 4
}

// inWord reports whether letters follow a gap with no space between, but for a dash.
func (p *proposer) inWord(at int32) bool {
	for end := at + 4; at < end && !p.tokens[at].Is(entry.Spaced|entry.Paragraph) && p.spelling(at) != "—"; at++ {
		if !p.tokens[at].Is(entry.Mark) {
			return true
		}
	}
	return false
}

func (p *proposer) isSeparator(at int32) bool {
	first := p.text[p.tokens[at].Start]
	return first == ',' || first == ';' || first == ':'
}
