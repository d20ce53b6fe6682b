package report

import (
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
		if s.Stale {
			state = "stale"
		}
		p.Printf("%s  %s, %s, %s: %s\n", s.ID(), s.Action, state, s.Time.Format(time.DateOnly), entry.OneLine(s.Reason))
		line(p, "  ", "entry", entry.OneLine(s.Entry))
		line(p, "  ", "old", entry.OneLine(s.Old))
		line(p, "  ", "new", entry.OneLine(s.New))
		if r := s.Repair; r != nil {
			line(p, "  ", "repair", Change(entry.Repair{Kind: r.Kind, At: r.At, Old: r.Old, New: r.New, Style: r.Style}))
		}
	}
}
