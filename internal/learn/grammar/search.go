package grammar

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
	ctx     context.Context
	draft   *Draft
	book    *judge.Book
	sources []entry.Source
	parsed  []entry.Parsed // by the draft
	tried   map[string]int // the proposals that have lost, with the witnesses that they had
}

// Find improves a draft on some entries. The keys are those of all the headwords that are known.
func Find(ctx context.Context, draft Draft, entries []entry.Source, keys []string) (*Found, error) {
	s := &search{ctx: ctx, draft: &draft, sources: specimensOf(entries), tried: map[string]int{}}
	draft.separators, draft.tolerant = separatorsIn(s.sources), true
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
	for range maxRounds {
		if gained, err := s.improve(); err != nil {
			return nil, err
		} else if !gained {
			break
		}
	}
	if err := s.prune(); err != nil {
		return nil, err
	}
	// Where nearly all brackets have their mates, one that lacks it is a slip for revision to mend.
	const rare = 50
	s.draft.tolerant = rare*tally.Count(s.parsed, hasStray) > len(s.parsed)
	err := s.parseAll()
	return &Found{s.draft.write(len(s.sources)), s.parsed}, err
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
	return err
}

// gain parses some specimens with another draft, and returns how much more they weigh than they do now.
func (s *search) gain(d *Draft, specimens []int) (gain judge.Bits, err error) {
	sources := make([]entry.Source, len(specimens))
	for i, at := range specimens {
		sources[i] = s.sources[at]
	}
	parsed, err := s.parse(d, sources, pipeline.Options{Mode: pipeline.Sequential})
	for i := range parsed {
		if now := &s.parsed[specimens[i]]; parsed[i].Status != now.Status || !slices.Equal(parsed[i].Placements, now.Placements) {
			gain += s.book.Weigh(&parsed[i]) - s.book.Weigh(now)
		}
	}
	return gain, err
}

// improve adds the best habit of each slot, if that gains.
func (s *search) improve() (gained bool, err error) {
	proposed := slices.DeleteFunc(s.propose(), func(h habit) bool {
		before, wasTried := s.tried[h.id()]
		return wasTried && max(before, len(h.witnesses)) < 2*min(before, len(h.witnesses))
	})
	gains, err := ordered.Each(proposed, func(h habit) (judge.Bits, error) {
		witnesses := tally.Spread(h.witnesses, triedWitnesses)
		gain, err := s.gain(s.draft.with(h), witnesses)
		return gain + h.prior*judge.Bits(len(witnesses)), err
	})
	if err != nil {
		return false, err
	}
	best := map[string]judge.Bits{}
	for i, h := range proposed {
		trace("%5d %4d %-14s %s | %s", gains[i], len(h.witnesses), h.rule, h.slot, h.expr)
		s.tried[h.id()] = len(h.witnesses)
		if gains[i] > max(best[h.slot], judge.RuleCost) {
			best[h.slot] = gains[i]
		}
	}
	for i, h := range proposed {
		if best[h.slot] == gains[i] && gains[i] > 0 {
			h.witnesses = union(h.witnesses, s.draft.inSlot(h.slot).witnesses)
			s.draft, gained, best[h.slot] = s.draft.with(h), true, 0
		}
	}
	trace("-----")
	if !gained {
		return false, nil
	}
	return true, s.parseAll()
}

func (h *habit) id() string {
	id := h.slot + "\x00" + h.expr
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
		witnesses := tally.Spread(h.witnesses, triedWitnesses)
		gain, err := s.gain(s.draft.without(h.slot), witnesses)
		// A draft that can't do without the habit doesn't compile.
		return err == nil && gain >= h.prior*judge.Bits(len(witnesses)), s.ctx.Err()
	}
	habits := s.draft.habits
	useless, err := ordered.Each(habits, isUseless)
	for i := len(habits) - 1; i >= 0 && err == nil; i-- {
		if useless[i] {
			useless[i], err = isUseless(habits[i]) // it may have been the spare of one that is now gone
		}
		if useless[i] && err == nil {
			trace("pruned %s", habits[i].slot)
			s.draft = s.draft.without(habits[i].slot)
			err = s.parseAll()
		}
	}
	return err
}
