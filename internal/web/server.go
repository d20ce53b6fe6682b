// Package web is the editor's browser interface, and the HTTP API.
package web

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/pipeline"
)

//go:embed templates static
var files embed.FS

// Server serves one database.
type Server struct {
	database  string
	token     string
	templates *template.Template

	// using is held by each request that reads, and alone by one that writes,
	// since a commit would otherwise wait for this server's own readers.
	using sync.RWMutex
	undo  []undoing
	saves int // numbers the state that an Undo button refers to

	// These parse fragments, with the profile as it was at the start.
	fragments *engine.Engine
	parser    *pipeline.Runner

	cache
}

// New opens a database and builds its indexes. Requests must bear the token, unless it is empty.
func New(database, token string) (*Server, error) {
	s := &Server{database: database, token: token}
	s.templates = template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))
	err := s.read(func(db *lexicon.Lexicon) error {
		now, err := s.current(db)
		if err != nil {
			return err
		}
		s.fragments = now.engine.Patched(nil)
		s.parser = s.fragments.Start(pipeline.OnEveryCore())
		return s.recheck(db, now)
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
	s.checking.Wait()
	s.using.Lock()
	defer s.using.Unlock()
	return errors.Join(err, s.parser.Close())
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /static/", http.FileServerFS(files))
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
	return lexicon.Read(s.database, work)
}

// visit is one request for a page.
type visit struct {
	*http.Request
	*state
	db *lexicon.Lexicon
}

// frame is what every page's template gets.
type frame struct {
	Template, Title string
	Dictionary      string
	Language        string
	Query           string
	Waiting         int
	Undo            int // 0 if there is nothing to undo
	Page            any // of the type that the template needs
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
				now, err := s.current(db)
				if err != nil {
					return err
				}
				f, err = build(visit{r, now, db})
				f.Dictionary, f.Language, f.Waiting = now.title(), now.engine.Language, len(now.queue)
				if len(s.undo) > 0 {
					f.Undo = s.saves
				}
				return err
			})
		}
		s.render(w, f, err)
	})
}

// problem is the page for an error. Draft is what the editor had typed, so that it isn't lost.
type problem struct{ Message, Draft string }

func (s *Server) render(w http.ResponseWriter, f frame, err error) {
	status := http.StatusOK
	if err != nil {
		draft, _ := f.Page.(problem)
		status, f.Template, f.Title, f.Page = statusOf(err), "problem", "That didn't work", problem{err.Error(), draft.Draft}
	}
	var page bytes.Buffer
	if err := s.templates.ExecuteTemplate(&page, f.Template, f); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // the browser may have left
}
