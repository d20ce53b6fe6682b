package update

import (
	"context"
	"errors"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline"
)

// readPages sends the pages' entries into intakes, from several goroutines.
func (r *run) readPages(ctx context.Context, pages []pageToRead, readers int, newIntake func() *pipeline.Intake) error {
	return inParallel(ctx, readers, len(pages), func(ctx context.Context) (func(int) error, func() error) {
		reader, in := r.profile.Layout.NewReader(), newIntake()
		return func(i int) error { return r.readPage(ctx, reader, pages[i], in) }, func() error { return in.Flush(ctx) }
	})
}

func (r *run) readPage(ctx context.Context, reader *ingest.Reader, p pageToRead, in *pipeline.Intake) (err error) {
	file := p.file.ID
	var stored map[int]bool
	if p.resumed {
		if stored, err = r.store.StoredOrdinals(file); err != nil {
			return err
		}
	}
	entries, skipped := 0, skippedText{store: r.store, file: file}
	reshapes, err := r.profile.ReadPage(reader, watched(p.page, r.progress.advance), ingest.Receiver{
		Skipped: func(s entry.Skipped) error { return errors.Join(ctx.Err(), skipped.add(s)) },
		Entry: func(s entry.Source) error {
			r.commit.sawEntry(file)
			entries++
			if stored[s.Ordinal] {
				return nil
			}
			s.File = file
			return in.Add(ctx, s)
		},
	})
	if errors.As(err, new(*ingest.PageError)) || errors.As(err, new(readError)) {
		r.refuse(file, err)
		return nil
	} else if err != nil {
		return err
	}
	if reshapes != nil {
		if err := r.store.PutReshapes(file, reshapes); err != nil {
			return err
		}
	}
	if err := skipped.flush(); err != nil {
		return err
	}
	return r.store.FileRead(file, entries)
}

func (r *run) refuse(file int64, why error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.summary.Unread, r.refused = append(r.summary.Unread, why), append(r.refused, file)
}

// skippedText holds a file's skipped stretches, so that several take one turn at the store.
type skippedText struct {
	store  *corpus.Writer
	file   int64
	stored int
	held   []entry.Skipped
}

func (s *skippedText) add(stretch entry.Skipped) error {
	const maxHeld = 32
	s.held = append(s.held, stretch)
	if len(s.held) < maxHeld {
		return nil
	}
	return s.flush()
}

func (s *skippedText) flush() error {
	if len(s.held) == 0 {
		return nil
	}
	err := s.store.PutSkipped(s.file, s.stored, s.held)
	s.stored, s.held = s.stored+len(s.held), s.held[:0]
	return err
}
