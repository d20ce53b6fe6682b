package source

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/dictproc/dictproc/internal/output"
)

// Shelf finds pages where they were last read. Close it when they are no longer needed.
type Shelf struct {
	archives Inputs
	members  map[string]map[string]*Page // by their archive, and their Location's Path
}

// Close releases the archives that it has opened.
func (s *Shelf) Close() { s.archives.Close() }

// Find returns nil for a page that is gone.
func (s *Shelf) Find(l Location) *Page {
	file := l.Path()
	for _, err := os.Lstat(file); err != nil && len(file) > len(l.Root); _, err = os.Lstat(file) {
		file = filepath.Dir(file)
	}
	if !IsFile(file) {
		return nil
	}
	if s.members[file] == nil {
		s.open(file)
	}
	found := s.members[file][l.Path()]
	if found == nil {
		return nil
	}
	page := *found
	page.Name, page.Root = l.Name, l.Root
	return &page
}

func (s *Shelf) open(file string) {
	if s.members == nil {
		s.members = map[string]map[string]*Page{}
	}
	s.members[file] = map[string]*Page{}
	in, err := Find(file)
	if err != nil {
		return
	}
	s.archives = append(s.archives, in)
	for _, page := range in.Pages {
		// The file may be a link, whose target has another name.
		within, _ := Below(in.Path, Location{in.Root, page.Name}.Path())
		s.members[file][filepath.Join(file, filepath.FromSlash(within))] = page
	}
}

// FindAll fails unless all the pages are there.
func (s *Shelf) FindAll(locations []Location) (pages []*Page, err error) {
	var missing []string
	for _, l := range locations {
		page := s.Find(l)
		if page == nil {
			missing = append(missing, l.Path())
		}
		pages = append(pages, page)
	}
	if missing != nil {
		return nil, fmt.Errorf("pages must be read again, but %s missing (%s); name their folder: dictproc run FOLDER", output.Count(len(missing), "is", "are"), output.Some(missing))
	}
	return pages, nil
}
