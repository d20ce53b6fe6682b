package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/internal/output"
)

// Input is a file, folder or archive that the user named.
type Input struct {
	Path   string // absolute, without links
	Root   string // what the pages' names are relative to
	Folder string // that it is, or is in, as the user spelled it; empty for an archive
	Whole  bool   // Pages is all that Root holds
	Pages  []*Page

	PassedOver []string // files that might have been pages
	Unlisted   bool     // a folder couldn't be listed. It is among the pages, and fails to open

	archives []*archive
}

// Inputs is all that the user named.
type Inputs []*Input

// FindAll lists the pages at each path.
func FindAll(paths []string) (Inputs, error) {
	var inputs Inputs
	for _, path := range paths {
		in, err := Find(path)
		if err != nil {
			inputs.Close()
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

// Pages lists the pages of every input.
func (inputs Inputs) Pages() []*Page {
	var pages []*Page
	for _, in := range inputs {
		pages = append(pages, in.Pages...)
	}
	return pages
}

// Close releases the inputs' archives.
func (inputs Inputs) Close() {
	for _, in := range inputs {
		in.Close()
	}
}

// Close releases the input's archives.
func (in *Input) Close() {
	for _, a := range in.archives {
		a.close()
	}
}

// IsFile reports whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Find lists the pages of a file, folder or archive, in their order.
func Find(name string) (*Input, error) {
	if name == "" {
		return nil, errors.New("the path is empty; name a file or a folder, or . for this one")
	}
	real, err := filepath.Abs(name)
	if err == nil {
		real, err = filepath.EvalSymlinks(real)
	}
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(real)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist; name an HTML file, a folder or an archive", name)
	} else if err != nil {
		return nil, err
	}
	in := &Input{Path: real, Root: real, Whole: true}
	if err := in.list(name, info); err != nil {
		in.Close()
		return nil, err
	}
	keys := make(map[*Page]string, len(in.Pages))
	for _, page := range in.Pages {
		page.Root = in.Root
		if page.order != "" {
			page.order = naturalKey(filepath.Base(real)) + page.order // so that volumes don't mix
		}
		keys[page] = page.SortKey()
	}
	slices.SortStableFunc(in.Pages, func(a, b *Page) int { return strings.Compare(keys[a], keys[b]) })
	return in, nil
}

// list takes the path as the user spelled it.
func (in *Input) list(shown string, info fs.FileInfo) error {
	switch unpack := unpackerFor(shown); {
	case info.IsDir():
		in.Folder = shown
		walk := folderWalk{Input: in, seen: map[string]bool{in.Path: true}}
		walk.folder(in.Path, shown, "")
		in.choose(walk.files)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file; save the pages to a file first", shown)
	case unpack != nil:
		a := in.newArchive(shown, info.Size())
		if err := unpack(a, in.Path); errors.Is(err, errExpands) {
			return fmt.Errorf("%s %w", shown, errExpands)
		} else if err != nil {
			return fmt.Errorf("%s can't be read as an archive (%w); unpack it and name the folder", shown, err)
		}
		in.choose(a.files)
	default:
		in.Root, in.Folder, in.Whole = filepath.Dir(in.Path), filepath.Dir(shown), false
		file := fileOnDisk(in.Path, shown, filepath.Base(in.Path))
		decompress(file)
		in.add(file)
	}
	if len(in.Pages) == 0 {
		return fmt.Errorf("%s holds no pages%s; name a folder with files such as .html, or an archive itself", shown, only(in.PassedOver))
	}
	return nil
}

func only(names []string) string {
	if names == nil {
		return ""
	}
	return ", only " + output.Some(names)
}

// unreadable returns a page that stands for a fault in finding it, so that the fault is reported and remembered as any page's is.
func unreadable(name, shown string, why error) *Page {
	return &Page{Name: name, Path: shown, Open: func() (io.ReadCloser, error) { return nil, why }}
}

// Below returns a path relative to a folder, with slashes, if it is that folder or lies in it.
func Below(folder, name string) (string, bool) {
	rel, err := filepath.Rel(folder, name)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}
