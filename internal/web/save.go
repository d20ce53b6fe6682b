package web

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// lastSave lets a form that comes twice, as after a double click, get the same answer twice.
type lastSave struct {
	form [sha256.Size]byte
	next string
}

// save makes, removes, undoes or redoes a change, and sends the browser to a page that says so.
func (s *Server) save(w http.ResponseWriter, r *http.Request) {
	next, err := "", r.ParseForm()
	if err == nil {
		next, err = s.saveOnce(r)
	}
	if err != nil {
		s.page(func(v visit) (frame, error) { return v.refused(err) }).ServeHTTP(w, r)
		return
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}

func (s *Server) saveOnce(r *http.Request) (next string, err error) {
	s.using.Lock()
	defer s.using.Unlock()
	form := sha256.Sum256([]byte(r.PostForm.Encode()))
	if form == s.last.form {
		return s.last.next, nil
	}
	// A browser that leaves, as on the second click, must not stop the save.
	ctx := context.WithoutCancel(r.Context())
	var step *review.Step
	switch action, argument, _ := strings.Cut(r.PostFormValue("do"), ":"); action {
	case "undo", "redo":
		step, next, err = s.reverse(ctx, argument)
	case "remove":
		step, next, err = s.remove(ctx, argument)
	default:
		step, next, err = s.edit(ctx, r, patch.Action(action), argument)
	}
	if err != nil {
		return "", err
	}
	separator := "?"
	if strings.Contains(next, "?") {
		separator = "&"
	}
	s.last = lastSave{form, next + separator + "did=" + s.nameOf(step)}
	return s.last.next, nil
}

// nameOf has the server's own name in it, so that a page from before a restart undoes nothing.
func (s *Server) nameOf(step *review.Step) string { return s.name + strconv.Itoa(step.Number) }

func (s *Server) numberOf(name string) int {
	digits, isOurs := strings.CutPrefix(name, s.name)
	if number, err := strconv.Atoi(digits); isOurs && err == nil {
		return number
	}
	return 0
}

func (s *Server) reverse(ctx context.Context, name string) (step *review.Step, next string, err error) {
	if step, err = s.history.Reverse(ctx, s.desk, s.numberOf(name)); err != nil {
		return nil, "", refusal{http.StatusConflict, err}
	} else if len(step.Entries) == 0 {
		return step, "/patches", nil
	}
	return step, reviewOf(step.Entries[0].ID, ""), nil
}

func (s *Server) remove(ctx context.Context, id string) (*review.Step, string, error) {
	saved, err := s.desk.Amend(ctx, review.Amendment{Remove: []string{id}})
	if errors.Is(err, review.ErrNoPatch) {
		return nil, "", refusef(http.StatusConflict, "that patch has already been removed")
	} else if err != nil {
		return nil, "", refusal{http.StatusConflict, err}
	}
	saved.Did = "remove the patch to " + saved.Removed[0].Brief().String()
	return s.history.Record(saved), "/patches", nil
}

// edit saves what was typed, and then does what else was asked.
func (s *Server) edit(ctx context.Context, r *http.Request, action patch.Action, argument string) (step *review.Step, next string, err error) {
	d, merged := draftOf(r.PostForm), false
	var key int64
	saved, err := s.desk.Edit(ctx, func(db *lexicon.Lexicon, e *engine.Engine) (editor *review.Editor, err error) {
		if editor, merged, err = d.editor(ctx, db, e, action == patch.Replace); err != nil {
			return nil, err
		}
		key = db.Key(&editor.Stored.Original)
		return editor, act(editor, e.Layout.Classes, d, action, argument)
	})
	if err != nil {
		return nil, "", err
	}
	if merged {
		saved.Did += ", keeping what was changed elsewhere"
	}
	list := corpus.List(r.PostFormValue("of"))
	if len(saved.Entries) > 0 && (list != corpus.Queue || action == patch.Split) {
		return s.history.Record(saved), reviewOf(saved.Entries[0].ID, list), nil
	}
	// It has been saved, so a failure to find the next entry only changes where the browser goes.
	next = "/review"
	_ = lexicon.Read(s.desk.Database, func(db *lexicon.Lexicon) error {
		after, err := goOn(visit{Request: r, db: db}, list, key)
		next = cmp.Or(after, next)
		return err
	})
	return s.history.Record(saved), next, nil
}

// goOn returns the address of the entry after a key: on a list, or else in the dictionary. It is empty at the end of the queue.
func goOn(v visit, list corpus.List, key int64) (string, error) {
	if err := errors.Join(v.db.Index(), v.db.NeedLists()); err != nil {
		return "", err
	}
	if list != "" {
		steps, err := v.stepsOn(list, key)
		if list == corpus.Queue || steps.Next != "" {
			return steps.Next, err
		}
	}
	for row, err := range v.db.Rows(corpus.Selection{From: key, Limit: 1, IDs: true}) {
		return reviewOf(row.ID, ""), err
	}
	return "/patches", nil
}

func act(editor *review.Editor, classes entry.Classes, d draft, action patch.Action, argument string) error {
	switch {
	case action == patch.Replace:
	case action == patch.Accept && argument == "":
		editor.Confirm()
	case action == patch.Accept || action == patch.Reject:
		return choose(editor, action, argument)
	case action == patch.Split:
		at, err := d.splitOffset(classes, editor.Text())
		if err != nil {
			return err
		}
		return editor.Split(at)
	case action == patch.Join:
		return editor.Join()
	case action == patch.Ignore:
		editor.Ignore()
	default:
		return errors.New("that is nothing that can be done to an entry")
	}
	return nil
}

// choose accepts or rejects the repair that a button named, if the entry still has the repairs that were shown.
func choose(editor *review.Editor, action patch.Action, argument string) error {
	number, shown, _ := strings.Cut(argument, ":")
	parsed, err := editor.Preview()
	if err != nil {
		return err
	}
	index, err := strconv.Atoi(number)
	if err != nil || shown != repairsVersion(&parsed[0].Record) {
		return refusef(http.StatusConflict, "the entry's repairs have changed since they were shown, so nothing was saved")
	} else if action == patch.Accept {
		return editor.Accept(index)
	}
	return editor.Reject(index)
}

// refused shows the entry again with what was typed, and says why that wasn't saved.
func (v visit) refused(why error) (frame, error) {
	d, status := draftOf(v.PostForm), http.StatusBadRequest
	if r, ok := errors.AsType[refusal](why); ok {
		status = r.status
	}
	editor, err := d.find(v.Context(), v.db, v.engine)
	if err != nil {
		if errors.Is(why, review.ErrGone) {
			why = refusal{http.StatusConflict, why}
		}
		return frame{}, why
	}
	page := reviewPage{Draft: d, Message: sentence(why)}
	if c, ok := errors.AsType[conflict](why); ok {
		status, page.Theirs, page.Differences = http.StatusConflict, editor.Markup(), c.differences
		if !c.isWhole {
			page.Mine = d.Markup
		}
		page.Draft = draft{ID: editor.Stored.ID, Spot: spellSpot(editor.Spot()), Base: page.Theirs, Markup: c.merged, Reason: d.Reason}
	}
	f, err := v.reviewFrame(editor.Stored, page)
	f.status = status
	return f, err
}

// sentence sets an error's text for a page.
func sentence(err error) string { return capitalised(strings.TrimSuffix(err.Error(), ".")) + "." }

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
