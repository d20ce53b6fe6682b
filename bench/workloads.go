package bench

import (
	"context"
	"errors"
	"hash/maphash"
	"os"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
)

var seed = maphash.MakeSeed()

// hashOf identifies one result. Sums of it don't depend on the results' order.
func hashOf(file int64, ordinal int, status entry.Status, fields []byte) uint64 {
	type place struct {
		file    int64
		ordinal int
		status  entry.Status
		fields  uint64
	}
	return maphash.Comparable(seed, place{file, ordinal, status, maphash.Bytes(seed, fields)})
}

// endToEnd goes from HTML to a new, closed database.
type endToEnd struct {
	options update.Options
	summary *update.Summary
	sources []entry.Source // kept by digest, if not nil
}

func (w *endToEnd) run(ctx context.Context, options pipeline.Options) (err error) {
	w.options.Schedule = options
	if w.summary, err = update.Run(ctx, w.options); err == nil && len(w.summary.Unread) > 0 {
		err = w.summary.Unread[0]
	}
	return err
}

// digest also removes the database, for the next run.
func (w *endToEnd) digest() (sum uint64, err error) {
	db, err := corpus.Open(w.options.DB)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close(), os.Remove(w.options.DB)) }()
	for row, err := range db.Rows(corpus.Selection{Styles: true}) {
		if err != nil {
			return 0, err
		}
		sum += hashOf(row.File, row.Ordinal, row.Status, row.Fields)
		if w.sources != nil {
			w.sources = append(w.sources, row.Source)
		}
	}
	return sum, nil
}

// compute takes entries that are in memory through the stages, as the paper did.
type compute struct {
	blueprint pipeline.Blueprint
	sources   []entry.Source
	sum       uint64
}

func newCompute(whole *endToEnd) (*compute, error) {
	whole.sources = []entry.Source{}
	if err := whole.run(context.Background(), pipeline.Options{Mode: pipeline.Sequential}); err != nil {
		return nil, err
	}
	_, err := whole.digest()
	return &compute{blueprint: whole.summary.Profile.Blueprint(), sources: whole.sources}, err
}

func (w *compute) run(ctx context.Context, options pipeline.Options) error {
	w.sum = 0
	runner := pipeline.Start(w.blueprint, options, func(results []*entry.Result) error {
		for _, r := range results {
			w.sum += hashOf(r.File, r.Ordinal, r.Status, r.Fields)
		}
		return nil
	})
	return errors.Join(runner.Intake().AddAll(ctx, w.sources), runner.Close())
}

func (w *compute) digest() (uint64, error) { return w.sum, nil }
