package parser

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// link replaces names by their rules' bodies, and sets the grammar's two starts.
func (c *compiler) link() {
	if c.rules["entry"] == nil {
		c.fail(0, "the grammar needs a rule named entry, such as: entry = headword:bold+ sense:{ definition:text }")
	}
	for _, n := range c.nodes {
		for i, kid := range n.kids {
			n.kids[i] = c.resolve(kid)
		}
		n.kid, n.until = c.resolve(n.kid), c.resolve(n.until)
	}
	for _, r := range c.order {
		r.body = c.resolve(r.body)
	}
	c.nodes = slices.DeleteFunc(c.nodes, func(n *node) bool { return n.op == opName })
	finish := c.add(node{op: opPlace, has: entry.End, name: "the end of the entry"})
	c.grammar.entry = c.add(node{op: opSequence, kids: []*node{c.rules["entry"].body, finish}})

	parts := c.add(node{op: opChoice})
	if resume := c.rules["resume"]; resume != nil {
		parts.kids = []*node{resume.body}
	} else {
		c.findParts(c.grammar.entry, parts, map[*node]bool{})
	}
	c.grammar.resume = c.add(node{op: opSequence, kids: []*node{c.add(node{op: opRepeat, min: 1, kid: parts}), finish}})
}

func (c *compiler) resolve(n *node) *node {
	for hops := 0; n != nil && n.op == opName; hops++ {
		r := c.rules[n.name]
		if r == nil {
			known := slices.Concat(sortedKeys(c.rules), sortedKeys(builtIns), c.Classes.Names())
			c.fail(n.offset, "unknown rule %s; %s", n.name, spell.Suggest(n.name, known))
		}
		if hops > len(c.rules) {
			c.failLeftRecursion(r)
		}
		n = r.body
	}
	return n
}

func (c *compiler) failLeftRecursion(r *rule) {
	c.fail(r.offset, `left recursion: %s can reach itself without reading a token; use a loop, as in item ("," item)*`, r.name)
}

// findParts lists, outermost first, the repeated or optional expressions that
// hold a sense, subentry or etymology. Parsing can resume with one after a broken stretch.
func (c *compiler) findParts(n, parts *node, seen map[*node]bool) {
	if seen[n] || n.op == opNot || n.op == opAhead || n.op == opText || n.op == opCapture && !n.field.IsNode() {
		return
	}
	seen[n] = true
	if n.op == opRepeat || n.op == opOptional {
		holdsPart := n.kid.reaches(map[*node]bool{}, entry.FieldSense, entry.FieldSubentry, entry.FieldEtymology)
		if holdsPart && !n.kid.canBeEmpty(map[*node]bool{}) && !slices.Contains(parts.kids, n.kid) {
			parts.kids = append(parts.kids, n.kid)
		}
	}
	for _, kid := range n.children() {
		c.findParts(kid, parts, seen)
	}
}

// reaches reports whether n can capture one of the fields.
func (n *node) reaches(seen map[*node]bool, fields ...entry.Field) bool {
	if seen[n] || n.op == opNot || n.op == opAhead || n.op == opAfter {
		return false
	}
	seen[n] = true
	return n.op == opCapture && slices.Contains(fields, n.field) ||
		slices.ContainsFunc(n.children(), func(kid *node) bool { return kid != n.until && kid.reaches(seen, fields...) })
}

// canBeEmpty reports whether n can match without reading a token.
func (n *node) canBeEmpty(known map[*node]bool) bool {
	if empty, ok := known[n]; ok {
		return empty
	}
	known[n] = false // a cycle that reads nothing is left recursion, which is reported apart
	var empty bool
	switch n.op {
	case opOptional, opAhead, opNot, opAfter, opPlace:
		empty = true
	case opSequence:
		empty = !slices.ContainsFunc(n.kids, func(kid *node) bool { return !kid.canBeEmpty(known) })
	case opChoice:
		empty = slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.canBeEmpty(known) })
	case opRepeat:
		empty = n.min == 0 || n.kid.canBeEmpty(known)
	case opCapture, opStyled:
		empty = n.kid.canBeEmpty(known)
	}
	known[n] = empty
	return empty
}

