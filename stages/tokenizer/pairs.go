package tokenizer

import "github.com/dictproc/dictproc/entry"

// maxReach is how many open brackets a closer looks past for its own, which
// keeps pairing linear on any text.
const maxReach = 8

type opener struct {
	token int32
	pair  int32
}

// pairing holds the brackets and quotes that are open. None outlives its paragraph.
type pairing struct {
	*Tokenizer
	open []opener
}

// closes returns the depth of the open bracket that a mark would close, or -1.
func (p *pairing) closes(mark string) int {
	for depth := len(p.open) - 1; depth >= max(0, len(p.open)-maxReach); depth-- {
		pair := &p.pairs[p.open[depth].pair]
		if pair.Close == mark {
			return depth
		}
		// A quote can't close from inside a bracket: there it is more likely an apostrophe.
		if !pair.Quote && p.isQuote(mark) {
			break
		}
	}
	return -1
}

func (p *pairing) isQuote(mark string) bool {
	for _, pair := range p.pairs {
		if pair.Close == mark {
			return pair.Quote
		}
	}
	return false
}

// pair gives the last token its role, and returns the brackets that are open after it.
func (p *pairing) pair(tokens []entry.Token, s string) []opener {
	index := int32(len(tokens) - 1)
	token := &tokens[index]
	mark := token.In(s)
	next, _ := p.classAt(s, int(token.End))
	// A straight quote opens where a word could begin.
	leads := next&space == 0 && (token.Is(entry.Spaced) ||
		tokens[index-1].Is(entry.Opener) || next&alnum != 0 && tokens[index-1].Is(entry.Mark))
	for i, pair := range p.pairs {
		if pair.Open == mark && (pair.Open != pair.Close || leads || token.Is(entry.Spaced) && p.closes(mark) < 0) {
			token.Traits |= entry.Opener
			return append(p.open, opener{index, int32(i)})
		}
	}
	depth := p.closes(mark)
	if depth < 0 {
		if !p.isStress(s, token.Start) {
			token.Traits |= entry.Stray
		}
		return p.open
	}
	mate := p.open[depth].token
	token.Traits |= entry.Closer
	token.Mate, tokens[mate].Mate = mate, index
	return p.abandon(tokens, s, depth+1)[:depth]
}

// abandon marks the openers from a depth on as never closed.
func (p *pairing) abandon(tokens []entry.Token, s string, depth int) []opener {
	for _, o := range p.open[depth:] {
		token := &tokens[o.token]
		token.Traits &^= entry.Opener
		if !p.isStress(s, token.Start) {
			token.Traits, token.Mate = token.Traits|entry.Stray, entry.Unclosed
		}
	}
	return p.open[:depth]
}

// isStress reports whether a quote is also a stress mark, which needs no mate.
func (p *pairing) isStress(s string, at int32) bool {
	c, _ := p.classAt(s, int(at))
	return c&stress != 0
}
