package dict

import (
	"context"
	"errors"
	"iter"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/profile"
)

// Build makes or updates a database from a file, folder or archive, as dictproc run
// does. If some pages can't be read, it stores the rest and returns their errors.
func Build(ctx context.Context, database, path string, options Options) error {
	if err := source.CheckEncoding(options.Encoding); err != nil {
		return err
	}
	summary, err := update.Run(ctx, update.Options{
		DB: database, Paths: []string{path}, Given: options.Profile, Encoding: options.Encoding, Schedule: pipeline.OnEveryCore(),
	})
	if err != nil {
		return err
	}
	return errors.Join(summary.Unread...)
}

// DB is one state of a database. Runs go on meanwhile, and it sees nothing of them.
// It is not safe for concurrent use.
type DB struct {
	lexicon *lexicon.Lexicon
	engine  *engine.Engine
	looping int // over Records
}

// Open opens a database that dictproc or Build has made.
func Open(path string) (*DB, error) {
	l, err := lexicon.Open(path)
	if err != nil {
		return nil, err
	}
	err = l.Index() // which may move on to a later state, so it comes first
	var e *engine.Engine
	if err == nil {
		e, err = engine.Of(l)
	}
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return &DB{lexicon: l, engine: e}, nil
}

// Close ends the reading. It must follow any loop over Records.
func (db *DB) Close() error {
	if db.looping > 0 {
		return errors.New("a database can't be closed within a loop over its records")
	}
	return db.lexicon.Close()
}

// About describes the dictionary, as its profile does.
func (db *DB) About() profile.About { return db.engine.About }

// Records yields every record. An error ends the loop.
func (db *DB) Records() iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		db.looping++
		defer func() { db.looping-- }()
		db.lexicon.LocatedRecords(corpus.Selection{}, db.engine.Layout.Classes)(yield)
	}
}

// Find returns the record that has a word as its id, or else those that have it as a
// headword, variant or subentry, whatever its case and accents.
func (db *DB) Find(word string) ([]*Record, error) {
	found, err := db.lexicon.Find(word)
	var records []*Record
	for _, parsed := range found {
		records = append(records, located(parsed, db.engine))
	}
	return records, err
}
