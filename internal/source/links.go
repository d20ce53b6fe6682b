package source

import (
	"io"
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// maxLinkedBytes is the size past which a linked file counts as missing.
const maxLinkedBytes = 8 << 20

// Link is a file that a page asked for.
type Link struct {
	Address string // as the page spells it
	Hash    string // empty if no such file was found
}

// fileSet is a folder or an archive, as one of its pages sees it.
type fileSet interface {
	// find returns the file at a relative path, or nil.
	find(relative string) *Page
}

// folderOnDisk is the folder of a page.
type folderOnDisk string

func (f folderOnDisk) find(relative string) *Page {
	real := filepath.Join(string(f), filepath.FromSlash(relative))
	if !IsFile(real) {
		return nil
	}
	return fileOnDisk(real, real, relative)
}

// folderInArchive is the same in an archive, which its links can't leave.
type folderInArchive struct {
	*archive
	name string
}

func (f folderInArchive) find(relative string) *Page { return f.byName[path.Join(f.name, relative)] }

// LinkCache finds the files that pages link to, and reads each once. It is not safe for concurrent use.
type LinkCache struct {
	byAddress map[linkKey]linkedFile
	byPath    map[string]linkedFile
	bytes     int
}

type linkKey struct {
	from    fileSet
	address string
}

type linkedFile struct{ text, hash string }

// Hash returns what a Link to that address has.
func (c *LinkCache) Hash(from *Page, address string) string { return c.load(from, address).hash }

func (c *LinkCache) load(from *Page, address string) linkedFile {
	if c.byAddress == nil || c.bytes > maxCachedBytes {
		*c = LinkCache{byAddress: map[linkKey]linkedFile{}, byPath: map[string]linkedFile{}}
	}
	key := linkKey{from.files, address}
	file, known := c.byAddress[key]
	if !known && from.files != nil {
		for _, relative := range placesFor(address) {
			if found := from.files.find(relative); found != nil && from.mayLinkTo(found) {
				file = c.read(*found)
				break
			}
		}
		c.byAddress[key], c.bytes = file, c.bytes+len(address)
	}
	return file
}

// mayLinkTo keeps a page from reading other files than style sheets, unless they came in its archive.
func (p *Page) mayLinkTo(file *Page) bool {
	return p.real == "" || extensionOf(file.Name) == ".css" || strings.HasSuffix(file.Name, ".css")
}

func (c *LinkCache) read(page Page) linkedFile {
	file, known := c.byPath[page.Path]
	// An old sheet's stray bytes are in its comments.
	if known || page.Size() > maxLinkedBytes || page.Inspect("windows-1252") != nil {
		return file
	}
	if text, err := page.Text(); err == nil {
		all, _ := io.ReadAll(io.LimitReader(text, 3*maxLinkedBytes)) // it was read a moment ago
		_ = text.Close()
		file = linkedFile{string(all), page.Hash}
	}
	c.byPath[page.Path], c.bytes = file, c.bytes+len(file.text)
	return file
}

// placesFor lists where a file may be, relative to the page that links to it. A page that was saved or
// moved still has the addresses of its site, or of its author's disk, so the last guess is beside it.
func placesFor(address string) (places []string) {
	const siteDepth = 6
	address, _, _ = strings.Cut(strings.ReplaceAll(strings.TrimSpace(address), `\`, "/"), "#")
	name, query, _ := strings.Cut(address, "?")
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	if _, site, isAbsolute := strings.Cut(name, "//"); isAbsolute && !strings.Contains(name[:len(name)-len(site)-len("//")], "/") {
		_, name, _ = strings.Cut(site, "/")
		name = "/" + name
	}
	if !strings.HasPrefix(name, "/") {
		places = append(places, name)
		if query != "" {
			places = append(places, name+"?"+query, name+"?"+query+".css") // as wget names it
		}
	} else {
		for up := range siteDepth {
			places = append(places, strings.Repeat("../", up)+strings.TrimLeft(name, "/"))
		}
	}
	return append(places, path.Base(name))
}
