package job

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/source"
)

// location is where a page is, however its path was spelled.
func location(root, name string) string { return filepath.Join(root, filepath.FromSlash(name)) }

// rebase names an input's pages relative to a folder above its root.
func rebase(in *source.Input, root string) {
	prefix, _ := source.Below(root, in.Root)
	for _, page := range in.Pages {
		page.Name = path.Join(prefix, page.Name)
	}
	in.Root = root
}

// placeInputs gives every page one name: the one that it has in the database, if
// the input is part of a recorded folder, and one that no other page has.
func placeInputs(inputs []*source.Input, recorded []corpus.File) error {
	for _, in := range inputs {
		part := slices.IndexFunc(recorded, func(f corpus.File) bool {
			if len(f.Root) >= len(in.Root) {
				return false
			}
			_, inside := source.Below(in.Root, location(f.Root, f.Path))
			return inside
		})
		if part >= 0 {
			rebase(in, recorded[part].Root)
		}
	}
	for _, in := range inputs {
		for _, other := range inputs {
			if _, inside := source.Below(other.Path, in.Path); inside && other.Whole && len(other.Root) < len(in.Root) {
				rebase(in, other.Root)
			}
		}
	}
	clash := dedupe(inputs)
	if clash == "" {
		return nil
	}
	common := inputs[0].Root
	for _, in := range inputs {
		for _, inside := source.Below(common, in.Root); !inside && common != filepath.Dir(common); _, inside = source.Below(common, in.Root) {
			common = filepath.Dir(common)
		}
	}
	for _, in := range inputs {
		rebase(in, common)
	}
	if clash = dedupe(inputs); clash != "" {
		return fmt.Errorf("two pages are both named %s; rename one", clash)
	}
	return nil
}

// dedupe removes pages that were named twice, and returns a name that different pages share.
func dedupe(inputs []*source.Input) (clash string) {
	owners := map[string]*source.Input{}
	for _, in := range inputs {
		in.Pages = slices.DeleteFunc(in.Pages, func(page *source.Page) bool {
			owner := owners[page.Name]
			if owner == nil {
				owners[page.Name] = in
			} else if owner == in || owner.Root != in.Root {
				clash = page.Name
			}
			return owner != nil && owner != in && owner.Root == in.Root
		})
	}
	return clash
}
