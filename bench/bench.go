// Package bench repeats the experiment of Zielonka, Kuchta and Czarnul (ISAT 2018):
// the same stages, timed under each runner and pool size.
package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
)

// Options says what to measure.
type Options struct {
	Input   update.Options // its Paths, Profile and Encoding; without Paths the corpus is synthetic
	Workers []int
	Repeats int
	Pages   int // of the synthetic corpus
	Seed    uint64

	Progress func(share float64)
}

// Report is all that was measured.
type Report struct {
	Corpus, Profile          string
	Synthetic                bool
	Files, Entries           int
	Retokenized, Recorrected int
	Scopes                   []*Scope
}

// Scope is one extent of the work, under every schedule. Its first series is the sequential one.
type Scope struct {
	Name   string
	Series []*Series
	// Serial is the share of the sequential time that only one goroutine can do.
	Serial float64
}

// Series is the runs of one schedule.
type Series struct {
	Mode    pipeline.Mode
	Workers int // in each pool; 0 without pools

	Seconds    []float64 // sorted
	CPUSeconds float64   // of this process, over all the runs
	cores      []coreTime

	// These come from the warm-up, since taking them costs time.
	Meter      *pipeline.Meter
	Metered    time.Duration
	PeakMemory uint64
}

func (s *Series) options() pipeline.Options {
	options := pipeline.WithPools(s.Workers)
	options.Mode = s.Mode
	return options
}

// Name says which schedule this is.
func (s *Series) Name() string {
	if s.Mode == pipeline.Actors {
		return fmt.Sprintf("actors × %d", s.Workers)
	}
	return string(s.Mode)
}

// Median is the middle time, in seconds.
func (s *Series) Median() float64 {
	return (s.Seconds[len(s.Seconds)/2] + s.Seconds[(len(s.Seconds)-1)/2]) / 2
}

// Speedup compares a series with the scope's sequential one.
func (sc *Scope) Speedup(s *Series) float64 { return sc.Series[0].Median() / s.Median() }

// Best returns the fastest of the actors' series.
func (sc *Scope) Best() *Series {
	best := sc.Series[len(sc.Series)-1]
	for _, s := range sc.Series {
		if s.Mode == pipeline.Actors && s.Median() < best.Median() {
			best = s
		}
	}
	return best
}

// Ceiling is Amdahl's bound on the speedup with some number of cores.
func (sc *Scope) Ceiling(cores int) float64 { return 1 / (sc.Serial + (1-sc.Serial)/float64(cores)) }

// workload is one scope's work. After a run, digest identifies its result.
type workload interface {
	run(ctx context.Context, options pipeline.Options) error
	digest() (uint64, error)
}

// Run measures both scopes. All that it writes goes to a temporary folder.
func Run(ctx context.Context, options Options) (report *Report, err error) {
	scratch, err := os.MkdirTemp("", "dictproc-bench-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	report = &Report{Synthetic: len(options.Input.Paths) == 0}
	if report.Synthetic {
		pages := filepath.Join(scratch, "pages")
		if err := errors.Join(os.Mkdir(pages, 0o777), Synthesize(pages, options.Pages, options.Seed)); err != nil {
			return nil, err
		}
		options.Input.Paths, options.Input.Profile = []string{pages}, SyntheticProfile
		report.Corpus = fmt.Sprintf("synthetic, from seed %d", options.Seed)
	} else {
		report.Corpus = filepath.Base(options.Input.Paths[0])
	}

	whole := &endToEnd{options: options.Input}
	whole.options.DB = filepath.Join(scratch, "bench.db")
	e := &experiment{Options: options}
	// The whole comes first, so that its peak memory doesn't include the entries that compute holds.
	outer, err := e.measure(ctx, "end-to-end", whole, options.Repeats)
	if err != nil {
		return nil, err
	}
	outer.Serial = share(outer.Series[0].Meter.Busy(pipeline.Finished), outer.Series[0].Metered)
	stages, err := newCompute(whole)
	if err != nil {
		return nil, err
	}
	inner, err := e.measure(ctx, "compute", stages, computeRepeats*options.Repeats)
	if err != nil {
		return nil, err
	}
	inner.Serial = 1
	for stage := range pipeline.Finished {
		inner.Serial -= share(inner.Series[0].Meter.Busy(stage), inner.Series[0].Metered)
	}
	s := whole.summary
	report.Profile, report.Files, report.Entries = s.Profile.Name, s.Read, s.Entries
	report.Retokenized, report.Recorrected, report.Scopes = s.Retokenized, s.Recorrected, []*Scope{inner, outer}
	return report, nil
}

func share(part, whole time.Duration) float64 { return float64(part) / float64(whole) }

// computeRepeats is how many times more often the short compute runs are repeated.
const computeRepeats = 5

type experiment struct {
	Options
	runs int
}

// measure runs every schedule once to warm up, and then in rounds, so that a drift
// in the machine's speed touches all alike.
func (e *experiment) measure(ctx context.Context, name string, work workload, repeats int) (*Scope, error) {
	scope := &Scope{Name: name, Series: []*Series{{Mode: pipeline.Sequential}, {Mode: pipeline.Pipeline}}}
	for _, workers := range e.Workers {
		scope.Series = append(scope.Series, &Series{Mode: pipeline.Actors, Workers: workers})
	}
	var first uint64
	for round := range 1 + repeats {
		for i := range scope.Series {
			s := scope.Series[(i+round)%len(scope.Series)]
			run := s.time
			if round == 0 {
				run = s.warmUp
			}
			if err := run(ctx, work); err != nil {
				return nil, err
			}
			digest, err := work.digest()
			if err != nil {
				return nil, err
			}
			if round+i == 0 {
				first = digest
			} else if digest != first {
				return nil, fmt.Errorf("%s gave another result than sequential mode, which is a fault in dictproc unless the pages changed meanwhile", s.Name())
			}
			e.runs++
			if e.Progress != nil {
				e.Progress(float64(e.runs) / float64((2+(1+computeRepeats)*e.Repeats)*len(scope.Series)))
			}
		}
	}
	for _, s := range scope.Series {
		slices.Sort(s.Seconds)
	}
	return scope, nil
}

func (s *Series) warmUp(ctx context.Context, work workload) error {
	options := s.options()
	s.Meter = &pipeline.Meter{}
	options.Meter = s.Meter
	stop := watchMemory()
	start := time.Now()
	err := work.run(ctx, options)
	s.Metered, s.PeakMemory = time.Since(start), stop()
	return err
}

func (s *Series) time(ctx context.Context, work workload) error {
	runtime.GC()
	before := readUsage()
	start := time.Now()
	err := work.run(ctx, s.options())
	s.Seconds = append(s.Seconds, time.Since(start).Seconds())
	s.addUsage(before, readUsage())
	return err
}
