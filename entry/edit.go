package entry

import (
	"slices"
	"strings"
)

// Who makes edits.
const (
	ByProfile  = "profile"
	ByRevision = "revision"
	ByPatch    = "patch"
)

// EditKind says which stage carries an edit out.
type EditKind string

// The corrector changes text; the tokenizer applies styles and readings.
const (
	TextEdit  EditKind = "text"
	StyleEdit EditKind = "style"
	TokenEdit EditKind = "token"
)

// Reading overrules the tokenizer's own view of one mark.
type Reading string

// The readings that a TokenEdit can ask for.
const (
	EndsAbbreviation Reading = "ends-abbreviation"
	EndsSentence     Reading = "ends-sentence"
	NoQuote          Reading = "no-quote"
)

// Edit replaces Old, at a byte offset of the entry's source text, by New. The two
// differ only in a TextEdit. An entry's edits are kept in the order of their
// offsets, and its text edits don't overlap.
type Edit struct {
	By       string
	Kind     EditKind
	At       int
	Old, New string
	On, Off  Style   // of a StyleEdit
	Reading  Reading // of a TokenEdit
	Styled   *Text   // New with styles of its own, from a patch
	Reason   string
}

// End is the source offset just after Old.
func (e Edit) End() int { return e.At + len(e.Old) }

// Same reports whether two edits make the same change, whoever made them and why.
func (e Edit) Same(other Edit) bool {
	other.By, other.Reason, other.Styled = e.By, e.Reason, e.Styled
	return e == other
}

// Edit turns a repair of a text back into an edit.
func (r Repair) Edit(text string, classes Classes) Edit {
	e := Edit{By: r.By, Kind: r.Kind, At: len(string([]rune(text)[:r.At])), Old: r.Old, New: r.New, Reading: r.Reading, Reason: r.Reason}
	for change := range strings.FieldsSeq(r.Style) {
		if change[0] == '+' {
			e.On |= classes.Style(change[1:])
		} else {
			e.Off |= classes.Style(change[1:])
		}
	}
	return e
}

// Plan is what is settled about an entry before it is parsed.
type Plan struct {
	Edits     Edits
	Forbidden Edits // repairs that revision may not make
	Confirmed bool  // it is right, despite its doubts
}

// Edits is a list of edits in the order of their offsets.
type Edits []Edit

// With returns a copy that includes one more edit, or false if that would
// rewrite text which another has already changed.
func (edits Edits) With(edit Edit) (Edits, bool) {
	place := 0
	for i, other := range edits {
		if edit.Kind == TextEdit && other.Kind == TextEdit && edit.At < other.End() && other.At < edit.End() {
			return nil, false
		}
		if other.At < edit.At || other.At == edit.At && (other.Old == "" || edit.Old != "") {
			place = i + 1
		}
	}
	return slices.Concat(edits[:place], Edits{edit}, edits[place:]), true
}

// Forward turns a source offset into an offset in the edited text. What was
// inserted at the offset comes to stand before it.
func (edits Edits) Forward(at int) int {
	shift := 0
	for _, edit := range edits {
		if edit.At > at {
			break
		}
		if edit.Kind != TextEdit {
			continue
		}
		if edit.End() > at {
			return edit.At + shift
		}
		shift += len(edit.New) - len(edit.Old)
	}
	return at + shift
}

// Back turns an offset in the edited text into a source offset.
func (edits Edits) Back(at int) int {
	shift := 0
	for _, edit := range edits {
		if edit.At+shift > at {
			break
		}
		if edit.Kind != TextEdit {
			continue
		}
		if edit.At+shift+len(edit.New) > at {
			return edit.At
		}
		shift += len(edit.New) - len(edit.Old)
	}
	return at - shift
}

// BackRange turns a range of the edited text into the source range that it came from.
// Where an edit wrote one of its ends, it takes in all that the edit replaced, unless
// its own part of the new text stands once in the old.
func (edits Edits) BackRange(from, to int) (start, end int) {
	start, end = from, to
	shift := 0
	for _, edit := range edits {
		if edit.Kind != TextEdit {
			continue
		}
		newFrom := edit.At + shift
		newTo := newFrom + len(edit.New)
		if newFrom >= to {
			break
		}
		shift += len(edit.New) - len(edit.Old)
		if newTo <= from {
			start, end = from-shift, to-shift
			continue
		}
		oldFrom, oldTo := edit.At, edit.End()
		written := edit.New[max(from, newFrom)-newFrom : min(to, newTo)-newFrom]
		if at := IndexOnce(edit.Old, written); at >= 0 {
			oldFrom, oldTo = edit.At+at, edit.At+at+len(written)
		}
		if from >= newFrom {
			start = oldFrom
		}
		end = to - shift
		if to <= newTo {
			end = oldTo
		}
	}
	return start, end
}
