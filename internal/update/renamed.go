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
	if len(p.uncovered) == 0 {
		return nil
	}
	before := len(p.removed)
	p.removeCopies()
	var added []*source.Page
	for _, f := range p.files {
		if f.old.ID == 0 && f.action == read {
			added = append(added, f.page)
		}
	}
	edited, err := r.editedInto(ctx, p, added)
	for _, f := range edited {
		p.remove(f)
	}
	for _, f := range p.removed[before:] {
		if !slices.Contains(p.gone, f.Path) {
			p.renamed = append(p.renamed, f.Path)
		}
	}
	return err
}

func (p *plan) isGone(f corpus.File) bool { return p.shelf.Find(locationOf(f)) == nil }

// move is a change to the start of files' names.
type move struct{ root, from, to string }

// removeCopies removes the files that have a page's bytes, and those that have moved along with one.
func (p *plan) removeCopies() {
	byHash, names := map[string]*planned{}, map[string]bool{}
	for _, f := range p.files {
		byHash[f.page.Hash], names[f.page.Name] = f, true
	}
	var moves []move
	for _, f := range p.stillUncovered() {
		// Pages without entries, such as an index, may be the same in two volumes.
		copied := byHash[f.Hash]
		if copied == nil || f.Entries == 0 || copied.old.ID != 0 && !p.isGone(f) {
			continue
		}
		p.remove(f)
		if m := moveBetween(f, copied.page.Name); !slices.Contains(moves, m) && path.Base(f.Path) == path.Base(copied.page.Name) {
			moves = append(moves, m)
		}
	}
	for _, m := range moves {
		for _, f := range p.stillUncovered() {
			switch rest, within := strings.CutPrefix(f.Path, m.from); {
			case !within || f.Root != m.root:
			case names[m.to+rest]:
				p.remove(f)
			case p.isGone(f):
				p.remove(f)
				p.gone = append(p.gone, f.Path)
			}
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

// editedInto returns the uncovered files of whose first entries most are in the pages. For
// a file that is gone it is enough that they open alike.
func (r *run) editedInto(ctx context.Context, p *plan, pages []*source.Page) (found []corpus.File, err error) {
	files := slices.DeleteFunc(p.stillUncovered(), func(f corpus.File) bool { return f.Entries == 0 })
	if len(files) == 0 || pages == nil {
		return nil, nil
	}
	const sample, compared = 50, 200 // entries of a file, and bytes of each
	seen, signs := map[string]bool{}, make([][]string, len(files))
	for i, f := range files {
		sources, err := r.store.FirstSources(f.ID)
		if err != nil {
			return nil, err
		}
		isGone := p.isGone(f)
		for _, s := range sources[:min(len(sources), sample)] {
			sign := strings.Clone(entry.Prefix(s.Text.Plain, compared))
			if isGone {
				sign = opening(s)
			}
			signs[i], seen[sign] = append(signs[i], sign), false
		}
	}
	r.anyEntry(ctx, pages, func(s entry.Source) bool {
		for _, sign := range []string{entry.Prefix(s.Text.Plain, compared), opening(s)} {
			if found, wanted := seen[sign]; wanted && !found {
				seen[sign] = true
			}
		}
		return false
	})
	for i, f := range files {
		all := len(signs[i])
		if missing := slices.DeleteFunc(signs[i], func(sign string) bool { return seen[sign] }); 2*len(missing) < all {
			found = append(found, f)
		}
	}
	return found, ctx.Err()
}
