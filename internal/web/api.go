package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/pipeline"
)

const maxAnswers = 200

// answer writes records as a JSON array, or the error as an object.
func answer(w http.ResponseWriter, records [][]byte, err error) {
	w.Header().Set("Content-Type", "application/json")
	body := append(append([]byte{'['}, bytes.Join(records, []byte{','})...), ']')
	if err != nil {
		w.WriteHeader(statusOf(err))
		body, _ = json.Marshal(struct { // a string can't fail
			Error string `json:"error"`
		}{err.Error()})
	}
	_, _ = w.Write(append(body, '\n')) // the client may have left
}

// Limits on a fragment to parse. They fit in any runner's window.
const (
	MaxFragmentBytes   = 128 << 10
	maxFragmentEntries = 256
)

func (s *Server) parse(w http.ResponseWriter, r *http.Request) {
	fragment, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxFragmentBytes))
	var records [][]byte
	if err == nil {
		records, err = s.parseFragment(r.Context(), string(fragment))
	}
	if errors.Is(err, pipeline.ErrBusy) {
		w.Header().Set("Retry-After", "1")
		err = refusal{http.StatusServiceUnavailable, err}
	}
	answer(w, records, err)
}

func (s *Server) parseFragment(ctx context.Context, html string) (records [][]byte, err error) {
	if !utf8.ValidString(html) {
		return nil, refusef(http.StatusBadRequest, "the fragment must be UTF-8")
	}
	sources, err := s.fragments.ReadSnippet(html)
	if err != nil {
		return nil, refusal{http.StatusUnprocessableEntity, err}
	}
	size := 0
	for _, source := range sources {
		size += len(source.Text.Plain)
	}
	if len(sources) > maxFragmentEntries || size > MaxFragmentBytes {
		return nil, refusef(http.StatusUnprocessableEntity, "the fragment holds more than the limit of %d entries, or %d KB of them", maxFragmentEntries, MaxFragmentBytes>>10)
	}
	parsed, err := s.parser.TryParse(ctx, sources)
	for i := range parsed {
		parsed[i].Source.File = "fragment"
		records = append(records, parsed[i].AppendJSON(nil))
	}
	return records, err
}

func (s *Server) entries(w http.ResponseWriter, r *http.Request) {
	var records [][]byte
	err := s.read(func(db *lexicon.Lexicon) error {
		found, err := lookUp(db, r)
		for i := range found {
			records = append(records, found[i].AppendJSON(nil))
		}
		return err
	})
	answer(w, records, err)
}

func lookUp(db *lexicon.Lexicon, r *http.Request) (found []*entry.Parsed, err error) {
	value := func(name string) string { return norm.NFC.String(r.FormValue(name)) }
	limit := pageEntries
	if given := value("limit"); given != "" {
		if limit, err = strconv.Atoi(given); err != nil || limit < 1 || limit > maxAnswers {
			return nil, refusef(http.StatusBadRequest, "limit must be from 1 to %d", maxAnswers)
		}
	}
	ids := []string{value("id")}
	switch {
	case value("word") != "":
		found, err = db.Find(value("word"))
		return found[:min(len(found), limit)], err
	case value("q") != "":
		hits, err := db.Search(lexicon.Query{Text: value("q"), POS: value("pos"), Label: value("label"), Language: value("language"), Limit: limit})
		if err != nil {
			return nil, err
		}
		ids = ids[:0]
		for _, hit := range hits {
			ids = append(ids, hit.ID)
		}
	case value("id") == "":
		return nil, refusef(http.StatusBadRequest, "give word, q or id")
	}
	for _, id := range ids {
		if s, err := db.ByID(id); err != nil {
			return nil, err
		} else if s != nil {
			found = append(found, s)
		}
	}
	return found, nil
}
