package patch

import (
	"strings"

	"github.com/dictproc/dictproc/entry"
)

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
	if p.IsFormat1() {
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
	} else {
		m.New = p.new.Plain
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
	// Whether a join still has its other half depends on the file before.
	if o == nil || !p.Place.isAt(o) || p.Place.Onto != "" && o.Ordinal == 0 {
		return nil
	}
	if r := prepare(p, classes); r != nil {
		return r.markOn(o)
	}
	return nil
}
