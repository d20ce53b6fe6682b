package pipeline

import (
	"context"

	"github.com/dictproc/dictproc/entry"
)

// Intake gathers one goroutine's entries into batches.
type Intake struct {
	maxEntries, maxBytes int
	send                 func(context.Context, []entry.Source) error

	sources []entry.Source
	bytes   int
}

// NewIntake returns an intake that sends a batch when it reaches either size. The slice is only lent to send.
func NewIntake(maxEntries, maxBytes int, send func(context.Context, []entry.Source) error) *Intake {
	return &Intake{maxEntries: maxEntries, maxBytes: maxBytes, send: send}
}

// Add takes an entry, and waits while there is no room for its batch.
func (in *Intake) Add(ctx context.Context, source entry.Source) error {
	in.sources, in.bytes = append(in.sources, source), in.bytes+len(source.Text.Plain)
	if len(in.sources) < in.maxEntries && in.bytes < in.maxBytes {
		return nil
	}
	return in.Flush(ctx)
}

// AddAll takes some entries, and flushes.
func (in *Intake) AddAll(ctx context.Context, sources []entry.Source) error {
	for _, source := range sources {
		if err := in.Add(ctx, source); err != nil {
			return err
		}
	}
	return in.Flush(ctx)
}

// Flush sends a part-filled batch on its way.
func (in *Intake) Flush(ctx context.Context) error {
	if len(in.sources) == 0 {
		return nil
	}
	err := in.send(ctx, in.sources)
	if err == nil {
		in.sources, in.bytes = in.sources[:0], 0
	}
	return err
}
