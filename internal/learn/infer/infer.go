// Package infer writes a profile for a dictionary that nobody has described, from a
// bounded sample of its pages. It knows no language: its evidence is alphabetical
// order, markup, and what recurs.
package infer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

// Profile returns a commented profile, or says why the pages are no dictionary.
func Profile(name string, pages []*source.Page, encoding string) (*profile.Profile, error) {
	s, err := readSample(pages, encoding)
	if err != nil {
		return nil, err
	}
	o := findOpening(s.blocks, s.classes)
	o.lines = s.lines
	if breaks := countLineBreaks(s.blocks); breaks >= minEntries-1 && breaks > o.count/2 {
		if other := findOpening(byLines(s.blocks), s.classes); other.score > 1.3*o.score {
			o, other.lines = other, true
		}
	}
	if o.rules == nil {
		return nil, errNoDictionary("nothing on them starts with words in alphabetical order, or with words marked alike")
	}
	b := s.findBounds(o)
	f := findFields(o, b.removedStyles, s.classes)
	if err := convincing(o, f); err != nil {
		return nil, err
	}
	return write(name, s, o, b, f), nil
}

func errNoDictionary(why string) error {
	return fmt.Errorf("these pages seem to be no dictionary, as %s; if they are one, write a profile and name it with --profile", why)
}

// convincing asks for more than a layout: order, or parts of speech, or the markup of a glossary.
func convincing(o *opening, f *fields) error {
	// A few words can be in order by chance.
	ordered := o.ordered() && (o.count >= 12 || o.order == 1 && o.count >= 7 || o.main().marked() && o.order == 1)
	glossary := o.distinct > 0.8 && (strings.Contains(o.container, "dt") || o.main().style != 0 && o.count >= 50 && f.oneWordHeads >= 0.7)
	if f.shortHeads >= 0.7 && (ordered || glossary || f.posShare >= 0.4) {
		return nil
	}
	return errNoDictionary("what looks like headwords on them is not in alphabetical order, and has no parts of speech")
}

func countLineBreaks(blocks []*passage) int {
	count := 0
	for _, b := range blocks {
		count += strings.Count(b.text.Plain, "\n")
	}
	return count
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