// check refuses grammars that would loop or lose text.
func (c *compiler) check() {
	empty, cleared := map[*node]bool{}, map[*node]bool{}
	for _, r := range c.order {
		c.checkLeft(r.body, nil, empty, cleared)
	}
	for _, n := range c.nodes {
		if n.op == opRepeat && n.kid.canBeEmpty(empty) {
			c.fail(n.offset, "this loop can match nothing, for ever; take the ? or * off what it repeats")
		}
	}
	if !c.grammar.entry.reaches(map[*node]bool{}, entry.FieldHeadword) {
		c.fail(c.rules["entry"].offset, "entry never captures a headword; start it with something like headword:bold+")
	}
	kept := map[*node]bool{}
	c.checkKept(c.grammar.entry, kept)
	c.checkKept(c.grammar.resume, kept)
	placed := map[placement]bool{}
	c.checkPlace(placement{c.grammar.entry, entry.FieldSense}, placed)
	c.checkPlace(placement{c.grammar.resume, entry.FieldSense}, placed)
}

// checkLeft follows all that n can try at its first token; path is the way there.
func (c *compiler) checkLeft(n *node, path []*node, empty, cleared map[*node]bool) {
	if cleared[n] {
		return
	}
	if start := slices.Index(path, n); start >= 0 {
		for _, r := range c.order {
			if slices.Contains(path[start:], r.body) {
				c.failLeftRecursion(r)
			}
		}
	}
	for _, kid := range n.children() {
		c.checkLeft(kid, append(path, n), empty, cleared)
		if n.op == opSequence && !kid.canBeEmpty(empty) {
			break
		}
	}
	cleared[n] = true
}

// parts gives, for the fields that can have parts, those that only they can hold.
var parts = map[entry.Field][]entry.Field{
	entry.FieldEtymon:     {entry.FieldLanguage, entry.FieldForm, entry.FieldGloss},
	entry.FieldInflection: {entry.FieldForm},
	entry.FieldExample:    {entry.FieldQuote},
	entry.FieldXref:       {entry.FieldTarget, entry.FieldPhrase},
}

// checkKept refuses an expression that takes arbitrary words outside any field.
func (c *compiler) checkKept(n *node, seen map[*node]bool) {
	if seen[n] {
		return
	}
	seen[n] = true
	switch {
	case n.op == opNot || n.op == opAhead || n.op == opAfter:
		return
	case n.op == opCapture && !n.field.IsNode() && n.field != entry.FieldOdd && !n.reaches(map[*node]bool{}, parts[n.field]...):
		return
	case n.op == opText || n.op == opToken && n.has&(entry.Word|entry.Capital|entry.Abbreviation|entry.Number|entry.Opener) != 0:
		c.fail(n.offset, "what this matches would be lost, as no field holds it; put it in one, such as note:")
	}
	for _, kid := range n.children() {
		c.checkKept(kid, seen)
	}
}

type placement struct {
	node   *node
	within entry.Field
}

// checkPlace refuses a part, such as gloss, outside the field that it belongs to.
func (c *compiler) checkPlace(p placement, seen map[placement]bool) {
	n := p.node
	if seen[p] || n.op == opNot || n.op == opAhead || n.op == opAfter {
		return
	}
	seen[p] = true
	if n.op == opCapture && n.field != entry.FieldOdd {
		fits := slices.Contains(parts[p.within], n.field)
		for _, owner := range []string{"etymon", "example", "xref"} {
			if !fits && slices.Contains(parts[fieldNames[owner]], n.field) {
				c.fail(n.offset, "%s is a part of another field; put it directly inside %s:{ }", n.name, owner)
			}
		}
		p.within = n.field
	}
	for _, kid := range n.children() {
		if kid != n.until {
			c.checkPlace(placement{kid, p.within}, seen)
		}
	}
}
