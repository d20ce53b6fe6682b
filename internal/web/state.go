package web

import (
	"cmp"
	"fmt"
	"os"
	"sync"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/check"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/job"
)

// state is what the pages need to know of the whole database, as it was at one time.
type state struct {
	choice   *job.Choice
	tally    corpus.Tally
	queue    []line // the partial and failed entries
	repaired []line
}

// detailLength is how much of an entry's text a list shows.
const detailLength = 120

// line is an entry in a list, with the kind of thing that puts it there.
type line struct {
	ID, Kind, Detail string
	Status           entry.Status
	Place            entry.Place
}

func (s *state) title() string { return cmp.Or(s.choice.Title, s.choice.Name) }

// cache keeps the state until the database's files change, by this server or by a run.
type cache struct {
	mu    sync.Mutex
	stamp string
	now   *state

	findings   []line
	findingsOf *state
	rechecking bool
	checking   sync.WaitGroup
}

func (s *Server) fileStamp() (stamp string) {
	for _, suffix := range []string{"", "-wal"} {
		if info, err := os.Stat(s.database + suffix); err == nil {
			stamp += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}

func (s *Server) current(db *corpus.Reader) (now *state, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.now != nil && s.stamp == s.fileStamp() {
		return s.now, nil
	}
	now = &state{}
	if now.tally, err = db.Tally(); err != nil {
		return nil, err
	}
	err = db.Each([]entry.Status{entry.Repaired, entry.Partial, entry.Failed}, func(row *corpus.Row) error {
		err := row.Decode()
		l := line{ID: row.ID, Status: row.Status, Place: row.Source, Detail: output.Clip(entry.OneLine(row.Text), detailLength)}
		if len(row.Failures) > 0 {
			l.Kind = row.Failures[0].Cause
			now.queue = append(now.queue, l)
		} else if len(row.Repairs) > 0 {
			l.Kind = row.Repairs[len(row.Repairs)-1].Reason
			now.repaired = append(now.repaired, l)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if now.choice, err = job.Current(db); err != nil {
		return nil, err
	}
	s.now, s.stamp = now, s.fileStamp()
	return now, nil
}

func (s *Server) recheck(db *corpus.Reader, now *state) error {
	findings, err := check.Run(db, now.choice.About)
	lines := make([]line, len(findings))
	for i, f := range findings {
		lines[i] = line{ID: f.ID, Kind: string(f.Kind), Detail: f.Message, Place: f.Place}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.findings, s.findingsOf = lines, now
	}
	return err
}

// knownFindings returns the latest findings. Checking takes seconds, so if they
// are outdated it says so, and checks again in the background.
func (s *Server) knownFindings(now *state) (findings []line, outdated bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	outdated = s.findingsOf != now
	if outdated && !s.rechecking {
		s.rechecking = true
		s.checking.Go(func() {
			// On an error the findings stay marked as outdated, and the next visit tries again.
			_ = s.read(func(db *corpus.Reader) error { return s.recheck(db, now) })
			s.mu.Lock()
			defer s.mu.Unlock()
			s.rechecking = false
		})
	}
	return s.findings, outdated
}

// forget drops the state, since a file's time may be too coarse to show a quick change.
func (c *cache) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = nil
}
