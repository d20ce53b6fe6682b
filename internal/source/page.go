package source

import (
	"io"
	"os"
	"strings"
)

// Page is one file, on disk or in an archive.
type Page struct {
	Name string // its path below the input's root, with slashes
	Path string // for messages
	Open func() (io.ReadCloser, error)

	// Inspect fills these.
	Hash     string
	Encoding string

	real    string // on disk, if it is not in an archive
	size    int64  // 0 until it is known
	asIs    bool   // its bytes are UTF-8, and need no decoding
	content []byte // kept by Inspect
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

// SortKey gives names their natural order when compared as bytes: case is
// ignored, and "p2" comes before "p10".
func SortKey(name string) string {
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
