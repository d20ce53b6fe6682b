package update

import (
	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/lexicon/census"
)

// glances has one for each entry that a run has stored, by file and ordinal.
type glances map[int64][]census.Glance

func (all *glances) add(result *entry.Result) {
	if *all == nil {
		*all = glances{}
	}
	ofFile := (*all)[result.File]
	if missing := result.Ordinal + 1 - len(ofFile); missing > 0 {
		ofFile = append(ofFile, make([]census.Glance, missing)...)
		(*all)[result.File] = ofFile
	}
	ofFile[result.Ordinal] = census.At(result)
}

// takeCensus spares a pass over the database if the run has seen all of its entries.
func (r *run) takeCensus() error {
	return r.store.Read(func(db *corpus.Reader) error {
		if r.summary.Whole {
			files, err := db.Files()
			if err != nil {
				return err
			}
			all := lexicon.Series{Keys: make([]int64, 0, r.summary.Entries), Glances: make([]census.Glance, 0, r.summary.Entries)}
			for _, f := range files {
				for ordinal := range r.glances[f.ID] {
					all.Keys = append(all.Keys, db.Key(&entry.Source{File: f.ID, Ordinal: ordinal}))
				}
				all.Glances = append(all.Glances, r.glances[f.ID]...)
			}
			if err := db.NeedCensus(func() (corpus.Census, error) { return all.Census(), nil }); err != nil {
				return err
			}
		}
		var err error
		r.summary.Trust, err = (&lexicon.Lexicon{Reader: db}).Trust(r.summary.Omissions)
		return err
	})
}
