package lexicon

import (
	"cmp"
	"errors"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/census"
)

// Series is glances at successive entries, with their keys.
type Series struct {
	Keys    []int64
	Glances []census.Glance
}

func (l *Lexicon) glanceAt(selection corpus.Selection) (s Series, err error) {
	selection.Whole = true
	for row, err := range l.Rows(selection) {
		if err != nil {
			return s, err
		}
		s.Keys, s.Glances = append(s.Keys, l.Key(&row.Source)), append(s.Glances, census.At(&row.Result))
	}
	return s, nil
}

// doubts returns those of some entries of the series.
func (s Series) doubts(norms census.Norms, from, to int) (all []corpus.Doubts) {
	for i := from; i < to; i++ {
		if texts := norms.Doubts(s.Glances, i); texts != nil {
			all = append(all, corpus.Doubts{Key: s.Keys[i], Texts: texts, Alone: !s.Glances[i].HasOwnDoubts()})
		}
	}
	return all
}

// Census takes that of a series which is the whole dictionary.
func (s Series) Census() corpus.Census {
	counts := census.Counts{}
	counts.Add(s.Glances, 1)
	return corpus.Census{Counts: counts, Doubts: s.doubts(counts.Norms(), 0, len(s.Keys))}
}

// MaxGlances is how many a census holds at once. That of a larger dictionary needs another pass. Tests lower it.
var MaxGlances = 200_000

// inWindows goes through all entries. Each is in the range of one call, whose series also has its neighbours.
func (l *Lexicon) inWindows(visit func(s Series, from, to int)) error {
	var s Series
	from := 0
	for row, err := range l.Rows(corpus.Selection{Whole: true}) {
		if err != nil {
			return err
		}
		s.Keys, s.Glances = append(s.Keys, l.Key(&row.Source)), append(s.Glances, census.At(&row.Result))
		if to := len(s.Keys) - census.Reach; to >= MaxGlances {
			visit(s, from, to)
			kept := to - census.Reach
			s, from = Series{slices.Delete(s.Keys, 0, kept), slices.Delete(s.Glances, 0, kept)}, census.Reach
		}
	}
	visit(s, from, len(s.Keys))
	return nil
}

func (l *Lexicon) takeCensus() (corpus.Census, error) {
	counts := census.Counts{}
	var whole *corpus.Census
	err := l.inWindows(func(s Series, from, to int) {
		if from == 0 && to == len(s.Keys) {
			whole = new(s.Census())
		} else {
			counts.Add(s.Glances[from:to], 1)
		}
	})
	if err != nil {
		return corpus.Census{}, err
	} else if whole != nil {
		return *whole, nil
	}
	return l.CensusWith(counts)
}

// CensusWith takes the census of a dictionary whose counts are known.
func (l *Lexicon) CensusWith(counts census.Counts) (corpus.Census, error) {
	all, norms := corpus.Census{Counts: counts}, counts.Norms()
	err := l.inWindows(func(s Series, from, to int) { all.Doubts = append(all.Doubts, s.doubts(norms, from, to)...) })
	return all, err
}

func (l *Lexicon) needCensus() error { return l.NeedCensus(l.takeCensus) }

// NeedLists is the reader's, with the doubts of the census.
func (l *Lexicon) NeedLists() error {
	if err := l.needCensus(); err != nil {
		return err
	}
	return l.Reader.NeedLists()
}

// Tally is the reader's, with the doubts of the census.
func (l *Lexicon) Tally() (tally corpus.Tally, err error) {
	if err := l.needCensus(); err != nil {
		return tally, err
	}
	tally, errTally := l.Reader.Tally()
	kinds, err := l.DoubtsOfCensus()
	for _, count := range kinds {
		tally.Doubted += count
	}
	return tally, errors.Join(errTally, err)
}

// recount brings the census up to date with a change that has just been stored. Unless
// that changes what is usual, only its entries and their neighbours can have other doubts.
func (l *Lexicon) recount(change corpus.Reshaping) error {
	if found, err := l.HasCensus(); err != nil || !found {
		return err
	}
	stored, err := l.Counts()
	if err != nil {
		return err
	}
	counts, keys := census.Counts(stored), []int64{}
	before := counts.Norms()
	for i := range change.Gone {
		counts.Add([]census.Glance{census.At(&change.Gone[i].Result)}, -1)
		keys = append(keys, l.Key(&change.Gone[i].Source))
	}
	for _, result := range change.Come {
		counts.Add([]census.Glance{census.At(result)}, 1)
	}
	if !before.Equal(counts.Norms()) {
		all, err := l.takeCensus()
		if err != nil {
			return err
		}
		return l.ChangeCensus(all, nil)
	}
	near, from, to, err := l.glanceAround(change)
	if err != nil {
		return err
	}
	return l.ChangeCensus(corpus.Census{Counts: counts, Doubts: near.doubts(before, from, to)}, append(keys, near.Keys[from:to]...))
}

// glanceAround returns the entries near a change, and the range of those whose neighbours are all among them.
func (l *Lexicon) glanceAround(change corpus.Reshaping) (near Series, from, to int, err error) {
	const context = 2 * census.Reach
	first := l.Key(&entry.Source{File: change.Originals[0].File, Ordinal: change.Originals[0].Ordinal})
	start, errStart := l.KeyBefore(first, context)
	start = cmp.Or(start, first)
	earlier, errEarlier := l.KeyBefore(start, 1)
	limit := len(change.Entries) + 2*context
	near, err = l.glanceAt(corpus.Selection{From: start, Limit: limit})
	to = len(near.Keys)
	if earlier != 0 {
		from = min(census.Reach, to)
	}
	if to == limit {
		to -= census.Reach
	}
	return near, from, to, errors.Join(errStart, errEarlier, err)
}
