package dryrun

import (
	"context"
	"fmt"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
)

// Mismatch is an example that its profile gets wrong.
type Mismatch struct {
	Line        int   // in the profile
	Err         error // why there is no one entry to compare
	Differences []entry.Difference
}

// Examples parses the profile's examples, and returns those that come out otherwise.
func Examples(ctx context.Context, e *engine.Engine) (mismatches []Mismatch) {
	for _, example := range e.Examples {
		parsed, err := Snippet(ctx, e, example.HTML)
		if err == nil && len(parsed) > 1 {
			err = fmt.Errorf("the HTML holds %d entries, not one", len(parsed))
		}
		if err != nil {
			mismatches = append(mismatches, Mismatch{Line: example.Line, Err: err})
		} else if wrong := example.Check(&parsed[0].Record); len(wrong) > 0 {
			mismatches = append(mismatches, Mismatch{Line: example.Line, Differences: wrong})
		}
	}
	return mismatches
}
