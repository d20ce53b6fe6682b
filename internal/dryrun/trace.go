package dryrun

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/update"
)

// Snippet parses the entries in a piece of HTML.
func Snippet(ctx context.Context, e *engine.Engine, html string) ([]entry.Parsed, error) {
	sources, err := e.ReadSnippet(html)
	if err != nil {
		return nil, err
	} else if sources == nil {
		return nil, errors.New("the HTML holds no entry; check ingest.opens, and include the elements that it names")
	}
	return parseFrom(ctx, e, "snippet", sources)
}

// Stored parses a stored entry again, from its page if the ingest settings differ.
func Stored(ctx context.Context, e *engine.Engine, db *corpus.Reader, stored *entry.Parsed) ([]entry.Parsed, error) {
	e, files, err := asForRun(e, db)
	if err != nil {
		return nil, err
	}
	sources := []entry.Source{stored.Original}
	if i := slices.IndexFunc(files, func(f corpus.File) bool { return f.ID == stored.Original.File && f.Layout != e.LayoutVersion }); i >= 0 {
		if sources, err = recut(e, db, files, i, stored); err != nil {
			return nil, err
		}
	}
	return parseFrom(ctx, e, stored.Source.File, sources)
}

// recut finds a stored entry on its page. It may now be cut up, or be part of the last one that starts before it.
func recut(e *engine.Engine, db *corpus.Reader, files []corpus.File, own int, stored *entry.Parsed) (sources []entry.Source, err error) {
	// Its page is read with those that it may continue, or be continued by.
	from, to := own, own+1
	for from > 0 && files[from-1].Leads(files[from]) {
		from--
	}
	for to < len(files) && files[to-1].Leads(files[to]) {
		to++
	}
	var shelf source.Shelf
	defer shelf.Close()
	pages, err := shelf.FindAll(update.Locations(files[from:to]))
	if err != nil {
		return nil, err
	}
	first, last := stored.Source.Line, stored.Original.LineAt(len(stored.Text))
	var before []entry.Source
	for now, err := range patchedSources(e, db, files[from:to], pages) {
		if err != nil {
			return nil, err
		} else if from+int(now.File) != own {
			continue
		}
		if now.Line <= first {
			before = []entry.Source{now}
		}
		overlaps := strings.Contains(stored.Text, now.Text.Plain) || strings.Contains(now.Text.Plain, stored.Text)
		if first <= now.Line && now.Line <= last && overlaps {
			sources = append(sources, now)
		}
	}
	switch {
	case sources != nil:
		return sources, nil
	case before != nil:
		return before, nil
	}
	return nil, fmt.Errorf("%s:%d is in no entry under these ingest settings", files[own].Path, first)
}

func parseFrom(ctx context.Context, e *engine.Engine, file string, sources []entry.Source) ([]entry.Parsed, error) {
	parsed, err := e.Parse(ctx, sources)
	for i := range parsed {
		parsed[i].Source.File = file
	}
	return parsed, err
}
