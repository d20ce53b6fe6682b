package web

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/job"
)

// reading is an entry's parse, as the review page shows it.
type reading struct {
	entry.Record
	Pieces   []piece
	Fields   []string // those that Pieces has
	Problems []excerpt
	Choices  [][]excerpt
}

// piece is text of one field and style.
type piece struct{ Text, Field, Class string }

// excerpt is a place in the entry's text, with what is said of it.
type excerpt struct {
	Before, Old, New, After string
	Note, Expected          string
}

func excerptAt(text []rune, at int, old string) excerpt {
	const reach = 40
	end := at + len([]rune(old))
	flat := func(part []rune) string { return strings.ReplaceAll(string(part), "\n", " ") }
	e := excerpt{Before: flat(text[max(0, at-reach):at]), Old: old, After: flat(text[end:min(len(text), end+reach)])}
	if at > reach {
		e.Before = "…" + e.Before
	}
	if end+reach < len(text) {
		e.After += "…"
	}
	return e
}

func read(choice *job.Choice, s *corpus.Stored) reading {
	r := reading{Record: s.Record}
	for _, span := range choice.Spans(s) {
		if span.Field != "" && !slices.Contains(r.Fields, span.Field) {
			r.Fields = append(r.Fields, span.Field)
		}
		text := span.Text
		for at, runs := 0, text.Runs; at < len(text.Plain); {
			for len(runs) > 0 && int(runs[0].At) <= at {
				runs = runs[1:]
			}
			end := len(text.Plain)
			if len(runs) > 0 {
				end = int(runs[0].At)
			}
			builtIn := entry.Classes{}.Name(text.StyleAt(at) & (entry.FirstClass - 1))
			r.Pieces, at = append(r.Pieces, piece{text.Plain[at:end], span.Field, builtIn}), end
		}
	}
	text := []rune(s.Text)
	for _, f := range s.Failures {
		e := excerptAt(text, f.At, "")
		e.Note, e.Expected = f.Cause, strings.Join(f.Expected, ", ")
		r.Problems = append(r.Problems, e)
	}
	for _, candidate := range s.Candidates() {
		var edits []excerpt
		for _, repair := range candidate {
			e := excerptAt(text, repair.At, repair.Old)
			e.New, e.Note = repair.New, repair.Reason
			edits = append(edits, e)
		}
		r.Choices = append(r.Choices, edits)
	}
	return r
}

type reviewPage struct {
	Reading        reading
	Markup         string
	Version        string
	Doubtful       bool
	Position       int // in the queue, from 1; 0 if it isn't there
	Previous, Next string
}

// versionOf changes with an entry's source and with its patches, so that a stale tab can be told.
func versionOf(choice *job.Choice, s *corpus.Stored) string {
	sum := sha256.Sum256([]byte(choice.Layout.Classes.Markup(s.Original.Text) + "\x00" + s.Edited() + strings.Join(choice.PatchIDs(s.Original), "")))
	return hex.EncodeToString(sum[:12])
}

func find(db *corpus.Reader, id string, status int) (*corpus.Stored, error) {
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
	page := reviewPage{Reading: read(v.choice, stored), Markup: v.choice.Editable(stored.Original), Version: versionOf(v.choice, stored)}
	page.Doubtful = stored.Original.Doubtful && stored.Status == entry.Partial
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
	parsed, err := v.choice.Preview(v.Context(), entry.Source{Line: 1}, v.FormValue("markup"))
	if err != nil {
		return frame{Template: "invalid", Page: err.Error()}, nil
	}
	r := read(v.choice.Patched(nil), &parsed)
	r.Choices = nil // they belong to text that isn't saved
	return frame{Template: "preview", Page: r}, nil
}
