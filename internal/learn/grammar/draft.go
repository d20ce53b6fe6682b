// Package grammar finds the fields of a dictionary's entries, and writes them down as a profile's grammar.
//
// It starts from a grammar that knows only headword and definition. Detectors look at what that leaves as free
// text, and propose habits: a bracket that holds a pronunciation, a list of parts of speech, a way of numbering
// senses. The engine parses with each, the judge weighs the outcome, and those that gain stay. That repeats until none does.
package grammar

import (
	"slices"
	"sync"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/judge"
)

// Draft is a grammar in the making. It is never changed, only copied.
type Draft struct {
	Marking
	Ingest ingest.Settings
	Styles []Style // the profile's own, in the order of their bits

	separators []string
	hasTildes  bool
	tolerant   bool // of brackets without a mate
	habits     []habit
	names      *sync.Map // in each expression that has been written
}

// Style is a style of the profile's own.
type Style struct {
	Name, CSS string
	Field     entry.Field // that it is named for, if IsNamed
	IsNamed   bool
	Language  string // of its text, if that is all that marks it
	IsColumn  bool
}

// zone is a set of places in an entry.
type zone uint16

const (
	lead      zone = 1 << iota // before the headword
	inForm                     // within it
	afterForm                  // directly after it
	detail                     // between the headword and the first sense
	opening                    // at the start of a sense
	closing                    // after a definition, if no more of that follows
	addition                   // after a definition, which it ends
	own                        // anywhere after the head, and of the entry as a whole
	inner                      // within free text
	numbering                  // it starts a sense
	lettering                  // it starts a sense within one
	divider                    // it starts a sense, and is no field
	runOn                      // it is a subentry
	remark                     // a later paragraph that nothing else takes

	headZones = lead | inForm | afterForm | detail
)

// rule is the name of a grammar's rule. Where two could match, the one that comes first here is tried first.
type rule uint8

const (
	foreword rule = iota
	homograph
	formGoesOn
	otherForm
	senseNumber
	senseLetter
	inflected
	pointer
	partOfSpeech
	usage
	origin
	lastOrigin
	spoken
	equivalent
	cited
	quotation
	comment
	anyUsage
	aside
	reference
	derived
	newSense
	paragraph
	ruleCount
)

var ruleNames = [ruleCount]string{
	"note_before", "homograph_number", "form_goes_on", "other_form", "sense_mark", "subsense_mark", "inflected", "pointer", "part_of_speech", "usage",
	"origin", "last_origin", "spoken",
	"equivalent", "cited", "quotation", "comment", "other_usage", "aside", "reference", "run_on", "new_sense", "later_paragraph",
}

func (r rule) String() string { return ruleNames[r] }

// habit is something that a dictionary does again and again, as an alternative of one rule.
type habit struct {
	rule  rule
	zones zone
	expr  string
	start string // shows that it starts here, if expr would look too far for that
	about string // for the profile's reader
	ends  string // the bracket in which it does, if any
	words []listed
	forms forms
	needs *habit     // to take effect
	prior judge.Bits // for each entry that has it, of what no value shows

	slot      string // the habits of one slot exclude each other
	witnesses []int  // the specimens that suggested it
}

// bitsIf is a prior that only some habits of a kind have.
func bitsIf(found bool, weight judge.Bits) judge.Bits {
	if found {
		return weight
	}
	return 0
}

// listed is a word of one of the profile's lists.
type listed struct{ list, word string }

// forms is what a habit needs of the profile beside its grammar.
type forms struct {
	numbered, optional, fullest, tilde, cut, broken bool
	meaning                                         string // the style that definitions have
}

// with returns the draft with a habit in place of any other in its slot.
func (d *Draft) with(h habit) *Draft {
	if h.needs != nil {
		needed := *h.needs
		needed.witnesses = h.witnesses
		d = d.with(needed)
	}
	next := d.without(h.slot)
	next.habits = append(next.habits, h)
	slices.SortStableFunc(next.habits, func(a, b habit) int { return int(a.rule) - int(b.rule) })
	return next
}

func (d *Draft) without(slot string) *Draft {
	next := *d
	next.habits = slices.DeleteFunc(slices.Clone(d.habits), func(h habit) bool { return h.slot == slot })
	return &next
}

func (d *Draft) has(r rule) bool {
	return slices.ContainsFunc(d.habits, func(h habit) bool { return h.rule == r })
}

// ifAny is a rule's name, if the draft has that rule.
func (d *Draft) ifAny(r rule) string { return when(d.has(r), r.String()) }

// ifIn is a rule's name, if the draft has that rule in some zones.
func (d *Draft) ifIn(r rule, zones zone) string {
	return when(slices.ContainsFunc(d.habits, func(h habit) bool { return h.rule == r && h.zones&zones != 0 }), r.String())
}

func (d *Draft) inSlot(slot string) (h habit) {
	if at := slices.IndexFunc(d.habits, func(h habit) bool { return h.slot == slot }); at >= 0 {
		h = d.habits[at]
	}
	return h
}

// IngestSettings returns the draft's, with its styles.
func (d *Draft) IngestSettings() ingest.Settings {
	settings := d.Ingest
	settings.Styles = nil
	for _, style := range d.Styles {
		if settings.Styles == nil {
			settings.Styles = map[string]string{}
		}
		settings.Styles[style.Name] = style.CSS
	}
	return settings
}

func (d *Draft) classes() (classes entry.Classes) {
	for _, style := range d.Styles {
		classes = append(classes, style.Name)
	}
	return classes
}

// named returns the name of the style that is named for a field, or "".
func (d *Draft) named(field entry.Field) string {
	for _, style := range d.Styles {
		if style.IsNamed && style.Field == field {
			return style.Name
		}
	}
	return ""
}
