package job

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/source"
)

// plan is what a job will do to each file. Making it changes nothing.
type plan struct {
	read    []reading
	moved   []corpus.File // unchanged, but in another place
	drop    []corpus.File // changed or gone
	gone    []string
	kept    int // entries of the inputs' unchanged files
	same    int // the unchanged files
	changed int
	unread  []error
	nextID  int64
}

// reading is a page to read, and the file that it will be.
type reading struct {
	page    *source.Page
	file    corpus.File
	resumed bool // some of its entries are stored
	named   bool // it is in an input, not only in the database
}

// inParallel runs work(i) for each i below count, in order, on some goroutines.
// Each goroutine calls start for its work function, and calls finish at its end.
func inParallel(ctx context.Context, goroutines, count int, start func(context.Context) (work func(i int) error, finish func() error)) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(goroutines, count) {
		group.Go(func() error {
			work, finish := start(ctx)
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(i); err != nil {
					return err
				}
			}
			return finish()
		})
	}
	return group.Wait()
}

// inspect hashes the pages and settles their encodings. An ambiguous encoding stops
// the job; a page that can't be read at all is left without a hash.
func inspect(ctx context.Context, pages []*source.Page, encodingOf func(i int) string, layout *ingest.Layout) (unread []error, err error) {
	errs := make([]error, len(pages))
	var cache source.PageCache
	err = inParallel(ctx, runtime.GOMAXPROCS(0), len(pages), func(context.Context) (func(int) error, func() error) {
		return func(i int) error {
			if errs[i] = cache.Inspect(pages[i], encodingOf(i), layout.Encoding); errs[i] != nil {
				pages[i].Hash = ""
			}
			return nil
		}, func() error { return nil }
	})
	unread = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	if first := slices.IndexFunc(unread, func(err error) bool { return errors.Is(err, source.ErrAmbiguous) }); first >= 0 {
		return nil, unread[first]
	}
	return unread, err
}

func makePlan(ctx context.Context, options Options, choice *Choice, inputs []*source.Input, recorded []corpus.File) (*plan, error) {
	if err := placeInputs(inputs, recorded); err != nil {
		return nil, err
	}
	p := &plan{nextID: 1}
	byName := make(map[string]corpus.File, len(recorded))
	for _, f := range recorded {
		byName[f.Path], p.nextID = f, max(p.nextID, f.ID+1)
	}
	pages := pagesOf(inputs)
	var err error
	p.unread, err = inspect(ctx, pages, func(i int) string {
		if options.Encoding != "" {
			return options.Encoding
		}
		return byName[pages[i].Name].Given
	}, choice.Layout)
	if err != nil {
		return nil, err
	}
	for _, in := range inputs {
		if err := p.addInput(in, options, choice, recorded, byName); err != nil {
			return nil, err
		}
	}
	for i := range p.read {
		p.read[i].named = true
	}
	// What no input covers is read again from its recorded place, if it has to be.
	var stale []corpus.File
	for _, f := range recorded {
		if _, left := byName[f.Path]; left && (f.Entries == corpus.Incomplete || f.Layout != choice.LayoutVersion) {
			stale = append(stale, f)
		}
	}
	return p, p.addRecorded(ctx, stale, options, choice)
}

