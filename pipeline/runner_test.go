package pipeline_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/pipeline/actor"
)

// window is the most entries in flight on the two processors that these tests use.
const window = 1024

func TestMain(m *testing.M) {
	runtime.GOMAXPROCS(2) // the window grows with it, and the corpora must be larger
	goleak.VerifyTestMain(m)
}

const pocket = `
[ingest]
opens = [{ match = '^<b>' }]
[corrector]
rules = [{ find = ' ;', replace = ';', reason = "a space before a semicolon" }]
[words]
pos = "n. adj."
[grammar]
rules = '''
entry = headword:word "," pos:italic(@pos) ("[" etymology:text "]")? sense:{ definition:text }
'''
`

func blueprint(t *testing.T) pipeline.Blueprint {
	t.Helper()
	p, err := engine.Compile("pocket.toml", []byte(pocket))
	if err != nil {
		t.Fatal(err)
	}
	return p.Blueprint()
}

// In these shapes of entry, underscores stand around the italics.
var (
	sound  = []string{"w%d, _n._ [Latin.] A lamp.", "w%d, _adj._ Bright ; clear."}
	broken = []string{"w%d, _n._ A lamp (of oil.", "w%d, _n_ A lamp.", "w%d, n. A lamp."}
	mixed  = []string{sound[0], broken[0], sound[1], broken[1], "w%d", broken[2], "] %d ["}
)

func corpus(size int, shapes []string) []entry.Source {
	sources := make([]entry.Source, size)
	for i := range sources {
		var text entry.Text
		for j, part := range strings.Split(fmt.Sprintf(shapes[i%len(shapes)], i), "_") {
			if j > 0 {
				text.Runs = append(text.Runs, entry.Run{At: int32(len(text.Plain)), Style: entry.Italic * entry.Style(j%2)})
			}
			text.Plain += part
		}
		sources[i] = entry.Source{Ordinal: i, Line: i + 1, Text: text}
	}
	return sources
}

func actors(workers int, router actor.Router) pipeline.Options {
	return pipeline.Options{Mode: pipeline.Actors, Pools: [...]int{workers, workers, workers, workers}, Router: router}
}

var (
	sequential = pipeline.Options{Mode: pipeline.Sequential}
	modes      = []pipeline.Options{sequential, {Mode: pipeline.Pipeline}, actors(1, actor.RoundRobin)}
	schedules  = append(modes[:3:3], actors(2, actor.RoundRobin), actors(28, actor.RoundRobin),
		actors(1, actor.LeastLoaded), actors(2, actor.LeastLoaded), actors(28, actor.LeastLoaded))
)

func each(t *testing.T, all []pipeline.Options, test func(*testing.T, pipeline.Options)) {
	t.Helper()
	for _, o := range all {
		t.Run(fmt.Sprint(o.Mode, "-", o.Pools[0], "-", o.Router), func(t *testing.T) { test(t, o) })
	}
}

// outcome is a comparable copy of a result.
type outcome struct {
	status                                      entry.Status
	headword, fields, tokens, placements, trips string
	retokenized, recorrected                    bool
}

func outcomeOf(r *entry.Result) outcome {
	return outcome{r.Status, r.Headword, string(r.Fields), string(r.Tokens), string(r.Placements), string(r.Trips), r.Retokenized, r.Recorrected}
}

// run feeds the sources through two intakes at once, and returns their outcomes in order.
func run(t *testing.T, b pipeline.Blueprint, options pipeline.Options, sources []entry.Source) []outcome {
	t.Helper()
	outcomes, count := make([]outcome, len(sources)), 0
	r := pipeline.Start(b, options, func(results []*entry.Result) error {
		for _, r := range results {
			count++
			if outcomes[r.Ordinal].status != "" {
				return fmt.Errorf("entry %d came twice", r.Ordinal)
			}
			outcomes[r.Ordinal] = outcomeOf(r)
		}
		return nil
	})
	var feeding sync.WaitGroup
	for _, half := range [][]entry.Source{sources[:len(sources)/2], sources[len(sources)/2:]} {
		feeding.Go(func() {
			if err := r.Intake().AddAll(t.Context(), half); err != nil {
				t.Error(err)
			}
		})
	}
	feeding.Wait()
	if err := r.Close(); err != nil || count != len(sources) {
		t.Fatalf("%d of %d entries arrived, with error %v", count, len(sources), err)
	}
	return outcomes
}

