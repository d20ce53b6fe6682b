package parser

import "github.com/dictproc/dictproc/entry"

const failed = -1

// maxDepth bounds a grammar's recursion, and so the stack and the record's nesting.
const maxDepth = 400

// Machine runs a grammar. It reuses its memory, so each goroutine needs its own.
type Machine struct {
	*Grammar
	text     string
	tokens   []entry.Token
	symbols  []symbol
	captures []entry.Capture

	// A word must have all of need and none of ban. Both are styles.
	need, ban entry.Traits

	far   int32 // the farthest token at which something failed
	aside int   // above 0 while failing is no news: in a look-ahead, until or find
	steps int   // left to take
	depth int

	diagnosis
}

// NewMachine returns a machine for the grammar.
func (g *Grammar) NewMachine() *Machine { return &Machine{Grammar: g} }

// match returns the token after n's match at pos. A failure leaves no captures.
func (m *Machine) match(n *node, pos int32) int32 {
	if !n.guard.admits(m.tokens[pos].Traits, m.symbols[pos]) && (!m.diagnosing || !m.watched[pos]) {
		if pos > m.far && m.aside == 0 {
			m.far = pos
		}
		return failed
	}
	return m.run(n, pos)
}

func (m *Machine) run(n *node, pos int32) int32 {
	m.steps--
	if m.steps < 0 {
		return failed
	}
	switch n.op {
	case opSequence:
		m.depth++
		if m.depth > maxDepth {
			m.steps = -1
		}
		mark := len(m.captures)
		for _, kid := range n.kids {
			if pos = m.match(kid, pos); pos == failed {
				m.captures = m.captures[:mark]
				break
			}
		}
		m.depth--
		return pos
	case opChoice:
		for _, kid := range n.kids {
			if end := m.match(kid, pos); end != failed {
				return end
			}
		}
		return failed
	case opRepeat:
		for count := 0; ; count++ {
			end := m.match(n.kid, pos)
			if end == failed && count < n.min {
				return failed
			} else if end == failed {
				return pos
			}
			pos = end
		}
	case opOptional:
		return max(pos, m.match(n.kid, pos))
	case opCapture:
		index := len(m.captures)
		m.captures = append(m.captures, entry.Capture{Field: n.field, Qualifier: n.qualifier, From: pos, To: failed})
		end := m.match(n.kid, pos)
		if end == failed || end == pos && n.field != entry.FieldOdd {
			m.captures = m.captures[:index]
			return end
		}
		m.captures[index].To, m.captures[index].Inner = end, int32(len(m.captures)-index-1)
		return end
	case opStyled:
		need, ban := m.need, m.ban
		m.need, m.ban = need&^n.lacks|n.has, ban&^n.has|n.lacks
		end := m.match(n.kid, pos)
		m.need, m.ban = need, ban
		return end
	case opAhead:
		if m.sees(n.kid, pos) {
			return pos
		}
	case opNot:
		if !m.seesQuietly(n.kid, pos) {
			return pos
		}
	case opAfter:
		if m.follows(n.kid, pos) {
			return pos
		}
	case opText:
		return m.freeText(n, pos)
	case opPhrases:
		if end := m.phrase(n, pos); end != failed {
			return end
		}
	case opPattern:
		if t := m.tokens[pos]; t.Is(anyToken) && !t.Is(entry.Opener|entry.Closer|entry.Stray) && m.styleFits(t) && n.pattern.MatchString(t.In(m.text)) {
			return pos + 1
		}
	case opToken:
		if end := m.unit(n, pos); end != failed {
			return end
		}
	case opPlace:
		if t := m.tokens[pos]; t.Is(n.has) && !t.Is(n.lacks) {
			return pos
		}
	}
	return m.miss(n, pos)
}

func (m *Machine) miss(n *node, pos int32) int32 {
	if pos > m.far && m.aside == 0 {
		m.far = pos
	}
	if m.diagnosing && m.watched[pos] {
		m.explain(n, pos)
	}
	return failed
}

func (m *Machine) styleFits(t entry.Token) bool { return t.Traits&(m.need|m.ban) == m.need }

// sees reports whether n matches at pos, and keeps nothing of the match.
func (m *Machine) sees(n *node, pos int32) bool {
	mark := len(m.captures)
	m.aside++
	end := m.match(n, pos)
	m.aside--
	m.captures = m.captures[:mark]
	return end != failed
}

// seesQuietly is for what the grammar doesn't want, and so doesn't expect either.
func (m *Machine) seesQuietly(n *node, pos int32) bool {
	diagnosing := m.diagnosing
	m.diagnosing = false
	seen := m.sees(n, pos)
	m.diagnosing = diagnosing
	return seen
}

