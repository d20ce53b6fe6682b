package update

import (
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/source"
)

// Summary is what a run did.
type Summary struct {
	Profile   choose.Profile
	Encodings []string

	Read, Unchanged, Changed int           // files; Changed are among Read
	Gone                     []string      // files whose entries were dropped
	NoLongerRead             []string      // the same, but still there
	Renamed                  []string      // the old names of files that the inputs have under new ones
	PassedOver               []string      // files of the inputs that are no pages
	Unread                   []error       // but for the refusals that stand from an earlier run, and that no input has
	corpus.Omissions                       // of the whole database
	Trust                    lexicon.Trust // likewise, unless nothing was to be parsed

	Entries                  int // that this run stored
	Statuses                 map[entry.Status]int
	Retokenized, Recorrected int
	Stale                    int  // patches
	Whole                    bool // the database holds nothing but those entries

	refusals []string
}

// Tally counts what this run stored. If the summary is Whole, that is the database's tally, without the cost of asking for it.
func (s *Summary) Tally() corpus.Tally {
	return corpus.Tally{Statuses: s.Statuses, Doubted: s.Trust.Doubted(), Refusals: s.refusals}
}

// summarise tells what the plan came to, once its files are read.
func (s *Summary) summarise(p *plan, inputs source.Inputs) {
	s.Gone, s.Renamed, s.NoLongerRead = p.gone, p.renamed, p.noLongerRead
	for _, in := range inputs {
		s.PassedOver = append(s.PassedOver, in.PassedOver...)
	}
	for _, f := range p.files {
		if f.file.Refusal != "" {
			s.refusals = append(s.refusals, f.file.Refusal)
		}
		switch {
		case f.fault != nil && f.isNews():
			s.Unread = append(s.Unread, f.fault)
		case f.fault != nil:
		case f.isRead():
			s.Read++
			if f.action == read && f.old.ID != 0 {
				s.Changed++
			}
			if !slices.Contains(s.Encodings, f.file.Encoding) {
				s.Encodings = append(s.Encodings, f.file.Encoding)
			}
		case f.named:
			s.Unchanged++
		}
	}
	slices.Sort(s.Encodings)
}
