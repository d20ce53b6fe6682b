package web

import (
	"cmp"
	"fmt"
	"os"
	"sync"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/check"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/fault"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
)

// state is what the pages need to know of the whole database, as it was at one time.
type state struct {
	engine   *engine.Engine
	tally    corpus.Tally
	queue    []line // the entries that are partial or failed, or have doubts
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

func (s *state) title() string { return cmp.Or(s.engine.Title, s.engine.Name) }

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
		if info, err := os.Stat(s.database + suffix); err == nil && info.Size() > 0 { // each reader makes an empty log
			stamp += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}

func (s *Server) current(db *lexicon.Lexicon) (now *state, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.now != nil && s.stamp == s.fileStamp() {
		return s.now, nil
	}
	now = &state{}
	if now.tally, err = db.Tally(); err != nil {
		return nil, err
	}
	for record, err := range db.Records(corpus.Selection{Statuses: []entry.Status{entry.Repaired, entry.Partial, entry.Failed}, Doubted: true}) {
		if err != nil {
			return nil, err
		}
		l := line{ID: record.ID, Status: record.Status, Place: record.Source, Detail: output.Clip(entry.OneLine(record.Text), detailLength)}
		if len(record.Failures) > 0 {
			l.Kind = record.Failures[0].Cause
			now.queue = append(now.queue, l)
			continue
		}
		if len(record.Doubts) > 0 {
			l.Kind = entry.DoubtKind(record.Doubts[0])
			now.queue = append(now.queue, l)
		}
		if record.Status == entry.Repaired && len(record.Repairs) > 0 {
			l.Kind = record.Repairs[len(record.Repairs)-1].Reason
			now.repaired = append(now.repaired, l)
		}
	}
	if now.engine, err = engine.Of(db); err != nil {
		return nil, err
	}
	s.now, s.stamp = now, s.fileStamp()
	return now, nil
}

func (s *Server) recheck(db *lexicon.Lexicon, now *state) error {
	findings, err := check.Run(db.Records(corpus.Selection{}), now.engine.Language)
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
			_ = fault.Catch(func() error { return s.read(func(db *lexicon.Lexicon) error { return s.recheck(db, now) }) })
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
