package parser

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// An entry may take this many steps, whatever the grammar.
const (
	baseSteps     = 20_000
	stepsPerToken = 200
)

// Parse runs the grammar over an attempt's tokens and fills its Parse. Where the
// text doesn't fit, it keeps what did parse and resumes at the next sense or subentry.
func (m *Machine) Parse(a *entry.Attempt) {
	m.load(a)
	p := &a.Parse
	p.Problems, m.expected, m.captures = p.Problems[:0], p.Expected[:0], p.Captures[:0]
	budget := baseSteps + stepsPerToken*len(m.tokens)
	m.steps = budget
	last := int32(len(m.tokens) - 1)
	for rule, start := m.entry, int32(0); rule != nil; rule = m.resume {
		mark := len(m.captures)
		m.far = start
		complete := m.match(rule, start) != failed
		if m.steps < 0 {
			m.captures = append(m.captures[:mark], entry.Capture{Field: entry.FieldUnparsed, From: start, To: last})
			p.Problems = append(p.Problems, entry.Problem{At: start, From: start, To: last, Overrun: true})
			break
		}
		if complete {
			if odd := oddities(m.captures[mark:]); odd != nil {
				m.diagnose(rule, start, odd, failed)
				p.Problems = append(p.Problems, odd...)
			}
			break
		}
		broken := entry.Problem{At: m.far, From: start}
		kept := m.diagnose(rule, start, []entry.Problem{broken}, broken.At)
		m.captures = append(m.captures, kept...)
		if odd := oddities(kept); odd != nil {
			m.diagnose(rule, start, odd, failed)
			p.Problems = append(p.Problems, odd...)
		}
		for _, c := range kept {
			broken.From = max(broken.From, c.To)
		}
		for broken.From < broken.At && m.tokens[broken.From].Is(entry.Closer|entry.Stop|entry.Paragraph) {
			broken.From++
		}
		broken.To = m.resumption(max(broken.At, broken.From, start+1))
		m.captures = append(m.captures, entry.Capture{Field: entry.FieldUnparsed, From: broken.From, To: broken.To})
		p.Problems = append(p.Problems, broken)
		start = broken.To
		if start == last {
			break
		}
	}
	p.Captures, p.Expected, p.Steps = m.captures, m.expected, budget-m.steps
}

func (m *Machine) load(a *entry.Attempt) {
	m.text, m.tokens = a.Text.Plain, a.Tokens
	m.symbols = slices.Grow(m.symbols[:0], len(m.tokens))[:len(m.tokens)]
	last := len(m.tokens) - 1
	for i, t := range m.tokens[:last] {
		m.symbols[i] = m.vocabulary.lookUp(t.In(m.text))
	}
	m.symbols[last] = 0
}

func oddities(captures []entry.Capture) []entry.Problem {
	var odd []entry.Problem
	for _, c := range captures {
		if c.Field == entry.FieldOdd {
			odd = append(odd, entry.Problem{At: c.From, From: c.From, To: c.To, Odd: true})
		}
	}
	return odd
}

// resumption finds the first token from pos on where a sense or subentry clearly starts.
func (m *Machine) resumption(pos int32) int32 {
	last, mark := int32(len(m.tokens)-1), len(m.captures)
	part := m.resume.kids[0].kid
	for ; pos < last && m.steps > 0; pos++ {
		t, before := m.tokens[pos], m.tokens[pos-1]
		if t.Is(entry.Opener) && !part.guard.admits(t.Traits, m.symbols[pos]) {
			pos = t.Mate
			continue
		}
		fresh := t.Is(entry.Paragraph|entry.Line) || before.Is(entry.Paragraph)
		if !fresh && !before.Is(entry.Mark|entry.Abbreviation) {
			continue
		}
		m.aside++
		end := m.match(part, pos)
		m.aside--
		// Free text would fit anywhere, so it is no sign of a start.
		vague := slices.ContainsFunc(m.captures[mark:], func(c entry.Capture) bool { return c.Field == entry.FieldFree && c.From == pos })
		m.captures = m.captures[:mark]
		if end != failed && (fresh || !vague) {
			return pos
		}
		if t.Is(entry.Opener) {
			pos = t.Mate
		}
	}
	return last
}
