package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
)

type reviewPage struct {
	Reading  reading
	Draft    draft
	Doubtful bool
	Steps    steps

	Message     string        // why the draft wasn't saved
	Theirs      string        // the entry's markup, if that is why
	Mine        string        // what was typed, if the draft lacks some of that
	Differences []patch.Brief // from Theirs to the draft
}

// steps is an entry's place on the list that an editor is going through.
type steps struct {
	List            corpus.List // empty if there is none
	Position, Total int         // Position is from 1, and 0 if the entry has left the list
	Previous, Next  string      // addresses
}

func reviewOf(id string, list corpus.List) string {
	query := url.Values{"id": {id}}
	if list == corpus.Repaired {
		query.Set("of", string(list))
	}
	return "/review?" + query.Encode()
}

func listNamed(name string) corpus.List {
	if name == string(corpus.Repaired) {
		return corpus.Repaired
	}
	return corpus.Queue
}

func (s *Server) review(v visit) (frame, error) {
	id, list := v.FormValue("id"), listNamed(v.FormValue("of"))
	if id == "" {
		first, err := v.db.ListPart(corpus.Listing{List: list}, 0, 1)
		if err != nil || first == nil {
			return frame{Template: "finished", Title: "Review", Page: list}, err
		}
		id = first[0].ID
	}
	editor, err := v.editorOf(id)
	if err != nil {
		return frame{}, err
	}
	markup := editor.Markup()
	return v.reviewFrame(editor.Stored, reviewPage{Draft: draft{ID: editor.Stored.ID, Spot: spellSpot(editor.Spot()), Base: markup, Markup: markup}})
}

// editorOf prefers the address's spot, by which Back finds an entry whose id has changed.
func (v visit) editorOf(id string) (*review.Editor, error) {
	if editor, err := (draft{ID: id, Spot: v.FormValue("spot")}).find(v.Context(), v.db, v.engine); !errors.Is(err, review.ErrGone) {
		return editor, err
	}
	stored, err := v.db.ByID(id)
	if err != nil {
		return nil, err
	} else if stored == nil {
		return nil, refusef(http.StatusNotFound, "There is no entry %s now. It may have been changed elsewhere.", id)
	}
	return review.NewEditor(v.Context(), v.db, v.engine, stored, "")
}

// reviewFrame completes the page of a stored entry.
func (v visit) reviewFrame(stored *entry.Parsed, page reviewPage) (f frame, err error) {
	page.Reading = read(v.engine, stored)
	page.Doubtful = stored.Original.Doubtful && stored.Status == entry.Partial || stored.Doubts != nil
	list := listNamed(v.FormValue("of"))
	if list == corpus.Queue && len(stored.Failures)+len(stored.Doubts) == 0 {
		list = ""
		if stored.Status == entry.Repaired {
			list = corpus.Repaired
		}
	}
	if list != "" {
		page.Steps, err = v.stepsOn(list, v.db.Key(&stored.Original))
	}
	return frame{Template: "review", Title: cmp.Or(stored.Headword, "An entry with no headword"), Page: page, entry: stored.ID}, err
}

func (v visit) stepsOn(list corpus.List, key int64) (steps, error) {
	listing, s := corpus.Listing{List: list}, steps{List: list}
	before, errBefore := v.db.CountListedBefore(listing, key)
	skip := max(before-1, 0)
	near, errNear := v.db.ListPart(listing, skip, 3)
	for i, one := range near {
		switch {
		case skip+i < before:
			s.Previous = reviewOf(one.ID, list)
		case one.Key == key:
			s.Position = before + 1
		case s.Next == "":
			s.Next = reviewOf(one.ID, list)
		}
	}
	total, err := v.db.CountListed(listing)
	s.Total = total
	return s, errors.Join(errBefore, errNear, err)
}

// previewPage is a part of the review page, for the text as it is being typed.
type previewPage struct {
	Reading *reading
	Message string
}

// preview does all that a save would, but for storing it.
func (s *Server) preview(v visit) (frame, error) {
	var page previewPage
	d := draftOf(v.PostForm)
	editor, merged, err := d.editor(v.Context(), v.db, v.engine, true)
	var parsed []entry.Parsed
	if err == nil {
		parsed, err = editor.Preview()
	}
	if err != nil {
		page.Message = sentence(err)
	} else {
		r := read(v.engine, &parsed[0])
		page.Reading = &r
	}
	if merged && err == nil {
		page.Message = "This entry has been changed elsewhere since you opened it. This is how it reads with both changes."
	}
	return frame{Template: "preview", Page: page, isPart: true}, nil
}
