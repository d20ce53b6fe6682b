package engine

import (
	"cmp"
	"context"
	"iter"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/ordered"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/stages/corrector"
)

// Blueprint wires the stages.
func (e *Engine) Blueprint() pipeline.Blueprint {
	return pipeline.NewBlueprint(e.Corrector, e.Tokenizer, e.Grammar, e.Revision)
}

// Start starts pools for a caller that parses again and again. The runner's Parse is the engine's.
func (e *Engine) Start(options pipeline.Options) *pipeline.Runner {
	return pipeline.Start(e.Blueprint(), options, nil)
}

// fewEntries take less time to parse than pools take to start.
const fewEntries = 64

// Parse returns what the stages make of each entry, in their order.
func (e *Engine) Parse(ctx context.Context, sources []entry.Source) ([]entry.Parsed, error) {
	options := pipeline.OnEveryCore()
	if len(sources) <= fewEntries {
		options.Mode = pipeline.Sequential
	}
	runner := e.Start(options)
	parsed, err := runner.Parse(ctx, sources)
	return parsed, cmp.Or(err, runner.Close())
}

// Stream is Parse for more entries than memory should hold.
func (e *Engine) Stream(ctx context.Context, sources iter.Seq2[entry.Source, error]) iter.Seq2[*entry.Parsed, error] {
	return func(yield func(*entry.Parsed, error) bool) {
		runner := e.Start(pipeline.OnEveryCore())
		defer runner.Close() // only a sink has errors
		size := func(s *entry.Source) int { return len(s.Text.Plain) }
		ordered.Map(sources, size, func(batch []entry.Source) ([]entry.Parsed, error) { return runner.Parse(ctx, batch) })(yield)
	}
}

// RepairedText returns the styled text that an entry's tokens and placements are ranges of.
func (e *Engine) RepairedText(p *entry.Parsed) entry.Text {
	edits := p.Original.Plan().Edits // only these know the styles of what they write
	for _, r := range p.Repairs {
		if r.By == entry.ByPatch {
			continue
		}
		if more, fits := edits.With(r.Edit(p.Text, e.Layout.Classes)); fits {
			edits = more
		}
	}
	text, parsed := corrector.Apply(p.Original.Text, edits), p.Edited()
	if text.Plain != parsed {
		return entry.Text{Plain: parsed} // the repairs are those of another profile
	}
	return text
}
