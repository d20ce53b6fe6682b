// Package pipeline holds the blueprint, which says what the stages are and where
// each outcome goes, and the runners, which schedule it.
package pipeline

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/corrector"
	"github.com/dictproc/dictproc/stages/parser"
	"github.com/dictproc/dictproc/stages/revision"
	"github.com/dictproc/dictproc/stages/tokenizer"
)

// Stage is a place in the blueprint.
type Stage uint8

// The stages, in their order, and the way out.
const (
	Correct Stage = iota
	Tokenize
	Parse
	Revise
	Finished
)

func (s Stage) String() string {
	return [...]string{"corrector", "tokenizer", "parser", "revision", "sink"}[s]
}

// Step does one stage's work on an item, and says where the item goes next.
type Step func(*Item) Stage

// Blueprint has, for each stage, the function that makes a Step with fresh state.
type Blueprint [Finished]func() Step

// NewBlueprint wires the four stages.
func NewBlueprint(c *corrector.Corrector, t *tokenizer.Tokenizer, g *parser.Grammar, r *revision.Settings) Blueprint {
	correct := func(it *Item) Stage {
		source := it.Result.Text
		for _, a := range it.search.Pending {
			if a == &it.first {
				plan := c.Plan(&it.Result.Source)
				a.Edits, it.search.Forbidden, it.search.Confirmed = plan.Edits, plan.Forbidden, plan.Confirmed
			}
			a.Text = corrector.Apply(source, a.Edits)
		}
		return Tokenize
	}
	tokenize := func(it *Item) Stage {
		for _, a := range it.search.Pending {
			if room := len(a.Text.Plain)/3 + 16; cap(a.Tokens) < room {
				a.Tokens = make([]entry.Token, 0, room)
			}
			a.Tokens = t.Tokenize(a.Tokens[:0], a.Text, a.Edits)
		}
		return Parse
	}
	return Blueprint{
		Correct:  func() Step { return correct },
		Tokenize: func() Step { return tokenize },
		Parse: func() Step {
			machine := g.NewMachine()
			return func(it *Item) Stage {
				for _, a := range it.search.Pending {
					machine.Parse(a)
				}
				return Revise
			}
		},
		Revise: func() Step {
			builder, machine := g.NewBuilder(), g.NewMachine()
			var parsed entry.Parsed
			return func(it *Item) Stage {
				switch r.Step(&it.search) {
				case revision.ToCorrector:
					return Correct
				case revision.ToTokenizer:
					return Tokenize
				}
				s := &it.search
				body, placements := builder.Build(s.Best)
				parser.AddReadings(body, placements, &it.Result.Source, s.Best.Edits)
				status := r.Report(s, &it.Result.Source, body, machine.Doubts(s.Best))
				parsed = entry.Parsed{
					Record: entry.Record{Status: status, Body: *body}, Placements: placements,
					Tokens: s.Best.Tokens[:len(s.Best.Tokens)-1], // without the end
					Trips:  s.Trips, Retokenized: s.Retokenized, Recorrected: s.Recorrected,
				}
				if it.into != nil {
					builder.Release()
					parsed.Tokens = slices.Clone(parsed.Tokens)
				}
				it.finish(&parsed)
				return Finished
			}
		},
	}
}
