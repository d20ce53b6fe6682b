package apply

import (
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// Around returns an original among the neighbours that it must be shaped with.
func Around(db *corpus.Reader, o *patch.Original) ([]*patch.Original, error) {
	return around(db, o, nil)
}

// Earlier returns the originals before one that a join would need.
func Earlier(db *corpus.Reader, o *patch.Original) ([]*patch.Original, error) {
	joined := &patch.Original{Source: o.Source, Marks: []*patch.Mark{{Action: patch.Join}}}
	all, err := withEarlier(db, []*patch.Original{joined}, nil)
	if err != nil {
		return nil, err
	}
	return all[:len(all)-1], nil
}

// around goes by some marks to come, too. It leaves those out of the originals.
func around(db *corpus.Reader, o *patch.Original, coming map[patch.Key][]*patch.Mark) ([]*patch.Original, error) {
	originals := []*patch.Original{o}
	for {
		last := originals[len(originals)-1]
		next, err := db.After(last)
		if err != nil {
			return nil, err
		} else if next == nil || !patch.Linked(last, withMarks(next, coming)) {
			return withEarlier(db, originals, coming)
		}
		originals = append(originals, next)
	}
}

func withEarlier(db *corpus.Reader, originals []*patch.Original, coming map[patch.Key][]*patch.Mark) ([]*patch.Original, error) {
	marked := func(yield func(*patch.Original) bool) {
		for i := 0; i < len(originals) && yield(withMarks(originals[i], coming)); i++ {
		}
	}
	for {
		previous, err := db.Before(originals[0])
		if err != nil || previous == nil || !patch.Needs(marked, previous) {
			return originals, err
		}
		originals = slices.Insert(originals, 0, previous)
	}
}

func withMarks(o *patch.Original, more map[patch.Key][]*patch.Mark) *patch.Original {
	if more[o.Key()] == nil {
		return o
	}
	return &patch.Original{Source: o.Source, Marks: slices.Concat(o.Marks, more[o.Key()])}
}
