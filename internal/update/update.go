// Package update brings a database up to date with some pages and a profile: it plans
// which files to read, takes their entries through a runner, and decides what to commit.
package update

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/migrate"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/review/apply"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/profile"
)

// Options says what a run is to do.
type Options struct {
	DB       string
	Paths    []string
	Profile  string           // as choose.Request's Name
	Given    *profile.Profile // as its Given
	Encoding string

	IngestOnly bool // store the entries without parsing them
	Force      bool // parse again what is up to date
	Schedule   pipeline.Options

	// Remote, if set, starts a runner that has the stages done elsewhere, in place of the Schedule's.
	Remote func(context.Context, *engine.Engine, pipeline.Sink) (Runner, error)
	// Progress, if set, hears now and then what share of the work is done. Several goroutines call it.
	Progress func(share float64)
}

// Runner takes entries through the stages to a sink, as a pipeline.Runner does.
type Runner interface {
	Intake() *pipeline.Intake
	Close() error
}

// run is one run, from the time that its profile is known.
type run struct {
	Options
	store    *corpus.Writer
	profile  choose.Profile
	commit   *commitRule
	progress progress
	retries  bool // the files that an earlier run refused

	mu      sync.Mutex
	summary Summary
	glances glances // while the summary is Whole
}

// Run reads what is new in the paths, and parses what is due. If the context ends, it
// stores the entries in flight and returns its error.
func Run(ctx context.Context, options Options) (summary *Summary, err error) {
	inputs, err := source.FindAll(options.Paths)
	if err != nil {
		return nil, err
	}
	defer inputs.Close()
	store, err := migrate.OpenWriter(ctx, options.DB, len(inputs) > 0)
	if err != nil {
		return nil, err
	}
	defer func() {
		meter := options.Schedule.Meter
		defer meter.Worked(pipeline.Finished, meter.Now())
		err = cmp.Or(err, store.Close())
	}()
	before, err := readState(store)
	if err != nil {
		return nil, err
	}
	if before.profile.Text == nil && len(inputs) == 0 {
		return nil, fmt.Errorf("%s %w", options.DB, corpus.ErrEmpty)
	}
	if err := inputs.NamePages(Locations(before.files)); err != nil {
		return nil, err
	}
	chosen, err := choose.For(ctx, choose.Request{Given: options.Given, Name: options.Profile, Inputs: inputs, Encoding: options.Encoding, Stored: before.profile})
	if err != nil {
		return nil, err
	}
	r := &run{Options: options, store: store, profile: chosen, retries: true}
	return &r.summary, r.update(ctx, inputs, before)
}

// Refresh brings the entries of an open database up to date with its own profile and
// its patches. Unless it fails early, it confirms all that has been written.
func Refresh(ctx context.Context, store *corpus.Writer) error {
	before, err := readState(store)
	if err != nil {
		return err
	}
	chosen, err := choose.Stored(before.profile)
	if err != nil {
		return err
	}
	r := &run{Options: Options{Schedule: pipeline.OnEveryCore()}, store: store, profile: chosen}
	if err := r.update(ctx, nil, before); err != nil {
		return err
	}
	return cmp.Or(r.summary.Unread...)
}

// state is what a database held before the run.
type state struct {
	profile corpus.Profile
	files   []corpus.File
	links   []corpus.Link
}

func readState(store *corpus.Writer) (s state, err error) {
	if s.profile, err = store.Profile(); err == nil {
		s.files, err = store.Files()
	}
	if err == nil {
		s.links, err = store.Links()
	}
	return s, err
}

func (r *run) update(ctx context.Context, inputs source.Inputs, before state) (err error) {
	old, err := r.store.PatchesOfFormat1()
	if err != nil {
		return err
	}
	r.profile.Engine = r.profile.Reshaping(old)
	p := newPlan(r.DB, r.profile.Engine, before)
	defer p.shelf.Close()
	if err := r.makePlan(ctx, p, inputs, before); err != nil {
		return err
	}
	r.summary = Summary{Profile: r.profile, Statuses: map[entry.Status]int{}, Whole: len(before.files) == len(p.dropped())}
	r.commit = newCommitRule(r.store, p, len(inputs) > 0)
	if err := r.record(p, before.profile); err != nil {
		return err
	}
	if err := r.process(ctx, p.toRead()); err != nil {
		return err
	}
	if err := r.recordRefusals(p); err != nil {
		return err
	}
	if err := r.placePatches(ctx); err != nil {
		return err
	}
	r.summary.summarise(p, inputs)
	if r.summary.Omissions, err = r.store.Omissions(); err == nil && !r.commit.isMet() {
		return cmp.Or(cmp.Or(r.summary.Unread...), r.noEntries())
	} else if err != nil || r.IngestOnly {
		return err
	}
	return r.takeCensus()
}

func (r *run) makePlan(ctx context.Context, p *plan, inputs source.Inputs, before state) error {
	if err := p.addInputs(ctx, inputs, r.Encoding); err != nil {
		return err
	}
	if err := r.removeRenamed(ctx, p); err != nil {
		return err
	}
	if err := r.checkSameDictionary(ctx, p, inputs, before); err != nil {
		return err
	}
	if err := p.addRecorded(ctx, r.retries, r.Encoding); err != nil {
		return err
	}
	err := p.readWholeSeries(ctx)
	p.number()
	return err
}

// recordRefusals takes back what came of the files that failed while they were read, and remembers why they did.
func (r *run) recordRefusals(p *plan) error {
	for _, f := range p.toRead() {
		if f.fault == nil {
			continue
		}
		f.file.Entries, f.file.Refusal = 0, f.fault.Error()
		r.summary.Entries, r.summary.Whole = r.summary.Entries-f.sent, false
		if err := errors.Join(r.store.DropFile(f.file.ID), r.store.PutFiles([]corpus.File{f.file})); err != nil {
			return err
		}
	}
	return nil
}

// placePatches applies the patches to the stored entries, if the files have changed since that was done.
func (r *run) placePatches(ctx context.Context) (err error) {
	changed, err := apply.Pending(ctx, apply.To{Store: r.store, Engine: r.profile.Engine, Unparsed: r.IngestOnly})
	if err == nil {
		r.summary.Whole = r.summary.Whole && !changed
		r.summary.Stale, err = r.store.CountStale()
	}
	return err
}

func (r *run) noEntries() error {
	advice := "check its ingest.opens, try ingest.ignore_sheets = true, or name another with --profile"
	if missing := r.summary.MissingSheets; missing != nil {
		advice = "their style sheet " + output.Some(missing) + " was not found; " + advice
	}
	return fmt.Errorf("profile %s finds no entries in %s; %s", r.profile.Name, cmp.Or(strings.Join(r.Paths, ", "), "the recorded pages"), advice)
}

// record brings the database's profile and its list of files up to date.
func (r *run) record(p *plan, old corpus.Profile) error {
	if now := r.profile.ForStore(); !reflect.DeepEqual(now, old) {
		if err := r.store.SetProfile(now); err != nil {
			return err
		}
	}
	for _, f := range p.dropped() {
		if err := r.store.DropFile(f.ID); err != nil {
			return err
		}
	}
	var files []corpus.File
	for _, f := range p.files {
		if f.file != f.old || f.isRead() {
			files = append(files, f.file)
		}
	}
	if len(files) > 0 {
		if err := r.store.PutFiles(files); err != nil {
			return err
		}
	}
	if r.Force {
		return r.store.Outdate()
	}
	return nil
}
