package update

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline"
)

// process stores the entries of some pages, and parses them and all else that is due.
func (r *run) process(ctx context.Context, pages []*planned) (err error) {
	r.progress.report = r.Progress
	for _, p := range pages {
		r.progress.expect(p.page.Size())
	}
	readers := runtime.GOMAXPROCS(0)
	if r.IngestOnly {
		return r.readPages(ctx, pages, readers, r.unparsedIntake)
	}
	runner, err := r.startRunner(ctx)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(runner.Close(), err) }()
	if !r.summary.Whole {
		if err := r.feedDue(ctx, runner.Intake()); err != nil {
			return err
		}
	}
	if mode := r.Schedule.Mode; mode == pipeline.Sequential || mode == pipeline.Pipeline {
		readers = 1
	}
	return r.readPages(ctx, pages, readers, runner.Intake)
}

func (r *run) startRunner(ctx context.Context) (Runner, error) {
	if r.Remote != nil {
		return r.Remote(ctx, r.profile.Engine, r.put)
	}
	return pipeline.Start(r.profile.Blueprint(), r.Schedule, r.put), nil
}

// feedDue sends in the stored entries that are unparsed or outdated.
func (r *run) feedDue(ctx context.Context, in *pipeline.Intake) (err error) {
	const typicalBytes = 300
	if r.Progress != nil {
		due, err := r.store.CountDue(r.profile.Version)
		if err != nil {
			return err
		}
		r.progress.expect(int64(due) * typicalBytes)
	}
	defer func() { err = errors.Join(err, in.Flush(context.WithoutCancel(ctx))) }()
	for due, err := range r.store.Due(r.profile.Version) {
		if err != nil {
			return err
		}
		r.progress.advance(typicalBytes)
		if err := in.Add(ctx, due); err != nil {
			return err
		}
	}
	return nil
}

// unparsedIntake returns an intake that stores entries as they are.
func (r *run) unparsedIntake() *pipeline.Intake {
	return pipeline.NewIntake(256, 32<<10, func(ctx context.Context, sources []entry.Source) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		results := make([]*entry.Result, len(sources))
		for i, source := range sources {
			results[i] = &entry.Result{Source: source}
		}
		return r.put(results)
	})
}

// put is the runner's sink.
func (r *run) put(results []*entry.Result) error {
	r.count(results)
	return r.store.Put(results, r.profile.Version)
}

func (r *run) count(results []*entry.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.summary
	s.Entries += len(results)
	for _, result := range results {
		s.Statuses[result.Status]++
		if s.Whole {
			r.glances.add(result)
		}
		if result.Retokenized {
			s.Retokenized++
		}
		if result.Recorrected {
			s.Recorrected++
		}
	}
}
