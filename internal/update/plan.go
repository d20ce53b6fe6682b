package update

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/source"
)

// plan is what a run will do to each file. Making it changes nothing.
type plan struct {
	database string // for messages
	engine   *engine.Engine
	recorded []corpus.File
	links    map[int64][]corpus.Link // by file
	shelf    source.Shelf
	sheets   source.LinkCache

	files     []*planned             // all that the database will have; in order, once the plan is made
	uncovered map[string]corpus.File // by name: those recorded that are not yet among them
	removed   []corpus.File          // gone, or under another name now

	gone, renamed, noLongerRead []string // the names of some of those
}

// action is what is done to a file.
type action int

const (
	keep   action = iota
	read          // in place of what is stored
	resume        // read, and store what is missing
	refuse        // its bytes can't become text
)

// planned is one file.
type planned struct {
	action
	file, old corpus.File  // old has no ID if the file is new
	page      *source.Page // nil unless an input has it, or it must be read
	named     bool         // an input has it
	fault     error        // why it is refused
	sent      int          // how many of its entries this run has sent to be stored
	peeked    bool         // its edges are known, though it has yet to be read
	afterGap  bool         // the file before it is not read in this run
}

func (f *planned) isRead() bool { return f.action == read || f.action == resume }

// isNews is false of a refusal that stands from an earlier run, and that the user didn't ask about.
func (f *planned) isNews() bool { return f.named || f.old.Refusal == "" }

func newPlan(database string, e *engine.Engine, before state) *plan {
	p := &plan{database: database, engine: e, recorded: before.files, links: map[int64][]corpus.Link{}, uncovered: map[string]corpus.File{}}
	for _, f := range before.files {
		p.uncovered[f.Path] = f
	}
	for _, l := range before.links {
		p.links[l.File] = append(p.links[l.File], l)
	}
	return p
}

// toRead lists the files to read, in order.
func (p *plan) toRead() []*planned {
	return slices.DeleteFunc(slices.Clone(p.files), func(f *planned) bool { return !f.isRead() })
}

// dropped lists the recorded files whose entries go.
func (p *plan) dropped() []corpus.File {
	dropped := slices.Clone(p.removed)
	for _, f := range p.files {
		if f.old.ID != 0 && f.file.ID != f.old.ID {
			dropped = append(dropped, f.old)
		}
	}
	return dropped
}

// addInputs plans for the pages that the user named, which are in the given encoding if that isn't empty.
func (p *plan) addInputs(ctx context.Context, inputs source.Inputs, given string) error {
	for _, page := range inputs.Pages() {
		old := p.uncovered[page.Name]
		p.files = append(p.files, &planned{page: page, old: old, named: true, file: corpus.File{Given: cmp.Or(given, old.Given)}})
	}
	if err := p.inspect(ctx, p.files); err != nil {
		return err
	}
	// An input that has nothing to do with the database leaves no trace in it.
	if len(inputs) > 0 && !slices.ContainsFunc(p.files, func(f *planned) bool { return f.action != refuse || f.old.ID != 0 }) {
		return p.files[0].fault
	}
	for _, in := range inputs {
		if err := p.cover(in); err != nil {
			return err
		}
	}
	return nil
}

// inspect hashes the files' pages and settles their encodings, and so what is done to each.
func (p *plan) inspect(ctx context.Context, files []*planned) error {
	var cache source.PageCache
	inspect := func(i int) error {
		f := files[i]
		if f.fault = cache.Inspect(f.page, p.engine.EncodingFor(f.file.Given)); f.fault != nil {
			f.page.Hash = ""
		}
		return nil
	}
	err := inParallel(ctx, runtime.GOMAXPROCS(0), len(files), func(context.Context) (func(int) error, func() error) {
		return inspect, func() error { return nil }
	})
	for _, f := range files {
		p.decide(f)
	}
	return err
}

