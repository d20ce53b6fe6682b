// Package patch is an editor's corrections as data.
//
// A Patch names one place in the entries as ingested, the originals. Locate finds that place, and makes the
// patch a Mark on it. Shape turns marked originals into the entries that are parsed, whatever the marks'
// order, and a Draft works out the marks that give an entry the form that an editor wants.
package patch

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/dictproc/dictproc/entry"
)

// Action is what a patch does.
type Action string

// The last three change what the entries are.
const (
	Replace Action = "replace" // put New for Old
	Accept  Action = "accept"  // make the Repair; without one, confirm a doubtful entry
	Reject  Action = "reject"  // forbid revision the Repair
	Split   Action = "split"   // start a new entry here
	Join    Action = "join"    // make the entry that starts here part of the one before
	Ignore  Action = "ignore"  // the text from here is no entry
)

// Actions lists them all.
var Actions = []Action{Replace, Accept, Reject, Split, Join, Ignore}

// Patch is one correction. One without a Place is of format 1, where Entry and Old are all that finds its places.
type Patch struct {
	Action Action    `toml:"action"`
	Entry  string    `toml:"entry,omitempty"` // how the original's text starts
	Old    string    `toml:"old,omitempty"`   // markup
	New    string    `toml:"new,omitempty"`   // markup
	Repair *Repair   `toml:"repair,omitempty,inline"`
	Reason string    `toml:"reason"`
	Time   time.Time `toml:"time"`
	Place  *Place    `toml:"place,omitempty,inline"`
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

// Structural reports whether the patch changes what the entries are.
func (p Patch) Structural() bool { return p.Action == Split || p.Action == Join || p.Action == Ignore }

// IsFormat1 reports whether the patch has no Place.
func (p Patch) IsFormat1() bool { return p.Place == nil }

// IsConfirmation reports whether the patch says that an entry is right despite its doubts.
func (p Patch) IsConfirmation() bool { return p.Action == Accept && p.Repair == nil }

// ID is short, and follows from what the patch does and where.
func (p Patch) ID() string {
	var r Repair
	if p.Repair != nil {
		r = *p.Repair
	}
	// Databases hold these ids, so the spelling is part of the format.
	const spelling = "%q %q %q %q patch.Repair{Kind:%q, At:%d, Old:%q, New:%q, Style:%q, Reading:%q}"
	spelled := fmt.Appendf(nil, spelling, p.Action, p.Entry, p.Old, p.New, r.Kind, r.At, r.Old, r.New, r.Style, r.Reading)
	if p.Place != nil {
		place, _ := json.Marshal(p.Place) // Check has refused the numbers that could fail
		spelled = append(spelled, place...)
	}
	return fingerprint(string(spelled))
}

// IDs returns those of some patches.
func IDs(patches []Patch) (ids []string) {
	for _, p := range patches {
		ids = append(ids, p.ID())
	}
	return ids
}

func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:5])
}

// Check refuses a patch that lacks what its action needs.
func (p Patch) Check() error {
	switch {
	case !slices.Contains(Actions, p.Action):
		return fmt.Errorf("unknown action %q; use replace, accept, reject, split, join or ignore", p.Action)
	case p.Entry == "" && (p.Place != nil || p.Structural() || p.Old == ""):
		return errors.New("a patch needs the start of its entry's text")
	case p.Place == nil && p.Old == "" && (p.Action == Replace || p.Action == Split || p.Repair != nil):
		return fmt.Errorf("%s needs the old text", p.Action)
	case p.Repair != nil && (p.Action != Accept && p.Action != Reject || !slices.Contains([]entry.EditKind{entry.TextEdit, entry.StyleEdit, entry.TokenEdit}, p.Repair.Kind)):
		return errors.New("only accept and reject take a repair, whose kind is text, style or token")
	case p.Repair != nil && p.Repair.Kind != entry.TextEdit && p.Repair.Old != p.Repair.New:
		return errors.New("only a repair of the kind text may have other new text than old")
	case p.IsConfirmation() && p.Old != "":
		return errors.New("accept needs the repair")
	case p.Action == Reject && p.Repair == nil:
		return errors.New("reject needs the repair")
	case p.Action == Replace && p.Old == p.New:
		return errors.New("the new text is the same as the old")
	case len(p.Old)+len(p.New) > 2<<20:
		return errors.New("the patch is longer than the limit of 2 MB")
	case p.Place != nil && (p.Place.At < 0 || p.Place.Length < 0 || p.Place.Ordinal < 0 || p.Place.Twin < 0 || math.IsNaN(p.Place.Order) || math.IsInf(p.Place.Order, 0)):
		return errors.New("a number of its place is out of range")
	}
	return nil
}

// State says whether a patch has its effect, or else why it is stale.
type State string

// The store keeps these words.
const (
	Applied    State = "applied"
	Unsought   State = "unsought"   // no run has yet got to it
	NotFound   State = "not found"  // no entry has its text
	Ambiguous  State = "ambiguous"  // several have, and nothing tells which it meant
	Overlapped State = "overlapped" // an earlier patch changes the same text
	Detached   State = "detached"   // the join, typed text or neighbour that it was made on is gone
)
