package source

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func fileOnDisk(real, shown, name string) *Page {
	open := func() (io.ReadCloser, error) { return os.Open(real) }
	return &Page{Name: nameOnDisk(name), Path: shown, real: real, Open: open, files: folderOnDisk(filepath.Dir(real))}
}

// nameOnDisk reads a name that isn't UTF-8 as an archive's, since that is where such names come from.
func nameOnDisk(name string) string {
	if !utf8.ValidString(name) {
		return cleanName(name)
	}
	return norm.NFC.String(name)
}

// folderWalk lists the files below a folder. It follows links, but lists nothing
// twice: a link into the root, or to what it has seen, is passed over.
type folderWalk struct {
	*Input
	files []*Page
	seen  map[string]bool
}

func (w *folderWalk) folder(real, shown, prefix string) {
	children, err := os.ReadDir(real)
	if err != nil {
		w.Unlisted, w.Pages = true, append(w.Pages, unreadable(nameOnDisk(prefix+"."), shown, err))
	}
	for _, child := range children {
		if name := child.Name(); !isClutter(name) {
			w.child(filepath.Join(real, name), filepath.Join(shown, name), prefix+name, child.Type())
		}
	}
}

func (w *folderWalk) child(real, shown, name string, mode fs.FileMode) {
	if mode&fs.ModeSymlink != 0 {
		namedAsPage := slices.Contains(pageExtensions, extensionOf(name))
		target, err := filepath.EvalSymlinks(real)
		var info fs.FileInfo
		if err == nil {
			info, err = os.Stat(target)
		}
		if err != nil {
			if namedAsPage {
				w.Pages = append(w.Pages, unreadable(nameOnDisk(name), shown, &fs.PathError{Op: "follow the link", Path: shown, Err: err}))
			}
			return
		}
		_, inside := Below(w.Root, target)
		_, above := Below(target, w.Root)
		if above || inside && (!namedAsPage || slices.Contains(pageExtensions, extensionOf(target))) {
			return
		}
		real, mode = target, info.Mode()
	}
	if w.seen[real] {
		return
	}
	w.seen[real] = true
	if mode.IsDir() {
		w.folder(real, shown, name+"/")
	} else if mode.IsRegular() {
		w.files = append(w.files, fileOnDisk(real, shown, name))
	}
}
