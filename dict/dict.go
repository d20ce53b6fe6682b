// Package dict is dictproc as a library: it loads a profile, parses a dictionary's
// pages, and builds and reads its database. Records come as iterators, in source order.
package dict

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

// Record is an entry, with the members of the JSONL export. Its Spans and Styles are filled.
type Record = entry.Record

// Options says how to read some pages. The zero value does as dictproc run does.
type Options struct {
	// Profile is nil for the one beside the pages, else the database's own, else a
	// built-in that recognises them, else an inferred one.
	Profile *profile.Profile
	// Encoding, such as "windows-1250", is that of the pages that aren't UTF-8.
	// Those that declare none need it, unless the profile has one.
	Encoding string
}

// LoadProfile loads a built-in profile by its name, or a file, and checks it. It may then be edited.
func LoadProfile(name string) (*profile.Profile, error) {
	chosen, err := choose.Named(name)
	if err != nil {
		return nil, err
	}
	return profile.Parse(name, chosen.Text)
}

// Parse yields the records of a file, folder or archive, and stores nothing. It holds only
// the entries in flight, so a reference has no ID; those of a DB do. An error ends the loop.
func Parse(ctx context.Context, path string, options Options) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		if err := parse(ctx, path, options, yield); err != nil {
			yield(nil, err)
		}
	}
}

func parse(ctx context.Context, path string, options Options, yield func(*Record, error) bool) error {
	inputs, err := source.FindAll([]string{path})
	if err != nil {
		return err
	}
	defer inputs.Close()
	if err := cmp.Or(source.CheckEncoding(options.Encoding), inputs.NamePages(nil)); err != nil {
		return err
	}
	e, err := choose.For(ctx, choose.Request{Given: options.Profile, Inputs: inputs, Encoding: options.Encoding})
	if err != nil {
		return err
	}
	pages, ids := inputs.Pages(), lexicon.IDs{}
	for parsed, err := range e.Stream(ctx, e.Sources(pages, func(int) string { return options.Encoding })) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		parsed.ID, parsed.Source.File = ids.Next(&parsed.Record), pages[parsed.Original.File].Name
		if !yield(located(parsed, e.Engine), nil) {
			return nil
		}
	}
	if len(ids) == 0 {
		return fmt.Errorf("profile %s finds no entries in %s; check its ingest.opens", e.Name, path)
	}
	return nil
}

// located copies the record, so that keeping it doesn't keep all that the stages made of its batch.
func located(parsed *entry.Parsed, e *engine.Engine) *Record {
	parsed.Locate(e.Layout.Classes)
	record := parsed.Record
	return &record
}
