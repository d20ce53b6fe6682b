package lexicon

import (
	"errors"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
)

// Reindex brings the indexes that have been built up to date with a change that has just been stored.
// The lexicon must read through the writer.
func (l *Lexicon) Reindex(change corpus.Reshaping) error {
	l.targets = nil
	if err := l.recount(change); err != nil {
		return err
	}
	hasNames, errNames := l.HasNames()
	hasSearch, errSearch := l.HasSearch()
	if err := errors.Join(errNames, errSearch); err != nil || !hasNames && !hasSearch {
		return err
	}
	var results []*entry.Result
	for i := range change.Gone {
		results = append(results, &change.Gone[i].Result)
	}
	gone, errGone := decodeParsed(results)
	come, errCome := decodeParsed(change.Come)
	err := errors.Join(errGone, errCome)
	if hasSearch && err == nil {
		err = l.ChangeDocuments(mapped(gone, l.documentOf), mapped(come, l.documentOf))
	}
	if hasNames && err == nil {
		err = l.rename(mapped(gone, l.unrankedName), mapped(come, l.unrankedName))
	}
	return err
}

// decodeParsed passes over the results that have no status, as the indexes do.
func decodeParsed(results []*entry.Result) (all []*entry.Parsed, err error) {
	for _, result := range results {
		if result.Status != "" {
			all = append(all, new(entry.Parsed))
			err = errors.Join(err, result.Decode(all[len(all)-1]))
		}
	}
	return all, err
}

func mapped[T any](entries []*entry.Parsed, of func(*entry.Parsed) T) (all []T) {
	for _, p := range entries {
		all = append(all, of(p))
	}
	return all
}

// rename changes some unranked names, and then gives each entry that shares a stem with one its rank.
func (l *Lexicon) rename(gone, come []corpus.Name) error {
	if err := l.ChangeNames(gone, come); err != nil {
		return err
	}
	stems := map[string]bool{}
	for _, name := range append(gone, come...) {
		stems[name.ID] = true
	}
	var moved []corpus.Name
	for stem := range stems {
		alike, err := l.Alike(formOfStem(stem))
		if err != nil {
			return err
		}
		for i, f := range alike {
			if f.ID == idOf(stem, i+1) {
				continue
			}
			p, err := l.unresolved(f.Key)
			if err != nil {
				return err
			}
			name := l.unrankedName(p)
			name.ID = idOf(stem, i+1)
			moved = append(moved, name)
		}
	}
	return l.ChangeNames(moved, moved)
}
