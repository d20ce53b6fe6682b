// Package infer writes a profile for a dictionary that nobody has described, from a bounded sample of its pages.
package infer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/layout"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/ordered"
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
	draft, entries, err := cut(l)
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

// cut runs the real ingest on the sample. It leaves out the styles whose tags would keep the rules from seeing some entries.
func cut(l *layout.Layout) (draft grammar.Draft, entries []entry.Source, err error) {
	if draft, entries, err = cutWith(l, l.Styles); err != nil || len(entries) == len(l.Keys) {
		return draft, entries, err
	}
	needed := slices.DeleteFunc(slices.Clone(l.Styles), func(style grammar.Style) bool { return l.Settings.Styles[style.Name] == "" })
	_, unstyled, err := cutWith(l, needed)
	if err != nil || isAbout(len(entries), len(unstyled)) {
		return draft, entries, err
	}
	harmless, err := ordered.Each(l.Styles, func(style grammar.Style) ([]grammar.Style, error) {
		_, entries, err := cutWith(l, append(slices.Clip(needed), style))
		if !isAbout(len(entries), len(unstyled)) {
			return nil, err
		}
		return []grammar.Style{style}, err
	})
	if err != nil {
		return draft, nil, err
	}
	return cutWith(l, slices.Concat(harmless...))
}

// isAbout allows for the odd block that was no entry anyway.
func isAbout(count, expected int) bool { return 500*max(count-expected, expected-count) <= expected }

func cutWith(l *layout.Layout, styles []grammar.Style) (draft grammar.Draft, entries []entry.Source, err error) {
	draft = grammar.Draft{Marking: l.Marking, Ingest: l.Settings, Styles: styles}
	draft.Ingest.Styles = map[string]string{}
	for _, style := range styles {
		draft.Ingest.Styles[style.Name] = style.CSS
	}
	cutter, err := ingest.Compile(draft.Ingest)
	if err == nil {
		entries, err = l.Sample.Entries(cutter)
	}
	return draft, entries, err
}
