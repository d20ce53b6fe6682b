package source

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// SmallPage is the size up to which a PageCache takes a page.
const SmallPage = 64 << 10

// declaredBytes is how far the HTML standard looks for a declared encoding.
const declaredBytes = 1024

var chunks = sync.Pool{New: func() any { return new([SmallPage]byte) }}

// Inspect reads a page once, to hash it and to settle its encoding. The user or the profile may name one.
func (p *Page) Inspect(named string) error { return p.inspect(named, nil) }

// PageCache lets small pages stay in memory, up to a bound, since opening one again costs more than parsing it.
type PageCache struct{ bytes atomic.Int64 }

const maxCachedBytes = 24 << 20

// Inspect is Page.Inspect for a page that will be read soon.
func (c *PageCache) Inspect(p *Page, named string) error { return p.inspect(named, c) }

// byteKinds says which kinds of byte a page has.
type byteKinds struct {
	invalid     bool // as UTF-8
	high        bool // beyond ASCII
	nul, escape bool
}

// add takes whole characters.
func (k *byteKinds) add(data []byte) {
	k.invalid = k.invalid || !utf8.Valid(data)
	k.high = k.high || k.invalid || !isASCII(data)
	k.nul = k.nul || bytes.IndexByte(data, 0) >= 0
	k.escape = k.escape || bytes.IndexByte(data, 0x1b) >= 0
}

func isASCII(data []byte) bool {
	var all uint64
	for ; len(data) >= 8; data = data[8:] {
		all |= binary.LittleEndian.Uint64(data)
	}
	for _, c := range data {
		all |= uint64(c)
	}
	return all&0x8080808080808080 == 0
}

func (p *Page) inspect(named string, cache *PageCache) error {
	file, err := p.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	chunk := chunks.Get().(*[SmallPage]byte)
	defer chunks.Put(chunk)

	hash := sha256.New()
	var kinds byteKinds
	var head []byte
	p.size, p.content = 0, nil
	for carried, last := 0, false; !last; {
		n, err := fill(chunk[carried:], file)
		last = errors.Is(err, io.EOF)
		if err != nil && !last {
			return fmt.Errorf("%s: %w", p.Path, err)
		}
		hash.Write(chunk[carried : carried+n])
		data := chunk[:carried+n]
		if p.size == 0 {
			head = bytes.Clone(data[:min(n, declaredBytes)])
			if last && cache != nil && cache.bytes.Add(int64(n)) <= maxCachedBytes {
				p.content = append([]byte{}, data...)
			}
		}
		p.size += int64(n)
		// A character may straddle two chunks, so the last one waits for the next.
		whole := len(data)
		for !last && whole > len(data)-utf8.UTFMax {
			whole--
			if utf8.RuneStart(data[whole]) {
				break
			}
		}
		kinds.add(data[:whole])
		carried = copy(chunk[:], data[whole:])
	}
	p.Hash = hex.EncodeToString(hash.Sum(nil)[:16])
	return p.settleEncoding(head, kinds, named)
}

// fill is io.ReadFull, but tells a file's end from the error of a compressed one that is cut short.
func fill(chunk []byte, file io.Reader) (filled int, err error) {
	for filled < len(chunk) && err == nil {
		var n int
		n, err = file.Read(chunk[filled:])
		filled += n
	}
	return filled, err
}
