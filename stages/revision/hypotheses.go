package revision

import (
	"fmt"
	"slices"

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
	for at := max(problem.At-lookBack, 0); at <= problem.At+lookOn && int(at) < len(p.tokens)-1; at++ {
		p.stops(at)
	}
	return p.list
}

func (p *proposer) spelling(at int32) string { return p.tokens[at].In(p.text) }

func (p *proposer) add(cost int, edit entry.Edit) {
	same := slices.IndexFunc(p.list, func(h hypothesis) bool {
		h.edit.Reason = edit.Reason
		return h.edit == edit
	})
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
		p.reread(readingCost, t.End-1, t.End, entry.EndsSentence, "this stop ends a sentence, not an abbreviation")
	case after == ".":
		p.reread(readingCost, next.Start, next.End, entry.EndsAbbreviation, "this stop ends an abbreviation, not a sentence")
	case p.IsAbbreviation(word):
		p.insert(knownWordCost, t.End, ".", "an abbreviation lacks its stop")
		if after == "," || after == ";" || after == ":" {
			p.replace(knownWordCost-1, at+1, ".", fmt.Sprintf("an abbreviation has %s for its stop", after))
		}
	}
}
