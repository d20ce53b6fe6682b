package web

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// draft is the editor's form. What was typed travels with the text that it was typed over, and with that entry's spot.
type draft struct {
	ID, Spot     string
	Base, Markup string
	Reason       string
	Cursor       int // in characters of Markup
}

func draftOf(form url.Values) draft {
	text := func(name string) string { return strings.ReplaceAll(form.Get(name), "\r", "") }
	cursor, _ := strconv.Atoi(form.Get("cursor"))
	return draft{ID: form.Get("id"), Spot: form.Get("spot"), Base: text("base"), Markup: text("markup"), Reason: strings.TrimSpace(form.Get("reason")), Cursor: cursor}
}

func spellSpot(s patch.Spot) string {
	return fmt.Sprintf("%d %d %s %d %g", s.File, s.Ordinal, s.Text, s.At, s.Order)
}

// find starts an editor on the draft's entry.
func (d draft) find(ctx context.Context, db *lexicon.Lexicon, e *engine.Engine) (*review.Editor, error) {
	var spot patch.Spot
	if _, err := fmt.Sscan(d.Spot, &spot.File, &spot.Ordinal, &spot.Text, &spot.At, &spot.Order); err != nil {
		return nil, review.ErrGone
	}
	editor, err := review.EditorAt(ctx, db, e, spot, d.Reason)
	if !errors.Is(err, review.ErrGone) {
		return editor, err
	}
	// A run that reads a page again numbers it anew.
	stored, err := db.ByID(d.ID)
	if err != nil || stored == nil || stored.Original.File == spot.File {
		return nil, errors.Join(err, review.ErrGone)
	}
	spot.File, spot.Ordinal = stored.Original.File, stored.Original.Ordinal
	return review.EditorAt(ctx, db, e, spot, d.Reason)
}

// conflict is a draft that can't be saved over what has been done to its entry elsewhere.
type conflict struct {
	merged      string // markup
	isWhole     bool   // it has all the draft's changes
	differences []patch.Brief
}

func (conflict) Error() string {
	return "this entry has been corrected, split or joined elsewhere since you opened it, so nothing was saved; compare the texts, and try again"
}

// editor returns one that has been given the draft's text. If the entry has changed meanwhile, and mayMerge, it has both changes.
func (d draft) editor(ctx context.Context, db *lexicon.Lexicon, e *engine.Engine, mayMerge bool) (editor *review.Editor, merged bool, err error) {
	if editor, err = d.find(ctx, db, e); err != nil {
		return nil, false, err
	}
	classes := e.Layout.Classes
	mine, err := classes.ParseMarkup(d.Markup)
	if err != nil {
		return nil, false, err
	}
	base, err := classes.ParseMarkup(d.Base)
	if err != nil {
		return nil, false, err
	}
	if theirs := editor.Text(); !theirs.Equal(base) && !theirs.Equal(mine) {
		both := patch.Merge(base, mine, theirs)
		if !both.IsClean || !mayMerge {
			return nil, false, conflict{classes.Markup(both.Text), both.IsWhole, patch.Briefs(theirs, both.Text)}
		}
		mine, merged = both.Text, true
	}
	return editor, merged, editor.Replace(mine)
}

var (
	unfinishedTag    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^<>]*$`) })
	unfinishedEntity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&[#\w]*$`) })
)

// splitOffset turns the cursor into an offset of the text. Within a tag or a character reference, it is before that.
func (d draft) splitOffset(classes entry.Classes, text entry.Text) (int, error) {
	runes := []rune(d.Markup)
	before := string(runes[:min(max(d.Cursor, 0), len(runes))])
	for _, markup := range []string{before, unfinishedTag().ReplaceAllString(before, ""), unfinishedEntity().ReplaceAllString(before, "")} {
		first, err := classes.ParseMarkup(markup)
		switch {
		case err != nil || !strings.HasPrefix(text.Plain, first.Plain):
		case first.Plain == "" || first.Plain == text.Plain:
			return 0, errors.New("to split the entry, first place the cursor in its text, where the new entry starts")
		default:
			return len(first.Plain), nil
		}
	}
	return 0, errors.New("the entry can't be split just there; save it, and place the cursor at the start of a word")
}
