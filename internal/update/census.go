package update

import (
	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/lexicon/census"
)

// glances gathers one for each entry that a run stores. Of a large dictionary it keeps only their counts.
type glances struct {
	byFile  map[int64][]census.Glance // by ordinal
	held    int
	counts  census.Counts // once there are too many to hold
	pending []census.Glance
}

func (g *glances) add(result *entry.Result) {
	const batch = 4096
	if g.counts != nil {
		g.pending = append(g.pending, census.At(result))
		if len(g.pending) == batch {
			g.counts.Add(g.pending, 1)
			g.pending = g.pending[:0]
		}
		return
	}
	if g.byFile == nil {
		g.byFile = map[int64][]census.Glance{}
	}
	ofFile := g.byFile[result.File]
	if missing := result.Ordinal + 1 - len(ofFile); missing > 0 {
		ofFile = append(ofFile, make([]census.Glance, missing)...)
		g.byFile[result.File] = ofFile
	}
	ofFile[result.Ordinal] = census.At(result)
	g.held++
	if g.held > lexicon.MaxGlances {
		g.counts = census.Counts{}
		for _, ofFile := range g.byFile {
			g.counts.Add(ofFile, 1)
		}
		g.byFile = nil
	}
}

// census needs the glances of all of a database's entries.
func (g *glances) census(db *lexicon.Lexicon) (corpus.Census, error) {
	if g.counts != nil {
		g.counts.Add(g.pending, 1)
		g.pending = nil
		return db.CensusWith(g.counts)
	}
	files, err := db.Files()
	all := lexicon.Series{Keys: make([]int64, 0, g.held), Glances: make([]census.Glance, 0, g.held)}
	for _, f := range files {
		for ordinal := range g.byFile[f.ID] {
			all.Keys = append(all.Keys, db.Key(&entry.Source{File: f.ID, Ordinal: ordinal}))
		}
		all.Glances = append(all.Glances, g.byFile[f.ID]...)
	}
	return all.Census(), err
}

// takeCensus spares a pass over the database if the run has seen all of its entries.
func (r *run) takeCensus() error {
	return r.store.Read(func(reader *corpus.Reader) (err error) {
		db := &lexicon.Lexicon{Reader: reader}
		if r.summary.Whole {
			if err := db.NeedCensus(func() (corpus.Census, error) { return r.glances.census(db) }); err != nil {
				return err
			}
		}
		r.summary.Trust, err = db.Trust(r.summary.Omissions)
		return err
	})
}
