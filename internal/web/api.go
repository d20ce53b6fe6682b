package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/job"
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

func (s *Server) parse(w http.ResponseWriter, r *http.Request) {
	fragment, err := io.ReadAll(http.MaxBytesReader(w, r.Body, job.MaxFragmentBytes))
	if err != nil {
		answer(w, nil, err)
		return
	} else if !utf8.Valid(fragment) {
		answer(w, nil, refusef(http.StatusBadRequest, "the fragment must be UTF-8"))
		return
	}
	records, err := s.parser.Parse(r.Context(), string(fragment))
	if errors.Is(err, job.ErrBusy) {
		w.Header().Set("Retry-After", "1")
		err = refusal{http.StatusServiceUnavailable, err}
	} else if err != nil {
		err = refusal{http.StatusUnprocessableEntity, err}
	}
	answer(w, records, err)
}

func (s *Server) entries(w http.ResponseWriter, r *http.Request) {
	var records [][]byte
	err := s.read(func(db *corpus.Reader) error {
		found, err := lookUp(db, r)
		for i := range found {
			records = append(records, found[i].AppendJSON(nil))
		}
		return err
	})
	answer(w, records, err)
}

func lookUp(db *corpus.Reader, r *http.Request) (found []corpus.Stored, err error) {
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
		hits, err := db.Search(corpus.Query{Text: value("q"), POS: value("pos"), Label: value("label"), Language: value("language"), Limit: limit})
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
			found = append(found, *s)
		}
	}
	return found, nil
}
