package source

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Limits on an archive: pages compress about 5 to 20 times.
const (
	maxExpansion     = 200
	freeExpansion    = 32 << 20 // bytes that any archive may expand to
	maxArchiveExpand = 16 << 30
)

var archiveExtensions = []string{".zip", ".epub"}

// Input is a file, folder or archive that the user named.
type Input struct {
	Path   string // absolute, without links
	Root   string // what the pages' names are relative to
	Folder string // that it is, or is in, as the user spelled it; empty for an archive
	Whole  bool   // Pages is all that Root holds
	Pages  []*Page
	Unread []error // parts that couldn't be listed

	archives []io.Closer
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
	for _, archive := range in.archives {
		_ = archive.Close() // it was only read
	}
}

// IsFile reports whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// Find lists the pages of a file, folder or archive, in natural order.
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
		return nil, fmt.Errorf("%s does not exist; name an HTML file, a folder, a .zip or an .epub", name)
	} else if err != nil {
		return nil, err
	}
	in := &Input{Path: real, Root: real, Whole: true}
	switch {
	case info.IsDir():
		in.Folder = name
		in.walk(real, name, "", map[string]bool{real: true})
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file; save the pages to a file first", name)
	case hasExtension(name, archiveExtensions):
		if err := in.unpack(real, name); err != nil {
			in.Close()
			return nil, err
		}
	default:
		in.Root, in.Folder, in.Whole = filepath.Dir(real), filepath.Dir(name), false
		in.addFile(real, name, filepath.Base(real))
	}
	if len(in.Pages) == 0 {
		in.Close()
		if in.Unread != nil {
			return nil, in.Unread[0]
		}
		return nil, fmt.Errorf("%s holds no pages; name a folder with %s files, or a .zip or .epub itself", name, strings.Join(pageExtensions, ", "))
	}
	keys := make(map[*Page]string, len(in.Pages))
	for _, page := range in.Pages {
		page.Name = norm.NFC.String(strings.ToValidUTF8(page.Name, "\uFFFD"))
		keys[page] = SortKey(page.Name)
	}
	slices.SortStableFunc(in.Pages, func(a, b *Page) int { return strings.Compare(keys[a], keys[b]) })
	return in, nil
}

func (in *Input) addFile(real, shown, name string) {
	in.Pages = append(in.Pages, &Page{Name: name, Path: shown, real: real, Open: func() (io.ReadCloser, error) { return os.Open(real) }})
}

// isClutter is true of what systems and editors leave beside the pages.
func isClutter(name string) bool {
	return name == "__MACOSX" || name == ".git" || strings.HasPrefix(name, "._") || strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".#")
}

// walk follows links, but reads nothing twice: a link into the root, or to what it has seen, is passed over.
func (in *Input) walk(dir, shown, prefix string, seen map[string]bool) {
	children, err := os.ReadDir(dir)
	if err != nil {
		in.Unread = append(in.Unread, err)
	}
	for _, child := range children {
		name, isLink := child.Name(), child.Type()&fs.ModeSymlink != 0
		isPage := hasExtension(name, pageExtensions)
		if isClutter(name) || !isPage && !isLink && !child.IsDir() {
			continue
		}
		real := filepath.Join(dir, name)
		if isLink {
			if target, err := filepath.EvalSymlinks(real); err == nil {
				_, inside := Below(in.Root, target)
				if _, above := Below(target, in.Root); above || inside && (!isPage || hasExtension(target, pageExtensions)) {
					continue
				}
				real = target
			}
		}
		mode, err := child.Type(), error(nil)
		if isLink {
			var info fs.FileInfo
			if info, err = os.Stat(real); err == nil {
				mode = info.Mode()
			}
		}
		switch {
		case err != nil && isPage:
			in.Unread = append(in.Unread, err)
		case err != nil || seen[real]:
		case mode.IsDir():
			seen[real] = true
			in.walk(real, filepath.Join(shown, name), prefix+name+"/", seen)
		case isPage && mode.IsRegular():
			seen[real] = true
			in.addFile(real, filepath.Join(shown, name), prefix+name)
		}
	}
}

// Below returns a path relative to a folder, with slashes, if it is that folder or lies in it.
func Below(folder, name string) (string, bool) {
	rel, err := filepath.Rel(folder, name)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

func (in *Input) unpack(real, shown string) error {
	archive, err := zip.OpenReader(real)
	if err != nil {
		return fmt.Errorf("%s can't be read as an archive (%w); unpack it and name the folder", shown, err)
	}
	in.archives = append(in.archives, archive)
	info, err := os.Stat(real)
	if err != nil {
		return err
	}
	// The zip reader holds each member to its declared size.
	room := uint64(min(freeExpansion+maxExpansion*info.Size(), maxArchiveExpand))
	for _, member := range archive.File {
		name := strings.TrimLeft(path.Clean("/"+strings.ReplaceAll(member.Name, `\`, "/")), "/")
		if !hasExtension(name, pageExtensions) || member.FileInfo().IsDir() || slices.ContainsFunc(strings.Split(name, "/"), isClutter) {
			continue
		}
		if member.UncompressedSize64 > room {
			return fmt.Errorf("%s expands past the limit of %d times its size, or %d GB; if you trust it, unpack it and name the folder", shown, maxExpansion, maxArchiveExpand>>30)
		}
		room -= member.UncompressedSize64
		in.Pages = append(in.Pages, &Page{Name: name, Path: shown + "/" + name, size: int64(member.UncompressedSize64), Open: member.Open})
	}
	return nil
}