func checkSchedulesAgree(t *testing.T, sources []entry.Source) []outcome {
	t.Helper()
	b := blueprint(t)
	want := run(t, b, sequential, sources)
	each(t, schedules, func(t *testing.T, options pipeline.Options) {
		for i, got := range run(t, b, options, sources) {
			if got != want[i] {
				t.Fatalf("entry %d:\n got %+v\nwant %+v", i, got, want[i])
			}
		}
	})
	return want
}

func TestSchedulesAgree(t *testing.T) {
	seen := map[entry.Status]bool{}
	for _, o := range checkSchedulesAgree(t, corpus(window+200, mixed)) {
		seen[o.status] = true
	}
	if len(seen) != len(entry.Statuses) {
		t.Errorf("the corpus should have every status, but has %v", seen)
	}
}

func TestSchedulesAgreeWhenEveryEntryGoesBack(t *testing.T) {
	var retokenized, recorrected bool
	for i, o := range checkSchedulesAgree(t, corpus(2*window, broken)) {
		if !o.retokenized && !o.recorrected {
			t.Fatalf("entry %d never went back: %+v", i, o)
		}
		retokenized, recorrected = retokenized || o.retokenized, recorrected || o.recorrected
	}
	if !retokenized || !recorrected {
		t.Errorf("went back to the tokenizer: %v, to the corrector: %v; want both", retokenized, recorrected)
	}
}

func TestReusedSlotKeepsNothingOfItsLastEntry(t *testing.T) {
	b, sources := blueprint(t), corpus(200, mixed)
	got := run(t, b, sequential, sources)
	for i, source := range sources {
		source.Ordinal = 0
		if want := run(t, b, sequential, []entry.Source{source})[0]; got[i] != want {
			t.Fatalf("entry %d:\n  got %+v\nalone %+v", i, got[i], want)
		}
	}
}

func TestEntryLargerThanTheWindowGetsThrough(t *testing.T) {
	sources := corpus(3, []string{sound[0], sound[0] + strings.Repeat(" Everlasting.", window*50)})
	each(t, modes, func(t *testing.T, options pipeline.Options) {
		for i, o := range run(t, blueprint(t), options, sources) {
			if o.status != entry.OK {
				t.Errorf("entry %d is %s", i, o.status)
			}
		}
	})
}

func TestPanicCostsOnlyItsEntry(t *testing.T) {
	b, sources := blueprint(t), corpus(200, mixed)
	want := run(t, b, sequential, sources)
	doomed := map[int]bool{0: true, 7: true, 8: true, 63: true, 199: true} // neighbours, and the ends of batches
	for stage := range pipeline.Finished {
		faulty := b
		faulty[stage] = func() pipeline.Step {
			step, spoilt := b[stage](), false
			return func(it *pipeline.Item) pipeline.Stage {
				next := step(it)
				// State that outlived a panic would fail every later entry.
				spoilt = spoilt || doomed[it.Result.Ordinal]
				if spoilt {
					panic("out of oil")
				}
				return next
			}
		}
		crashed := run(t, faulty, sequential, sources) // every schedule must give this stack
		t.Run(stage.String(), func(t *testing.T) {
			each(t, append(modes[:3:3], actors(28, actor.LeastLoaded)), func(t *testing.T, options pipeline.Options) {
				for i, got := range run(t, faulty, options, sources) {
					if doomed[i] {
						checkCrashed(t, got, sources[i], stage.String()+": out of oil")
					}
					if got != crashed[i] || !doomed[i] && got != want[i] {
						t.Fatalf("entry %d:\n got %+v\nwant %+v", i, got, want[i])
					}
				}
			})
		})
	}
}

