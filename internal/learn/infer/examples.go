package infer

import (
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/profile"
)

// Bounds on a profile's examples.
const (
	maxExamples    = 3
	longestExample = 250 // bytes of text
	triedExamples  = 12
	deepestExample = 4 // block elements around one
)

// addExamples gives a profile a few short entries that show its fields between them. Each is checked as "profile try" would.
func addExamples(ctx context.Context, p *profile.Profile, s *sample.Sample, parsed []entry.Parsed) error {
	e, err := engine.Unprinted(p)
	if err != nil {
		return err
	}
	short := slices.DeleteFunc(slices.Clone(parsed), func(one entry.Parsed) bool {
		return len(one.Text) > longestExample || one.Status != entry.OK || one.Doubts != nil
	})
	var shown uint32
	for tried := 0; tried < triedExamples && len(short) > 0 && len(p.Examples) < maxExamples; tried++ {
		best, most := 0, 0
		for i := range short {
			if fresh := bits.OnesCount32(membersOf(&short[i]) &^ shown); fresh > most {
				best, most = i, fresh
			}
		}
		if most == 0 {
			break
		}
		if example, holds := exampleOf(ctx, e, s, &short[best]); holds {
			p.Examples, shown = append(p.Examples, example), shown|membersOf(&short[best])
		}
		short = slices.Delete(short, best, best+1)
	}
	if len(p.Examples) > 0 {
		p.Examples[0].Comment = "Entries of the dictionary, as they parse now. Put right what is wrong: profile try checks them."
	}
	return ctx.Err()
}

func membersOf(p *entry.Parsed) (members uint32) {
	for _, place := range p.Placements {
		members |= 1 << place.Member
	}
	return members
}

// exampleOf spells an entry within as few elements as the profile needs to read it.
func exampleOf(ctx context.Context, e *engine.Engine, s *sample.Sample, one *entry.Parsed) (example profile.Example, holds bool) {
	example.Fields = one.Flat()
	for name, values := range example.Fields {
		if strings.Join(values, "") == "" {
			delete(example.Fields, name)
		}
	}
	for depth := 1; depth <= deepestExample; depth++ {
		example.HTML = s.Snippet(&one.Original, depth)
		sources, err := e.ReadSnippet(example.HTML)
		if err != nil || len(sources) != 1 {
			continue
		}
		if parsed, err := e.Parse(ctx, sources); err == nil && len(example.Check(&parsed[0].Record)) == 0 {
			return example, true
		}
	}
	return example, false
}
