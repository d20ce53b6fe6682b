package job

import (
	"context"
	"errors"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/pipeline"
)

// readPages sends the pages' entries into intakes, from several goroutines.
func (j *job) readPages(ctx context.Context, pages []reading, readers int, newIntake func() *pipeline.Intake) error {
	return inParallel(ctx, readers, len(pages), func(ctx context.Context) (func(int) error, func() error) {
		reader, in := j.choice.Layout.NewReader(), newIntake()
		return func(i int) error { return j.readPage(ctx, reader, pages[i], in) }, func() error { return in.Flush(ctx) }
	})
}

// maxHeldSkips bounds the skipped stretches that wait for one turn at the store.
const maxHeldSkips = 32

func (j *job) readPage(ctx context.Context, reader *ingest.Reader, r reading, in *pipeline.Intake) (err error) {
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
	var skipped []entry.Skipped
	entries, skips := 0, 0
	storeSkipped := func() error {
		if len(skipped) == 0 {
			return nil
		}
		err := j.store.PutSkipped(r.file.ID, skips, skipped)
		skips, skipped = skips+len(skipped), skipped[:0]
		return err
	}
	skip := func(s entry.Skipped) error {
		skipped = append(skipped, s)
		if len(skipped) < maxHeldSkips {
			return nil
		}
		return errors.Join(ctx.Err(), storeSkipped())
	}
	reshapes, err := j.choice.entriesOf(reader, j.watched(r.page), ingest.Receiver{Skipped: skip, Entry: func(source entry.Source) error {
		if entries == 0 && r.named {
			j.inputEmpty.Store(false)
		}
		entries++
		if stored[source.Ordinal] {
			return nil
		}
		source.File = r.file.ID
		return in.Add(ctx, source)
	}})
	if err == nil && reshapes != nil {
		err = j.store.PutReshapes(r.file.ID, reshapes)
	}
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

// unprocessed returns an intake that stores entries as they are.
func (j *job) unprocessed() *pipeline.Intake {
	return pipeline.NewIntake(256, 32<<10, func(ctx context.Context, sources []entry.Source) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		results := make([]*entry.Result, len(sources))
		for i, source := range sources {
			results[i] = &entry.Result{Source: source}
		}
		return j.put(results)
	})
}

// entriesOf streams a page's entries as the patches split, join and remove them, and returns the ids of those that did.
func (c *Choice) entriesOf(reader *ingest.Reader, page *source.Page, to ingest.Receiver) (applied []string, err error) {
	reshaper := c.patches.Reshape(to.Entry, func(s entry.Source) error {
		return to.Skipped(entry.Skipped{Line: s.Line, Reason: "no entry, by a patch", Text: s.Text.Plain})
	})
	if err = reader.Entries(page, ingest.Receiver{Entry: reshaper.Add, Skipped: to.Skipped}); err == nil {
		err = reshaper.Close()
	}
	return reshaper.Applied, err
}
