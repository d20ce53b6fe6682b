package source

import (
	"io"
	"os"
	"strings"
)

// Page is one file, on disk or in an archive.
type Page struct {
	Name string // its path below the input's root, with slashes
	Root string // the folder or archive that Name is relative to
	Path string // for messages
	Open func() (io.ReadCloser, error)

	// OnLink, if set, hears of each file that is asked for while the page is read.
	OnLink func(Link)

	// Inspect fills these.
	Hash     string
	Encoding string

	real     string  // on disk, if it is not in an archive
	order    string  // its place in a book, if its name doesn't give that
	declared string  // the encoding that its container names
	files    fileSet // in which its links lead to files
	size     int64   // 0 until it is known
	asIs     bool    // its bytes are UTF-8, and need no decoding
	content  []byte  // kept by Inspect
}

// Size returns the page's bytes, or 0 if it can't be read. It asks the system only
// when needed, since for many small files that takes longer than listing them.
func (p *Page) Size() int64 {
	if p.size == 0 && p.real != "" {
		if info, err := os.Stat(p.real); err == nil {
			p.size = info.Size()
		}
	}
	return p.size
}

// Snippet returns a page that holds a piece of UTF-8, and needs no inspecting.
func Snippet(name, text string) *Page {
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	return &Page{Name: name, Path: "the " + name, Encoding: utf8Name, Open: open}
}

// Head returns up to limit bytes from the page's start, undecoded.
func (p *Page) Head(limit int64) ([]byte, error) {
	file, err := p.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// SortKey gives the pages of a dictionary their order when compared as bytes.
func (p *Page) SortKey() string { return p.order + naturalKey(p.Name) }

// HasOwnOrder reports whether the SortKey depends on more than the name.
func (p *Page) HasOwnOrder() bool { return p.order != "" }

// naturalKey gives names their natural order when compared as bytes: case is
// ignored, and "p2" comes before "p10".
func naturalKey(name string) string {
	var key strings.Builder
	for rest := strings.ReplaceAll(strings.ToLower(name), "/", "\x02"); rest != ""; {
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		if digits == 0 {
			key.WriteByte(rest[0])
			rest = rest[1:]
			continue
		}
		number := strings.TrimLeft(rest[:digits], "0")
		key.WriteString("0" + string(rune('0'+len(number))) + number)
		rest = rest[digits:]
	}
	return key.String() + "\x01" + name
}
