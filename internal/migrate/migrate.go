// Package migrate opens a database of any released format, so that all other code knows only today's.
package migrate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
)

// OpenWriter is corpus.OpenWriter, and first upgrades an earlier format.
func OpenWriter(path string, create bool) (*corpus.Writer, error) {
	w, err := corpus.OpenWriter(path, create)
	if !errors.Is(err, corpus.ErrOldFormat) {
		return w, err
	}
	if err := corpus.Upgrade(path, parseAgain); err != nil {
		return nil, err
	}
	return corpus.OpenWriter(path, create)
}

// Open is corpus.Open, and first upgrades an earlier format. If that file can't be changed,
// it reads an upgraded copy. The function that it returns closes the database.
func Open(path string) (*corpus.Reader, func() error, error) {
	db, err := corpus.Open(path)
	if errors.Is(err, corpus.ErrOldFormat) {
		if corpus.Upgrade(path, parseAgain) != nil {
			return openCopy(path)
		}
		db, err = corpus.Open(path)
	}
	if err != nil {
		return nil, nil, err
	}
	return db, db.Close, nil
}

func openCopy(path string) (*corpus.Reader, func() error, error) {
	folder, err := os.MkdirTemp("", "dictproc-")
	if err != nil {
		return nil, nil, err
	}
	copied := filepath.Join(folder, filepath.Base(path))
	var db *corpus.Reader
	err = corpus.Copy(path, copied)
	if err == nil {
		err = corpus.Upgrade(copied, parseAgain)
	}
	if err == nil {
		db, err = corpus.Open(copied)
	}
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("%s has an earlier format, and can't be upgraded: %w", path, err), os.RemoveAll(folder))
	}
	return db, func() error { return errors.Join(db.Close(), os.RemoveAll(folder)) }, nil
}

// storeEvery is how many results go to the store at once.
const storeEvery = 64

// parseAgain gives today's results to the entries that had some. It works from the
// stored text, profile and patches, so the pages needn't be there.
func parseAgain(store *corpus.Writer) error {
	stored, err := store.Profile()
	if err != nil || stored.Text == nil {
		return err
	}
	e, err := engine.Of(store)
	if err != nil {
		return err
	}
	stored.Version = e.Version
	if err := errors.Join(store.SetProfile(stored), store.SetLayout(e.LayoutVersion)); err != nil {
		return err
	}
	var results []*entry.Result
	for parsed, err := range e.Stream(context.Background(), store.ParsedSources()) {
		if err != nil {
			return err
		}
		result := new(entry.Result)
		result.Encode(parsed)
		results = append(results, result)
		if len(results) == storeEvery {
			if err := store.Put(results, e.Version); err != nil {
				return err
			}
			results = results[:0]
		}
	}
	return store.Put(results, e.Version)
}
