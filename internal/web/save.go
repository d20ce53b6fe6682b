package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/job"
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
	job.Amendment
	page string
}

func (s *Server) amend(r *http.Request) (next string, err error) {
	s.using.Lock()
	defer s.using.Unlock()
	// A browser that leaves must not leave the entry unparsed.
	ctx := context.WithoutCancel(r.Context())
	defer s.forget()
	var change job.Amendment
	back := "/patches"
	switch action, argument, _ := strings.Cut(r.PostFormValue("do"), ":"); action {
	case "undo":
		if argument != strconv.Itoa(s.saves) || len(s.undo) == 0 {
			return "", refusef(http.StatusConflict, "Something else has been saved since this page was shown, so nothing was undone.")
		}
		last := s.undo[len(s.undo)-1]
		if _, err := job.Amend(ctx, s.database, last.Amendment); err != nil {
			return "", refusal{http.StatusConflict, err}
		}
		s.undo, s.saves = s.undo[:len(s.undo)-1], s.saves+1
		return last.page, nil
	case "remove":
		change, next = job.Amendment{Remove: []string{argument}}, back
	default:
		err = s.open(func(db *corpus.Reader) (err error) {
			change, err = amendmentOf(db, r.PostForm, patch.Action(action), argument)
			return err
		})
		if err != nil {
			return "", err
		}
		back, next = reviewOf(r.PostFormValue("id")), reviewOf(r.PostFormValue("next"))
	}
	undo, err := job.Amend(ctx, s.database, change)
	if err != nil {
		return "", refusal{http.StatusConflict, err}
	}
	s.undo, s.saves = append(s.undo[max(0, len(s.undo)-maxUndo):], undoing{undo, back}), s.saves+1
	return next, nil
}

func amendmentOf(db *corpus.Reader, form url.Values, action patch.Action, argument string) (change job.Amendment, err error) {
	stored, err := find(db, form.Get("id"), http.StatusConflict)
	if err != nil {
		return change, err
	}
	choice, err := job.Current(db)
	if err != nil {
		return change, err
	}
	if form.Get("version") != versionOf(choice, stored) {
		return change, refusef(http.StatusConflict, "This entry has changed since the page was shown, so nothing was saved. Open it again to see how.")
	}
	source, reason := stored.Original, form.Get("reason")
	index, notNumber := strconv.Atoi(argument)
	within := func(length int) bool { return notNumber == nil && index >= 0 && index < length }
	switch candidates := stored.Candidates(); {
	case action == patch.Replace:
		change, err = choice.Edit(source, form.Get("markup"), reason)
	case action == patch.Accept && argument == "":
		change = choice.Judge(action, source, nil, reason)
	case action == patch.Accept && within(len(candidates)):
		change = choice.Judge(action, source, candidates[index], reason)
	case action == patch.Reject && within(len(stored.Repairs)) && stored.Repairs[index].By != entry.ByPatch:
		change = choice.Judge(action, source, stored.Repairs[index:index+1], reason)
	case patch.Patch{Action: action}.Structural():
		change, err = choice.Reshape(action, source, norm.NFC.String(strings.TrimSpace(form.Get("split"))), reason)
	default:
		return change, refusef(http.StatusBadRequest, "That is nothing that can be done to this entry.")
	}
	if err != nil {
		err = refusal{http.StatusBadRequest, err}
	}
	return change, err
}
