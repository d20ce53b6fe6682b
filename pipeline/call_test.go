package pipeline_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/pipeline/actor"
)

func TestCallsGetWhatTheSinkWould(t *testing.T) {
	b, sources := blueprint(t), corpus(window+200, mixed)
	want := run(t, b, sequential, sources)
	each(t, schedules, func(t *testing.T, options pipeline.Options) {
		r := pipeline.Start(b, options, nil)
		var calls sync.WaitGroup
		for _, from := range []int{0, window - 1, window} {
			calls.Go(func() {
				parsed, err := r.Parse(t.Context(), sources[from:])
				if err != nil || len(parsed) != len(sources)-from {
					t.Errorf("got %d entries: %v", len(parsed), err)
				}
				for i := range parsed {
					var result entry.Result
					result.Encode(&parsed[i])
					if got := outcomeOf(&result); got != want[from+i] {
						t.Errorf("entry %d:\n got %+v\nwant %+v", from+i, got, want[from+i])
						return
					}
				}
			})
		}
		calls.Wait()
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
}

func TestTryParseRefusesWorkWhileTheRunnerIsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate, b := make(chan struct{}), blueprint(t)
		correct := b[pipeline.Correct]
		b[pipeline.Correct] = func() pipeline.Step {
			<-gate
			return correct()
		}
		r := pipeline.Start(b, actors(2, actor.RoundRobin), nil)
		var parsed, refused atomic.Int64
		var calls sync.WaitGroup
		for range window/8 + 3 {
			calls.Go(func() {
				got, err := r.TryParse(t.Context(), corpus(8, sound))
				parsed.Add(int64(len(got)))
				if errors.Is(err, pipeline.ErrBusy) {
					refused.Add(1)
				}
			})
		}
		synctest.Wait()
		close(gate)
		calls.Wait()
		if err := r.Close(); err != nil || parsed.Load() != window || refused.Load() != 3 {
			t.Errorf("parsed %d entries and refused %d calls: %v", parsed.Load(), refused.Load(), err)
		}
	})
}
