package patch

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// Place is where a patch was made. While its page is unchanged, the first four members lead straight there.
// The others find the place again after an edit of the page or the profile.
type Place struct {
	File    string `toml:"file" json:"file"`
	Hash    string `toml:"hash" json:"hash"` // of the file
	Line    int    `toml:"line" json:"line"`
	Ordinal int    `toml:"ordinal" json:"ordinal"`

	At     int     `toml:"at" json:"at"` // in characters of the original
	Order  float64 `toml:"order,omitempty" json:"order,omitempty"`
	Before string  `toml:"before,omitempty" json:"before,omitempty"` // the text on either side of the old text
	After  string  `toml:"after,omitempty" json:"after,omitempty"`
	Length int     `toml:"length,omitempty" json:"length,omitempty"` // of the text that is ignored
	Until  string  `toml:"until,omitempty" json:"until,omitempty"`   // how that ends
	Shared bool    `toml:"shared,omitempty" json:"shared,omitempty"`
	Seam   bool    `toml:"seam,omitempty" json:"seam,omitempty"`

	Text string `toml:"text" json:"text"` // the original's fingerprint
	Neighbours
	Twin   int      `toml:"twin,omitempty" json:"twin,omitempty"`     // how many earlier originals had the same text
	Twins  int      `toml:"twins,omitempty" json:"twins,omitempty"`   // how many others had, in all
	Others []string `toml:"others,omitempty" json:"others,omitempty"` // the fingerprints of homographs in which it would fit too
}

// Neighbours has the fingerprints of the originals around one.
type Neighbours struct {
	Previous string `toml:"previous,omitempty" json:"previous,omitempty"` // the nearest with another text
	Repeats  int    `toml:"repeats,omitempty" json:"repeats,omitempty"`   // how many with the same text stand between
	Next     string `toml:"next,omitempty" json:"next,omitempty"`
}

// Surroundings is what tells an original from those like it.
type Surroundings struct {
	Neighbours
	Twin, Twins int
	Homographs  []*Original // that have another text
}

// Fingerprint stands for an original's text, and is empty for nil.
func (o *Original) Fingerprint() string {
	if o == nil {
		return ""
	}
	return fingerprint(o.Text.Plain)
}

// Lengths in characters.
const (
	headLength    = 80
	contextLength = 30
	hashLength    = 10
)

// Head returns the start of an entry's text, as patches give it.
func Head(text string) string { return firstCharacters(text, headLength) }

// bounds returns the range of an original in which a mark's place may be.
func (o *Original) bounds(shared bool) (from, to int) {
	if shared {
		from, to, _ = o.sharedBlock()
		return from, to
	}
	return 0, len(o.Text.Plain)
}

// New returns the patch that leaves a mark on an original.
func New(m *Mark, o *Original, around Surroundings, classes entry.Classes) Patch {
	text, end := o.Text.Plain, m.End()
	place := &Place{
		File: o.Path, Hash: firstCharacters(o.Hash, hashLength), Line: o.LineAt(m.At), Ordinal: o.Ordinal,
		At: utf8.RuneCountInString(text[:m.At]), Order: m.Order, Shared: m.Shared, Seam: m.Seam,
		Text: o.Fingerprint(), Neighbours: around.Neighbours, Twin: around.Twin, Twins: around.Twins,
	}
	p := Patch{Action: m.Action, Entry: Head(text), Reason: m.Reason, Time: m.Time, Place: place}
	switch {
	case m.Seam:
		p.Old, p.New, end = m.Old, m.New, m.At
	case m.Action == Ignore:
		place.Length, place.Until, end = utf8.RuneCountInString(m.Old), lastCharacters(m.Old, contextLength), m.At
	case m.Action == Replace:
		p.Old = classes.Markup(o.Text.Slice(m.At, end))
		if m.Styled != nil {
			p.New = classes.Markup(*m.Styled)
		}
	case m.Kind != "":
		end = min(end, len(text)) // a rejected repair may reach over a join
		p.Old = classes.Markup(o.Text.Slice(m.At, end))
		p.Repair = &Repair{Kind: m.Kind, Old: m.Old, New: m.New, Style: classes.Change(m.On, m.Off), Reading: m.Reading}
	}
	from, to := o.bounds(m.Shared)
	old := text[m.At:end]
	for reach := contextLength; ; reach *= 2 {
		place.Before, place.After = lastCharacters(text[from:m.At], reach), firstCharacters(text[end:to], reach)
		if reach > to-from || entry.IndexOnce(text[from:to], place.Before+old+place.After) >= 0 {
			break
		}
	}
	for _, other := range around.Homographs {
		if at, _ := place.find(other, old); at >= 0 && !m.Shared && !slices.Contains(place.Others, other.Fingerprint()) {
			place.Others = append(place.Others, other.Fingerprint())
		}
	}
	return p
}

