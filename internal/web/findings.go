package web

import (
	"fmt"
	"os"
	"sync"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/check"
	"github.com/dictproc/dictproc/internal/fault"
	"github.com/dictproc/dictproc/internal/lexicon"
)

// findings keeps what the checks found until the database changes, by this server or by a run.
type findings struct {
	mu         sync.Mutex
	lines      []line
	of         stamp
	rechecking bool
	checking   sync.WaitGroup
}

// stamp changes with the database.
type stamp struct {
	files string
	save  string // the answer to this server's latest, since a file's time may be too coarse to show a quick change
}

// stamp needs the server's lock.
func (s *Server) stamp() stamp {
	now := stamp{save: s.last.next}
	for _, suffix := range []string{"", "-wal"} {
		if info, err := os.Stat(s.desk.Database + suffix); err == nil && info.Size() > 0 { // each reader makes an empty log
			now.files += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
	}
	return now
}

func (s *Server) recheck(db *lexicon.Lexicon, of stamp) error {
	e, err := s.desk.Engine(db)
	if err != nil {
		return err
	}
	found, err := check.Run(db.Records(corpus.Selection{}), e.Language)
	if err != nil {
		return err
	}
	lines := make([]line, len(found))
	for i, f := range found {
		lines[i] = line{ID: f.ID, Kind: string(f.Kind), Detail: f.Message, Place: f.Place}
	}
	s.findings.mu.Lock()
	defer s.findings.mu.Unlock()
	s.findings.lines, s.findings.of = lines, of
	return nil
}

// knownFindings returns the latest findings. Checking takes seconds, so if they
// are outdated it says so, and checks again in the background, where no save waits for it.
func (s *Server) knownFindings() (lines []line, outdated bool) {
	f, now := &s.findings, s.stamp()
	f.mu.Lock()
	defer f.mu.Unlock()
	outdated = f.of != now
	if outdated && !f.rechecking {
		f.rechecking = true
		f.checking.Go(func() {
			// On an error the findings stay marked as outdated, and the next visit tries again.
			_ = fault.Catch(func() error {
				return lexicon.Read(s.desk.Database, func(db *lexicon.Lexicon) error { return s.recheck(db, now) })
			})
			f.mu.Lock()
			defer f.mu.Unlock()
			f.rechecking = false
		})
	}
	return f.lines, outdated
}
