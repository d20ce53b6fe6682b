package actor

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// Credits is back-pressure: work takes credit to enter, and returns it when it leaves.
type Credits struct {
	free  *semaphore.Weighted
	total int64
}

// NewCredits returns that much credit.
func NewCredits(total int64) *Credits { return &Credits{semaphore.NewWeighted(total), total} }

// Take waits for credit, in order of arrival.
func (c *Credits) Take(ctx context.Context, amount int64) error { return c.free.Acquire(ctx, amount) }

// TryTake takes credit only if that needs no waiting.
func (c *Credits) TryTake(amount int64) bool { return c.free.TryAcquire(amount) }

// Return gives credit back.
func (c *Credits) Return(amount int64) { c.free.Release(amount) }

// Drain waits until all credit is back, and keeps it, so no more work can enter.
func (c *Credits) Drain() {
	_ = c.free.Acquire(context.Background(), c.total) // only a context can make it fail
}
