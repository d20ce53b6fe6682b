package job

import (
	"context"
	"errors"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
)

// readPages sends the pages' entries into intakes, from several goroutines.
func (j *job) readPages(ctx context.Context, pages []reading, readers int, newIntake func() intake) error {
	return inParallel(ctx, readers, len(pages), func(ctx context.Context) (func(int) error, func() error) {
		reader, in := j.choice.Layout.NewReader(), newIntake()
		return func(i int) error { return j.readPage(ctx, reader, pages[i], in) }, func() error { return in.Flush(ctx) }
	})
}

// maxHeldSkips bounds the skipped stretches that wait for one turn at the store.
const maxHeldSkips = 32

func (j *job) readPage(ctx context.Context, reader *ingest.Reader, r reading, in intake) (err error) {
	var stored map[int]bool
	if r.resumed {
		if stored, err = j.store.StoredOrdinals(r.file.ID); err != nil {
			return err
		}
		if len(stored) > 0 && (r.named || !j.inputEmpty.Load()) {
			j.inputEmpty.Store(false)
			j.store.Keep()
		}
	}
	var skipped []ingest.Skipped
	entries, skips := 0, 0
	storeSkipped := func() error {
		if len(skipped) == 0 {
			return nil
		}
		err := j.store.PutSkipped(r.file.ID, skips, skipped)
		skips, skipped = skips+len(skipped), skipped[:0]
		return err
	}
	err = reader.Entries(j.watched(r.page), ingest.Receiver{
		Entry: func(source entry.Source) error {
			if entries == 0 && r.named {
				j.inputEmpty.Store(false)
			}
			if entries++; stored[source.Ordinal] {
				return nil
			}
			source.File = r.file.ID
			return in.Add(ctx, source)
		},
		Skipped: func(s ingest.Skipped) error {
			if skipped = append(skipped, s); len(skipped) < maxHeldSkips {
				return nil
			}
			return errors.Join(ctx.Err(), storeSkipped())
		},
	})
	if errors.As(err, new(*ingest.PageError)) || errors.As(err, new(readError)) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.summary.Unread, j.refused = append(j.summary.Unread, err), append(j.refused, r.file.ID)
		return nil
	}
	if err == nil {
		err = storeSkipped()
	}
	if err != nil {
		return err
	}
	return j.store.FileRead(r.file.ID, entries)
}

// unprocessed is the intake that stores entries as they are.
type unprocessed struct {
	job     *job
	results []*entry.Result
	bytes   int
}

func (u *unprocessed) Add(ctx context.Context, source entry.Source) error {
	u.results, u.bytes = append(u.results, &entry.Result{Source: source}), u.bytes+len(source.Text.Plain)
	if u.bytes < 32<<10 {
		return nil
	}
	return u.Flush(ctx)
}

func (u *unprocessed) Flush(ctx context.Context) error {
	if err := ctx.Err(); err != nil || len(u.results) == 0 {
		return err
	}
	err := u.job.put(u.results)
	u.results, u.bytes = u.results[:0], 0
	return err
}