// isAt reports whether an original is the one that a patch was made on, on an unchanged page.
func (p *Place) isAt(o *Original) bool {
	return o.Path == p.File && o.Ordinal == p.Ordinal && firstCharacters(o.Hash, hashLength) == p.Hash &&
		o.Fingerprint() == p.Text && o.LineAt(len(firstCharacters(o.Text.Plain, p.At))) == p.Line
}

// leastContext is the bytes that must still stand on each side of a place, as far as the entry goes.
const leastContext = 3

// find returns the offset of the place in an original whose text is not what it was, and how many bytes around it
// are unchanged. Half of them must be. The offset is -1 if there is no such place, or no best one.
func (p *Place) find(o *Original, old string) (at, fit int) {
	from, to := o.bounds(p.Shared)
	text := o.Text.Plain[from:to]
	at = -1
	for i := 0; i+len(old) <= len(text); i++ {
		if !strings.HasPrefix(text[i:], old) || i < len(text) && !utf8.RuneStart(text[i]) {
			continue
		}
		left, right := text[:i], text[i+len(old):]
		before, after := commonSuffix(left, p.Before), commonPrefix(right, p.After)
		holds := before >= min(leastContext, len(left), len(p.Before)) && after >= min(leastContext, len(right), len(p.After))
		// Context that would lie outside the entry counts for neither side, since a profile may now cut the page there.
		if !holds || 2*(before+after) < min(len(left), len(p.Before))+min(len(right), len(p.After)) || before+after+len(old) < leastContext {
			continue
		}
		if before+after > fit || at < 0 && fit == 0 {
			at, fit = from+i, before+after
		} else if before+after == fit {
			at = -1
		}
	}
	return at, fit
}

func commonPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func commonSuffix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[len(a)-1-length] == b[len(b)-1-length] {
		length++
	}
	return length
}

// ready is a patch with its markup read.
type ready struct {
	Patch
	id       string
	old, new entry.Text
	classes  entry.Classes
}

// prepare returns nil for a patch with a style that the profile no longer has.
func prepare(p Patch, classes entry.Classes) *ready {
	parse := classes.ParseFragment
	if p.Place == nil {
		parse = func(markup string) (entry.Text, error) { return parseFormat1(markup, classes) }
	}
	old, errOld := parse(p.Old)
	now, errNew := parse(p.New)
	if errOld != nil || errNew != nil {
		return nil
	}
	return &ready{p, p.ID(), old, now, classes}
}

// quoted is the text that must stand at the patch's place.
func (p *ready) quoted() string {
	if p.Place.Seam {
		return ""
	}
	return p.old.Plain
}

// mark returns the patch's mark, as yet at offset 0.
func (p *ready) mark() *Mark {
	m := &Mark{Patch: p.id, Action: p.Action, Time: p.Time}
	if r := p.Repair; r != nil {
		m.Edit = entry.Repair{By: entry.ByPatch, Kind: r.Kind, Old: r.Old, New: r.New, Style: r.Style, Reading: r.Reading}.Edit("", p.classes)
	} else if p.Action == Replace {
		m.Edit = replacement(0, p.old.Plain, p.new)
	}
	m.Reason = p.Reason
	return m
}

// markAt returns the mark for a place at an offset of an original, or nil if the text there isn't the patch's.
func (p *ready) markAt(o *Original, at int) *Mark {
	m, rest := p.mark(), o.Text.Plain[at:]
	m.At, m.Order, m.Shared, m.Seam = at, p.Place.Order, p.Place.Shared, p.Place.Seam
	if p.Action == Ignore {
		m.Old = firstCharacters(rest, p.Place.Length)
	}
	if !strings.HasPrefix(rest, p.quoted()) || !m.Seam && m.Action != Reject && !strings.HasPrefix(rest, m.Old) {
		return nil
	}
	return m
}

// markOn returns the mark for an original that has the text that the patch was made on.
func (p *ready) markOn(o *Original) *Mark {
	return p.markAt(o, len(firstCharacters(o.Text.Plain, p.Place.At)))
}

// MarkOn returns the patch's mark if an original, which may be nil, is the very one that it was made on. Otherwise it returns nil.
func (p Patch) MarkOn(o *Original, classes entry.Classes) *Mark {
	if o == nil || !p.Place.isAt(o) {
		return nil
	}
	if r := prepare(p, classes); r != nil {
		return r.markOn(o)
	}
	return nil
}
