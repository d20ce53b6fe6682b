// Package ordered spreads the work on a stream over the cores, and keeps the stream's order.
package ordered

import (
	"iter"
	"runtime"

	"github.com/dictproc/dictproc/internal/fault"
)

// A batch is large enough to pay for its goroutine, and small enough to bound memory.
const (
	batchItems = 256
	batchBytes = 96 << 10
)

type outcome[Out any] struct {
	results []Out
	err     error
}

// Map yields what work makes of the items, a batch at a time. Only work runs on
// other goroutines, and none of them outlives the loop. The first error ends it.
func Map[In, Out any](items iter.Seq2[In, error], bytes func(*In) int, work func([]In) ([]Out, error)) iter.Seq2[*Out, error] {
	return func(yield func(*Out, error) bool) {
		var pending []chan outcome[Out]
		defer func() {
			for _, done := range pending {
				<-done
			}
		}()
		// yieldUntil reports whether the loop goes on.
		yieldUntil := func(left int) bool {
			for len(pending) > left {
				oldest := <-pending[0]
				pending = pending[1:]
				if oldest.err != nil {
					yield(nil, oldest.err)
					return false
				}
				for i := range oldest.results {
					if !yield(&oldest.results[i], nil) {
						return false
					}
				}
			}
			return true
		}
		for batch, err := range batches(items, bytes) {
			if err != nil {
				if yieldUntil(0) {
					yield(nil, err)
				}
				return
			}
			pending = append(pending, start(batch, work))
			if !yieldUntil(2 * runtime.GOMAXPROCS(0)) {
				return
			}
		}
		yieldUntil(0)
	}
}

// Each returns what work makes of some items, of which each is worth a goroutine.
func Each[In, Out any](items []In, work func(In) (Out, error)) (results []Out, err error) {
	whole := func(*In) int { return batchBytes }
	for result, err := range Map(Of(items), whole, func(one []In) ([]Out, error) {
		result, err := work(one[0])
		return []Out{result}, err
	}) {
		if err != nil {
			return nil, err
		}
		results = append(results, *result)
	}
	return results, nil
}

// Of yields the items of a slice, as Map takes them.
func Of[In any](items []In) iter.Seq2[In, error] {
	return func(yield func(In, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

func start[In, Out any](batch []In, work func([]In) ([]Out, error)) chan outcome[Out] {
	done := make(chan outcome[Out], 1)
	go func() {
		var results []Out
		err := fault.Catch(func() (err error) {
			results, err = work(batch)
			return err
		})
		done <- outcome[Out]{results, err}
	}()
	return done
}

// batches yields the items before an error too.
func batches[In any](items iter.Seq2[In, error], bytes func(*In) int) iter.Seq2[[]In, error] {
	return func(yield func([]In, error) bool) {
		var batch []In
		var failure error
		size := 0
		for item, err := range items {
			if err != nil {
				failure = err
				break
			}
			batch = append(batch, item)
			size += bytes(&batch[len(batch)-1])
			if len(batch) < batchItems && size < batchBytes {
				continue
			}
			if !yield(batch, nil) {
				return
			}
			batch, size = make([]In, 0, len(batch)), 0
		}
		if len(batch) > 0 && !yield(batch, nil) {
			return
		}
		if failure != nil {
			yield(nil, failure)
		}
	}
}
