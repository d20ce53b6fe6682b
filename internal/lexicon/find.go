package lexicon

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
)

var looksLikeID = regexp.MustCompile(`\.\d+$`)

// Find returns the entry that has a word as its id, or else those that have it as a headword,
// variant or subentry, whatever its case and accents. Exact matches and headwords come first.
func (l *Lexicon) Find(word string) ([]*entry.Parsed, error) {
	word = norm.NFC.String(word)
	if looksLikeID.MatchString(word) {
		if p, err := l.ByID(word); err != nil {
			return nil, err
		} else if p != nil {
			return []*entry.Parsed{p}, nil
		}
	}
	if err := l.Index(); err != nil {
		return nil, err
	}
	forms, err := l.formsLike(word, false)
	if err != nil {
		return nil, err
	}
	var found []*entry.Parsed
	seen := map[int64]bool{}
	for _, f := range slices.Concat(keep(forms, func(f corpus.Form) bool { return f.Text == word }), forms) {
		if seen[f.Key] {
			continue
		}
		p, err := l.ByKey(f.Key)
		if err != nil {
			return nil, err
		}
		found, seen[f.Key] = append(found, p), true
	}
	return found, nil
}

// ByID returns the entry with an id, or nil.
func (l *Lexicon) ByID(id string) (*entry.Parsed, error) {
	key, err := l.keyOfID(id)
	if err != nil || key == 0 {
		return nil, err
	}
	return l.ByKey(key)
}

// From returns up to count records in source order, from an id on, or from the first if there is no such id.
// If statuses are given, it returns only those that have one of them.
func (l *Lexicon) From(id string, count int, statuses ...entry.Status) (records []entry.Record, err error) {
	selection := corpus.Selection{Limit: count, Statuses: statuses}
	if id != "" {
		if selection.From, err = l.keyOfID(id); err != nil {
			return nil, err
		}
	}
	for record, err := range l.Records(selection) {
		if err != nil {
			return nil, err
		}
		records = append(records, *record)
	}
	return records, nil
}

// keyOfID returns 0 if no entry has the id.
func (l *Lexicon) keyOfID(id string) (int64, error) {
	if err := l.Index(); err != nil {
		return 0, err
	}
	forms, err := l.Alike(formOfStem(id[:max(0, strings.LastIndexByte(id, '.'))]))
	if err != nil {
		return 0, err
	}
	if at := slices.IndexFunc(forms, func(f corpus.Form) bool { return f.ID == id }); at >= 0 {
		return forms[at].Key, nil
	}
	if !l.IsOldFormat() {
		return 0, nil
	}
	return l.ScanForID(id) // its index may lack the entries that have no headword
}

// ByKey returns a parsed entry. It needs Index first.
func (l *Lexicon) ByKey(key int64) (*entry.Parsed, error) {
	p, err := l.unresolved(key)
	if err != nil {
		return nil, err
	}
	return p, l.Resolve(&p.Record)
}

func (l *Lexicon) unresolved(key int64) (*entry.Parsed, error) {
	row, err := l.Row(key)
	if err != nil {
		return nil, err
	}
	p := new(entry.Parsed)
	return p, row.Decode(p)
}
