// Package pipeline holds the blueprint, which says what the stages are and where
// each outcome goes, and the runners, which schedule it.
package pipeline

import (
	"encoding/json"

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

// Item is an entry in flight. Only the stage that holds it touches it.
type Item struct {
	Result entry.Result

	next   Stage
	first  entry.Attempt
	search revision.Search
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
				plan := c.Plan(source)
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
			builder := g.NewBuilder()
			return func(it *Item) Stage {
				switch r.Step(&it.search) {
				case revision.ToCorrector:
					return Correct
				case revision.ToTokenizer:
					return Tokenize
				}
				body := builder.Build(it.search.Best)
				it.finish(body, r.Report(&it.search, &it.Result.Source, body))
				return Finished
			}
		},
	}
}

// Reparse takes a source with settled edits through the first three stages.
func Reparse(t *tokenizer.Tokenizer, g *parser.Grammar, source entry.Text, edits entry.Edits) *entry.Attempt {
	a := &entry.Attempt{Edits: edits, Text: corrector.Apply(source, edits)}
	a.Tokens = t.Tokenize(nil, a.Text, edits)
	g.NewMachine().Parse(a)
	return a
}

// An item keeps its buffers for the next entry, unless a long one has grown them.
const maxKeptText = 8 << 10

func (it *Item) start(source entry.Source) {
	if len(it.Result.Text.Plain) > maxKeptText {
		*it = Item{}
	}
	it.Result = entry.Result{Source: source, Fields: it.Result.Fields[:0], Tokens: it.Result.Tokens[:0]}
	it.next = Correct
	it.search.Start(source.Text.Plain, &it.first)
}

// finish encodes the result here, in the pools, since the sink is serial.
func (it *Item) finish(body *entry.Body, status entry.Status) {
	r, s := &it.Result, &it.search
	r.Status, r.Headword, r.Retokenized, r.Recorrected = status, body.Headword, s.Retokenized, s.Recorrected
	r.Fields = body.AppendJSON(r.Fields[:0])
	r.Tokens = entry.PackTokens(r.Tokens[:0], s.Best.Tokens)
	if s.Trips != nil {
		r.Trips, _ = json.Marshal(s.Trips) // strings and numbers can't fail
	}
}

// fail ends an item whose stage panicked. Its buffers may be in any state.
func (it *Item) fail(stage Stage, cause error) {
	source := it.Result.Source
	body := entry.Body{
		Unparsed: []string{source.Text.Plain},
		Failures: []entry.Failure{{Line: source.Line, Cause: "a fault in dictproc's " + stage.String() + ": " + cause.Error()}},
	}
	*it = Item{next: Finished, Result: entry.Result{Source: source, Status: entry.Failed, Fields: body.AppendJSON(nil)}}
}
