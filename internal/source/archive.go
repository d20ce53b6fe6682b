package source

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Limits on an archive: pages compress about 5 to 20 times.
const (
	maxExpansion     = 200
	freeExpansion    = 32 << 20 // bytes that any archive may expand to
	maxArchiveExpand = 16 << 30
)

func roomFor(packedBytes int64) int64 {
	return min(freeExpansion+maxExpansion*packedBytes, maxArchiveExpand)
}

var errExpands = fmt.Errorf("expands past the limit of %d times its size, or %d GB; if you trust it, unpack it and name the folder", maxExpansion, maxArchiveExpand>>30)

// archive is a file that holds files.
type archive struct {
	shown  string
	room   int64 // for what it has yet to expand to
	files  []*Page
	byName map[string]*Page

	zipped    io.Closer
	spooled   *os.File // holds the files that can be read only in their order
	spoolSize int64
}

func (in *Input) newArchive(shown string, size int64) *archive {
	a := &archive{shown: shown, room: roomFor(size), byName: map[string]*Page{}}
	in.archives = append(in.archives, a)
	return a
}

func (a *archive) close() {
	if a.zipped != nil {
		_ = a.zipped.Close() // it was only read
	}
	if a.spooled != nil {
		_ = errors.Join(a.spooled.Close(), os.Remove(a.spooled.Name())) // nothing depends on it any more
	}
}

// unpackerFor returns nil for a file that is no archive.
func unpackerFor(name string) func(a *archive, real string) error {
	name = strings.ToLower(name)
	switch path.Ext(strings.TrimSuffix(name, ".gz")) {
	case ".zip", ".epub":
		return (*archive).unzip
	case ".tar", ".tgz":
		return (*archive).untar
	}
	return nil
}

// cleanName gives a member's name slashes, and keeps it within the archive. One that isn't UTF-8 is in code page 437, as zip has it.
func cleanName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	return norm.NFC.String(strings.TrimLeft(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), "/"))
}

func isWanted(name string) bool { return !slices.ContainsFunc(strings.Split(name, "/"), isClutter) }

// isText is false of the pictures, fonts and the like, which are never read.
func isText(name string) bool {
	extension := extensionOf(name)
	return slices.Contains(pageExtensions, extension) || extension == ".css" || extension == ".opf" || name == containerFile || !unremarkable.MatchString(name)
}

func (a *archive) add(name string, size int64, open func() (io.ReadCloser, error)) *Page {
	file := &Page{Name: name, Path: a.shown + "/" + name, size: size, Open: open, files: folderInArchive{a, path.Dir(name)}}
	a.files, a.byName[name] = append(a.files, file), file
	return file
}

func (a *archive) unzip(real string) error {
	zipped, err := zip.OpenReader(real)
	if err != nil {
		return err
	}
	a.zipped = zipped
	for _, member := range zipped.File {
		name := cleanName(member.Name)
		if member.FileInfo().IsDir() || !isWanted(name) || !isText(name) {
			continue
		}
		// The zip reader holds each member to its declared size.
		if member.UncompressedSize64 > uint64(a.room) {
			return errExpands
		}
		a.room -= int64(member.UncompressedSize64)
		a.add(name, int64(member.UncompressedSize64), member.Open)
	}
	return nil
}

func (a *archive) untar(real string) error {
	file := fileOnDisk(real, real, real)
	if !strings.EqualFold(path.Ext(real), ".tar") {
		file.Open = gunzipped(file)
	}
	packed, err := file.Open()
	if err != nil {
		return err
	}
	defer packed.Close()
	for members := tar.NewReader(packed); ; {
		member, err := members.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		name := cleanName(member.Name)
		if member.Typeflag != tar.TypeReg || !isWanted(name) || !isText(name) {
			continue
		}
		// A later member of the same name is a newer copy.
		if old := a.byName[name]; old != nil {
			a.files = slices.DeleteFunc(a.files, func(file *Page) bool { return file == old })
		}
		if _, err := a.spool(name, members); err != nil {
			return err
		}
	}
}

// spool adds a file by copying it to a temporary one.
func (a *archive) spool(name string, content io.Reader) (file *Page, err error) {
	if a.spooled == nil {
		if a.spooled, err = os.CreateTemp("", "dictproc-"); err != nil {
			return nil, err
		}
		_ = os.Remove(a.spooled.Name()) // where an open file may go, even a kill leaves nothing
	}
	size, err := io.Copy(a.spooled, &bounded{content, a.room})
	if err != nil {
		return nil, err
	}
	from := a.spoolSize
	a.room, a.spoolSize = a.room-size, from+size
	return a.add(name, size, func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(a.spooled, from, size)), nil }), nil
}

// decompress makes a file such as a.html.gz open as what it holds.
func decompress(file *Page) {
	if strings.EqualFold(path.Ext(file.Name), ".gz") {
		file.Open = gunzipped(file)
	}
}

func gunzipped(file *Page) func() (io.ReadCloser, error) {
	open, room := file.Open, roomFor(file.Size())
	return func() (io.ReadCloser, error) {
		packed, err := open()
		if err != nil {
			return nil, err
		}
		content, err := gzip.NewReader(packed)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%s is not compressed as its name says (%w)", file.Path, err), packed.Close())
		}
		return readCloser{&bounded{content, room}, packed}, nil
	}
}

// bounded fails where io.LimitReader would end in silence.
type bounded struct {
	io.Reader
	room int64
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if b.room -= int64(n); b.room < 0 {
		return n, errExpands
	}
	return n, err
}
