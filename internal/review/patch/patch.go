// Package patch is an editor's corrections as data. A patch finds its place by
// the source's own text, so it outlives re-ingesting and changes of profile.
package patch

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// Action is what a patch does.
type Action string

// The last three change what the entries are, and so apply before the stages.
const (
	Replace Action = "replace" // put New for Old
	Accept  Action = "accept"  // make the Repair; without one, confirm a doubtful entry
	Reject  Action = "reject"  // forbid revision the Repair
	Split   Action = "split"   // start a new entry with Old
	Join    Action = "join"    // make the entry part of the one before
	Ignore  Action = "ignore"  // it is no entry
)

// Actions lists them all.
var Actions = []Action{Replace, Accept, Reject, Split, Join, Ignore}

// Patch is one correction.
type Patch struct {
	Action Action `toml:"action"`
	// Entry is how the entry's text starts; if that is shorter than headLength, all of
	// it. It is empty for a patch to a shared block, of which Old is then the whole.
	Entry  string    `toml:"entry,omitempty"`
	Old    string    `toml:"old,omitempty"` // markup, whose text stands once in the entry
	New    string    `toml:"new,omitempty"` // markup
	Repair *Repair   `toml:"repair,omitempty,inline"`
	Reason string    `toml:"reason"`
	Time   time.Time `toml:"time"`
}

// Repair is one of revision's edits. At counts the characters of the patch's Old.
type Repair struct {
	Kind    entry.EditKind `toml:"kind" json:"kind"`
	At      int            `toml:"at" json:"at"`
	Old     string         `toml:"old" json:"old"`
	New     string         `toml:"new" json:"new"`
	Style   string         `toml:"style,omitempty" json:"style,omitempty"`
	Reading entry.Reading  `toml:"reading,omitempty" json:"reading,omitempty"`
}

// headLength is in characters: enough to tell homographs apart.
const headLength = 80

