package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
)

const maxUndo = 100

// save makes, removes or undoes a patch, and sends the browser on.
func (s *Server) save(w http.ResponseWriter, r *http.Request) {
	next, err := "", r.ParseForm()
	if err == nil {
		next, err = s.amend(r)
	}
	if err != nil {
		s.render(w, frame{Page: problem{Draft: r.PostFormValue("markup")}}, err)
		return
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}

func reviewOf(id string) string { return "/review?" + url.Values{"id": {id}}.Encode() }

// undoing is what takes a save back, and the page to show then.
type undoing struct {
	review.Amendment
	page string
}

func (s *Server) amend(r *http.Request) (next string, err error) {
	s.using.Lock()
	defer s.using.Unlock()
	// A browser that leaves must not leave the entry unparsed.
	ctx := context.WithoutCancel(r.Context())
	defer s.forget()
	var change review.Amendment
	back := "/patches"
	switch action, argument, _ := strings.Cut(r.PostFormValue("do"), ":"); action {
	case "undo":
		if argument != strconv.Itoa(s.saves) || len(s.undo) == 0 {
			return "", refusef(http.StatusConflict, "Something else has been saved since this page was shown, so nothing was undone.")
		}
		last := s.undo[len(s.undo)-1]
		if _, err := review.Amend(ctx, s.database, last.Amendment); err != nil {
			return "", refusal{http.StatusConflict, err}
		}
		s.undo, s.saves = s.undo[:len(s.undo)-1], s.saves+1
		return last.page, nil
	case "remove":
		change, next = review.Amendment{Remove: []string{argument}}, back
	default:
		err = lexicon.Read(s.database, func(db *lexicon.Lexicon) (err error) {
			change, err = amendmentOf(db, r.PostForm, patch.Action(action), argument)
			return err
		})
		if err != nil {
			return "", err
		}
		back, next = reviewOf(r.PostFormValue("id")), reviewOf(r.PostFormValue("next"))
	}
	undo, err := review.Amend(ctx, s.database, change)
	if err != nil {
		return "", refusal{http.StatusConflict, err}
	}
	s.undo, s.saves = append(s.undo[max(0, len(s.undo)-maxUndo):], undoing{undo, back}), s.saves+1
	return next, nil
}

func amendmentOf(db *lexicon.Lexicon, form url.Values, action patch.Action, argument string) (change review.Amendment, err error) {
	stored, err := find(db, form.Get("id"), http.StatusConflict)
	if err != nil {
		return change, err
	}
	e, err := engine.Of(db)
	if err != nil {
		return change, err
	}
	editor, reason := review.Editor{Engine: e, Entry: stored}, form.Get("reason")
	if form.Get("version") != editor.Version() {
		return change, refusef(http.StatusConflict, "This entry has changed since the page was shown, so nothing was saved. Open it again to see how.")
	}
	index, notNumber := strconv.Atoi(argument)
	switch {
	case action == patch.Replace:
		change, err = editor.Replace(form.Get("markup"), reason)
	case action == patch.Accept && argument == "":
		change = editor.Confirm(reason)
	case action == patch.Accept && notNumber == nil:
		change, err = editor.Accept(index, reason)
	case action == patch.Reject && notNumber == nil:
		change, err = editor.Reject(index, reason)
	case action == patch.Split:
		change, err = editor.Split(strings.TrimSpace(form.Get("split")), reason)
	case action == patch.Join:
		change, err = editor.Join(reason)
	case action == patch.Ignore:
		change = editor.Ignore(reason)
	default:
		return change, refusef(http.StatusBadRequest, "That is nothing that can be done to this entry.")
	}
	if err != nil {
		err = refusal{http.StatusBadRequest, err}
	}
	return change, err
}
