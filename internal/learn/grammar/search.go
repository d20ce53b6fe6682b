package grammar

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/ordered"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/profile"
)

// Bounds on the search.
const (
	maxSpecimens     = 1500
	maxSpecimenBytes = 400 << 10 // of all together
	longestSpecimen  = 4 << 10
	maxRounds        = 7
	triedWitnesses   = 32 // of a habit, in one trial
)

// Found is the outcome of a search.
type Found struct {
	Profile *profile.Profile
	Parsed  []entry.Parsed // some of the entries, as the profile has them
}

type search struct {
	ctx      context.Context
	draft    *Draft
	book     *judge.Book
	sources  []entry.Source
	parsedBy *Draft
	parsed   []entry.Parsed
	weights  []func() judge.Bits // of those
	tried    map[string]int      // the proposals that have lost, with the witnesses that they had
}

// Find improves a draft on some entries. The keys are those of all the headwords that are known.
func Find(ctx context.Context, draft Draft, entries []entry.Source, keys []string) (*Found, error) {
	s := &search{ctx: ctx, draft: &draft, sources: specimensOf(entries), tried: map[string]int{}}
	draft.separators, draft.tolerant, draft.names = separatorsIn(s.sources), true, &sync.Map{}
	draft.hasTildes = slices.ContainsFunc(entries, func(one entry.Source) bool { return strings.Contains(one.Text.Plain, "~") })
	if err := s.parseAll(); err != nil {
		return nil, err
	}
	s.book = judge.NewBook(keys, s.parsed)
	s.book.Named, s.book.HeadsAlone = map[entry.Field]entry.Style{}, draft.Setting == Alone
	for i, style := range draft.Styles {
		if style.IsNamed {
			s.book.Named[style.Field] |= entry.FirstClass << i
		} else if style.Language != "" {
			s.book.Languages |= entry.FirstClass << i
		}
	}
	for phase := range phaseCount {
		for range maxRounds {
			if gained, err := s.improve(phase); err != nil {
				return nil, err
			} else if !gained {
				break
			}
		}
	}
	if err := s.prune(); err != nil {
		return nil, err
	}
	s.addSpare()
	// Where nearly all brackets have their mates, one that lacks it is a slip for revision to mend.
	const rare = 50
	final := *s.draft
	s.draft = &final
	final.tolerant = rare*tally.Count(s.parsed, hasStray) > len(s.parsed)
	err := s.parseAll()
	p := s.draft.write(len(s.sources))
	s.draft.tidyStyles(p)
	return &Found{p, s.parsed}, err
}

// addSpare adds a habit that a sample of a large book may be too small to show, unless it has been tried.
func (s *search) addSpare() {
	spare := s.draft.bracketsWithinForm()
	if _, wasTried := s.tried[spare.id()]; !wasTried && s.draft.Setting == Styled && !s.draft.SeenWhole {
		s.draft = s.draft.with(spare)
	}
}

func hasStray(p entry.Parsed) bool {
	return slices.ContainsFunc(p.Tokens, func(t entry.Token) bool { return t.Is(entry.Stray) })
}

// specimensOf takes entries from all over a sample. Of a long one it takes the first paragraphs.
func specimensOf(entries []entry.Source) (picked []entry.Source) {
	bytes := 1
	for _, one := range entries {
		bytes += min(len(one.Text.Plain), longestSpecimen)
	}
	picked = slices.Clone(tally.Spread(entries, min(maxSpecimens, 1+maxSpecimenBytes*len(entries)/bytes)))
	for i := range picked {
		if one := &picked[i]; len(one.Text.Plain) > longestSpecimen {
			start := entry.Prefix(one.Text.Plain, longestSpecimen)
			end := strings.LastIndex(start, entry.ParagraphBreak)
			if end < longestSpecimen/4 {
				end = len(start)
			}
			one.Text, one.Annotations = one.Text.Slice(0, end), nil
		}
	}
	return picked
}

// separatorsIn lists the marks, beside a comma and the like, that the entries use and that may part two fields.
func separatorsIn(sources []entry.Source) (marks []string) {
	for mark := range strings.FieldsSeq("-- - — – ― } 】 〕 ] ) ： ， ； 。 ، ؛") {
		if slices.ContainsFunc(sources, func(one entry.Source) bool {
			if mark == "]" || mark == ")" {
				first := strings.IndexAny(one.Text.Plain, "[(")
				return first >= 0 && first < 8 && !judge.HasLetter(strings.Trim(one.Text.Plain[:first], "IVX† "))
			}
			return strings.Contains(one.Text.Plain, mark)
		}) {
			marks = append(marks, mark)
		}
	}
	return marks
}

func (s *search) parse(d *Draft, sources []entry.Source, options pipeline.Options) ([]entry.Parsed, error) {
	e, err := engine.Unprinted(d.write(len(s.sources)))
	if err != nil {
		return nil, err
	}
	runner := e.Start(options)
	parsed, err := runner.Parse(s.ctx, sources)
	return parsed, cmp.Or(err, runner.Close())
}

func (s *search) parseAll() (err error) {
	s.parsed, err = s.parse(s.draft, s.sources, pipeline.OnEveryCore())
	s.parsedBy, s.weights = s.draft, make([]func() judge.Bits, len(s.parsed))
	for i := range s.parsed {
		s.weights[i] = sync.OnceValue(func() judge.Bits { return s.book.Weigh(&s.parsed[i]) })
	}
	return err
}

