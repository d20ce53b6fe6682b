package source

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/transform"

	"github.com/dictproc/dictproc/internal/source/block"
)

// Why a page's bytes can't become text.
var (
	ErrAmbiguous = errors.New("name the encoding with --encoding, such as windows-1252, windows-1250, windows-1251 or macintosh")
	ErrBinary    = errors.New("is binary or damaged: it holds NUL bytes; if it is UTF-16 without a byte order mark, add --encoding utf-16le")
)

const (
	utf8Name      = "utf-8"
	declaredBytes = 1024 // how far the standard looks for a declaration
)

// SmallPage is the size up to which a PageCache takes a page.
const SmallPage = 64 << 10

var chunks = sync.Pool{New: func() any { return new([SmallPage]byte) }}

// CheckEncoding refuses a label that the HTML standard doesn't know. An empty one names no encoding.
func CheckEncoding(label string) error {
	if e, _ := charset.Lookup(label); e == nil && label != "" {
		return fmt.Errorf("unknown encoding %q; use a label such as utf-8, windows-1252, iso-8859-2 or macintosh", label)
	}
	return nil
}

// Inspect reads a page once, to hash it and to settle its encoding: the one
// that the user gave, UTF-8 if it is that, the one that it declares, or the profile's.
func (p *Page) Inspect(given, ofProfile string) error { return p.inspect(given, ofProfile, nil) }

// PageCache lets small pages stay in memory, up to a bound, since opening one again costs more than parsing it.
type PageCache struct{ bytes atomic.Int64 }

const maxCachedBytes = 24 << 20

// Inspect is Page.Inspect for a page that will be read soon.
func (c *PageCache) Inspect(p *Page, given, ofProfile string) error {
	return p.inspect(given, ofProfile, c)
}

func (p *Page) inspect(given, ofProfile string, cache *PageCache) error {
	file, err := p.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	chunk := chunks.Get().(*[SmallPage]byte)
	defer chunks.Put(chunk)

	hash, valid, hasNUL := sha256.New(), true, false
	var head []byte
	p.size, p.content = 0, nil
	for carried := 0; ; {
		n, err := io.ReadFull(file, chunk[carried:])
		last := err == io.EOF || err == io.ErrUnexpectedEOF
		if err != nil && !last {
			return fmt.Errorf("%s: %w", p.Path, err)
		}
		hash.Write(chunk[carried : carried+n])
		data := chunk[:carried+n]
		p.size += int64(n)
		if head == nil {
			if last && cache != nil && cache.bytes.Add(int64(n)) <= maxCachedBytes {
				p.content = append([]byte{}, data...)
				head = p.content[:min(n, declaredBytes)]
			} else {
				head = append([]byte{}, data[:min(n, declaredBytes)]...)
			}
		}
		hasNUL = hasNUL || bytes.IndexByte(data, 0) >= 0
		// A character may straddle two chunks, so the last one waits for the next.
		whole := len(data)
		for !last && whole > len(data)-utf8.UTFMax {
			whole--
			if utf8.RuneStart(data[whole]) {
				break
			}
		}
		valid = valid && utf8.Valid(data[:whole])
		if last {
			break
		}
		carried = copy(chunk[:], data[whole:])
	}
	p.Hash = hex.EncodeToString(hash.Sum(nil)[:16])

	known := ofProfile
	if valid {
		known = utf8Name
	} else if given == "" && ofProfile != "" {
		// This looks further than the library, so that a late declaration is refused rather than overruled.
		start, err := p.Head(SmallPage)
		if err != nil {
			return fmt.Errorf("%s: %w", p.Path, err)
		}
		if _, name := charset.Lookup(ofProfile); slices.ContainsFunc(declared(start), func(other string) bool { return other != name }) {
			known = ""
		}
	}
	_, name, certain := charset.DetermineEncoding(head, "text/html; charset="+cmp.Or(given, known))
	p.Encoding, p.asIs = name, valid && name == utf8Name
	switch {
	case hasNUL && !strings.HasPrefix(name, "utf-16"):
		return fmt.Errorf("%s %w", p.Path, ErrBinary)
	case p.asIs:
		return nil
	case !certain && !slices.Contains(declared(head), name):
		p.Encoding = utf8Name
		return p.checkDecodes("is not UTF-8 and declares no known encoding in its first 1,024 bytes")
	}
	return p.checkDecodes("has bytes that are not " + name)
}

var declaration = regexp.MustCompile(`(?i)<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)`)

// declared lists the known encodings that a page's start names, which tells
// an encoding that the library read in the page from its default.
func declared(head []byte) (names []string) {
	for _, match := range declaration.FindAllSubmatch(head, -1) {
		if _, name := charset.Lookup(string(match[1])); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// checkDecodes reports the first line on which the decoder gives up on a byte.
func (p *Page) checkDecodes(complaint string) error {
	text, err := p.decode()
	if err != nil {
		return err
	}
	defer text.Close()
	lines := bufio.NewReaderSize(text, 64<<10)
	for number := 1; ; {
		line, err := lines.ReadSlice('\n')
		if at := bytes.Index(line, []byte("\uFFFD")); at >= 0 {
			sample := strings.ToValidUTF8(string(line[max(0, at-40):min(len(line), at+40)]), "")
			return fmt.Errorf("%s:%d %s: %q; %w", p.Path, number+block.CountLines(line[:at]), complaint, strings.TrimSpace(sample), ErrAmbiguous)
		}
		number += block.CountLines(line)
		if err == io.EOF {
			return nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return fmt.Errorf("%s: %w", p.Path, err)
		}
	}
}

// decode opens an inspected page as UTF-8.
func (p *Page) decode() (io.ReadCloser, error) {
	file, err := io.NopCloser(bytes.NewReader(p.content)), error(nil)
	if p.content == nil {
		file, err = p.Open()
	}
	if err != nil || p.asIs {
		return file, err
	}
	encoding, _ := charset.Lookup(p.Encoding)
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(file, encoding.NewDecoder()), file}, nil
}
