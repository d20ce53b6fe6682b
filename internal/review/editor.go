package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/stages/corrector"
)

// Editor turns what an editor does to one entry into amendments. Each takes a reason, which may be empty.
type Editor struct {
	Engine *engine.Engine // the database's own, with its patches
	Entry  *entry.Parsed
}

func (e Editor) source() entry.Text     { return e.Entry.Original.Text }
func (e Editor) classes() entry.Classes { return e.Engine.Layout.Classes }

// Markup returns what the editor works on: the source with its patches' text.
func (e Editor) Markup() string {
	return e.classes().Markup(corrector.Apply(e.source(), e.Engine.Patches.On(e.source()).Edits))
}

// Version changes with the entry's source and with its patches, so that a stale view of it can be told.
func (e Editor) Version() string {
	patches := strings.Join(e.Engine.Patches.On(e.source()).Applied, "")
	sum := sha256.Sum256([]byte(e.classes().Markup(e.source()) + "\x00" + e.Entry.Edited() + patches))
	return hex.EncodeToString(sum[:12])
}

// Replace makes the entry's text the given markup. It takes the place of the earlier
// patches to that text, since the markup includes them.
func (e Editor) Replace(markup, reason string) (change Amendment, err error) {
	classes := e.classes()
	edited, err := parseTyped(classes, markup)
	if err != nil {
		return change, err
	}
	markup = classes.Markup(edited)
	if markup == e.Markup() {
		return change, errors.New("the new text is the same as the old")
	}
	ofShared := true
	if reverts := markup == classes.Markup(e.source()); !reverts {
		p, err := patch.Between(e.source(), edited, classes)
		if err != nil {
			return change, err
		}
		change, ofShared = adding(p, reason, "corrected by an editor"), p.Entry == ""
	}
	for _, old := range e.Engine.Patches.Rewriting(e.source()) {
		if old.Entry != "" || ofShared {
			change.Remove = append(change.Remove, old.ID())
		}
	}
	return change, nil
}

// Accept makes one of the record's candidate repairs, counted from 0.
func (e Editor) Accept(candidate int, reason string) (Amendment, error) {
	candidates := e.Entry.Candidates()
	if candidate < 0 || candidate >= len(candidates) {
		return Amendment{}, fmt.Errorf("%s has %s; show lists them", e.Entry.ID, output.Count(len(candidates), "candidate repair", "candidate repairs"))
	}
	return e.about(patch.Accept, candidates[candidate], reason), nil
}

// Reject forbids one of the record's repairs, counted from 0.
func (e Editor) Reject(repair int, reason string) (Amendment, error) {
	repairs := e.Entry.Repairs
	switch {
	case repair < 0 || repair >= len(repairs):
		return Amendment{}, fmt.Errorf("%s has %s; show lists them", e.Entry.ID, output.Count(len(repairs), "repair", "repairs"))
	case repairs[repair].By == entry.ByPatch:
		return Amendment{}, errors.New("a patch made that repair; take it back with patch remove")
	}
	return e.about(patch.Reject, repairs[repair:repair+1], reason), nil
}

func (e Editor) about(action patch.Action, repairs []entry.Repair, reason string) (change Amendment) {
	for _, r := range repairs {
		p := patch.About(action, e.source(), r, e.classes())
		p.Reason = cmp.Or(reason, r.Reason)
		change.Add = append(change.Add, p)
	}
	return change
}

// Confirm says that an entry is one, and is right despite its doubts.
func (e Editor) Confirm(reason string) Amendment {
	return adding(e.ofWhole(patch.Accept), reason, "checked by an editor")
}

// Ignore marks it as no entry.
func (e Editor) Ignore(reason string) Amendment {
	return adding(e.ofWhole(patch.Ignore), reason, decided)
}

// Join makes the entry part of the one before.
func (e Editor) Join(reason string) (Amendment, error) {
	if e.Entry.Original.Ordinal == 0 {
		return Amendment{}, errors.New("this is its page's first entry, so there is none to join it to")
	}
	return adding(e.ofWhole(patch.Join), reason, decided), nil
}

// Split starts a new entry with some of this one's plain text.
func (e Editor) Split(words, reason string) (Amendment, error) {
	words = norm.NFC.String(words)
	at := entry.IndexOnce(e.source().Plain, words)
	if at < 0 {
		return Amendment{}, fmt.Errorf("%q must stand exactly once in the entry; give the first words of the new entry", words)
	}
	p, err := patch.SplitAt(e.source(), at, e.classes())
	if err != nil {
		return Amendment{}, err
	}
	return adding(p, reason, decided), nil
}

const decided = "decided by an editor"

func (e Editor) ofWhole(action patch.Action) patch.Patch {
	return patch.Patch{Action: action, Entry: patch.Head(e.source().Plain)}
}

func adding(p patch.Patch, reason, usual string) Amendment {
	p.Reason = cmp.Or(reason, usual)
	return Amendment{Add: []patch.Patch{p}}
}

func parseTyped(classes entry.Classes, markup string) (entry.Text, error) {
	return classes.ParseMarkup(strings.ReplaceAll(markup, "\r", ""))
}

// Preview parses some markup as an entry, without patches, and stores nothing.
func Preview(ctx context.Context, e *engine.Engine, markup string) (Editor, error) {
	e = e.Patched(nil)
	text, err := parseTyped(e.Layout.Classes, markup)
	if err != nil {
		return Editor{}, err
	}
	parsed, err := e.Parse(ctx, []entry.Source{{Line: 1, Text: text}})
	if err != nil {
		return Editor{}, err
	}
	return Editor{e, &parsed[0]}, nil
}