// weigh judges some specimens as a draft parses them.
func (s *search) weigh(d *Draft, specimens []int) (weight judge.Bits, err error) {
	var parsed []entry.Parsed
	if d != s.parsedBy {
		sources := make([]entry.Source, len(specimens))
		for i, at := range specimens {
			sources[i] = s.sources[at]
		}
		if parsed, err = s.parse(d, sources, pipeline.Options{Mode: pipeline.Sequential, Batches: 1}); err != nil {
			return 0, err
		}
	}
	for i, at := range specimens {
		if known := &s.parsed[at]; parsed == nil || parsed[i].Status == known.Status && slices.Equal(parsed[i].Placements, known.Placements) {
			weight += s.weights[at]()
		} else {
			weight += s.book.Weigh(&parsed[i])
		}
	}
	return weight, nil
}

// gain is how much more a habit's witnesses weigh with it than without, beyond its cost.
func (s *search) gain(h habit, with, without *Draft) (judge.Bits, error) {
	witnesses := tally.Spread(h.witnesses, triedWitnesses)
	weights, err := ordered.Each([]*Draft{with, without}, func(d *Draft) (judge.Bits, error) {
		weight, err := s.weigh(d, witnesses)
		// A draft may not compile: with a habit that odd text has suggested, or without one that another needs.
		if err != nil {
			return -decisive, s.ctx.Err()
		}
		return weight, nil
	})
	if err != nil {
		return 0, err
	}
	return weights[0] - weights[1] + s.idleGain(h), nil
}

// decisive outweighs any evidence.
const decisive judge.Bits = 1 << 20

// idleGain is that of a habit that changes no parse.
func (s *search) idleGain(h habit) judge.Bits {
	witnesses := min(len(h.witnesses), triedWitnesses)
	return h.prior*judge.Bits(witnesses) - judge.HabitCost(witnesses, len(s.sources))
}

// improve tries each proposal alone. Those that gain are then added, best first, if they still do.
func (s *search) improve(phase phase) (gained bool, err error) {
	gaining, err := s.tryProposals(phase)
	if err != nil {
		return false, err
	}
	start := s.draft
	var filled []string
	for _, one := range gaining {
		if slices.Contains(filled, one.slot) {
			continue
		}
		if s.draft != start {
			if one.gain, err = s.gain(one.habit, s.draft.with(one.habit), s.draft); err != nil {
				return false, err
			}
		}
		if one.gain <= 0 {
			delete(s.tried, one.id())
			continue
		}
		one.witnesses = union(one.witnesses, s.draft.inSlot(one.slot).witnesses)
		s.draft, filled = s.draft.with(one.habit), append(filled, one.slot)
	}
	if filled == nil {
		return false, nil
	}
	return true, s.parseAll()
}

// trial is a proposal with what it gains on the witnesses that were tried.
type trial struct {
	habit
	gain judge.Bits
}

func (t *trial) gainInAll() int { return int(t.gain) * max(len(t.witnesses), triedWitnesses) }

// tryProposals returns those that gain, best first.
func (s *search) tryProposals(phase phase) ([]trial, error) {
	proposed, err := s.propose(phase)
	if err != nil {
		return nil, err
	}
	trials, err := ordered.Each(slices.DeleteFunc(proposed, s.isKnown), func(h habit) (trial, error) {
		gain, err := s.gain(h, s.draft.with(h), s.draft)
		return trial{h, gain}, err
	})
	if err != nil {
		return nil, err
	}
	hasSimpleGain := slices.ContainsFunc(trials, func(t trial) bool { return t.gain > 0 && t.needs == nil })
	var gaining []trial
	for _, t := range trials {
		// A common one that changes nothing may be waiting for another, and one that needs another is the last resort.
		isIdle := t.gain == s.idleGain(t.habit) && 20*len(t.witnesses) > len(s.sources)
		isPutOff := t.gain > 0 && t.needs != nil && hasSimpleGain
		if !isIdle && !isPutOff {
			s.tried[t.id()] = len(t.witnesses)
		}
		if t.gain > 0 && !isPutOff {
			gaining = append(gaining, t)
		}
	}
	slices.SortStableFunc(gaining, func(a, b trial) int { return b.gainInAll() - a.gainInAll() })
	return gaining, nil
}

// isKnown reports whether the draft has a habit, or has tried it on about as many witnesses.
func (s *search) isKnown(h habit) bool {
	before, wasTried := s.tried[h.id()]
	present := s.draft.inSlot(h.slot)
	return present.id() == h.id() || wasTried && max(before, len(h.witnesses)) < 2*min(before, len(h.witnesses))
}

func (h *habit) id() string {
	id := h.slot + "\x00" + h.expr + when(h.needs != nil, "+")
	for _, one := range h.words {
		id += "\x00" + one.word
	}
	return id
}

func union(a, b []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// prune takes out the habits that others have made useless or harmful.
func (s *search) prune() error {
	isUseless := func(h habit) (bool, error) {
		gain, err := s.gain(h, s.draft, s.draft.without(h.slot))
		return gain <= -judge.HabitCost(min(len(h.witnesses), triedWitnesses), len(s.sources)), err
	}
	habits := s.draft.habits
	useless, err := ordered.Each(habits, isUseless)
	for i := len(habits) - 1; i >= 0 && err == nil; i-- {
		if useless[i] {
			useless[i], err = isUseless(habits[i]) // it may have been the spare of one that is now gone
		}
		if useless[i] && err == nil {
			s.draft = s.draft.without(habits[i].slot)
		}
	}
	return err
}
