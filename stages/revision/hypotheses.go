package revision

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// hypothesis is one edit that might mend a problem. Its offset is in the attempt's text.
type hypothesis struct {
	edit entry.Edit
	cost int
}

// A slip is looked for this many tokens around a problem.
const lookBack, lookOn = 3, 2

// proposer collects the hypotheses for one problem.
type proposer struct {
	*Settings
	text   string
	tokens []entry.Token
	list   []hypothesis
}

func (set *Settings) hypotheses(a *entry.Attempt, problem entry.Problem) []hypothesis {
	p := &proposer{Settings: set, text: a.Text.Plain, tokens: a.Tokens}
	p.brackets(problem.At)
	if p.tokens[problem.At].Is(entry.Stray) {
		return p.list // nothing else can get past it
	}
	last := problem.At + lookOn
	if problem.Odd {
		last = max(last, min(problem.To, problem.At+maxRestyled*2))
	}
	for at := max(problem.At-lookBack, 0); at <= last && int(at) < len(p.tokens)-1; at++ {
		p.stops(at)
	}
	for _, want := range a.Parse.Expected {
		if problem.At-lookBack <= want.At && want.At <= problem.At+lookOn {
			p.expectation(want, problem.At)
		}
	}
	p.surplus(problem.At)
	p.missedSentenceEnd(problem.At)
	return p.list
}

func (p *proposer) spelling(at int32) string { return p.tokens[at].In(p.text) }

func (p *proposer) add(cost int, edit entry.Edit) {
	same := slices.IndexFunc(p.list, func(h hypothesis) bool { return h.edit.Same(edit) })
	if same < 0 {
		p.list = append(p.list, hypothesis{edit, cost})
	} else if cost < p.list[same].cost {
		p.list[same] = hypothesis{edit, cost}
	}
}

func (p *proposer) insert(cost int, offset int32, mark, reason string) {
	p.add(cost, entry.Edit{Kind: entry.TextEdit, At: int(offset), New: mark, Reason: reason})
}

// replace puts a mark, or nothing, in a token's place.
func (p *proposer) replace(cost int, at int32, mark, reason string) {
	p.add(cost, entry.Edit{Kind: entry.TextEdit, At: int(p.tokens[at].Start), Old: p.spelling(at), New: mark, Reason: reason})
}

// reread asks the tokenizer to take the mark between two offsets in another way.
func (p *proposer) reread(cost int, from, to int32, reading entry.Reading, reason string) {
	mark := p.text[from:to]
	p.add(cost, entry.Edit{Kind: entry.TokenEdit, At: int(from), Old: mark, New: mark, Reading: reading, Reason: reason})
}

// missedSentenceEnd looks back for an abbreviation that ended a sentence, past which free text ran on.
func (p *proposer) missedSentenceEnd(problem int32) {
	for at := problem - lookBack - 1; at >= max(0, problem-maxSpan/8) && !p.tokens[at].Is(entry.Paragraph); at-- {
		if t := p.tokens[at]; t.Is(entry.Abbreviation) && !t.Is(entry.Capital) && p.tokens[at+1].Is(entry.Capital|entry.Opener|entry.Number) {
			p.stops(at)
			return
		}
	}
}

func plausibleIf(plausible bool) int {
	if plausible {
		return readingCost
	}
	return extraMarkCost + 1
}

// stops proposes what could be wrong with the full stop of the word at a token.
func (p *proposer) stops(at int32) {
	t, next := p.tokens[at], p.tokens[at+1]
	if !t.Is(entry.Word) {
		return
	}
	word, after := p.spelling(at), ""
	if next.Is(entry.Mark) && !next.Is(entry.Spaced) {
		after = p.spelling(at + 1)
	}
	switch {
	case t.Is(entry.Abbreviation):
		p.reread(plausibleIf(!next.Is(entry.Word) || next.Is(entry.Capital)), t.End-1, t.End, entry.EndsSentence, "this stop ends a sentence, not an abbreviation")
	case after == ".":
		p.reread(plausibleIf(utf8.RuneCountInString(word) <= 5 && p.tokens[at+2].Is(entry.Word|entry.Number)), next.Start, next.End, entry.EndsAbbreviation, "this stop ends an abbreviation, not a sentence")
	case p.IsAbbreviation(word) && p.spelling(at+1) == ".":
		gap := p.gapBefore(at + 1)
		gap.Reason = "a space parts an abbreviation from its stop"
		p.add(knownWordCost-1, gap)
	case p.IsAbbreviation(word):
		p.insert(knownWordCost, t.End, ".", "an abbreviation lacks its stop")
		if after == "," || after == ";" || after == ":" {
			// A mark in the word's own style was typed as part of it.
			cost := knownWordCost + 1
			if after == "," && next.Style() == t.Style() {
				cost = knownWordCost - 1
			}
			p.replace(cost, at+1, ".", fmt.Sprintf("an abbreviation has %s for its stop", after))
		}
	}
}
