package update

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/source"
)

// plan is what a run will do to each file. Making it changes nothing.
type plan struct {
	database string // for messages
	engine   *engine.Engine
	release  func() // closes the archives of reread

	read   []pageToRead  // of the inputs
	reread []pageToRead  // that no input covers, from their recorded places
	moved  []corpus.File // unchanged, but in another place
	drop   []corpus.File // changed or gone
	gone   []string
	unread []error

	unchanged, changed int // files
	entriesKept        int // of the inputs' unchanged files
	entriesElsewhere   int // of the files that the run leaves alone
	nextID             int64
}

// pageToRead is a page with the file that it will be.
type pageToRead struct {
	page    *source.Page
	file    corpus.File
	resumed bool // some of its entries may be stored
}

func (p *plan) pages() []pageToRead { return slices.Concat(p.read, p.reread) }

func (p *plan) summary(chosen choose.Profile, filesBefore int) Summary {
	var encodings []string
	for _, page := range p.pages() {
		encodings = append(encodings, page.file.Encoding)
	}
	slices.Sort(encodings)
	return Summary{
		Profile: chosen, Encodings: slices.Compact(encodings), Statuses: map[entry.Status]int{},
		Read: len(encodings), Unchanged: p.unchanged, Changed: p.changed, Gone: p.gone, Unread: p.unread, Whole: filesBefore == len(p.drop),
	}
}

// make plans for the inputs, which are in the given encoding if that isn't empty, and for the recorded files.
func (p *plan) make(ctx context.Context, inputs source.Inputs, given string, recorded []corpus.File) error {
	p.nextID = 1
	uncovered := make(map[string]corpus.File, len(recorded)) // by name
	for _, f := range recorded {
		uncovered[f.Path], p.nextID = f, max(p.nextID, f.ID+1)
	}
	pages := inputs.Pages()
	if err := p.inspect(ctx, pages, func(i int) string { return cmp.Or(given, uncovered[pages[i].Name].Given) }); err != nil {
		return err
	}
	for _, in := range inputs {
		if err := p.addInput(in, given, recorded, uncovered); err != nil {
			return err
		}
	}
	if len(inputs) > 0 && len(p.read)+p.unchanged == 0 {
		return p.unread[0]
	}
	var stale []corpus.File
	for _, f := range recorded {
		if _, left := uncovered[f.Path]; !left {
			continue
		}
		if f.Entries == corpus.Incomplete || f.Layout != p.engine.LayoutVersion {
			stale = append(stale, f)
		} else {
			p.entriesElsewhere += f.Entries
		}
	}
	return p.addRecorded(ctx, stale)
}

// inspect hashes the pages and settles their encodings. An ambiguous encoding stops
// the run; a page that can't be read at all is left without a hash.
func (p *plan) inspect(ctx context.Context, pages []*source.Page, givenFor func(i int) string) error {
	errs := make([]error, len(pages))
	var cache source.PageCache
	inspect := func(i int) error {
		if errs[i] = cache.Inspect(pages[i], givenFor(i), p.engine.Layout.Encoding); errs[i] != nil {
			pages[i].Hash = ""
		}
		return nil
	}
	stopped := inParallel(ctx, runtime.GOMAXPROCS(0), len(pages), func(context.Context) (func(int) error, func() error) {
		return inspect, func() error { return nil }
	})
	for _, err := range errs {
		if errors.Is(err, source.ErrAmbiguous) {
			return err
		} else if err != nil {
			p.unread = append(p.unread, err)
		}
	}
	return stopped
}

// addInput plans for an input's pages, and takes the files that it covers out of uncovered.
func (p *plan) addInput(in *source.Input, given string, recorded []corpus.File, uncovered map[string]corpus.File) error {
	p.unread = append(p.unread, in.Unread...)
	// A recorded folder is this one, moved or copied, if they share a page's bytes, or its name while the old one is gone.
	isThis := map[string]bool{in.Root: true}
	for _, page := range in.Pages {
		if old, found := uncovered[page.Name]; found && !isThis[old.Root] {
			_, err := os.Stat(locationOf(old).Path())
			isThis[old.Root] = old.Hash == page.Hash || err != nil && !source.IsFile(old.Root)
		}
	}
	for _, page := range in.Pages {
		old, found := uncovered[page.Name]
		if found && !isThis[old.Root] {
			return fmt.Errorf("%s already holds another %s, from %s; use another --db, or name both folders in one command", p.database, page.Name, old.Root)
		}
		delete(uncovered, page.Name)
		p.read = p.addPage(p.read, page, in.Root, cmp.Or(given, old.Given), old)
	}
	if !in.Whole || in.Unread != nil {
		return nil
	}
	for _, f := range recorded {
		if _, left := uncovered[f.Path]; !left {
			continue
		}
		now := locationOf(f)
		if isThis[f.Root] {
			now.Root = in.Root
		}
		if _, covered := source.Below(in.Path, now.Path()); covered {
			delete(uncovered, f.Path)
			p.drop = append(p.drop, f)
			if !source.IsFile(now.Path()) {
				p.gone = append(p.gone, f.Path)
			}
		}
	}
	return nil
}

// addPage plans for a page, which old is the record of if it has an ID, and appends it to a list if it must be read.
func (p *plan) addPage(toRead []pageToRead, page *source.Page, root, given string, old corpus.File) []pageToRead {
	file := corpus.File{
		ID: old.ID, Path: page.Name, SortKey: source.SortKey(page.Name), Root: root, Hash: page.Hash,
		Encoding: page.Encoding, Given: given, Layout: p.engine.LayoutVersion, Entries: old.Entries,
	}
	switch same := old.Hash == file.Hash && old.Encoding == file.Encoding && old.Layout == file.Layout; {
	case page.Hash == "":
		return toRead
	case same && old.Entries == corpus.Incomplete:
		return append(toRead, pageToRead{page: page, file: file, resumed: true})
	case same:
		p.unchanged, p.entriesKept = p.unchanged+1, p.entriesKept+old.Entries
		if file != old {
			p.moved = append(p.moved, file)
		}
		return toRead
	}
	if old.ID != 0 {
		p.drop, p.changed = append(p.drop, old), p.changed+1
	}
	file.ID, file.Entries = p.nextID, corpus.Incomplete
	p.nextID++
	return append(toRead, pageToRead{page: page, file: file})
}

func (p *plan) addRecorded(ctx context.Context, files []corpus.File) error {
	pages, release, err := source.Reopen(Locations(files))
	if err != nil {
		return err
	}
	p.release = release
	if err := p.inspect(ctx, pages, func(i int) string { return files[i].Given }); err != nil {
		return err
	}
	for i, f := range files {
		p.reread = p.addPage(p.reread, pages[i], f.Root, f.Given, f)
	}
	return nil
}
