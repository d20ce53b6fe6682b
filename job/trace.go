package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/profile"
)

// parse takes the entries that feed adds through the profile's stages, to a sink.
func (c *Choice) parse(ctx context.Context, mode pipeline.Mode, feed func(add func(entry.Source) error) error, sink func(*entry.Result) error) error {
	runner := pipeline.Start(c.Blueprint(), onEveryCore(mode), func(results []*entry.Result) error {
		for _, r := range results {
			if err := sink(r); err != nil {
				return err
			}
		}
		return nil
	})
	in := runner.Intake()
	err := feed(func(s entry.Source) error { return in.Add(ctx, s) })
	if err == nil {
		err = in.Flush(ctx)
	}
	if closing := runner.Close(); closing != nil {
		return closing
	}
	return err
}

// Blueprint wires the profile's stages.
func (c *Choice) Blueprint() pipeline.Blueprint {
	return pipeline.NewBlueprint(c.Corrector, c.Tokenizer, c.Grammar, c.Revision)
}

// recordOf decodes a result. Ids depend on other entries, so it has none.
func recordOf(r *entry.Result, file string) (entry.Record, error) {
	record := entry.Record{Status: r.Status, Source: entry.Place{File: file, Line: r.Line}, Text: r.Text.Plain}
	err := json.Unmarshal(r.Fields, &record.Body)
	return record, err
}

// trace parses some entries of one file, and keeps what each stage did.
func (c *Choice) trace(ctx context.Context, file string, sources []entry.Source) ([]corpus.Stored, error) {
	traces := make([]corpus.Stored, len(sources))
	err := c.parse(ctx, pipeline.Sequential, func(add func(entry.Source) error) (err error) {
		for i := 0; i < len(sources) && err == nil; i++ {
			sources[i].Ordinal = i
			err = add(sources[i])
		}
		return err
	}, func(r *entry.Result) (err error) {
		t := &traces[r.Ordinal]
		t.Original, t.Tokens = r.Source, entry.UnpackTokens(r.Tokens)
		if t.Record, err = recordOf(r, file); err != nil || len(r.Trips) == 0 {
			return err
		}
		return json.Unmarshal(r.Trips, &t.Trips)
	})
	return traces, err
}

// TraceSnippet parses the entries in a piece of HTML.
func (c *Choice) TraceSnippet(ctx context.Context, html string) ([]corpus.Stored, error) {
	sources, err := c.ReadSnippet(html)
	if err != nil {
		return nil, err
	} else if sources == nil {
		return nil, errors.New("the HTML holds no entry; check ingest.opens, and include the elements that it names")
	}
	return c.trace(ctx, "snippet", sources)
}

// TraceStored parses a stored entry again, from its page if the ingest settings differ.
func (c *Choice) TraceStored(ctx context.Context, db *corpus.Reader, s *corpus.Stored) ([]corpus.Stored, error) {
	c, err := c.patchedAs(db)
	if err != nil {
		return nil, err
	}
	files, err := db.Files()
	if err != nil {
		return nil, err
	}
	sources := []entry.Source{s.Original}
	if i := slices.IndexFunc(files, func(f corpus.File) bool { return f.Path == s.Source.File && f.Layout != c.LayoutVersion }); i >= 0 {
		pages, err := recordedPages(ctx, files[i:i+1])
		if err != nil {
			return nil, err
		}
		sources = nil
		// The entry may now be cut up, or be part of the last one that starts before it.
		var before entry.Source
		err = c.reread(pages[0], files[i], func(now entry.Source) error {
			if now.Line <= s.Source.Line {
				before = now
			}
			if now.Line >= s.Source.Line && now.Line <= s.Original.LineAt(len(s.Text)) && (strings.Contains(s.Text, now.Text.Plain) || strings.Contains(now.Text.Plain, s.Text)) {
				sources = append(sources, now)
			}
			return nil
		})
		if err != nil {
			return nil, err
		} else if sources == nil && before.Text.Plain == "" {
			return nil, fmt.Errorf("%s:%d is in no entry under these ingest settings", s.Source.File, s.Source.Line)
		} else if sources == nil {
			sources = []entry.Source{before}
		}
	}
	return c.trace(ctx, s.Source.File, sources)
}

// Mismatch is an example that its profile gets wrong.
type Mismatch struct {
	Line        int   // in the profile
	Err         error // why there is no one entry to compare
	Differences []profile.Difference
}

// CheckExamples parses the profile's examples, and returns those that come out otherwise.
func (c *Choice) CheckExamples(ctx context.Context) []Mismatch {
	var mismatches []Mismatch
	for _, example := range c.Examples {
		traces, err := c.TraceSnippet(ctx, example.HTML)
		if err == nil && len(traces) > 1 {
			err = fmt.Errorf("the HTML holds %d entries, not one", len(traces))
		}
		if err != nil {
			mismatches = append(mismatches, Mismatch{Line: example.Line, Err: err})
		} else if wrong := example.Check(&traces[0].Record); len(wrong) > 0 {
			mismatches = append(mismatches, Mismatch{Line: example.Line, Differences: wrong})
		}
	}
	return mismatches
}