// addInput plans for an input's pages, and takes the files that it covers out of byName.
func (p *plan) addInput(in *source.Input, options Options, choice *Choice, recorded []corpus.File, byName map[string]corpus.File) error {
	p.unread = append(p.unread, in.Unread...)
	// A recorded folder is this one, moved or copied, if they share a page's bytes, or its name while the old one is gone.
	isThis := map[string]bool{in.Root: true}
	for _, page := range in.Pages {
		if old, found := byName[page.Name]; found && !isThis[old.Root] {
			_, err := os.Stat(location(old.Root, old.Path))
			isThis[old.Root] = old.Hash == page.Hash || err != nil && !isFile(old.Root)
		}
	}
	for _, page := range in.Pages {
		old, found := byName[page.Name]
		if found && !isThis[old.Root] {
			return fmt.Errorf("%s already holds another %s, from %s; use another --db, or name both folders in one command", options.DB, page.Name, old.Root)
		}
		delete(byName, page.Name)
		if page.Hash != "" {
			p.addPage(page, in.Root, old, options, choice)
		}
	}
	if !in.Whole || in.Unread != nil {
		return nil
	}
	for _, f := range recorded {
		if _, left := byName[f.Path]; !left {
			continue
		}
		root := f.Root
		if isThis[root] {
			root = in.Root
		}
		if _, covered := source.Below(in.Path, location(root, f.Path)); covered {
			delete(byName, f.Path)
			p.drop = append(p.drop, f)
			if !isFile(location(root, f.Path)) {
				p.gone = append(p.gone, f.Path)
			}
		}
	}
	return nil
}

// addPage plans for a page, which old is the record of if it has an ID.
func (p *plan) addPage(page *source.Page, root string, old corpus.File, options Options, choice *Choice) {
	file := corpus.File{
		ID: old.ID, Path: page.Name, Root: root, Hash: page.Hash, Encoding: page.Encoding,
		Given: old.Given, Layout: choice.LayoutVersion, Entries: old.Entries,
	}
	if options.Encoding != "" {
		file.Given = options.Encoding
	}
	switch same := old.Hash == file.Hash && old.Encoding == file.Encoding && old.Layout == file.Layout; {
	case same && old.Entries == corpus.Incomplete:
		p.read = append(p.read, reading{page: page, file: file, resumed: true})
	case same:
		p.same, p.kept = p.same+1, p.kept+old.Entries
		if file != old {
			p.moved = append(p.moved, file)
		}
	default:
		if old.ID != 0 {
			p.drop, p.changed = append(p.drop, old), p.changed+1
		}
		file.ID, file.Entries = p.nextID, corpus.Incomplete
		p.nextID++
		p.read = append(p.read, reading{page: page, file: file})
	}
}

// recordedPages finds files where they were last read. Archives stay open until the context ends.
func recordedPages(ctx context.Context, files []corpus.File) ([]*source.Page, error) {
	pages := make([]*source.Page, len(files))
	archives := map[string]map[string]*source.Page{}
	var missing []string
	for i, f := range files {
		if !isFile(f.Root) {
			if in, err := source.Find(location(f.Root, f.Path)); err == nil {
				pages[i] = in.Pages[0]
			}
		} else if archives[f.Root] == nil {
			archives[f.Root] = map[string]*source.Page{}
			if in, err := source.Find(f.Root); err == nil {
				context.AfterFunc(ctx, in.Close)
				for _, page := range in.Pages {
					archives[f.Root][page.Name] = page
				}
			}
		}
		if pages[i] == nil {
			pages[i] = archives[f.Root][f.Path]
		}
		if pages[i] == nil {
			missing = append(missing, location(f.Root, f.Path))
		} else {
			pages[i].Name = f.Path
		}
	}
	if missing != nil {
		return nil, fmt.Errorf("pages must be read again, but %d are missing (%s); name their folder: dictproc run FOLDER",
			len(missing), strings.Join(missing[:min(len(missing), 3)], ", "))
	}
	return pages, nil
}

func (p *plan) addRecorded(ctx context.Context, files []corpus.File, options Options, choice *Choice) error {
	pages, err := recordedPages(ctx, files)
	if err != nil {
		return err
	}
	unread, err := inspect(ctx, pages, func(i int) string { return files[i].Given }, choice.Layout)
	if err != nil {
		return err
	}
	p.unread, options.Encoding = append(p.unread, unread...), ""
	for i, f := range files {
		if pages[i].Hash != "" {
			p.addPage(pages[i], f.Root, f, options, choice)
		}
	}
	return nil
}