// Head returns the text by which patches know an entry.
func Head(text string) string {
	end := 0
	for count := 0; count < headLength && end < len(text); count++ {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return text[:end]
}

// Structural reports whether the patch changes what the entries are.
func (p Patch) Structural() bool { return p.Action == Split || p.Action == Join || p.Action == Ignore }

// ID is short, and follows from what the patch does.
func (p Patch) ID() string {
	var r Repair
	if p.Repair != nil {
		r = *p.Repair
	}
	// Databases hold these ids, so the spelling is part of the format.
	const spelling = "%q %q %q %q patch.Repair{Kind:%q, At:%d, Old:%q, New:%q, Style:%q, Reading:%q}"
	sum := sha256.Sum256(fmt.Appendf(nil, spelling, p.Action, p.Entry, p.Old, p.New, r.Kind, r.At, r.Old, r.New, r.Style, r.Reading))
	return hex.EncodeToString(sum[:5])
}

// Check refuses a patch that lacks what its action needs.
func (p Patch) Check() error {
	switch {
	case !slices.Contains(Actions, p.Action):
		return fmt.Errorf("unknown action %q; use replace, accept, reject, split, join or ignore", p.Action)
	case p.Entry == "" && (p.Structural() || p.Old == ""):
		return errors.New("a patch needs the start of its entry's text")
	case p.Old == "" && (p.Action == Replace || p.Action == Split || p.Repair != nil):
		return fmt.Errorf("%s needs the old text", p.Action)
	case p.Repair != nil && (p.Action != Accept && p.Action != Reject || !slices.Contains([]entry.EditKind{entry.TextEdit, entry.StyleEdit, entry.TokenEdit}, p.Repair.Kind)):
		return errors.New("only accept and reject take a repair, whose kind is text, style or token")
	case p.Action == Accept && p.Repair == nil && p.Old != "":
		return errors.New("accept needs the repair")
	case p.Action == Reject && p.Repair == nil:
		return errors.New("reject needs the repair")
	case p.Action == Replace && p.Old == p.New:
		return errors.New("the new text is the same as the old")
	case len(p.Old)+len(p.New) > 2<<20:
		return errors.New("the patch is longer than the limit of 2 MB")
	}
	return nil
}

// at makes a patch for a range of an entry's text, with enough around it to stand only there.
func at(action Action, source entry.Text, from, to int, classes entry.Classes) (p Patch, start, end int) {
	p = Patch{Action: action, Entry: Head(source.Plain)}
	text := source.Plain
	if first, last := paragraphAround(text, from); to <= last && first < last && source.StyleAt(first)&entry.Shared != 0 {
		p.Entry, p.Old = "", classes.Markup(source.Slice(first, last))
		return p, first, last
	}
	for reach := 12; ; reach *= 2 {
		start = strings.LastIndexAny(text[:max(0, from-reach)], " \n") + 1
		end = len(text)
		if to+reach < len(text) {
			if space := strings.IndexAny(text[to+reach:], " \n"); space >= 0 {
				end = to + reach + space
			}
		}
		start += len(text[start:from]) - len(strings.TrimLeft(text[start:from], " \n"))
		end = to + len(strings.TrimRight(text[to:end], " \n"))
		if entry.IndexOnce(text, text[start:end]) == start || reach > len(text) {
			p.Old = classes.Markup(source.Slice(start, end))
			return p, start, end
		}
	}
}

func paragraphAround(text string, at int) (from, to int) {
	if from = strings.LastIndex(text[:at], entry.ParagraphBreak); from >= 0 {
		from += len(entry.ParagraphBreak)
	}
	if to = strings.Index(text[at:], entry.ParagraphBreak); to < 0 {
		return max(from, 0), len(text)
	}
	return max(from, 0), at + to
}

// difference returns how many bytes two texts share at each end, styles included.
func difference(a, b entry.Text) (prefix, suffix int) {
	same := func(i, j int) bool {
		return a.Plain[i] == b.Plain[j] && (a.Plain[i] == ' ' || a.Plain[i] == '\n' || a.StyleAt(i) == b.StyleAt(j))
	}
	most := min(len(a.Plain), len(b.Plain))
	for prefix < most && same(prefix, prefix) {
		prefix++
	}
	for prefix > 0 && prefix < len(a.Plain) && !utf8.RuneStart(a.Plain[prefix]) {
		prefix--
	}
	for suffix < most-prefix && same(len(a.Plain)-1-suffix, len(b.Plain)-1-suffix) {
		suffix++
	}
	for suffix > 0 && !utf8.RuneStart(a.Plain[len(a.Plain)-suffix]) {
		suffix--
	}
	return prefix, suffix
}

// Between makes the patch that turns an entry's source into an edited text.
func Between(source, edited entry.Text, classes entry.Classes) (Patch, error) {
	prefix, suffix := difference(source, edited)
	if prefix == len(source.Plain) && prefix == len(edited.Plain) {
		return Patch{}, errors.New("the new text is the same as the old")
	}
	if edited.Plain == "" {
		return Patch{}, errors.New("the new text is empty; mark the entry as no entry instead")
	}
	p, start, end := at(Replace, source, prefix, len(source.Plain)-suffix, classes)
	p.New = classes.Markup(edited.Slice(start, len(edited.Plain)-(len(source.Plain)-end)))
	return p, nil
}

// About makes the patch that accepts or rejects a repair from an entry's record.
func About(action Action, source entry.Text, r entry.Repair, classes entry.Classes) Patch {
	from := len(string([]rune(source.Plain)[:r.At]))
	p, start, _ := at(action, source, from, from+len(r.Old), classes)
	p.Repair = &Repair{Kind: r.Kind, At: utf8.RuneCountInString(source.Plain[start:from]), Old: r.Old, New: r.New, Style: r.Style, Reading: r.Reading}
	return p
}

// SplitAt makes the patch that starts a new entry at a byte offset.
func SplitAt(source entry.Text, offset int, classes entry.Classes) (Patch, error) {
	rest := strings.TrimLeft(source.Plain[offset:], " \n")
	offset = len(source.Plain) - len(rest)
	if offset == 0 || rest == "" {
		return Patch{}, errors.New("a split needs text on both sides")
	}
	old := strings.TrimRight(Head(rest), " \n")
	if entry.IndexOnce(source.Plain, old) != offset {
		return Patch{}, errors.New("the text at which to split stands more than once in the entry")
	}
	return Patch{Action: Split, Entry: Head(source.Plain[:offset]), Old: classes.Markup(source.Slice(offset, offset+len(old)))}, nil
}