// decide compares an inspected page with its record.
func (p *plan) decide(f *planned) {
	page, old, given := f.page, f.old, f.file.Given
	f.file = old
	f.file.Path, f.file.Root, f.file.Given = page.Name, page.Root, given
	// A part of a book that is named on its own keeps its place.
	if old.ID == 0 || f.named && page.HasOwnOrder() {
		f.file.SortKey = page.SortKey()
	}
	if f.fault != nil {
		// The entries that it had are better than none.
		f.action, f.file.Refusal, f.file.MayContinue, f.file.Dangles = refuse, f.fault.Error(), false, false
		if old.Entries == corpus.Incomplete {
			f.file.ID, f.file.Entries = 0, 0
		}
		return
	}
	f.file.Hash, f.file.Encoding, f.file.Layout, f.file.Reader, f.file.Refusal = page.Hash, page.Encoding, p.engine.LayoutVersion, engine.ReaderVersion, ""
	sheetChanged := slices.ContainsFunc(p.links[old.ID], func(l corpus.Link) bool { return p.sheets.Hash(page, l.Address) != l.Hash })
	switch now := f.file; {
	case old.Hash != now.Hash || old.Encoding != now.Encoding || old.Layout != now.Layout || old.Reader != now.Reader || old.Refusal != "" || sheetChanged:
		f.action = read
	case old.Entries == corpus.Incomplete:
		f.action = resume
	default:
		f.action = keep
	}
}

// cover takes the files that an input stands for out of the uncovered, and removes those that it no longer has.
func (p *plan) cover(in *source.Input) error {
	// A recorded folder is this one, moved or copied, if they share a page's bytes, or its name while the old one is gone.
	isThis := map[string]bool{in.Root: true}
	for _, page := range in.Pages {
		if old, found := p.uncovered[page.Name]; found && !isThis[old.Root] {
			isThis[old.Root] = old.Hash == page.Hash || p.isGone(old)
		}
	}
	for _, page := range in.Pages {
		if old, found := p.uncovered[page.Name]; found && !isThis[old.Root] {
			return fmt.Errorf("%s already holds another %s, from %s; use another --db, or name both folders in one command", p.database, page.Name, old.Root)
		}
		delete(p.uncovered, page.Name)
	}
	if !in.Whole || in.Unlisted {
		return nil
	}
	for _, f := range p.stillUncovered() {
		now := locationOf(f)
		if isThis[f.Root] {
			now.Root = in.Root
		}
		if _, covered := source.Below(in.Path, now.Path()); !covered {
			continue
		}
		p.remove(f)
		if f.Hash != "" && !source.IsFile(now.Path()) {
			p.gone = append(p.gone, f.Path)
		} else if f.Entries > 0 {
			p.noLongerRead = append(p.noLongerRead, f.Path)
		}
	}
	return nil
}

func (p *plan) stillUncovered() []corpus.File {
	return slices.DeleteFunc(slices.Clone(p.recorded), func(f corpus.File) bool { return p.uncovered[f.Path].ID == 0 })
}

func (p *plan) remove(f corpus.File) {
	delete(p.uncovered, f.Path)
	p.removed = append(p.removed, f)
}

// addRecorded plans for the files that no input covers. With retry, those that were refused get another try, in the given encoding if any.
func (p *plan) addRecorded(ctx context.Context, retry bool, given string) error {
	var stale []*planned
	for _, old := range p.stillUncovered() {
		f := &planned{file: old, old: old}
		switch {
		case old.Refusal == "" && (old.Entries == corpus.Incomplete || old.Layout != p.engine.LayoutVersion):
			stale = append(stale, f)
		case old.Refusal == "" || !retry:
		case !p.isGone(old):
			f.file.Given, stale = cmp.Or(given, old.Given), append(stale, f)
		case isMissing(old):
			p.remove(old)
			continue
		}
		p.files = append(p.files, f)
	}
	slices.SortStableFunc(p.files, func(a, b *planned) int { return strings.Compare(a.file.SortKey, b.file.SortKey) })
	return p.reopen(ctx, stale)
}

// isMissing is false of a folder that couldn't be listed, of a link that leads nowhere, and if the whole input may just have moved.
func isMissing(f corpus.File) bool {
	_, err := os.Lstat(locationOf(f).Path())
	_, rootErr := os.Stat(f.Root)
	return err != nil && rootErr == nil
}

// reopen finds and inspects the pages of files that no input covers.
func (p *plan) reopen(ctx context.Context, files []*planned) error {
	locations := make([]source.Location, len(files))
	for i, f := range files {
		locations[i] = locationOf(f.old)
	}
	pages, err := p.shelf.FindAll(locations)
	if err != nil {
		return err
	}
	for i, f := range files {
		f.page = pages[i]
	}
	return p.inspect(ctx, files)
}

// number gives an ID to each file that is stored afresh.
func (p *plan) number() {
	var last int64
	for _, f := range p.recorded {
		last = max(last, f.ID)
	}
	for i, f := range p.files {
		if f.action == read || f.file.ID == 0 {
			last++
			f.file.ID = last
		}
		if f.isRead() {
			f.file.Entries, f.afterGap = corpus.Incomplete, i == 0 || !p.files[i-1].isRead()
		}
	}
}
