package pipeline

import (
	"context"
	"errors"

	"github.com/dictproc/dictproc/entry"
)

// ErrBusy says that the runner is full, and took none of the entries.
var ErrBusy = errors.New("the parser is busy; try again shortly")

// Parse takes entries through the stages, and returns what became of each, in their
// order. Several goroutines may call it at once.
func (r *Runner) Parse(ctx context.Context, sources []entry.Source) ([]entry.Parsed, error) {
	c := newCall(len(sources))
	if err := r.intake(c).AddAll(ctx, sources); err != nil {
		return nil, err
	}
	return c.wait(ctx)
}

// TryParse is Parse for a caller that would rather have ErrBusy than wait for room.
func (r *Runner) TryParse(ctx context.Context, sources []entry.Source) ([]entry.Parsed, error) {
	if len(sources) == 0 {
		return nil, nil
	}
	if !r.window.credits.TryTake(r.window.creditFor(sources)) {
		return nil, ErrBusy
	}
	c := newCall(len(sources))
	r.enter(r.window.admit(sources, c))
	return c.wait(ctx)
}

// call gathers the outcomes of one Parse.
type call struct {
	parsed   []entry.Parsed
	admitted int // counted by the caller
	arrived  int // counted by the goroutine that delivers
	done     chan struct{}
}

func newCall(size int) *call {
	return &call{parsed: make([]entry.Parsed, size), done: make(chan struct{})}
}

// nextPlace returns where the next entry's outcome goes, or nil if there is no call.
func (c *call) nextPlace() *entry.Parsed {
	if c == nil {
		return nil
	}
	c.admitted++
	return &c.parsed[c.admitted-1]
}

func (c *call) delivered(count int) {
	c.arrived += count
	if c.arrived == len(c.parsed) {
		close(c.done)
	}
}

func (c *call) wait(ctx context.Context) ([]entry.Parsed, error) {
	if len(c.parsed) == 0 {
		return nil, nil
	}
	select {
	case <-c.done:
		return c.parsed, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
