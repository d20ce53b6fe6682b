package parser

import "github.com/dictproc/dictproc/entry"

// guard is a quick test that the first token of any match passes: it has one of
// the traits, or one of the symbols. Most attempts end here.
type guard struct {
	traits  entry.Traits
	symbols []uint64
}

const everyTrait = ^entry.Traits(0)

func (g *guard) admits(traits entry.Traits, s symbol) bool {
	return traits&g.traits != 0 || int(s>>6) < len(g.symbols) && g.symbols[s>>6]&(1<<(s&63)) != 0
}

func (g *guard) addSymbol(s symbol) {
	for int(s>>6) >= len(g.symbols) {
		g.symbols = append(g.symbols, 0)
	}
	g.symbols[s>>6] |= 1 << (s & 63)
}

func (g *guard) add(other guard) {
	g.traits |= other.traits
	for i, bits := range other.symbols {
		if i == len(g.symbols) {
			g.symbols = append(g.symbols, 0)
		}
		g.symbols[i] |= bits
	}
}

// opening is what a node asks of the token at which it starts.
type opening struct {
	guard
	optional bool // it can also match there without asking anything
}

func (c *compiler) setGuards() {
	known := map[*node]opening{}
	for _, n := range c.nodes {
		first := n.opening(known)
		n.guard = first.guard
		if first.optional {
			n.guard = guard{traits: everyTrait}
		}
	}
	for _, n := range c.nodes {
		if n.op == opText {
			n.watch.traits = entry.Paragraph | entry.End | entry.Opener | entry.Closer | entry.Stray
			for _, kid := range n.children() {
				n.watch.add(kid.guard)
			}
		}
	}
}

// opening ends because left recursion has been refused.
func (n *node) opening(known map[*node]opening) opening {
	first, ok := known[n]
	if ok {
		return first
	}
	switch n.op {
	case opSequence:
		for _, kid := range n.kids {
			next := kid.opening(known)
			first.add(next.guard)
			first.optional = next.optional
			if !next.optional {
				break
			}
		}
	case opChoice:
		for _, kid := range n.kids {
			next := kid.opening(known)
			first.add(next.guard)
			first.optional = first.optional || next.optional
		}
	case opRepeat, opOptional:
		first = n.kid.opening(known)
		first.optional = first.optional || n.min == 0
	case opAhead, opCapture:
		first = n.kid.opening(known)
	case opStyled:
		// Literal marks match in any style, so the symbols stay.
		if first = n.kid.opening(known); n.has != 0 && first.traits&anyToken != 0 {
			first.traits = first.traits&(entry.Paragraph|entry.End|entry.Line|entry.Spaced) | n.has
		}
	case opNot, opAfter:
		first.optional = true
	case opPlace:
		first.optional = n.has&(anyToken|entry.Spaced) != 0
		if !first.optional {
			first.traits = n.has
		}
	case opToken:
		first.traits = n.has
	case opText, opPattern:
		first.traits = anyToken
	case opPhrases:
		for _, phrase := range n.phrases {
			first.addSymbol(phrase[0])
		}
	}
	known[n] = first
	return first
}
