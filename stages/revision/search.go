// Package revision is the fourth stage. It turns a parse's problems into repairs to
// try, judges the attempts that come back, and says what stays wrong or in doubt.
package revision

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// Route says where an entry goes next.
type Route uint8

// The ways on from revision.
const (
	Done Route = iota
	ToTokenizer
	ToCorrector
)

// Bounds on the work for one entry. They count tokens and steps, never time, so
// that every machine gets the same result.
const (
	entryBudget = 1_500_000 // tokens and parser steps, over all attempts
	roundTokens = 60_000    // held by the attempts of one trip
	maxLeads    = 3         // part-repairs followed up at once
	maxDepth    = 6         // edits for one problem
	maxDoubts   = 4         // candidates kept for review
)

// Settings is what revision needs to know of a profile.
type Settings struct {
	Pairs          []entry.Pair
	IsAbbreviation func(word string) bool
	Classes        entry.Classes
}

// Search is the state of revision for one entry, and travels with it. It takes the
// problems in text order, and for each tries the cheapest repairs first.
type Search struct {
	// Pending holds the attempts that the earlier stages must work on next.
	Pending []*entry.Attempt
	// Best is the reading accepted so far.
	Best  *entry.Attempt
	Trips []entry.Trip

	Retokenized, Recorrected bool

	// An editor's decisions: repairs not to make, and that a doubtful entry is one.
	Forbidden entry.Edits
	Confirmed bool

	first   *entry.Attempt
	source  string
	budget  int
	passed  int // source offset of the last problem given up on
	problem entry.Problem
	doubts  map[int][]*candidate // by the problem's source offset

	depth  int
	queue  []*candidate // untried, cheapest first
	trying []*candidate
	solved []*candidate // best first
	leads  []*candidate // best first
}

// candidate is Best with some more edits.
type candidate struct {
	parent  *entry.Attempt
	added   entry.Edits
	cost    int // of the added edits
	total   int // with the problems that remain, and the looseness of the parse
	reach   int // source offset of the problem that a lead stops at
	fields  uint64
	attempt *entry.Attempt
	edits   entry.Edits
}

// Start begins with an entry's first attempt, which has yet to go through the stages.
func (s *Search) Start(source string, first *entry.Attempt) {
	*s = Search{Pending: append(s.Pending[:0], first), Best: first, first: first, source: source, budget: entryBudget, passed: -1}
}

// Step judges the pending attempts and makes the next ones.
func (set *Settings) Step(s *Search) Route {
	if s.trying == nil && len(s.Best.Parse.Problems) == 0 {
		return Done
	}
	s.judge()
	for {
		if route := set.nextTrip(s); route != Done {
			return route
		}
		if len(s.solved) == 0 && len(s.leads) > 0 && s.depth < maxDepth && s.budget > 0 {
			leads := s.leads
			s.depth, s.leads, s.queue = s.depth+1, nil, nil
			for _, lead := range leads {
				problem, _ := s.firstProblem(lead.attempt)
				s.enqueue(lead, set.hypotheses(lead.attempt, problem))
			}
			continue
		}
		if s.depth > 0 {
			s.settle()
		}
		problem, found := s.firstProblem(s.Best)
		if !found || s.budget <= 0 || problem.Overrun {
			return Done
		}
		s.problem, s.depth = problem, 1
		s.enqueue(&candidate{attempt: s.Best}, set.hypotheses(s.Best, problem))
	}
}

func (s *Search) firstProblem(a *entry.Attempt) (entry.Problem, bool) {
	for _, p := range a.Parse.Problems {
		if a.SourceOffset(p.At) > s.passed {
			return p, true
		}
	}
	return entry.Problem{}, false
}

func (s *Search) enqueue(parent *candidate, hypotheses []hypothesis) {
	a := parent.attempt
	s.budget -= len(a.Tokens)/4 + len(a.Parse.Expected)
	for _, h := range hypotheses {
		cost := parent.cost + h.cost
		if s.problem.Odd && cost >= oddCost {
			continue
		}
		edit := h.edit
		edit.By = entry.ByRevision
		from, to := a.Edits.Back(edit.At), a.Edits.Back(edit.End())
		edit.At = from
		if edit.Kind == entry.StyleEdit {
			edit.Old, edit.New = s.source[from:to], s.source[from:to]
		} else if s.source[from:to] != edit.Old {
			continue // an earlier edit wrote this mark
		}
		if edits, ok := a.Edits.With(edit); ok && !slices.ContainsFunc(s.Forbidden, edit.Same) {
			s.queue = append(s.queue, &candidate{parent: a, added: append(slices.Clip(parent.added), edit), cost: cost, edits: edits})
		}
	}
	slices.SortStableFunc(s.queue, func(a, b *candidate) int { return a.cost - b.cost })
}

