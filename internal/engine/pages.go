package engine

import (
	"errors"
	"iter"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
)

// ReadPage streams an inspected page's entries as the patches split, join and remove
// them, and returns the ids of those that did. The reader must be of the engine's Layout.
func (e *Engine) ReadPage(reader *ingest.Reader, page *source.Page, to ingest.Receiver) (applied []string, err error) {
	reshaper := e.Patches.Reshape(to.Entry, func(s entry.Source) error {
		if to.Skipped == nil {
			return nil
		}
		return to.Skipped(entry.Skipped{Line: s.Line, Reason: "no entry, by a patch", Text: s.Text.Plain})
	})
	if err = reader.Entries(page, ingest.Receiver{Entry: reshaper.Add, Skipped: to.Skipped}); err == nil {
		err = reshaper.Close()
	}
	return reshaper.Applied, err
}

var errStopped = errors.New("the loop has ended")

// Sources inspects a page, in the given encoding if that isn't empty, and yields the entries that ReadPage gives.
func (e *Engine) Sources(reader *ingest.Reader, page *source.Page, given string) iter.Seq2[entry.Source, error] {
	return func(yield func(entry.Source, error) bool) {
		stopped := false
		err := page.Inspect(given, e.Layout.Encoding)
		if err == nil {
			_, err = e.ReadPage(reader, page, ingest.Receiver{Entry: func(s entry.Source) error {
				stopped = stopped || !yield(s, nil)
				if stopped {
					return errStopped
				}
				return nil
			}})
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
