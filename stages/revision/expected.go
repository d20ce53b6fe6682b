package revision

import (
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// maxRestyled is how many words a style is tried on when nothing says where it ends.
const maxRestyled = 6

// expectation proposes the edits that would give the grammar what it wanted at a token.
func (p *proposer) expectation(want entry.Expectation, problem int32) {
	// A slip is likeliest just where parsing stopped.
	away := 0
	if want.At != problem {
		away = 1
	}
	switch at := want.At; {
	case want.On|want.Off != 0 && want.To > 0:
		// A listed phrase may be the first of several, as in "v. t."
		for to := want.To; ; to++ {
			p.restyle(knownWordCost+away, at, to, want.On, want.Off)
			if to == want.To+maxRestyled || !p.tokens[to].Is(entry.Abbreviation) || p.tokens[to].Is(entry.Capital) {
				break
			}
		}
	case want.On|want.Off != 0:
		if !want.Aside {
			p.restyleSome(away, at, want.On, want.Off)
		}
	case want.Glued:
		if gap := p.gapBefore(at); gap.Old == " " && !want.Aside {
			gap.Reason = "no space belongs here"
			p.add(readingCost+away, gap)
		}
	case want.Spaced:
		if !want.Aside {
			p.insert(expectedMarkCost+away, p.tokens[at].Start, " ", "a space is missing")
		}
	case want.Mark != "" && strings.Contains(".,;:—–", want.Mark):
		p.expectedMark(at, want.Mark, expectedMarkCost+away)
	case want.Mark != "" && !want.Aside && !p.isPaired(want.Mark):
		p.expectedMark(at, want.Mark, extraMarkCost+away)
	}
}

func (p *proposer) expectedMark(at int32, mark string, cost int) {
	t := p.tokens[at]
	if at > 0 && !p.tokens[at-1].Is(entry.Paragraph) && !p.isSeparator(at-1) {
		p.insert(cost, p.tokens[at-1].End, mark, mark+" is missing")
	}
	if t.Is(entry.Mark) && (t.Is(entry.Stop) || p.isSeparator(at)) && p.spelling(at) != mark {
		p.replace(cost-1, at, mark, p.spelling(at)+" stands for "+mark)
	}
}

func (p *proposer) isPaired(mark string) bool {
	return p.pairOf(mark, true) != entry.Pair{} || p.pairOf(mark, false) != entry.Pair{}
}

// gapBefore is the edit that deletes the white space before a token.
func (p *proposer) gapBefore(at int32) entry.Edit {
	if at == 0 {
		return entry.Edit{}
	}
	from := p.tokens[at-1].End
	return entry.Edit{Kind: entry.TextEdit, At: int(from), Old: p.text[from:p.tokens[at].Start]}
}

func (p *proposer) restyle(cost int, from, to int32, on, off entry.Style) {
	if (on|off)&entry.Shared != 0 {
		return
	}
	reason := "should not be " + p.Classes.Name(off)
	if on != 0 {
		reason = "should be " + p.Classes.Name(on)
	}
	start := p.tokens[from].Start
	words := p.text[start:p.tokens[to-1].End]
	p.add(cost, entry.Edit{Kind: entry.StyleEdit, At: int(start), Old: words, New: words, On: on, Off: off, Reason: "this " + reason})
}

// restyleSome tries a style on the words from a token on, up to each place where it could end.
func (p *proposer) restyleSome(extra int, from int32, on, off entry.Style) {
	fits := func(at int32) bool {
		return p.tokens[at].Style()&(on|off) == on && p.tokens[at].Is(entry.Word|entry.Number)
	}
	if from > 0 && fits(from-1) {
		extra -= 2 // the style ended too early
	}
	for to, words := from+1, 1; words <= maxRestyled; to++ {
		// Each word that the style takes out of free text would otherwise count in its favour.
		next, cost := p.tokens[to], anyStyleCost+extra+looseToken*int(to-from-1)
		switch {
		case fits(to): // the style started too late
			p.restyle(cost-2, from, to, on, off)
			return
		case next.Is(entry.Paragraph | entry.End | entry.Closer):
			p.restyle(cost, from, to, on, off)
			return
		case !p.tokens[to-1].Is(entry.Word | entry.Number):
		case next.Is(entry.Mark|entry.Line) || next.Style() != p.tokens[to-1].Style():
			p.restyle(cost, from, to, on, off)
		case next.Is(entry.Spaced):
			p.restyle(cost+2, from, to, on, off)
		}
		if next.Is(entry.Opener) {
			to = next.Mate
		}
		words++
	}
}

// surplus proposes that a mark or a style around the problem shouldn't be there.
func (p *proposer) surplus(problem int32) {
	for at := max(problem-1, 0); at <= problem; at++ {
		if t := p.tokens[at]; !t.Is(entry.Mark) || t.Is(entry.Opener|entry.Closer|entry.Stray) {
			continue
		}
		if mark := p.spelling(at); at > 0 && strings.HasSuffix(p.spelling(at-1), mark) {
			p.replace(doubledCost, at, "", mark+" is doubled")
		} else if t := p.tokens[at]; t.Is(entry.Stop) || p.isSeparator(at) {
			p.replace(extraMarkCost, at, "", mark+" doesn't belong here")
		}
	}
	for _, style := range []entry.Style{entry.Bold, entry.Italic} {
		has := func(at int32) bool { return p.tokens[at].Style()&style != 0 }
		for from := max(problem-lookBack, 0); from <= problem; from++ {
			if !has(from) || !p.tokens[from].Is(entry.Word|entry.Number) {
				continue
			}
			to := from + 1
			for has(to) {
				to++
			}
			// Either the style runs on too far, or it starts too early.
			if from > 0 && has(from-1) {
				p.restyle(anyStyleCost, from, to, 0, style)
			} else if from+1 < to {
				p.restyle(anyStyleCost, from, from+1, 0, style)
			}
		}
	}
}
