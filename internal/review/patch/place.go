package patch

import (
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
	Twin  int    `toml:"twin,omitempty" json:"twin,omitempty"`   // how many earlier originals had the same text
	Twins int    `toml:"twins,omitempty" json:"twins,omitempty"` // how many others had, in all
	Rival int    `toml:"rival,omitempty" json:"rival,omitempty"` // how well the place fitted the likest other entry, as find has it
	Onto  string `toml:"onto,omitempty" json:"onto,omitempty"`   // of a join: how the original before started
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
	Before      *Original   // may be nil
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
	maxContext    = 480 // of what only tells homographs apart
	hashLength    = 10
)

// head returns the start of an entry's text, as patches give it.
func head(text string) string { return firstCharacters(text, headLength) }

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
	p := Patch{Action: m.Action, Entry: head(text), Reason: m.Reason, Time: m.Time, Place: place}
	switch {
	case m.Seam:
		p.Old, p.New, end = m.Old, m.New, m.At
	case m.Action == Ignore:
		place.Length, place.Until, end = utf8.RuneCountInString(m.Old), lastCharacters(m.Old, contextLength), m.At
	case m.Action == Join && m.At == 0:
		place.Onto = around.Before.opening()
	case m.Action == Split:
		p.New = classes.Markup(entry.Text{Plain: m.New})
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
	place.quote(o, m.At, end, around.Homographs)
	return p
}

// opening is a few of an original's first words, and empty for nil.
func (o *Original) opening() string {
	if o == nil {
		return ""
	}
	return firstCharacters(o.Text.Plain, contextLength)
}

// quote takes enough of the text around a range to stand once in its original, and to fit that far better than any homograph.
func (p *Place) quote(o *Original, start, end int, homographs []*Original) {
	text := o.Text.Plain
	from, to := o.bounds(p.Shared)
	for reach := contextLength; ; reach *= 2 {
		p.Before, p.After, p.Rival = lastCharacters(text[from:start], reach), firstCharacters(text[end:to], reach), 0
		for i := 0; i < len(homographs) && !p.Shared; i++ {
			_, fit := p.find(homographs[i], text[start:end])
			p.Rival = max(p.Rival, fit.same)
		}
		isDistinct := 2*p.Rival <= len(p.Before)+len(p.After) || reach >= maxContext
		if reach > to-from || isDistinct && entry.IndexOnce(text[from:to], p.Before+text[start:end]+p.After) >= 0 {
			return
		}
	}
}

// isAt reports whether an original is the one that a patch was made on, on an unchanged page.
func (p *Place) isAt(o *Original) bool {
	return o.Path == p.File && o.Ordinal == p.Ordinal && p.isUnedited(o) &&
		o.Fingerprint() == p.Text && o.LineAt(len(firstCharacters(o.Text.Plain, p.At))) == p.Line
}

// Touches reports whether two patches write or split in the same word of one original, or in words that adjoin.
func (p Patch) Touches(other Patch) bool {
	words := func(p Patch) (from, to int) {
		before, after := p.Place.Before, p.Place.After
		return p.Place.At - utf8.RuneCountInString(before[strings.LastIndexAny(before, whiteSpace)+1:]),
			p.Place.At + utf8.RuneCountInString(withoutTags(p.Old)+after[:strings.IndexAny(after+" ", whiteSpace)])
	}
	writes := func(p Patch) bool { return p.Action == Replace || p.Action == Accept && p.Repair != nil }
	if p.IsFormat1() || other.IsFormat1() || p.Place.Text != other.Place.Text || p.Place.Twin != other.Place.Twin || !writes(p) {
		return false
	}
	from, to := words(p)
	otherFrom, otherTo := words(other)
	return (writes(other) || other.Action == Split && other.New != "") && from <= otherTo && otherFrom <= to
}
