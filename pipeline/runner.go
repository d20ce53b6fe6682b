package pipeline

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/fault"
	"github.com/dictproc/dictproc/pipeline/actor"
)

// Mode names a schedule.
type Mode string

// The modes. All give the same results, in any order.
const (
	Sequential Mode = "sequential"
	Pipeline   Mode = "pipeline"
	Actors     Mode = "actors"
)

// Options chooses a schedule. Only Actors has pools and a router.
type Options struct {
	Mode   Mode
	Pools  [Finished]int
	Router actor.Router
	Meter  *Meter

	// Batches is how many may be in flight. The default keeps every core busy, and one spares a short job the memory.
	Batches int
}

// OnEveryCore is the actors' schedule with a pool of one actor a core for each stage.
func OnEveryCore() Options { return WithPools(runtime.GOMAXPROCS(0)) }

// WithPools is the actors' schedule with pools of one size.
func WithPools(size int) Options {
	return Options{Mode: Actors, Router: actor.RoundRobin, Pools: [...]int{size, size, size, size}}
}

// Sink takes finished entries, from one goroutine at a time. It must copy what it keeps.
type Sink func([]*entry.Result) error

// Runner takes entries through a blueprint: to a sink, or back to the caller of Parse.
type Runner struct {
	window *window
	enter  func(*batch)
	stop   func()

	sink    Sink
	results []*entry.Result
	failed  context.Context
	fail    context.CancelCauseFunc
}

// Start starts a runner, which runs until Close. Only an Intake needs the sink.
func Start(blueprint Blueprint, options Options, sink Sink) *Runner {
	r := &Runner{window: newWindow(cmp.Or(options.Batches, 8+4*runtime.GOMAXPROCS(0))), sink: sink}
	r.window.meter = options.Meter
	r.failed, r.fail = context.WithCancelCause(context.Background())
	switch options.Mode {
	case Sequential:
		r.startSequential(blueprint)
	case Pipeline:
		r.startPipeline(blueprint)
	default:
		r.startActors(blueprint, options)
	}
	return r
}

// Close waits for the entries in flight, ends every goroutine, and returns the sink's first error.
func (r *Runner) Close() error {
	r.window.credits.Drain()
	r.stop()
	err := context.Cause(r.failed)
	r.fail(nil)
	return err
}

// deliver ends a batch. After an error of the sink, the rest are only released.
func (r *Runner) deliver(b *batch) {
	defer r.window.meter.Worked(Finished, r.window.meter.received(Finished, b))
	if b.call != nil {
		b.call.delivered(len(b.slots))
	} else if r.failed.Err() == nil {
		r.results = r.results[:0]
		for _, slot := range b.slots {
			r.results = append(r.results, &r.window.items[slot].Result)
		}
		if err := fault.Catch(func() error { return r.sink(r.results) }); err != nil {
			r.fail(err)
		}
	}
	r.window.release(b)
}

// inline returns a function that takes a batch from a stage to the end, on the caller's goroutine.
func (r *Runner) inline(blueprint Blueprint, finished func(*batch)) func(Stage, *batch) {
	var actors [Finished]*actor.Actor[*batch]
	for stage := range Finished {
		actors[stage] = actor.New(r.window.behaviour(blueprint, stage))
	}
	type due struct {
		stage Stage
		batch *batch
	}
	var todo []due
	push := func(stage Stage, b *batch) { todo = append(todo, due{stage, b}) }
	return func(stage Stage, b *batch) {
		for push(stage, b); len(todo) > 0; {
			next := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			if next.stage == Finished {
				finished(next.batch)
				continue
			}
			actors[next.stage].Deliver(next.batch)
			r.window.route(next.batch, push)
		}
	}
}

func (r *Runner) startSequential(blueprint Blueprint) {
	var turn sync.Mutex
	run := r.inline(blueprint, r.deliver)
	r.stop = func() {}
	r.enter = func(b *batch) {
		turn.Lock()
		defer turn.Unlock()
		run(Correct, b)
	}
}

func (r *Runner) startPipeline(blueprint Blueprint) {
	var channels [Finished + 1]chan *batch
	for stage := range channels {
		channels[stage] = make(chan *batch, len(r.window.items))
	}
	send := func(stage Stage, b *batch) { channels[stage] <- b }
	var running sync.WaitGroup
	for stage, channel := range channels {
		stage, handle := Stage(stage), r.deliver
		if stage < Revise {
			a := actor.New(r.window.behaviour(blueprint, stage))
			handle = func(b *batch) {
				a.Deliver(b)
				r.window.route(b, send)
			}
		} else if stage == Revise {
			// Channels run one way, so revision runs the earlier stages again itself.
			run := r.inline(blueprint, func(b *batch) { send(Finished, b) })
			handle = func(b *batch) { run(Revise, b) }
		}
		running.Go(func() {
			for b := range channel {
				handle(b)
			}
		})
	}
	r.enter = func(b *batch) { send(Correct, b) }
	r.stop = func() {
		for _, channel := range channels {
			close(channel)
		}
		running.Wait()
	}
}

func (r *Runner) startActors(blueprint Blueprint, options Options) {
	// Every message holds a slot, so with this capacity no send can block, and the cycle can't deadlock.
	capacity := len(r.window.items)
	var pools [Finished]*actor.Pool[*batch]
	finished := make(chan *batch, capacity)
	send := func(stage Stage, b *batch) {
		if stage == Finished {
			finished <- b
		} else {
			pools[stage].Send(b)
		}
	}
	for stage := range Finished {
		pools[stage] = actor.Spawn(max(options.Pools[stage], 1), capacity, options.Router,
			r.window.behaviour(blueprint, stage), func(b *batch) { r.window.route(b, send) })
	}
	var writing sync.WaitGroup
	writing.Go(func() {
		for b := range finished {
			r.deliver(b)
		}
	})
	r.enter = func(b *batch) { send(Correct, b) }
	r.stop = func() {
		for _, pool := range pools {
			pool.Stop()
		}
		close(finished)
		writing.Wait()
	}
}

// Intake returns a new way in, to the sink. Flush it before closing the runner.
func (r *Runner) Intake() *Intake { return r.intake(nil) }

func (r *Runner) intake(c *call) *Intake {
	return NewIntake(batchEntries, batchBytes, func(ctx context.Context, sources []entry.Source) error {
		if err := context.Cause(r.failed); err != nil {
			return err
		}
		if err := r.window.credits.Take(ctx, r.window.creditFor(sources)); err != nil {
			return err
		}
		r.enter(r.window.admit(sources, c))
		return nil
	})
}
