package source

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
)

// Location is where a page was read: its name, below a folder or in an archive.
type Location struct{ Root, Name string }

// Path is the same however the page was named.
func (l Location) Path() string { return filepath.Join(l.Root, filepath.FromSlash(l.Name)) }

// rebase names an input's pages relative to a folder above its root.
func rebase(in *Input, root string) {
	prefix, _ := Below(root, in.Root)
	for _, page := range in.Pages {
		page.Name, page.Root = path.Join(prefix, page.Name), root
	}
	in.Root = root
}

// NamePages gives every page one name: the one that it has in the database, if
// the input is part of a recorded folder, and one that no other page has.
func (inputs Inputs) NamePages(recorded []Location) error {
	// A part of a recorded folder is named from that folder's root.
	for _, in := range inputs {
		part := slices.IndexFunc(recorded, func(f Location) bool {
			if len(f.Root) >= len(in.Root) {
				return false
			}
			_, inside := Below(in.Root, f.Path())
			return inside
		})
		if part >= 0 {
			rebase(in, recorded[part].Root)
		}
	}
	// So is a part of another input.
	for _, in := range inputs {
		for _, other := range inputs {
			if _, inside := Below(other.Path, in.Path); inside && other.Whole && len(other.Root) < len(in.Root) {
				rebase(in, other.Root)
			}
		}
	}
	clash := dedupe(inputs)
	if clash == "" {
		return nil
	}
	// Like names, as in two volumes, are told apart by the folders above them.
	common := inputs[0].Root
	for _, in := range inputs {
		common = commonFolder(common, in.Root)
	}
	for _, in := range inputs {
		rebase(in, common)
	}
	if clash = dedupe(inputs); clash != "" {
		return fmt.Errorf("two pages are both named %s; rename one", clash)
	}
	return nil
}

// commonFolder goes up from a folder until it holds a path.
func commonFolder(folder, path string) string {
	for {
		if _, inside := Below(folder, path); inside || folder == filepath.Dir(folder) {
			return folder
		}
		folder = filepath.Dir(folder)
	}
}

// dedupe removes pages that were named twice, and returns a name that different pages share.
func dedupe(inputs Inputs) (clash string) {
	owners := map[string]*Input{}
	for _, in := range inputs {
		in.Pages = slices.DeleteFunc(in.Pages, func(page *Page) bool {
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