// nextTrip sends the cheapest untried candidates that go the same way back.
func (set *Settings) nextTrip(s *Search) Route {
	if len(s.solved) > 0 {
		// A dearer edit can still win by a tighter parse, but not by much.
		limit := s.solved[0].cost + slack
		s.queue = slices.DeleteFunc(s.queue, func(c *candidate) bool { return c.cost > limit })
	}
	if len(s.queue) == 0 || s.budget <= 0 {
		return Done
	}
	route, limit := s.queue[0].route(), s.queue[0].cost+slack
	each := len(s.Best.Tokens) + s.Best.Parse.Steps
	room := max(1, min(roundTokens/len(s.Best.Tokens), s.budget/each))
	s.Pending, s.trying = s.Pending[:0], s.trying[:0]
	s.queue = slices.DeleteFunc(s.queue, func(c *candidate) bool {
		if c.route() != route || c.cost > limit || len(s.trying) == room {
			return false
		}
		c.attempt = newAttempt()
		c.attempt.Edits, c.attempt.Text = c.edits, c.parent.Text
		s.Pending, s.trying = append(s.Pending, c.attempt), append(s.trying, c)
		return true
	})
	s.Retokenized = s.Retokenized || route == ToTokenizer
	s.Recorrected = s.Recorrected || route == ToCorrector
	set.logTrip(s, route)
	return route
}

func (c *candidate) route() Route {
	if c.added[len(c.added)-1].Kind == entry.TextEdit {
		return ToCorrector
	}
	return ToTokenizer
}

// judge sorts the attempts that came back into solutions, leads and dead ends.
func (s *Search) judge() {
	for _, c := range s.trying {
		a := c.attempt
		s.budget -= len(a.Tokens) + a.Parse.Steps
		remaining := problemCost(a)
		c.total = c.cost + remaining
		next, found := s.firstProblem(a)
		if found {
			c.reach = a.SourceOffset(next.At)
		}
		before, _ := s.firstProblem(c.parent)
		switch {
		case c.total < problemCost(s.Best) && unparsedWords(a) <= unparsedWords(s.Best) && (!found || next.Odd && !s.problem.Odd || c.reach > c.parent.SourceOffset(before.At)):
			c.total, c.fields = c.total+looseness(a), fingerprint(a)
			s.logTried(c, solves)
			s.keepSolution(c)
		case found && !s.problem.Odd && !next.Overrun && c.advances(before, next):
			c.total += looseness(a)
			s.logTried(c, advances)
			s.leads = insert(s.leads, c, maxLeads, func(other *candidate) bool {
				return c.reach > other.reach || c.reach == other.reach && c.total < other.total
			})
		default:
			s.logTried(c, fails)
			recycle(a)
		}
	}
	s.trying = s.trying[:0]
}

// advances reports whether parsing now gets past the token after the one at which
// it stopped, or takes up a mark that was inserted just there.
func (c *candidate) advances(before, now entry.Problem) bool {
	last := c.added[len(c.added)-1]
	takenUp := last.Old == "" && now.At == before.At+1 && before.At > 0 && last.At == c.parent.Edits.Back(int(c.parent.Tokens[before.At-1].End))
	return takenUp && !c.parent.Tokens[before.At].Is(entry.Stray) || c.reach > c.parent.SourceOffset(min(before.At+1, int32(len(c.parent.Tokens)-1)))
}

// keepSolution keeps the best candidate for each different set of fields.
func (s *Search) keepSolution(c *candidate) {
	if same := slices.IndexFunc(s.solved, func(other *candidate) bool { return other.fields == c.fields }); same >= 0 {
		if s.solved[same].total <= c.total {
			recycle(c.attempt)
			return
		}
		s.solved = slices.Delete(s.solved, same, same+1)
	}
	s.solved = insert(s.solved, c, maxDoubts, func(other *candidate) bool { return c.total < other.total })
}

func insert(list []*candidate, c *candidate, limit int, beats func(*candidate) bool) []*candidate {
	place := slices.IndexFunc(list, beats)
	if place < 0 {
		place = len(list)
	}
	list = slices.Insert(list, place, c)
	return list[:min(len(list), limit)]
}

// settle accepts the one best solution, or leaves the problem as it is.
func (s *Search) settle() {
	tied := slices.DeleteFunc(slices.Clone(s.solved), func(c *candidate) bool { return c.total > s.solved[0].total+margin })
	// With rivals untried, the best so far would be a guess.
	untried := len(s.queue) > 0 && len(tied) > 0 && s.queue[0].cost <= tied[0].cost
	if len(tied) == 1 && !untried {
		s.Best = tied[0].attempt
	} else {
		s.giveUp(tied)
	}
	s.depth, s.queue, s.solved, s.leads = 0, nil, nil, nil
}

// giveUp passes the problem in hand, and keeps its equally good solutions for review.
func (s *Search) giveUp(tied []*candidate) {
	s.passed = s.Best.SourceOffset(s.problem.At)
	if len(tied) == 0 {
		return
	}
	if s.doubts == nil {
		s.doubts = map[int][]*candidate{}
	}
	s.doubts[s.passed] = tied
	for _, c := range tied {
		c.attempt, c.parent = nil, nil
	}
}
