// Package web is the editor's browser interface, and the HTTP API.
package web

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/pipeline"
)

//go:embed templates static
var files embed.FS

// Server serves one database.
type Server struct {
	desk      *review.Desk
	token     string
	name      string // that no other server has had
	templates *template.Template

	// using is held by each request that reads, and alone by one that saves.
	using   sync.RWMutex
	history review.History
	last    lastSave

	// These parse fragments, with the profile as it was at the start.
	fragments *engine.Engine
	parser    *pipeline.Runner

	findings findings
}

// New opens a database and builds its indexes. Requests must bear the token, unless it is empty.
func New(database, token string) (*Server, error) {
	s := &Server{desk: &review.Desk{Database: database}, token: token, name: rand.Text()[:6]}
	s.templates = template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))
	err := s.read(func(db *lexicon.Lexicon) (err error) {
		if s.fragments, err = s.prepare(db); err != nil {
			return err
		}
		s.parser = s.fragments.Start(pipeline.OnEveryCore())
		if _, err := db.Tally(); err != nil {
			return err
		}
		return s.recheck(db, s.stamp())
	})
	if err != nil && s.parser != nil {
		err = errors.Join(err, s.parser.Close())
	}
	return s, err
}

// Serve answers requests until the context ends, and then releases all that the server holds.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s.handler(),
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: 15 * time.Second, WriteTimeout: 2 * time.Minute,
		IdleTimeout: time.Minute, MaxHeaderBytes: 32 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	// Browsers hold unused connections open, so patience is short; a save under way still ends first.
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), 500*time.Millisecond)
	defer cancel()
	if server.Shutdown(patience) != nil {
		err = errors.Join(err, server.Close())
	}
	s.findings.checking.Wait()
	s.using.Lock()
	defer s.using.Unlock()
	return errors.Join(err, s.parser.Close())
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /static/{server}/{file}", func(w http.ResponseWriter, r *http.Request) {
		// The address has the server's name in it, so a browser may keep the file, and each page loads sooner.
		w.Header().Set("Cache-Control", "private, max-age=86400, immutable")
		http.ServeFileFS(w, r, files, "static/"+r.PathValue("file"))
	})
	mux.Handle("GET /{$}", s.page(s.overview))
	mux.Handle("GET /list", s.page(s.list))
	mux.Handle("GET /browse", s.page(s.browse))
	mux.Handle("GET /search", s.page(s.search))
	mux.Handle("GET /review", s.page(s.review))
	mux.Handle("GET /patches", s.page(s.patches))
	mux.Handle("POST /preview", s.page(s.preview))
	mux.HandleFunc("POST /save", s.save)
	mux.HandleFunc("POST /api/parse", s.parse)
	mux.HandleFunc("GET /api/entries", s.entries)
	return s.guard(mux)
}

func (s *Server) read(work func(*lexicon.Lexicon) error) error {
	s.using.RLock()
	defer s.using.RUnlock()
	return lexicon.Read(s.desk.Database, work)
}

// prepare makes sure of what every page needs.
func (s *Server) prepare(db *lexicon.Lexicon) (*engine.Engine, error) {
	if err := errors.Join(db.Index(), db.NeedLists()); err != nil {
		return nil, err
	}
	return s.desk.Engine(db)
}

// visit is one request for a page.
type visit struct {
	*http.Request
	engine *engine.Engine
	db     *lexicon.Lexicon
}

// frame is what every page's template gets.
type frame struct {
	Template, Title string
	Dictionary      string
	Language        string
	Query           string
	Waiting         int
	Undo, Redo      *button
	Notice          *notice
	Server          string // its name
	Once            string // tells a form from the same one, shown again
	Page            any    // of the type that the template needs

	isPart bool   // of a page, and so without a header
	status int    // if it isn't OK
	entry  string // the id of the one that the page is about
}

// refusal is an error with its HTTP status.
type refusal struct {
	status int
	error
}

func refusef(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

func statusOf(err error) int {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.status
	} else if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge
	}
	return http.StatusInternalServerError
}

func (s *Server) page(build func(visit) (frame, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var f frame
		err := r.ParseForm()
		if err == nil {
			err = s.read(func(db *lexicon.Lexicon) error {
				e, err := s.prepare(db)
				if err != nil {
					return err
				}
				v := visit{r, e, db}
				f, err = build(v)
				if f.isPart {
					return err
				}
				return cmp.Or(err, s.addHeader(v, &f))
			})
		}
		if err != nil {
			f.status, f.Template, f.Title, f.Page = statusOf(err), "problem", "That didn't work", problem{sentence(err), r.PostFormValue("markup")}
		}
		s.render(w, f)
	})
}

func (s *Server) addHeader(v visit, f *frame) (err error) {
	f.Dictionary, f.Language, f.Once = cmp.Or(v.engine.Title, v.engine.Name), v.engine.Language, rand.Text()
	if f.Waiting, err = v.db.CountListed(corpus.Listing{List: corpus.Queue}); err != nil {
		return err
	}
	return s.addHistory(v, f)
}

// problem is the page for an error. Draft is what the editor had typed, so that it isn't lost.
type problem struct{ Message, Draft string }

func (s *Server) render(w http.ResponseWriter, f frame) {
	f.Server = s.name
	var page bytes.Buffer
	if err := s.templates.ExecuteTemplate(&page, f.Template, f); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(cmp.Or(f.status, http.StatusOK))
	_, _ = page.WriteTo(w) // the browser may have left
}
