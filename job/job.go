// Package job does one piece of work: it chooses the profile, and joins ingest,
// the store and a runner.
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/cluster"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/pipeline"
)

// Options says what a job is to do.
type Options struct {
	DB       string
	Paths    []string
	Profile  string // a built-in's name, a file or InferName; empty to choose one
	Encoding string

	IngestOnly bool // store the entries without processing them
	Force      bool // process again what is up to date
	Runner     pipeline.Options

	NATS   cluster.Server // in Cluster mode
	Notice func(string)   // hears what such a run is waiting for

	// Progress, if set, hears now and then what share of the work is done. Several goroutines call it.
	Progress func(share float64)

	amendment, undo *Amendment
}

// Summary is what a job did.
type Summary struct {
	Profile   *Choice
	Encodings []string

	Read, Unchanged, Changed int      // files; Changed are among Read
	Gone                     []string // files whose entries were dropped
	Unread                   []error

	Entries                  int // that this job stored
	Statuses                 map[entry.Status]int
	Retokenized, Recorrected int
	Patches                  int  // that the database holds
	Whole                    bool // the database holds nothing but those entries
}

type job struct {
	Options
	choice  *Choice
	store   *corpus.Writer
	summary Summary

	mu          sync.Mutex // for summary.Unread and refused
	refused     []int64    // files that turned out to be unreadable or past a limit
	total, done atomic.Int64
	inputEmpty  atomic.Bool // so far; entries from elsewhere are then no reason to keep changes
}

// Run does a job. If the context ends, it stores the entries in flight and returns its error.
func Run(ctx context.Context, options Options) (summary *Summary, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	inputs, err := findInputs(options.Paths)
	if err != nil {
		return nil, err
	}
	defer closeInputs(inputs)
	j := &job{Options: options, summary: Summary{Statuses: map[entry.Status]int{}}}
	if j.store, err = corpus.OpenWriter(options.DB, len(inputs) > 0 || options.amendment != nil && options.amendment.Remove == nil); err != nil {
		return nil, err
	}
	defer func() {
		defer j.Runner.Meter.Worked(pipeline.Finished, j.Runner.Meter.Now())
		if closing := j.store.Close(); err == nil {
			err = closing
		}
	}()
	p, err := j.prepare(ctx, inputs)
	if err != nil {
		return nil, err
	} else if p == nil {
		j.store.Keep()
		return &j.summary, nil
	}
	return &j.summary, j.execute(ctx, p)
}

