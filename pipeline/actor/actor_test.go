package actor_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"

	"github.com/dictproc/dictproc/pipeline/actor"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestActorRestartsWithFreshState(t *testing.T) {
	var sums []int
	var causes []string
	a := actor.New(actor.Behaviour[*[]int]{
		Start: func() func(*[]int) {
			sum := 0
			return func(todo *[]int) {
				for ; len(*todo) > 0; *todo = (*todo)[1:] {
					if (*todo)[0] < 0 {
						panic("negative")
					}
					sum += (*todo)[0]
					sums = append(sums, sum)
				}
			}
		},
		Crashed: func(todo *[]int, cause *actor.Panic) { *todo, causes = (*todo)[1:], append(causes, cause.Value) },
	})
	a.Deliver(&[]int{1, 2, -1, 10})
	a.Deliver(&[]int{20, -1})
	if !slices.Equal(sums, []int{1, 3, 10, 30}) || !slices.Equal(causes, []string{"negative", "negative"}) {
		t.Errorf("sums %v, causes %q", sums, causes)
	}
}

func TestRoutersAroundABusyActor(t *testing.T) {
	for router, want := range map[actor.Router]int32{actor.RoundRobin: 9, actor.LeastLoaded: 12} {
		synctest.Test(t, func(t *testing.T) {
			gate := make(chan struct{})
			var done atomic.Int32
			stall := func(slow bool) {
				if slow {
					<-gate
				}
			}
			pool := actor.Spawn(4, 16, router, actor.Behaviour[bool]{Start: func() func(bool) { return stall }}, func(bool) { done.Add(1) })
			for i := range 13 {
				pool.Send(i == 0)
				synctest.Wait()
			}
			if done.Load() != want {
				t.Errorf("%s: %d messages got past the busy actor, want %d", router, done.Load(), want)
			}
			close(gate)
			pool.Stop()
			if done.Load() != 13 {
				t.Errorf("%s: Stop returned after %d of 13 messages", router, done.Load())
			}
		})
	}
}

func TestCreditsWaitForReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		credits := actor.NewCredits(10)
		if err := credits.Take(t.Context(), 8); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		go func() { synctest.Wait(); cancel() }()
		if err := credits.Take(ctx, 3); !errors.Is(err, context.Canceled) {
			t.Errorf("taking more than is left gave %v", err)
		}
		var drained atomic.Bool
		go func() { credits.Drain(); drained.Store(true) }()
		for _, last := range []bool{false, true} {
			credits.Return(4)
			synctest.Wait()
			if drained.Load() != last {
				t.Errorf("drained is %v, want %v", drained.Load(), last)
			}
		}
	})
}
