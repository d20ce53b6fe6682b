package update

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/source"
)

// checkSameDictionary refuses inputs unless something shows that they belong with what is stored.
func (r *run) checkSameDictionary(ctx context.Context, p *plan, inputs source.Inputs, before state) error {
	// Pages without entries, such as a site's index, prove nothing.
	recorded := slices.DeleteFunc(slices.Clone(before.files), func(f corpus.File) bool { return f.Entries == 0 })
	pages := slices.DeleteFunc(inputs.Pages(), func(page *source.Page) bool { return page.Hash == "" })
	if len(pages) == 0 || len(recorded) == 0 || sharePage(pages, recorded) {
		return nil
	}
	replaced, others := p.split(recorded)
	var same bool
	var err error
	switch {
	case len(replaced) == 0:
		same = r.sameProfile(inputs, pages, before.profile)
	case slices.ContainsFunc(others, func(f corpus.File) bool { return f.Root == replaced[0].Root && source.IsFile(locationOf(f).Path()) }):
		same = true // a part of the folder was edited, and the rest is in place
	default:
		same, err = r.openAlike(ctx, pages, replaced)
	}
	if same || err != nil {
		return err
	}
	if !r.anyEntry(ctx, pages, func(entry.Source) bool { return true }) {
		return cmp.Or(ctx.Err(), fmt.Errorf("%w; for another dictionary, name another file with --db", r.noEntries()))
	}
	return fmt.Errorf("%s holds %s, from %s, and %s seems to be another dictionary; name another file with --db, or if they are one, name all its pages in one command",
		r.DB, before.profile.Name, recorded[0].Root, strings.Join(r.Paths, ", "))
}

func sharePage(pages []*source.Page, recorded []corpus.File) bool {
	hashes := make(map[string]bool, len(recorded))
	for _, f := range recorded {
		hashes[f.Hash] = true
	}
	return slices.ContainsFunc(pages, func(page *source.Page) bool { return hashes[page.Hash] })
}

// split separates the files that the inputs would replace or drop from the others.
func (p *plan) split(recorded []corpus.File) (replaced, others []corpus.File) {
	lost := map[string]bool{}
	for _, f := range p.removed {
		lost[f.Path] = true
	}
	for _, f := range p.files {
		lost[f.old.Path] = f.named && f.action == read
	}
	for _, f := range recorded {
		if lost[f.Path] {
			replaced = append(replaced, f)
		} else {
			others = append(others, f)
		}
	}
	return replaced, others
}

// sameProfile reports whether the pages would get the stored profile without the database.
func (r *run) sameProfile(inputs source.Inputs, pages []*source.Page, stored corpus.Profile) bool {
	if r.Given != nil || r.Profile != "" || choose.BesideInputs(inputs) != "" {
		sameSource := r.profile.Origin == stored.Origin && stored.Origin != corpus.Inferred
		return r.profile.Name == stored.Name && (sameSource || r.profile.Version == stored.Version)
	}
	if name := choose.Recognise(pages); name != "" && stored.Origin == corpus.BuiltIn {
		return name == stored.Name
	}
	return r.profile.Recognises(pages)
}

var errFound = errors.New("found")

// anyEntry reads the pages until an entry passes a test.
func (r *run) anyEntry(ctx context.Context, pages []*source.Page, test func(entry.Source) bool) bool {
	reader, receiver := r.profile.Layout.NewReader(), ingest.Receiver{
		Entry: func(s entry.Source) error {
			if test(s) {
				return errFound
			}
			return ctx.Err()
		},
		Skipped: func(entry.Skipped) error { return ctx.Err() },
	}
	// A page's own faults are reported when it is read to be stored.
	return slices.ContainsFunc(pages, func(page *source.Page) bool {
		return ctx.Err() == nil && errors.Is(reader.Entries(page, receiver), errFound)
	})
}

// openAlike reports whether a fair share of the files' entries open as some in the pages do.
func (r *run) openAlike(ctx context.Context, pages []*source.Page, files []corpus.File) (bool, error) {
	const sample, share = 1000, 4
	openings := map[string]bool{}
	for i := 0; i < len(files) && len(openings) < sample; i++ {
		sources, err := r.store.FirstSources(files[i].ID)
		if err != nil {
			return false, err
		}
		for _, s := range sources {
			openings[opening(s)] = true
		}
	}
	old, read, found := len(openings), 0, 0
	r.anyEntry(ctx, pages, func(s entry.Source) bool {
		read++
		if words := opening(s); openings[words] {
			delete(openings, words)
			found++
		}
		return found*share >= old
	})
	return old == 0 || found > 0 && found*share >= min(old, read), ctx.Err()
}

// opening is an entry's first words. Headwords alone are shared by all dictionaries of a language.
func opening(s entry.Source) string {
	const length = 3
	var words []string
	for word := range strings.FieldsFuncSeq(s.Text.Plain, func(r rune) bool { return !unicode.IsLetter(r) }) {
		words = append(words, word)
		if len(words) == length {
			break
		}
	}
	return strings.Join(words, " ")
}
