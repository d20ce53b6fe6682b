package html

import (
	"bytes"
	"io"
	"slices"
)

// window stands between a page and its tokenizer. It holds the bytes from the token in
// hand on, so that the reader can look ahead, and can have a mended token read again.
type window struct {
	page  io.Reader
	err   error // that ended the page
	buf   []byte
	start int // of the token in hand
	given int // the end of what the tokenizer has had
}

const readSize = 32 << 10

// Read stops after a ">", so that the tokenizer has seldom more than the token that it was asked for.
func (w *window) Read(p []byte) (int, error) {
	for w.given == len(w.buf) {
		if !w.fill() {
			return 0, w.err
		}
	}
	rest := w.buf[w.given:min(len(w.buf), w.given+len(p))]
	if end := bytes.IndexByte(rest, '>'); end >= 0 {
		rest = rest[:end+1]
	}
	n := copy(p, rest)
	w.given += n
	return n, nil
}

func (w *window) fill() bool {
	if w.err != nil {
		return false
	}
	if w.start >= len(w.buf)/2 {
		w.buf, w.given, w.start = w.buf[:copy(w.buf, w.buf[w.start:])], w.given-w.start, 0
	}
	w.buf = slices.Grow(w.buf, readSize)
	var n int
	n, w.err = w.page.Read(w.buf[len(w.buf) : len(w.buf)+readSize])
	w.buf = w.buf[:len(w.buf)+n]
	return true
}

// peek returns up to n bytes from an offset in the token in hand. They are valid until the next call.
func (w *window) peek(offset, n int) []byte {
	for len(w.buf)-w.start < offset+n {
		if !w.fill() {
			break
		}
	}
	return w.buf[w.start+offset : min(w.start+offset+n, len(w.buf))]
}

// replace puts text for some bytes at an offset in the token in hand.
func (w *window) replace(offset, size int, text string) {
	if more := len(text) - size; more <= w.start {
		// What has been read makes room, which spares moving all that is to come.
		copy(w.buf[w.start-more:], w.buf[w.start:w.start+offset])
		w.start -= more
		copy(w.buf[w.start+offset:], text)
		return
	}
	w.buf = slices.Replace(w.buf, w.start+offset, w.start+offset+size, []byte(text)...)
}
