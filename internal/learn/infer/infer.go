// Package infer writes a profile for a dictionary that nobody has described, from a bounded sample of its pages.
package infer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/layout"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

// Profile returns a commented profile, or says why the pages are no dictionary.
func Profile(name string, pages []*source.Page, encoding string) (*profile.Profile, error) {
	p, err := search(context.Background(), pages, encoding)
	for _, reason := range []error{sample.ErrNoText, layout.ErrNoHeads, layout.ErrNotAllHeads} {
		if errors.Is(err, reason) {
			return nil, fmt.Errorf("these pages seem to be no dictionary, as %w; if they are one, write a profile and name it with --profile", reason)
		}
	}
	if err != nil {
		return nil, err
	}
	p.Name = strings.ToValidUTF8(name, "\uFFFD")
	return p, nil
}

func search(ctx context.Context, pages []*source.Page, encoding string) (*profile.Profile, error) {
	s, err := sample.Read(pages, encoding)
	if err != nil {
		return nil, err
	}
	l, err := layout.Find(s)
	if err != nil {
		return nil, err
	}
	draft := grammar.Draft{Marking: l.Marking, Ingest: l.Settings, Styles: l.Styles}
	draft.Ingest.Styles = map[string]string{}
	for _, style := range draft.Styles {
		draft.Ingest.Styles[style.Name] = style.CSS
	}
	cutter, err := ingest.Compile(draft.Ingest)
	if err != nil {
		return nil, err
	}
	entries, err := l.Sample.Entries(cutter)
	if err != nil {
		return nil, err
	} else if len(entries) == 0 {
		return nil, layout.ErrNoHeads
	}
	found, err := grammar.Find(ctx, draft, entries, l.Keys)
	if err != nil {
		return nil, err
	}
	return found.Profile, nil
}
