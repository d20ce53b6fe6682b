package profile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Example is one entry's HTML, with what the profile should make of it.
type Example struct {
	HTML    string
	Status  entry.Status // ok, if left out
	Fields  entry.Flat   // those that it leaves out may be anything
	Comment string
	Line    int // in the profile, as it was loaded
}

// The file gives these two fields one value, and the others a list.
var headwordKey, homographKey = entry.MemberHeadword.Info().List, entry.MemberHomograph.Info().List

// Check lists where a record departs from the example.
func (e *Example) Check(r *entry.Record) []entry.Difference {
	wrong := slices.DeleteFunc(e.Fields.Compare(r.Flat()), func(d entry.Difference) bool {
		_, expected := e.Fields[d.Field]
		return !expected
	})
	if status := cmp.Or(e.Status, entry.OK); r.Status != status {
		wrong = append(wrong, entry.Difference{Field: "status", Old: []string{string(status)}, New: []string{string(r.Status)}})
	}
	return wrong
}

func (p *Profile) readExamples(tables []map[string]any, text []byte, spots []spot) error {
	for _, table := range tables {
		start := max(0, slices.IndexFunc(spots, func(s spot) bool { return strings.EqualFold(s.key, "examples") && s.opensTable }))
		at := spots[start].at
		spots = spots[min(start+1, len(spots)-1):]
		e := Example{Fields: entry.Flat{}}
		e.Line, _ = position(text, at)
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if err := e.set(strings.ToLower(key), table[key]); err != nil {
				return &placedError{spots[max(0, slices.IndexFunc(spots, func(s spot) bool { return s.key == "examples."+key }))].at, err}
			}
		}
		if e.HTML == "" {
			return &placedError{at, errors.New(`an example needs its entry, such as html = '<p><b>word</b>, …</p>'`)}
		}
		if e.Status != "" && !slices.Contains(entry.Statuses, e.Status) {
			return &entry.SettingError{Key: "examples.status", Value: string(e.Status), Err: fmt.Errorf("unknown status %q; use ok, repaired, partial or failed", e.Status)}
		}
		p.Examples = append(p.Examples, e)
	}
	return nil
}

func (e *Example) set(key string, value any) error {
	text, ok := value.(string)
	shape := "a string"
	switch key {
	case "html":
		e.HTML = text
	case "status":
		e.Status = entry.Status(text)
	case headwordKey:
		if text != "" {
			e.Fields[key] = []string{text}
		}
	case homographKey:
		var number int64
		number, ok = value.(int64)
		shape = "a number"
		if number != 0 {
			e.Fields[key] = []string{strconv.FormatInt(number, 10)}
		}
	default:
		if known := append(entry.FlatNames(), "html", "status"); !slices.Contains(known, key) {
			return fmt.Errorf("unknown key examples.%s; %s", key, spell.Suggest(key, known))
		}
		e.Fields[key], ok = stringsOf(value)
		shape = `a list of strings, such as ["n."]`
	}
	if !ok {
		return fmt.Errorf("examples.%s must be %s", key, shape)
	}
	return nil
}
