package infer

import (
	"slices"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/layout"
	"github.com/dictproc/dictproc/internal/ordered"
)

// cut is what the real ingest makes of the sample, with some styles.
type cut struct {
	draft   grammar.Draft
	entries []entry.Source
	skipped []string
}

func cutWith(l *layout.Layout, styles []grammar.Style) (*cut, error) {
	c := &cut{draft: grammar.Draft{Marking: l.Marking, Ingest: l.Settings, Styles: styles}}
	cutter, err := ingest.Compile(c.draft.IngestSettings())
	if err != nil {
		return nil, err
	}
	return c, l.Sample.Cut(cutter, ingest.Receiver{
		Entry: func(one entry.Source) error {
			c.entries = append(c.entries, one)
			return nil
		},
		Skipped: func(one entry.Skipped) error {
			c.skipped = append(c.skipped, one.Text)
			return nil
		},
	})
}

// cutHarmlessly leaves out the styles whose tags would keep the layout's patterns from seeing some entries.
func cutHarmlessly(l *layout.Layout, styles []grammar.Style) (*cut, error) {
	styled, err := cutWith(l, styles)
	if err != nil || isAbout(len(styled.entries), len(l.Keys)) {
		return styled, err
	}
	needed := slices.DeleteFunc(slices.Clone(styles), func(style grammar.Style) bool { return l.Settings.Styles[style.Name] == "" })
	unstyled, err := cutWith(l, needed)
	if err != nil || isAbout(len(styled.entries), len(unstyled.entries)) {
		return styled, err
	}
	harmless, err := ordered.Each(styles, func(style grammar.Style) ([]grammar.Style, error) {
		one, err := cutWith(l, append(slices.Clip(needed), style))
		if err != nil || !isAbout(len(one.entries), len(unstyled.entries)) {
			return nil, err
		}
		return []grammar.Style{style}, nil
	})
	if err != nil {
		return nil, err
	}
	return cutWith(l, slices.Concat(harmless...))
}

// isAbout allows for the odd block that was no entry anyway.
func isAbout(count, expected int) bool { return 500*max(count-expected, expected-count) <= expected }
