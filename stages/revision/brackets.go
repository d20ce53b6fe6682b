package revision

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

const (
	maxStrays = 3   // mended for one problem
	maxPlaces = 16  // tried for one lost bracket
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
		cost := extraBracketCost
		if strings.Contains("'’‘", mark) && (opens && p.tokens[at+1].Is(entry.Word|entry.Number) || !opens && at > 0 && p.tokens[at-1].Is(entry.Word)) {
			cost = readingCost
		}
		p.reread(cost, p.tokens[at].Start, p.tokens[at].End, entry.NoQuote, "this "+mark+" is no quote")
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
	if opens {
		for at := stray + 1; at < stray+maxSpan && !p.tokens[at].Is(wall|entry.Closer); at++ {
			if p.tokens[at].Is(entry.Opener) {
				at = p.tokens[at].Mate
			}
			places = append(places, place{at + 1, p.closingCost(at + 1)})
		}
	} else {
		for at := stray - 1; at >= max(0, stray-maxSpan) && !p.tokens[at].Is(wall|entry.Opener); at-- {
			if p.tokens[at].Is(entry.Closer) {
				at = p.tokens[at].Mate
			}
			places = append(places, place{at, p.openingCost(at)})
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
	case ended && t.Is(entry.Spaced) && t.Is(entry.Capital|entry.Opener):
		return 0
	case p.isSeparator(at - 1):
		return 6
	case p.isSeparator(at) || t.Is(entry.Stop) && !ended:
		return 0
	case !t.Is(entry.Spaced) && !t.Is(entry.Mark):
		return 6
	case ended || t.Is(entry.Opener|entry.Mark) || t.Style() != before.Style():
		return 2
	}
	return 4
}

// openingCost rates an opener before a token.
func (p *proposer) openingCost(at int32) int {
	t := p.tokens[at]
	if at == 0 || p.tokens[at-1].Is(entry.Paragraph|entry.Opener) {
		return 1
	}
	before := p.tokens[at-1]
	switch {
	case !t.Is(entry.Spaced) || p.isSeparator(at) || t.Is(entry.Stop):
		return 6
	case before.Is(entry.Stop|entry.Closer) || before.Is(entry.Abbreviation) && t.Style() != before.Style():
		return 0
	case before.Is(entry.Mark|entry.Abbreviation) || t.Style() != before.Style():
		return 2
	}
	return 4
}

func (p *proposer) isSeparator(at int32) bool {
	first := p.text[p.tokens[at].Start]
	return first == ',' || first == ';' || first == ':'
}
