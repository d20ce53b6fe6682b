// Package infer writes a profile for a dictionary that nobody has described, from a bounded sample of its pages.
// Package layout finds the entries, and grammar their fields. This one joins them, and makes the result fit to read.
package infer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/layout"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

// Profile returns a commented profile, or says why the pages are no dictionary.
func Profile(ctx context.Context, name string, pages []*source.Page, encoding string) (*profile.Profile, error) {
	p, err := search(ctx, pages, encoding)
	for _, reason := range []error{sample.ErrNoText, layout.ErrNoHeads, layout.ErrWeakHeads} {
		if errors.Is(err, reason) {
			return nil, fmt.Errorf("these pages seem to be no dictionary, as %w; if they are one, see how they are set with profile survey, write a profile, and name it with --profile", reason)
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
	first, err := cutHarmlessly(l, l.Styles)
	if err != nil {
		return nil, err
	} else if len(first.entries) == 0 {
		return nil, layout.ErrNoHeads
	}
	found, err := grammar.Find(ctx, first.draft, first.entries, l.Keys)
	if err != nil {
		return nil, err
	}
	p := found.Profile
	p.Comments["name"] = fmt.Sprintf("Inferred from %s on %s. The comments give the evidence.\n", output.Count(len(first.entries), "entry", "entries"),
		output.Count(len(s.Pages), "page", "pages")) +
		"Edit it, and see what changes with: dictproc profile try FILE"
	commentOnIngest(p)
	addExpansions(p, first.skipped)
	return p, addExamples(ctx, p, l.Sample, found.Parsed)
}

func commentOnIngest(p *profile.Profile) {
	for key, comment := range map[string]struct {
		isSet bool
		text  string
	}{
		"lines":       {p.Ingest.Lines, "Entries are parted by line breaks."},
		"wrapped":     {p.Ingest.Wrapped, "Sentences run on from line to line."},
		"split":       {p.Ingest.Split != nil, "Some entries start within a block."},
		"show":        {p.Ingest.Show != "", "The pages hide these, but they hold much of the text."},
		"page_number": {p.Ingest.PageNumber != "", "These hold numbers that rise steadily, with several entries to each."},
		"remove":      {p.Ingest.Remove != "", "Running numbers, or navigation."},
	} {
		if comment.isSet {
			p.Comments["ingest."+key] = comment.text
		}
	}
}
