package update

import (
	"context"
	"iter"
	"runtime"
	"slices"

	"github.com/dictproc/dictproc/corpus"
)

// An entry may run on into the next file. So a series of files, of which each
// but the last leads to the next, is read as a whole or not at all.

// readWholeSeries extends the plan to every series that has changed, or that a run left unfinished.
func (p *plan) readWholeSeries(ctx context.Context) error {
	for slices.ContainsFunc(p.files, func(f *planned) bool { return f.action == keep || f.action == resume }) {
		if err := p.peek(ctx); err != nil {
			return err
		}
		oldSeries := p.recordedSeries()
		var closed []*planned
		for series := range seriesOf(p.files) {
			closed = append(closed, settle(series, oldSeries[series[0].old.ID])...)
		}
		closed = slices.DeleteFunc(closed, func(f *planned) bool { return f.old.Refusal != "" && p.isGone(f.old) })
		if len(closed) == 0 {
			break
		}
		// They may have changed too, so all is looked at again.
		if err := p.reopen(ctx, closed); err != nil {
			return err
		}
	}
	return nil
}

// peek finds the edges of the pages that are to be read.
func (p *plan) peek(ctx context.Context) error {
	files := slices.DeleteFunc(p.toRead(), func(f *planned) bool { return f.peeked })
	return inParallel(ctx, runtime.GOMAXPROCS(0), len(files), func(context.Context) (func(int) error, func() error) {
		reader := p.engine.Layout.NewReader()
		return func(i int) error {
			f := files[i]
			f.file.MayContinue, f.file.Dangles, f.peeked = reader.MayContinue(f.page), reader.Dangles(f.page), true
			return nil
		}, func() error { return nil }
	})
}

func seriesOf(files []*planned) iter.Seq[[]*planned] {
	return func(yield func([]*planned) bool) {
		for from, to := 0, 1; to <= len(files); to++ {
			if to < len(files) && files[to-1].file.Leads(files[to].file) {
				continue
			}
			if !yield(files[from:to]) {
				return
			}
			from = to
		}
	}
}

// recordedSeries has the IDs of each series that the stored entries came from, under its first.
func (p *plan) recordedSeries() map[int64][]int64 {
	resumed := map[int64]*planned{}
	for _, f := range p.files {
		if f.action == resume {
			resumed[f.old.ID] = f
		}
	}
	all := map[int64][]int64{}
	var first int64
	var before corpus.File
	for _, f := range p.recorded {
		// An unfinished file's edges aren't recorded. If it has changed since, they may have been anything.
		if now := resumed[f.ID]; now != nil {
			f.MayContinue, f.Dangles = now.file.MayContinue, now.file.Dangles
		} else if f.Entries == corpus.Incomplete {
			f.MayContinue, f.Dangles = true, true
		}
		if !before.Leads(f) {
			first = f.ID
		}
		all[first], before = append(all[first], f.ID), f
	}
	return all
}

// settle has all of a series read if any of it must be. It returns the files whose pages must be opened first.
func settle(series []*planned, recorded []int64) (closed []*planned) {
	needed := keep
	for i, f := range series {
		switch {
		case f.action == read || len(series) != len(recorded) || f.old.ID != recorded[i] || f.action == refuse && f.old.Refusal == "":
			needed = read
		case f.action == resume && needed == keep:
			needed = resume
		}
	}
	for _, f := range series {
		switch {
		case needed == keep || f.action == refuse:
		case f.page == nil:
			closed = append(closed, f)
		default:
			f.action = needed
		}
	}
	return closed
}
