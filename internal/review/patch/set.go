package patch

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/corrector"
)

// Set is patches ready to apply. It is safe for concurrent use, and may be nil.
type Set struct {
	all      []Patch
	classes  entry.Classes
	byEntry  map[string][]ready // by Entry; those to shared blocks under ""
	reshapes []ready
}

type ready struct {
	Patch
	old, new entry.Text
}

// NewSet prepares patches. One with a style that the profile no longer has applies nowhere.
func NewSet(patches []Patch, classes entry.Classes) *Set {
	if len(patches) == 0 {
		return nil
	}
	s := &Set{all: patches, classes: classes, byEntry: map[string][]ready{}}
	for _, p := range patches {
		old, errOld := classes.ParseMarkup(p.Old)
		replacement, errNew := classes.ParseMarkup(p.New)
		if errOld != nil || errNew != nil {
			continue
		}
		r := ready{p, old, replacement}
		if p.Structural() {
			s.reshapes = append(s.reshapes, r)
		} else {
			s.byEntry[p.Entry] = append(s.byEntry[p.Entry], r)
		}
	}
	return s
}

// All returns the patches that the set was made of.
func (s *Set) All() []Patch {
	if s == nil {
		return nil
	}
	return s.all
}

// Effect is what the patches do to one entry.
type Effect struct {
	corrector.Plan
	Applied []string // the patches' ids
}

// On returns the effect on an entry of the patches that fit it. Of two that overlap, the earlier holds.
func (s *Set) On(source entry.Text) (effect Effect) {
	if s == nil {
		return effect
	}
	for _, list := range [2][]ready{s.byEntry[Head(source.Plain)], s.byEntry[""]} {
		for _, p := range list {
			if p.apply(source, s.classes, &effect) {
				effect.Applied = append(effect.Applied, p.ID())
			}
		}
	}
	return effect
}

// Rewriting lists the patches that change an entry's text.
func (s *Set) Rewriting(source entry.Text) (patches []Patch) {
	for _, id := range s.On(source).Applied {
		for _, p := range slices.Concat(s.byEntry[Head(source.Plain)], s.byEntry[""]) {
			if p.ID() == id && (p.Action == Replace || p.Action == Accept && p.Repair != nil && p.Repair.Kind == entry.TextEdit) {
				patches = append(patches, p.Patch)
			}
		}
	}
	return patches
}

func (p *ready) apply(source entry.Text, classes entry.Classes, effect *Effect) bool {
	if p.Old == "" {
		effect.Confirmed = true
		return true
	}
	start := entry.IndexOnce(source.Plain, p.old.Plain)
	if start < 0 {
		return false
	}
	if from, to := paragraphAround(source.Plain, start); p.Entry == "" && (source.StyleAt(start)&entry.Shared == 0 || source.Plain[from:to] != p.old.Plain) {
		return false
	}
	edit := entry.Edit{By: entry.ByPatch, Kind: entry.TextEdit, Reason: p.Reason}
	if r := p.Repair; r != nil {
		runes := []rune(p.old.Plain)
		if r.At < 0 || r.At > len(runes) || !strings.HasPrefix(string(runes[r.At:]), r.Old) {
			return false
		}
		repair := entry.Repair{By: entry.ByPatch, Kind: r.Kind, At: r.At, Old: r.Old, New: r.New, Style: r.Style, Reading: r.Reading, Reason: p.Reason}
		edit = repair.Edit(p.old.Plain, classes)
		edit.At += start
	} else {
		old := source.Slice(start, start+len(p.old.Plain))
		prefix, suffix := difference(p.old, p.new)
		styled := p.new.Slice(prefix, len(p.new.Plain)-suffix)
		edit.At, edit.Old, edit.New, edit.Styled = start+prefix, old.Plain[prefix:len(old.Plain)-suffix], styled.Plain, &styled
	}
	if p.Action == Reject {
		effect.Forbidden = append(effect.Forbidden, edit)
		return true
	}
	edits, fits := effect.Edits.With(edit)
	if fits {
		effect.Edits = edits
	}
	return fits
}

// Reshaper applies the splits, joins and removals to one page's entries, as they come.
type Reshaper struct {
	set     *Set
	emit    func(entry.Source) error
	ignore  func(entry.Source) error
	held    *entry.Source // the next entry may join it
	count   int
	Applied []string // the patches' ids
}

// Reshape returns a Reshaper that numbers the entries anew. Close it at the page's end.
func (s *Set) Reshape(emit, ignore func(entry.Source) error) *Reshaper {
	return &Reshaper{set: s, emit: emit, ignore: ignore}
}

// Add takes the page's next entry.
func (r *Reshaper) Add(source entry.Source) error {
	if r.set == nil || r.set.reshapes == nil {
		return r.emit(source)
	}
	// Each patch applies once to an entry, and may have been made on what an earlier one left.
	return r.add(source, make([]bool, len(r.set.reshapes)))
}

func (r *Reshaper) add(source entry.Source, used []bool) error {
	text := source.Text.Plain
	for i, p := range r.set.reshapes {
		if used[i] || !strings.HasPrefix(text, p.Entry) {
			continue
		}
		at := entry.IndexOnce(text, p.old.Plain)
		switch whole := p.Entry == Head(text); {
		case p.Action == Split && at > 0 && Head(text[:at]) == p.Entry:
			used[i], r.Applied = true, append(r.Applied, p.ID())
			first, second := source.Split(at)
			if err := r.add(first, used); err != nil {
				return err
			}
			return r.add(second, used)
		case p.Action == Join && whole && r.held != nil:
			used[i], r.Applied = true, append(r.Applied, p.ID())
			joined := r.held.Join(source)
			r.held = nil
			return r.add(joined, used)
		case p.Action == Ignore && whole:
			r.Applied = append(r.Applied, p.ID())
			return r.ignore(source)
		}
	}
	err := r.Close()
	r.held = &source
	return err
}

// Close sends on the entry that was held back.
func (r *Reshaper) Close() error {
	if r.held == nil {
		return nil
	}
	source := *r.held
	source.Ordinal, r.count, r.held = r.count, r.count+1, nil
	return r.emit(source)
}

// Reshapes lists the ids of the patches that change what the entries are.
func (s *Set) Reshapes() (ids []string) {
	if s != nil {
		for _, p := range s.reshapes {
			ids = append(ids, p.ID())
		}
	}
	return slices.Clip(ids)
}
