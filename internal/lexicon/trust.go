package lexicon

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/census"
)

// Trust is what a user needs to know of a dictionary's parse before relying on it.
type Trust struct {
	Entries int
	Fields  []Count // those that were found, in the record's order
	Doubts  []Count // of entries, by the kind of their first; commonest first
	Poor    string  // why the whole is, if it is
	Listed  bool    // that shows in the lists of failures, doubts or skipped text
}

// Count is how many entries have something.
type Count struct {
	Name    string
	Entries int
}

// reported is the members whose share is given, with the name that users know each by.
var reported = []struct {
	entry.Member
	name string
}{
	{entry.MemberVariant, "variants"}, {entry.MemberHomograph, "homograph numbers"}, {entry.MemberPronunciation, "pronunciations"}, {entry.MemberPOS, "parts of speech"},
	{entry.MemberInflection, "inflections"}, {entry.MemberEtymology, "etymologies"}, {entry.MemberLabel, "labels"}, {entry.MemberDefinition, "definitions"},
	{entry.MemberTranslation, "translations"}, {entry.MemberN, "numbered senses"}, {entry.MemberExample, "examples"}, {entry.MemberSource, "sources"},
	{entry.MemberXrefTarget, "references"}, {entry.MemberSubentry, "subentries"}, {entry.MemberNote, "notes"},
}

// Trust sums up the census, and judges the whole with what was left out.
func (l *Lexicon) Trust(omissions corpus.Omissions) (Trust, error) {
	if err := l.needCensus(); err != nil {
		return Trust{}, err
	}
	stored, errCounts := l.Counts()
	doubts, err := l.DoubtsOfCensus()
	counts := census.Counts(stored)
	t := Trust{Entries: counts.Entries()}
	for _, m := range reported {
		if entries := counts.With(m.Member); entries > 0 {
			t.Fields = append(t.Fields, Count{m.name, entries})
		}
	}
	for kind, entries := range counts.Doubts() {
		doubts[kind] += entries
	}
	for _, kind := range slices.SortedFunc(maps.Keys(doubts), func(a, b string) int { return cmp.Or(doubts[b]-doubts[a], strings.Compare(a, b)) }) {
		t.Doubts = append(t.Doubts, Count{kind, doubts[kind]})
	}
	t.Poor, t.Listed = whyPoor(counts, t.Doubted(), omissions)
	return t, errors.Join(errCounts, err)
}

// Doubted counts the entries that have doubts.
func (t Trust) Doubted() (entries int) {
	for _, kind := range t.Doubts {
		entries += kind.Entries
	}
	return entries
}

// Share spells how many of all entries some are. It rounds towards the middle, so that 100% means all.
func (t Trust) Share(entries int) string {
	percent := (200*entries + t.Entries) / max(2*t.Entries, 1)
	switch {
	case entries > 0 && percent == 0:
		return "under 1%"
	case entries < t.Entries && percent == 100:
		return "over 99%"
	}
	return fmt.Sprintf("%d%%", percent)
}

func whyPoor(counts census.Counts, doubted int, omissions corpus.Omissions) (why string, isListed bool) {
	const fewest = 5 // entries at fault
	all, unread := counts.Entries(), 0
	for _, skipped := range omissions.Skipped {
		if skipped.Reason == ingest.NoEntry || skipped.Reason == ingest.Outside {
			unread += skipped.Characters
		}
	}
	t := Trust{Entries: all}
	switch meaningless, flagged := all-counts.Explained(), min(doubted+counts.Flagged(), all); {
	case meaningless >= fewest && 3*meaningless > all:
		return t.Share(meaningless) + " of the entries explain nothing", false
	case flagged >= fewest && 4*flagged > all:
		return t.Share(flagged) + " of the entries are partial, failed or in doubt", true
	case all > 0 && unread > 10_000 && unread > 3*counts.Bytes():
		return "over three quarters of the pages' text is in no entry", true
	}
	return "", false
}
