package grammar

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/ordered"
)

// detector looks at what a draft has made of the specimens, and gathers proposals.
type detector struct {
	*Draft
	book                   *judge.Book
	classes                entry.Classes
	links                  entry.Style // the profile's own that are kinds of link
	headStyle              entry.Style
	heads, loose, enclosed []stretch
	specimens              int

	slots map[string]*slot
}

// slot is a kind of place in entries, with the habits that could account for what stands there.
type slot struct {
	options   func() []habit
	witnesses []int
}

// A habit that fewer than one entry in so many has is not worth a rule.
const rarest = 400

// phase is a stage of the search. Each takes away text that would mislead the detectors of the next.
type phase uint8

const (
	namedPhase phase = iota // what the page itself names
	headPhase
	bodyPhase
	phaseCount
)

func (s *search) propose(phase phase) (proposed []habit, err error) {
	d := &detector{Draft: s.draft, book: s.book, classes: s.draft.classes(), specimens: len(s.sources), slots: map[string]*slot{}}
	d.headStyle = d.classes.Style(d.Style)
	for _, name := range d.linkStyles() {
		d.links |= d.classes.Style(name) &^ d.headStyle
	}
	d.heads, d.loose, d.enclosed = s.stretches()
	detectors := []func(*detector){(*detector).namedStyles}
	if phase >= headPhase {
		detectors = append(detectors, (*detector).otherStyles, (*detector).headwords, (*detector).brackets, (*detector).shortForms, (*detector).cues)
	}
	switch phase {
	case headPhase:
		d.loose = slices.DeleteFunc(d.loose, func(s stretch) bool { return !s.inHead && !d.hasOwnStyle(&s) })
	case bodyPhase:
		detectors = append(detectors, (*detector).numbers, (*detector).references, (*detector).examples, (*detector).runOns, (*detector).stockPhrases,
			(*detector).quotedGlosses)
	default:
	}
	found, err := ordered.Each(detectors, func(detect func(*detector)) (map[string]*slot, error) {
		own := *d
		own.slots = map[string]*slot{}
		detect(&own)
		return own.slots, nil
	})
	for _, slots := range found {
		for name, one := range slots {
			if other := d.slots[name]; other != nil {
				one.witnesses = union(one.witnesses, other.witnesses)
			}
			d.slots[name] = one
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.slots)) {
		if one := d.slots[name]; len(one.witnesses) >= max(s.book.Often()-1, d.specimens/rarest) {
			for _, h := range one.options() {
				h.slot, h.witnesses = name, one.witnesses
				if phase != headPhase || h.zones&headZones != 0 || h.zones == 0 {
					proposed = append(proposed, h)
				}
			}
		}
	}
	return proposed, err
}

// see notes a witness for a slot. The options are asked for once, when all witnesses are in.
func (d *detector) see(name string, s *stretch, options func() []habit) {
	one := d.slots[name]
	if one == nil {
		one = &slot{options: options}
		d.slots[name] = one
	}
	if last := len(one.witnesses) - 1; last < 0 || one.witnesses[last] != s.specimen {
		one.witnesses = append(one.witnesses, s.specimen)
	}
}

func only(h habit) func() []habit { return func() []habit { return []habit{h} } }

// styleAt returns the one of a token's styles that sets it off most, or 0. A link or a language does so least.
func (d *detector) styleAt(s *stretch, at int) entry.Style {
	style := s.token(at).Style() &^ d.links &^ d.book.Ambient &^ d.book.Named[entry.FieldDefinition] &^ d.book.Named[entry.FieldSubentry]
	const ofType = entry.Bold | entry.Italic | entry.SmallCaps
	style = cmp.Or(style&ofType, style&^(entry.FirstClass-1)&^d.book.Languages)
	if style == 0 {
		return 0
	}
	return 1 << bits.TrailingZeros32(uint32(style))
}

// nameOf is what a grammar calls a style, or "" for none.
func (d *detector) nameOf(style entry.Style) string { return d.classes.Name(style) }

// inStyle is for comments.
func (d *detector) inStyle(style entry.Style) string { return when(style != 0, " in "+d.nameOf(style)) }

func (d *detector) hasOwnStyle(s *stretch) bool { return s.token(s.from).Style() >= entry.FirstClass }
