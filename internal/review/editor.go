package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/review/apply"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// Editor changes one entry, in memory. Preview shows what Desk.Edit would save of that.
type Editor struct {
	Stored *entry.Parsed // the entry as the database has it

	ctx       context.Context
	db        *lexicon.Lexicon
	engine    *engine.Engine
	originals []*patch.Original
	draft     *patch.Draft
	second    *patch.Entry // after a split
	isIgnored bool
	steps     []string
}

// ErrGone is returned for an entry that is no longer there.
var ErrGone = errors.New("the entry is no longer there; it has been removed, or its page has changed")

// NewEditor starts on a stored entry. The reason, which may be empty, is for all that it does.
func NewEditor(ctx context.Context, db *lexicon.Lexicon, e *engine.Engine, stored *entry.Parsed, reason string) (*Editor, error) {
	s := &stored.Original
	return editorOf(ctx, db, e, patch.Key{File: s.File, Ordinal: s.Ordinal}, reason, func(one *patch.Entry) bool { return db.Key(&one.Source) == db.Key(s) })
}

// EditorAt starts on the entry that now has a spot. It may have been joined to another since.
func EditorAt(ctx context.Context, db *lexicon.Lexicon, e *engine.Engine, spot patch.Spot, reason string) (*Editor, error) {
	return editorOf(ctx, db, e, spot.Key, reason, func(one *patch.Entry) bool { return one.Has(spot) })
}

func editorOf(ctx context.Context, db *lexicon.Lexicon, e *engine.Engine, key patch.Key, reason string, isIt func(*patch.Entry) bool) (*Editor, error) {
	if err := db.Index(); err != nil {
		return nil, err
	}
	o, err := db.Original(key)
	if err != nil {
		return nil, err
	} else if o == nil {
		return nil, ErrGone
	}
	editor := &Editor{ctx: ctx, db: db, engine: e}
	if editor.originals, err = apply.Around(db.Reader, o); err != nil {
		return nil, err
	}
	if editor.draft = patch.NewDraft(editor.originals, isIt, strings.ToValidUTF8(reason, "\uFFFD"), now()); editor.draft == nil {
		return nil, ErrGone
	}
	editor.Stored, err = db.ByKey(db.Key(&editor.draft.Entry.Source))
	return editor, err
}

// Spot returns where the entry starts.
func (e *Editor) Spot() patch.Spot { return e.draft.Entry.Spot() }

// Text returns what the editor works on: the source with its patches' text.
func (e *Editor) Text() entry.Text { return e.draft.Text() }

// Markup spells that.
func (e *Editor) Markup() string { return e.engine.Layout.Classes.Markup(e.Text()) }

func (e *Editor) step(verb string) { e.steps = append(e.steps, verb) }

func (e *Editor) did() string { return strings.Join(e.steps, " and ") + " " + e.Stored.ID }

var errTooLong = fmt.Errorf("the entry would be longer than the limit of %d MB", ingest.MaxEntryBytes>>20)

// Replace gives the entry a text.
func (e *Editor) Replace(text entry.Text) error {
	if len(text.Plain) > ingest.MaxEntryBytes {
		return errTooLong
	} else if text.Equal(e.Text()) {
		return nil
	}
	e.step("correct")
	return e.draft.Replace(text)
}

// Accept makes one of the record's candidate repairs, counted from 0.
func (e *Editor) Accept(candidate int) error {
	parsed, err := e.Preview()
	if err != nil {
		return err
	}
	candidates := parsed[0].Candidates()
	if candidate < 0 || candidate >= len(candidates) {
		return fmt.Errorf("%s has %s; show lists them", e.Stored.ID, output.Count(len(candidates), "candidate repair", "candidate repairs"))
	}
	e.step("accept a repair of")
	for _, repair := range candidates[candidate] {
		err = errors.Join(err, e.draft.Accept(repair.Edit(parsed[0].Text, e.engine.Layout.Classes)))
	}
	return err
}

// Reject forbids one of the record's repairs, counted from 0.
func (e *Editor) Reject(repair int) error {
	parsed, err := e.Preview()
	if err != nil {
		return err
	}
	repairs := parsed[0].Repairs
	switch {
	case repair < 0 || repair >= len(repairs):
		return fmt.Errorf("%s has %s; show lists them", e.Stored.ID, output.Count(len(repairs), "repair", "repairs"))
	case repairs[repair].By == entry.ByPatch:
		return errors.New("a patch made that repair; take it back with patch remove")
	}
	e.step("reject a repair of")
	e.draft.Reject(repairs[repair].Edit(parsed[0].Text, e.engine.Layout.Classes))
	return nil
}

// Confirm says that the entry is one, and is right despite its doubts.
func (e *Editor) Confirm() {
	e.step("confirm")
	e.draft.Confirm()
}

// Ignore marks it as no entry. Nothing may follow.
func (e *Editor) Ignore() {
	e.step("leave out")
	e.draft.Ignore()
	e.isIgnored = true
}

// Join makes the entry part of the one before.
func (e *Editor) Join() error {
	e.step("join")
	earlier, err := apply.Earlier(e.db.Reader, e.originals[0])
	if err != nil {
		return err
	}
	e.originals = slices.Concat(earlier, e.originals)
	if err := e.draft.Join(earlier); err != nil {
		return err
	} else if len(e.draft.Entry.Text.Plain) > ingest.MaxEntryBytes {
		return errTooLong
	}
	return nil
}

// Split starts a new entry at an offset of the Text. Nothing may follow.
func (e *Editor) Split(at int) (err error) {
	if word := wordAround(e.Text().Plain, at); word != "" {
		return fmt.Errorf("that is within the word “%s”; a new entry starts at the start of a word", word)
	}
	e.step("split")
	e.second, err = e.draft.Split(at)
	return err
}

func (e *Editor) results() []entry.Source {
	switch {
	case e.isIgnored:
		return nil
	case e.second != nil:
		return []entry.Source{e.draft.Entry.Source, e.second.Source}
	}
	return []entry.Source{e.draft.Entry.Source}
}

// Preview returns the records that the entry has become. They have no ids.
func (e *Editor) Preview() ([]entry.Parsed, error) {
	parsed, err := e.engine.Parse(e.ctx, e.results())
	for i := range parsed {
		p := &parsed[i]
		p.ID = e.Stored.ID // so that its references prefer other entries
		err = errors.Join(err, e.db.Resolve(&p.Record))
		p.ID = ""
		for _, o := range e.originals {
			if o.File == p.Original.File {
				p.Source.File = o.Path
			}
		}
	}
	return parsed, err
}
