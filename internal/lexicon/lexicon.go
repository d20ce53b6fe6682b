// Package lexicon is what spans entries: their ids, the references between them, and
// the forms and words by which they are found. It reads a database as a dictionary.
package lexicon

import (
	"errors"
	"iter"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/migrate"
	"github.com/dictproc/dictproc/internal/ordered"
)

// Lexicon sees one state of a database. It is not safe for concurrent use.
type Lexicon struct {
	*corpus.Reader

	targets    map[string][]corpus.Form // the forms that each target may mean
	remembered int
}

// Open opens a database of any released format.
func Open(path string) (*Lexicon, error) {
	db, err := migrate.Open(path)
	if err != nil {
		return nil, err
	}
	return &Lexicon{Reader: db}, nil
}

// Read does some work with a database open.
func Read(path string, work func(*Lexicon) error) (err error) {
	l, err := Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, l.Close()) }()
	return work(l)
}

// Records yields the selected records in source order, with their ids and those of their references.
func (l *Lexicon) Records(selection corpus.Selection) iter.Seq2[*entry.Record, error] {
	return l.records(selection, func(*entry.Parsed) {})
}

// LocatedRecords is Records with spans and styles. The classes are those of the database's profile.
func (l *Lexicon) LocatedRecords(selection corpus.Selection, classes entry.Classes) iter.Seq2[*entry.Record, error] {
	selection.Whole = true
	return l.records(selection, func(p *entry.Parsed) { p.Locate(classes) })
}

func (l *Lexicon) records(selection corpus.Selection, complete func(*entry.Parsed)) iter.Seq2[*entry.Record, error] {
	selection.IDs = true
	return func(yield func(*entry.Record, error) bool) {
		if err := l.Index(); err != nil {
			yield(nil, err)
			return
		}
		records := decoded(l.Rows(selection), func(p *entry.Parsed) entry.Record {
			complete(p)
			return p.Record
		})
		for record, err := range records {
			if err == nil {
				err = l.Resolve(record)
			}
			if !yield(record, err) || err != nil {
				return
			}
		}
	}
}

// decoded yields what use makes of each row. Both the decoding and use run on every core.
func decoded[T any](rows iter.Seq2[corpus.Row, error], use func(*entry.Parsed) T) iter.Seq2[*T, error] {
	size := func(row *corpus.Row) int { return len(row.Fields) }
	return ordered.Map(rows, size, func(batch []corpus.Row) ([]T, error) {
		made := make([]T, len(batch))
		var parsed entry.Parsed
		for i := range batch {
			parsed = entry.Parsed{}
			if err := batch[i].Decode(&parsed); err != nil {
				return nil, err
			}
			made[i] = use(&parsed)
		}
		return made, nil
	})
}

// Samples returns up to count records, spread evenly over the dictionary. They
// have no ids, which spares building the index.
func (l *Lexicon) Samples(count int) ([]entry.Record, error) {
	total, err := l.CountParsed()
	if err != nil {
		return nil, err
	}
	count = min(count, total)
	var samples []entry.Record
	for i := range count {
		one := corpus.Selection{Skip: (2*i + 1) * total / (2 * count), Limit: 1}
		for row, err := range l.Rows(one) {
			var p entry.Parsed
			if err == nil {
				err = row.Decode(&p)
			}
			if err != nil {
				return nil, err
			}
			samples = append(samples, p.Record)
		}
	}
	return samples, nil
}
