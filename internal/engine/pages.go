package engine

import (
	"cmp"
	"errors"
	"iter"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
)

// Receiver takes what pages hold, after the patches of format 1 have split, joined and removed entries.
type Receiver struct {
	Entry   func(entry.Source) error
	Skipped func(entry.Skipped) error // may be nil
	// Done is ingest.Receiver's, with the ids of the patches that reshaped it.
	Done func(page ingest.Done, applied []string) error
}

// ReadPages returns a stream of pages to a receiver. The reader must be of the engine's Layout.
func (e *Engine) ReadPages(reader *ingest.Reader, to Receiver) *ingest.Stream {
	ignore := func(s entry.Source) error {
		if to.Skipped == nil {
			return nil
		}
		return to.Skipped(entry.Skipped{File: s.File, Line: s.Line, Reason: corpus.ByPatch, Text: s.Text.Plain})
	}
	reshaper := e.reshapes.Start(to.Entry, ignore)
	return reader.Stream(ingest.Receiver{
		Entry:   func(s entry.Source) error { return reshaper.Add(s) },
		Skipped: to.Skipped,
		Done: func(page ingest.Done) error {
			if page.Refusal != nil && to.Done == nil {
				return page.Refusal
			}
			last := reshaper
			reshaper = e.reshapes.Start(to.Entry, ignore)
			if err := last.Close(); err != nil || to.Done == nil {
				return err
			}
			return to.Done(page, last.Applied)
		},
	})
}

// EncodingFor returns the encoding for pages that aren't UTF-8: the user's if that isn't empty, or the profile's.
func (e *Engine) EncodingFor(given string) string { return cmp.Or(given, e.Layout.Encoding) }

var errStopped = errors.New("the loop has ended")

// Sources inspects pages and yields their entries, each with its page's index as its File.
// A page is in the encoding that givenFor returns, if that isn't empty.
func (e *Engine) Sources(pages []*source.Page, givenFor func(page int) string) iter.Seq2[entry.Source, error] {
	return func(yield func(entry.Source, error) bool) {
		stopped := false
		stream := e.ReadPages(e.Layout.NewReader(), Receiver{Entry: func(s entry.Source) error {
			stopped = stopped || !yield(s, nil)
			if stopped {
				return errStopped
			}
			return nil
		}})
		var err error
		for i := 0; i < len(pages) && err == nil; i++ {
			if err = pages[i].Inspect(e.EncodingFor(givenFor(i))); err == nil {
				err = stream.Read(pages[i], int64(i))
			}
		}
		if err == nil {
			err = stream.Break()
		}
		if err != nil && !stopped {
			yield(entry.Source{}, err)
		}
	}
}

// ReadSnippet cuts a piece of HTML into entries. All of it counts as dictionary,
// since it lacks the page that ingest.start and ingest.end look for.
func (e *Engine) ReadSnippet(html string) (sources []entry.Source, err error) {
	reader, _ := e.snippetReaders.Get().(*ingest.Reader)
	if reader == nil {
		reader = e.Layout.Unbounded().NewReader()
	}
	err = reader.Entries(source.Snippet("snippet", html), ingest.Receiver{Entry: func(s entry.Source) error {
		sources = append(sources, s)
		return nil
	}})
	e.snippetReaders.Put(reader)
	return sources, err
}
