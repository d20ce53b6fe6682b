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
	"unicode/utf8"
)

// declaredBytes is how far the HTML standard looks for a declared encoding.
const declaredBytes = 1024

var chunks = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Inspect reads a page once, to hash it and to settle its encoding. The user or the profile may name one.
func (p *Page) Inspect(named string) error { return p.inspect(named, nil) }

// byteKinds says which kinds of byte a page has.
type byteKinds struct {
	invalid     bool // as UTF-8
	high        bool // beyond ASCII
	nul, escape bool
}

// add takes whole characters.
func (k *byteKinds) add(data []byte) {
	k.invalid, k.high = k.invalid || !utf8.Valid(data), k.high || hasHighByte(data)
	k.nul, k.escape = k.nul || bytes.IndexByte(data, 0) >= 0, k.escape || bytes.IndexByte(data, 0x1b) >= 0
}

func hasHighByte(data []byte) bool {
	var all uint64
	for ; len(data) >= 8; data = data[8:] {
		all |= binary.LittleEndian.Uint64(data)
	}
	return all&0x8080808080808080 != 0 || utf8.RuneCount(data) < len(data)
}

func (p *Page) inspect(named string, cache *PageCache) error {
	file, err := p.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	chunk, hash := chunks.Get().(*bytes.Buffer), sha256.New()
	defer chunks.Put(chunk)
	var kinds byteKinds
	var head []byte
	chunk.Reset()
	p.size, p.content = 0, nil
	for last := false; !last; {
		n, err := io.CopyN(chunk, io.TeeReader(file, hash), SmallPage)
		last = errors.Is(err, io.EOF)
		if err != nil && !last {
			return fmt.Errorf("%s: %w", p.Path, err)
		}
		data := chunk.Bytes()
		if p.size == 0 {
			head, p.content = bytes.Clone(data[:min(n, declaredBytes)]), cache.keep(data, last)
		}
		// A character may straddle two chunks, so the last one waits for the next.
		whole := len(data)
		for !last && whole > len(data)-utf8.UTFMax && (whole == len(data) || !utf8.RuneStart(data[whole])) {
			whole--
		}
		kinds.add(chunk.Next(whole))
		p.size += n
	}
	p.Hash = hex.EncodeToString(hash.Sum(nil)[:16])
	return p.settleEncoding(head, kinds, named)
}
