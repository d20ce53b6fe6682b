package update

import (
	"context"
	"errors"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/pipeline"
)

// shares cuts the files into ranges for goroutines to take, and returns where each starts and the last ends.
// The pages at their ends are read twice, so there are only a few to a goroutine.
func shares(files []*planned, readers int) []int {
	const leastBytes, toAReader = 128 << 10, 4
	var total, size int64
	for _, f := range files {
		total += f.page.Size()
	}
	starts := []int{0}
	for i, f := range files {
		if readers > 1 && size >= max(leastBytes, total/int64(toAReader*readers)) {
			starts, size = append(starts, i), 0
		}
		size += f.page.Size()
	}
	return append(starts, len(files))
}

// readPages sends the files' entries into intakes, from several goroutines.
func (r *run) readPages(ctx context.Context, files []*planned, readers int, newIntake func() *pipeline.Intake) error {
	starts := shares(files, readers)
	return inParallel(ctx, readers, len(starts)-1, func(ctx context.Context) (func(int) error, func() error) {
		pr := &pageReader{run: r, reader: r.profile.Layout.NewReader(), in: newIntake(), open: map[int64]*openFile{}}
		return func(i int) error { return pr.readShare(ctx, files, starts[i], starts[i+1]) }, func() error { return pr.in.Flush(ctx) }
	})
}

// pageReader is one of those goroutines.
type pageReader struct {
	*run
	reader *ingest.Reader
	in     *pipeline.Intake
	open   map[int64]*openFile
}

// openFile is a file that has been started, and is not yet done.
type openFile struct {
	*planned
	stored  map[int]bool // the ordinals that an earlier run got to
	entries int
	skipped skippedText
}

// readShare reads each series that starts within a range of the files, to its end.
func (r *pageReader) readShare(ctx context.Context, files []*planned, from, to int) error {
	isInSeries := func(i int) bool {
		if i == len(files) || files[i].afterGap || files[i].page.Root != files[i-1].page.Root {
			return false
		}
		return r.reader.MayContinue(files[i].page) || r.reader.Dangles(files[i-1].page)
	}
	for from < to && ctx.Err() == nil && isInSeries(from) {
		from++
	}
	if from == to {
		return nil
	}
	stream := r.profile.ReadPages(r.reader, r.receiver(ctx))
	for i := from; i < to || isInSeries(i); i++ {
		if err := r.readPage(ctx, stream, files[i]); err != nil {
			return err
		}
	}
	return stream.Break()
}

func (r *pageReader) readPage(ctx context.Context, stream *ingest.Stream, f *planned) (err error) {
	if err = ctx.Err(); err == nil && f.afterGap {
		err = stream.Break()
	}
	id, open := f.file.ID, &openFile{planned: f, skipped: skippedText{store: r.store, file: f.file.ID}}
	if err == nil && f.action == resume {
		open.stored, err = r.store.StoredOrdinals(id)
	}
	if err != nil {
		return err
	}
	r.open[id] = open
	page := watched(f.page, r.progress.advance)
	// The writer keeps its error, and so the next entry meets it.
	page.OnLink = func(l source.Link) { _ = r.store.PutLink(corpus.Link{File: id, Address: l.Address, Hash: l.Hash}) }
	return stream.Read(page, id)
}

func (r *pageReader) receiver(ctx context.Context) engine.Receiver {
	return engine.Receiver{
		Skipped: func(s entry.Skipped) error { return errors.Join(ctx.Err(), r.open[s.File].skipped.add(s)) },
		Entry: func(s entry.Source) error {
			r.commit.sawEntry(s.File)
			file := r.open[s.File]
			file.entries++
			if file.stored[s.Ordinal] {
				return nil
			}
			file.sent++
			return r.in.Add(ctx, s)
		},
		Done: func(page ingest.Done, reshapes []string) error {
			file := r.open[page.File]
			delete(r.open, page.File)
			if page.Refusal != nil {
				file.fault, file.file.MayContinue, file.file.Dangles = page.Refusal, page.MayContinue, page.Dangles
				return nil
			}
			if reshapes != nil {
				if err := r.store.PutReshapes(page.File, reshapes); err != nil {
					return err
				}
			}
			if err := file.skipped.flush(); err != nil {
				return err
			}
			return r.store.FileRead(page.File, file.entries, page.MayContinue, page.Dangles)
		},
	}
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