func findInputs(paths []string) ([]*source.Input, error) {
	var inputs []*source.Input
	for _, path := range paths {
		in, err := source.Find(path)
		if err != nil {
			closeInputs(inputs)
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

func closeInputs(inputs []*source.Input) {
	for _, in := range inputs {
		in.Close()
	}
}

// prepare chooses the profile, plans, and brings the list of files up to date.
// There is no plan for patches that come before any page.
func (j *job) prepare(ctx context.Context, inputs []*source.Input) (*plan, error) {
	stored, err := j.store.Profile()
	if err != nil {
		return nil, err
	}
	recorded, err := j.store.Files()
	if err != nil {
		return nil, err
	}
	patches, err := j.loadPatches()
	switch {
	case err != nil || j.amendment != nil && stored.Text == nil:
		return nil, err
	case j.amendment != nil:
		j.choice, err = Stored(stored)
	case stored.Text == nil && len(inputs) == 0:
		err = fmt.Errorf("%s %w", j.DB, corpus.ErrEmpty)
	default:
		j.choice, err = choose(j.Options, inputs, stored, recorded)
	}
	if err != nil {
		return nil, err
	}
	j.choice, j.summary.Patches = j.choice.Patched(patches), len(patches)
	p, err := makePlan(ctx, j.Options, j.choice, inputs, recorded)
	if err != nil {
		return nil, err
	}
	if len(inputs) > 0 && len(p.read)+p.same == 0 {
		return nil, p.unread[0]
	}
	if err := j.checkSameDictionary(ctx, p, inputs, stored, recorded); err != nil {
		return nil, err
	}

	if stored.Origin != j.choice.Origin || stored.Name != j.choice.Name || stored.Version != j.choice.Version || string(stored.Text) != string(j.choice.Text) {
		err = j.store.SetProfile(corpus.Profile{Origin: j.choice.Origin, Name: j.choice.Name, Version: j.choice.Version, Text: j.choice.Text})
	}
	for i := 0; i < len(p.drop) && err == nil; i++ {
		err = j.store.DropFile(p.drop[i].ID)
	}
	files, encodings, resumed := p.moved, map[string]bool{}, false
	for _, r := range p.read {
		files, encodings[r.file.Encoding], resumed = append(files, r.file), true, resumed || r.resumed
	}
	if err == nil && len(files) > 0 {
		err = j.store.PutFiles(files)
	}
	if err == nil && j.Force {
		err = j.store.Outdate()
	}
	s := &j.summary
	s.Profile, s.Encodings, s.Gone, s.Unread = j.choice, slices.Sorted(maps.Keys(encodings)), p.gone, p.unread
	s.Read, s.Unchanged, s.Changed, s.Whole = len(p.read), p.same, p.changed, len(recorded) == len(p.drop)
	return p, err
}

func (j *job) execute(ctx context.Context, p *plan) error {
	// Nothing is kept until an entry shows that the input and the profile belong together.
	proven := p.kept > 0 || len(p.read) == 0
	if proven {
		j.store.Keep()
	}
	j.inputEmpty.Store(!proven && len(j.Paths) > 0)
	for _, r := range p.read {
		j.total.Add(r.page.Size())
	}
	var err error
	if j.IngestOnly {
		err = j.readPages(ctx, p.read, runtime.GOMAXPROCS(0), j.unprocessed)
	} else {
		err = j.process(ctx, p)
	}
	for i := 0; i < len(j.refused) && err == nil; i++ {
		err = j.store.DropFile(j.refused[i])
	}
	j.summary.Read -= len(j.refused)
	if err != nil || j.store.Keeping() {
		return err
	}
	if len(j.summary.Unread) > 0 {
		return j.summary.Unread[0]
	}
	return j.noEntries()
}

func (j *job) noEntries() error {
	return fmt.Errorf("profile %s finds no entries in %s; check its ingest.opens, or name another with --profile",
		j.choice.Name, cmp.Or(strings.Join(j.Paths, ", "), "the recorded pages"))
}

func (j *job) process(ctx context.Context, p *plan) (err error) {
	newIntake, stop, err := j.startRunner(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if closing := stop(); closing != nil {
			err = closing
		}
	}()
	if !j.summary.Whole {
		if err := j.feedDue(ctx, newIntake()); err != nil {
			return err
		}
	}
	readers := runtime.GOMAXPROCS(0)
	if j.Runner.Mode == pipeline.Sequential || j.Runner.Mode == pipeline.Pipeline {
		readers = 1
	}
	return j.readPages(ctx, p.read, readers, newIntake)
}

// feedDue sends in the stored entries that are unprocessed or outdated.
func (j *job) feedDue(ctx context.Context, in *pipeline.Intake) error {
	const typicalBytes = 300
	if j.Progress != nil {
		due, err := j.store.CountDue(j.choice.Version)
		if err != nil {
			return err
		}
		j.total.Add(int64(due) * typicalBytes)
	}
	err := j.store.EachDue(j.choice.Version, func(source entry.Source) error {
		j.advance(typicalBytes)
		return in.Add(ctx, source)
	})
	return errors.Join(err, in.Flush(context.WithoutCancel(ctx)))
}

// advance counts some bytes of input as done.
func (j *job) advance(bytes int) {
	const step = 32 << 10
	if j.Progress == nil {
		return
	}
	if done := j.done.Add(int64(bytes)); done/step != (done-int64(bytes))/step {
		j.Progress(min(1, float64(done)/float64(j.total.Load())))
	}
}

// put is the runner's sink.
func (j *job) put(results []*entry.Result) error {
	j.mu.Lock()
	s := &j.summary
	s.Entries += len(results)
	for _, r := range results {
		s.Statuses[r.Status]++
		if r.Retokenized {
			s.Retokenized++
		}
		if r.Recorrected {
			s.Recorrected++
		}
	}
	j.mu.Unlock()
	if !j.inputEmpty.Load() {
		j.store.Keep()
	}
	return j.store.Put(results, j.choice.Version)
}
