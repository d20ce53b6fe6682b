package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/review"
)

// Patches prints each patch with its id and state.
func Patches(p *output.Printer, states []review.PatchState) {
	if len(states) == 0 {
		p.Printf("There are no patches.\n")
	}
	for _, s := range states {
		state := "applied"
		if s.Stale() {
			state = "stale"
		}
		p.Printf("%s  %s, %s, %s: %s\n", s.ID(), s.Action, state, s.Time.Format(time.DateOnly), entry.OneLine(s.Reason))
		line(p, "  ", "entry", cmp.Or(s.In, entry.OneLine(s.Entry)))
		p.Printf("  %s\n", s.Brief())
		line(p, "  ", "stale", s.Advice())
	}
	if slices.ContainsFunc(states, review.PatchState.Stale) {
		p.Printf("\n%s\n", review.StaleMeans)
	}
}
