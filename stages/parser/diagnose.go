package parser

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// A slip is looked for this many tokens before and after the place where parsing stopped.
const lookBack, lookOn = 3, 2

// diagnosis is the state of a second run over a stretch that has a problem. Near
// the problem it ignores the guards, so that all that the grammar expects shows itself.
type diagnosis struct {
	diagnosing bool
	watched    []bool // by token; all false between runs
	expected   []entry.Expectation
	problems   []entry.Problem
	firstNew   int // in expected

	base     int   // the captures of earlier stretches
	stop     int32 // where parsing stopped, or failed if it didn't
	kept     []entry.Capture
	keptUpTo int32
}

// diagnose runs a rule again to learn what it expects near the problems. If it
// stopped at a token, diagnose returns the best captures that were complete there.
func (m *Machine) diagnose(rule *node, start int32, problems []entry.Problem, stop int32) []entry.Capture {
	if len(m.watched) < len(m.tokens) {
		m.watched = make([]bool, 2*len(m.tokens))
	}
	watch := func(on bool) {
		for _, p := range problems {
			if m.tokens[p.At].Is(entry.Stray) {
				m.watched[p.At] = on // the fault is the bracket, whatever was expected
				continue
			}
			for at := max(p.At-lookBack, 0); at <= p.At+lookOn && int(at) < len(m.tokens); at++ {
				m.watched[at] = on
			}
		}
	}
	watch(true)
	m.diagnosing, m.firstNew = true, len(m.expected)
	m.problems = problems
	m.base, m.stop, m.kept, m.keptUpTo = len(m.captures), stop, nil, start
	m.match(rule, start)
	m.diagnosing, m.captures = false, m.captures[:m.base]
	watch(false)
	return m.kept
}

// explain records what a node wanted at pos and didn't find.
func (m *Machine) explain(n *node, pos int32) {
	if pos == m.stop && m.aside == 0 {
		m.keepCaptures()
	}
	t := m.tokens[pos]
	if t.Is(entry.Stray) {
		return
	}
	want := entry.Expectation{At: pos, Name: n.name, Aside: m.aside > 0}
	switch n.op {
	case opAhead, opNot, opAfter:
		return
	case opPlace:
		want.Glued, want.Spaced = n.lacks == entry.Spaced, n.has == entry.Spaced
	case opPhrases:
		if len(n.phrases) == 1 && len(n.phrases[0]) == 1 {
			want.Mark = m.vocabulary.mark(n.phrases[0][0])
		}
	case opPattern:
		if t.Is(anyToken) && n.pattern.MatchString(t.In(m.text)) {
			want.On, want.Off, want.To = entry.Style(m.need&^t.Traits), entry.Style(m.ban&t.Traits), pos+1
		}
	case opToken, opText:
		if t.Is(entry.Word|entry.Number) && (n.op == opText || t.Is(n.has) && !t.Is(n.lacks)) {
			want.On, want.Off = entry.Style(m.need&^t.Traits), entry.Style(m.ban&t.Traits)
		}
	}
	isClue := want.Mark != "" || want.On|want.Off != 0 || want.Glued || want.Spaced
	if !isClue && (want.Aside || !slices.ContainsFunc(m.problems[:min(len(m.problems), 64)], func(p entry.Problem) bool { return p.At == pos })) {
		return
	}
	if !want.Aside && want.Mark == "" && m.need != 0 && n.op != opPlace {
		want.Name = m.classes.Name(entry.Style(m.need)) + " " + want.Name
	}
	m.expect(want)
}

// explainPhrase records a phrase that nearly matched: but for its style, or for a mark in it.
func (m *Machine) explainPhrase(n *node, phrase []symbol, pos int32, spelled int) {
	end := pos + int32(spelled)
	if spelled < len(phrase) {
		if mark := m.vocabulary.mark(phrase[spelled]); mark != "" && spelled > 0 {
			m.expect(entry.Expectation{At: end, Name: `"` + mark + `"`, Mark: mark, Aside: true})
		}
		return
	}
	want := entry.Expectation{At: pos, Name: n.name, To: end, Aside: true}
	for _, t := range m.tokens[pos:end] {
		if !t.Is(entry.Mark) {
			want.On, want.Off = want.On|entry.Style(m.need&^t.Traits), want.Off|entry.Style(m.ban&t.Traits)
		}
	}
	m.expect(want)
}

func (m *Machine) expect(want entry.Expectation) {
	recent := m.expected[max(m.firstNew, len(m.expected)-8):]
	m.steps -= len(recent) / 8
	if !slices.Contains(recent, want) {
		m.expected = append(m.expected, want)
	}
}

// keepCaptures saves the complete captures if they reach farther than those saved
// before. An open sense or subentry ends with them; any other open field is dropped.
func (m *Machine) keepCaptures() {
	captures := m.captures[m.base:]
	m.steps -= len(captures) / 8
	upTo := m.keptUpTo
	for i, c := range captures {
		if c.To == failed && !c.Field.IsNode() {
			captures = captures[:i]
			break
		}
		upTo = max(upTo, c.To)
	}
	if upTo == m.keptUpTo {
		return
	}
	for captures[len(captures)-1].To == failed {
		captures = captures[:len(captures)-1]
	}
	m.kept, m.keptUpTo = append(m.kept[:0], captures...), upTo
	for i := range m.kept {
		if c := &m.kept[i]; c.To == failed {
			c.To, c.Inner = upTo, int32(len(m.kept)-i-1)
		}
	}
}
