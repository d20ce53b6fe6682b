package update

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"strings"

	"github.com/dictproc/dictproc/internal/source"
)

var errChanged = errors.New("it changed while it was being read; run the same command again")

// watched returns a page that reports progress as it is read, and fails if its
// bytes are no longer those that were hashed.
func watched(page *source.Page, advance func(bytes int)) *source.Page {
	if page.Size() <= source.SmallPage { // it may be in memory already
		advance(int(page.Size()))
		advance = func(int) {}
	}
	watched := *page
	watched.Open = func() (io.ReadCloser, error) {
		file, err := page.Open()
		if err != nil {
			return nil, err
		}
		w := &watcher{file, page, sha256.New(), advance}
		advance = func(int) {} // a reader may open it again, to look ahead
		return w, nil
	}
	return &watched
}

type watcher struct {
	io.ReadCloser
	page    *source.Page
	hash    hash.Hash
	advance func(bytes int)
}

func (w *watcher) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	w.advance(n)
	w.hash.Write(p[:n])
	if errors.Is(err, io.EOF) && !strings.HasPrefix(hex.EncodeToString(w.hash.Sum(nil)), w.page.Hash) {
		err = errChanged
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%s: %w", w.page.Path, err)
	}
	return n, err
}