// follows reports whether n matches at the token before pos. The start of the
// entry counts as a paragraph break.
func (m *Machine) follows(n *node, pos int32) bool {
	if pos == 0 {
		return n.guard.traits != everyTrait && n.guard.traits&entry.Paragraph != 0
	}
	need, ban := m.need, m.ban
	m.need, m.ban = 0, 0
	seen := m.seesQuietly(n, pos-1)
	m.need, m.ban = need, ban
	return seen
}

// unit matches one token, or a whole bracketed group.
func (m *Machine) unit(n *node, pos int32) int32 {
	t := m.tokens[pos]
	switch {
	case !t.Is(n.has) || t.Is(n.lacks|entry.Closer):
		return failed
	case t.Is(entry.Paragraph):
		return pos + 1
	case !m.styleFits(t):
		return failed
	case !t.Is(entry.Opener):
		return pos + 1
	}
	m.steps -= int(t.Mate - pos)
	for _, inner := range m.tokens[pos:t.Mate] {
		if inner.Is(entry.Stray) {
			return failed
		}
	}
	m.markFree(pos+1, t.Mate)
	return t.Mate + 1
}

// phrase matches the longest of n's phrases. Their marks may be in any style.
func (m *Machine) phrase(n *node, pos int32) int32 {
	for _, phrase := range n.phrases.from(m.symbols[pos]) {
		if phrase[0] != m.symbols[pos] {
			break
		}
		if spelled, styled := m.compare(phrase, pos); spelled == len(phrase) && styled {
			return pos + int32(spelled)
		} else if m.diagnosing && m.watched[pos] {
			m.explainPhrase(n, phrase, pos, spelled)
		}
	}
	return failed
}

// compare counts the tokens at pos that spell a phrase, and says if their style fits.
func (m *Machine) compare(phrase []symbol, pos int32) (spelled int, styled bool) {
	styled = true
	for i, want := range phrase {
		t := m.tokens[int(pos)+i]
		if m.symbols[int(pos)+i] != want || t.Is(entry.Stray) && t.Mate == entry.Unclosed {
			return i, styled
		}
		styled = styled && (t.Is(entry.Mark) || m.styleFits(t))
	}
	return len(phrase), styled
}

// freeText reads up to the end of the paragraph, style or enclosing bracket, or to
// where n.until matches outside brackets. It can't pass a bracket that has no mate.
func (m *Machine) freeText(n *node, pos int32) int32 {
	need, ban := m.need, m.ban
	m.need, m.ban = 0, 0
	tokens, symbols, first := m.tokens, m.symbols, len(m.captures)
	at, free := pos, pos
	groupEnd := int32(failed)       // the closer of the outermost open group
	var groupStart, groupFree int32 // what to go back to if that group is broken
	var groupCaptures int
	for {
		t := tokens[at]
		if !n.watch.admits(t.Traits, symbols[at]) && t.Traits&(need|ban) == need {
			at++
			continue
		}
		outside := at > groupEnd
		if t.Is(entry.Paragraph|entry.End) || outside && (t.Is(entry.Closer) || t.Traits&(need|ban) != need && !m.isGap(at, need, ban)) {
			break
		}
		if outside && n.until != nil && m.sees(n.until, at) {
			break
		}
		end := at
		if n.kid != nil && !t.Is(entry.Closer) {
			mark := len(m.captures)
			m.markFree(free, at)
			m.aside++
			end = m.match(n.kid, at)
			m.aside--
			if end <= at {
				m.captures = m.captures[:mark]
			} else if outside {
				groupStart, groupFree, groupCaptures = at, free, mark
			}
		}
		if end > at {
			for ; at < end; at++ {
				if tokens[at].Is(entry.Opener) {
					groupEnd = max(groupEnd, tokens[at].Mate)
				}
			}
			free = end
			continue
		}
		if t.Is(entry.Stray) {
			m.miss(n, at)
			if !outside {
				at, free, m.captures = groupStart, groupFree, m.captures[:groupCaptures]
			}
			break
		}
		if outside && t.Is(entry.Opener) {
			groupEnd, groupStart, groupFree, groupCaptures = t.Mate, at, free, len(m.captures)
		}
		at++
	}
	m.need, m.ban = need, ban
	m.steps -= int(at-pos) / 8
	if at == pos {
		m.captures = m.captures[:first]
		return m.miss(n, pos)
	}
	m.markFree(free, at)
	return at
}

// isGap reports whether the token at pos is punctuation that dropped out of a
// style, which then goes on.
func (m *Machine) isGap(pos int32, need, ban entry.Traits) bool {
	t, next := m.tokens[pos], m.tokens[pos+1]
	return t.Is(entry.Mark) && !t.Is(entry.Opener) && next.Is(anyToken) && !next.Is(entry.Line) && next.Traits&(need|ban) == need
}

func (m *Machine) markFree(from, to int32) {
	if from < to {
		m.captures = append(m.captures, entry.Capture{Field: entry.FieldFree, From: from, To: to})
	}
}
