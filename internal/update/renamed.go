package update

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
)

// removeRenamed removes the recorded files that an input has under another name, as after
// it was renamed or zipped. Left there, they would give each entry twice.
func (r *run) removeRenamed(ctx context.Context, p *plan) error {
	var added []*source.Page
	for _, f := range p.files {
		if f.old.ID == 0 && f.action == read {
			added = append(added, f.page)
		}
	}
	if added == nil || len(p.uncovered) == 0 {
		return nil
	}
	before := len(p.removed)
	p.removeCopies(added)
	gone := slices.DeleteFunc(p.stillUncovered(), func(f corpus.File) bool { return f.Entries == 0 || p.shelf.Find(locationOf(f)) != nil })
	edited, err := r.foundIn(ctx, added, gone)
	for _, f := range edited {
		p.remove(f)
	}
	for _, f := range p.removed[before:] {
		p.renamed = append(p.renamed, f.Path)
	}
	return err
}

// move is a change to the start of files' names.
type move struct{ root, from, to string }

// removeCopies removes the files that have a page's bytes, and those that have moved along with one.
func (p *plan) removeCopies(pages []*source.Page) {
	byHash, names := map[string]*source.Page{}, map[string]bool{}
	for _, page := range pages {
		byHash[page.Hash], names[page.Name] = page, true
	}
	var moves []move
	for _, f := range p.stillUncovered() {
		// Pages without entries, such as an index, may be the same in two volumes.
		if page := byHash[f.Hash]; page != nil && f.Entries != 0 {
			p.remove(f)
			if m := moveBetween(f, page.Name); !slices.Contains(moves, m) && path.Base(f.Path) == path.Base(page.Name) {
				moves = append(moves, m)
			}
		}
	}
	for _, f := range p.stillUncovered() {
		if slices.ContainsFunc(moves, func(m move) bool {
			rest, within := strings.CutPrefix(f.Path, m.from)
			return within && f.Root == m.root && names[m.to+rest]
		}) {
			p.remove(f)
		}
	}
}

func moveBetween(f corpus.File, name string) move {
	from, to := strings.SplitAfter(f.Path, "/"), strings.SplitAfter(name, "/")
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	return move{f.Root, strings.Join(from, ""), strings.Join(to, "")}
}

// foundIn returns the files of whose first entries most open as some in the pages do.
func (r *run) foundIn(ctx context.Context, pages []*source.Page, files []corpus.File) (found []corpus.File, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	const sample = 50
	seen, openings := map[string]bool{}, make([][]string, len(files))
	for i, f := range files {
		sources, err := r.store.FirstSources(f.ID)
		if err != nil {
			return nil, err
		}
		for _, s := range sources[:min(len(sources), sample)] {
			openings[i], seen[opening(s)] = append(openings[i], opening(s)), false
		}
	}
	r.anyEntry(ctx, pages, func(s entry.Source) bool {
		if _, wanted := seen[opening(s)]; wanted {
			seen[opening(s)] = true
		}
		return false
	})
	for i, f := range files {
		if missing := slices.DeleteFunc(slices.Clone(openings[i]), func(words string) bool { return seen[words] }); 2*len(missing) < len(openings[i]) {
			found = append(found, f)
		}
	}
	return found, ctx.Err()
}