func checkCrashed(t *testing.T, got outcome, source entry.Source, cause string) {
	t.Helper()
	var body entry.Body
	if err := json.Unmarshal([]byte(got.fields), &body); err != nil {
		t.Fatal(err)
	}
	if got.status != entry.Failed || len(body.Failures) != 1 || !strings.HasSuffix(body.Failures[0].Cause, cause) ||
		strings.Join(body.Unparsed, "") != source.Text.Plain {
		t.Errorf("entry %d should keep its text and fail with %q: %+v", source.Ordinal, cause, got)
	} else if stack := body.Failures[0].Stack; len(stack) < 2 || !strings.Contains(stack[0], "runner_test.go:") {
		t.Errorf("entry %d has the stack %q, which should start where it panicked", source.Ordinal, stack)
	}
}

func TestSinkErrorStopsTheRun(t *testing.T) {
	full := errors.New("disk full")
	each(t, modes, func(t *testing.T, options pipeline.Options) {
		calls := 0
		r := pipeline.Start(blueprint(t), options, func([]*entry.Result) error { calls++; return full })
		fed := r.Intake().AddAll(t.Context(), corpus(2*window, sound))
		if closed := r.Close(); !errors.Is(fed, full) || !errors.Is(closed, full) || calls != 1 {
			t.Errorf("Add gave %v and Close %v, after %d calls of the sink", fed, closed, calls)
		}
	})
}

func TestStalledSinkHoldsTheSourceBack(t *testing.T) {
	long := []string{sound[0] + strings.Repeat(" Everlasting.", 400)}
	for name, c := range map[string]struct {
		sources []entry.Source
		most    int64
	}{"by entries": {corpus(2*window, sound), window + 64}, "by bytes": {corpus(window, long), window / 8}} {
		t.Run(name, func(t *testing.T) {
			each(t, modes, func(t *testing.T, options pipeline.Options) {
				synctest.Test(t, func(t *testing.T) { checkHeldBack(t, options, c.sources, c.most) })
			})
		})
	}
}

func checkHeldBack(t *testing.T, options pipeline.Options, sources []entry.Source, most int64) {
	gate, stored := make(chan struct{}), int64(0)
	r := pipeline.Start(blueprint(t), options, func(results []*entry.Result) error {
		<-gate
		stored += int64(len(results))
		return nil
	})
	ctx, cancel := context.WithCancel(t.Context())
	var added atomic.Int64
	fed := make(chan error)
	go func() {
		var err error
		for in := r.Intake(); err == nil && int(added.Load()) < len(sources); {
			err = in.Add(ctx, sources[added.Add(1)-1])
		}
		fed <- err
	}()
	synctest.Wait()
	if added.Load() > most {
		t.Errorf("%d entries got in, want at most %d", added.Load(), most)
	}
	cancel()
	close(gate)
	if err := <-fed; !errors.Is(err, context.Canceled) {
		t.Errorf("Add gave %v after it was cancelled", err)
	}
	// Only the batch that was waiting at the door may be missing.
	if err := r.Close(); err != nil || stored == 0 || stored < added.Load()-128 {
		t.Errorf("stored %d of %d entries, with error %v", stored, added.Load(), err)
	}
}

func TestSinkPanicStopsTheRun(t *testing.T) {
	each(t, modes, func(t *testing.T, options pipeline.Options) {
		r := pipeline.Start(blueprint(t), options, func([]*entry.Result) error { panic("out of ink") })
		fed := r.Intake().AddAll(t.Context(), corpus(2*window, sound))
		if closed := r.Close(); fed == nil || closed == nil || !strings.Contains(closed.Error(), "out of ink") {
			t.Errorf("Add gave %v and Close %v", fed, closed)
		}
	})
}
