package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review"
)

type reviewPage struct {
	Reading        reading
	Markup         string
	Version        string
	Doubtful       bool
	Position       int // in the queue, from 1; 0 if it isn't there
	Previous, Next string
}

func find(db *lexicon.Lexicon, id string, status int) (*entry.Parsed, error) {
	s, err := db.ByID(id)
	if err == nil && s == nil {
		err = refusef(status, "There is no entry %s now. It may have been changed elsewhere.", id)
	}
	return s, err
}

func (s *Server) review(v visit) (frame, error) {
	id := v.FormValue("id")
	if id == "" && len(v.queue) == 0 {
		return frame{Template: "finished", Title: "Review"}, nil
	} else if id == "" {
		id = v.queue[0].ID
	}
	stored, err := find(v.db, id, http.StatusNotFound)
	if err != nil {
		return frame{}, err
	}
	editor := review.Editor{Engine: v.engine, Entry: stored}
	page := reviewPage{Reading: read(editor), Markup: editor.Markup(), Version: editor.Version()}
	page.Doubtful = stored.Original.Doubtful && stored.Status == entry.Partial || stored.Doubts != nil
	if at := slices.IndexFunc(v.queue, func(l line) bool { return l.ID == id }); at >= 0 {
		page.Position = at + 1
		if at > 0 {
			page.Previous = v.queue[at-1].ID
		}
		if at+1 < len(v.queue) {
			page.Next = v.queue[at+1].ID
		}
	}
	return frame{Template: "review", Title: cmp.Or(stored.Headword, "An entry with no headword"), Page: page}, nil
}

// preview answers with a part of the review page, for the text as it is being typed.
func (s *Server) preview(v visit) (frame, error) {
	editor, err := review.Preview(v.Context(), v.engine, v.FormValue("markup"))
	if err != nil {
		return frame{Template: "invalid", Page: err.Error()}, nil
	}
	r := read(editor)
	r.Choices = nil // they belong to text that isn't saved
	return frame{Template: "preview", Page: r}, nil
}
