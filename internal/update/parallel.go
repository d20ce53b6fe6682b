package update

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/dictproc/dictproc/internal/fault"
)

// inParallel runs work(i) for each i below count, in order, on some goroutines.
// Each goroutine calls start for its work function, and calls finish at its end.
func inParallel(ctx context.Context, goroutines, count int, start func(context.Context) (work func(i int) error, finish func() error)) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	share := func() error {
		work, finish := start(ctx)
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := work(i); err != nil {
				return err
			}
		}
		return finish()
	}
	for range min(goroutines, count) {
		group.Go(func() error { return fault.Catch(share) })
	}
	return group.Wait()
}
