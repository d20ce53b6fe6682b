package job

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline"
)

// Limits on one fragment. They fit in any runner's window.
const (
	MaxFragmentBytes   = 128 << 10
	maxFragmentEntries = 256
)

// ErrBusy says that the pools are full, and the fragment was not taken.
var ErrBusy = errors.New("the parser is busy; try again shortly")

// Service parses HTML fragments on actor pools that outlive each request. It is safe for concurrent use.
type Service struct {
	choice  *Choice
	runner  *pipeline.Runner
	serial  atomic.Int64
	waiting sync.Map // of *request, by the serial number that its entries carry as their File
}

type request struct {
	records [][]byte
	left    int
	done    chan struct{}
}

// NewService starts the pools, which run until Close.
func (c *Choice) NewService() *Service {
	s := &Service{choice: c}
	s.runner = pipeline.Start(c.Blueprint(), onEveryCore(pipeline.Actors), func(results []*entry.Result) error {
		for _, r := range results {
			value, _ := s.waiting.Load(r.File)
			req := value.(*request)
			record := entry.Record{Status: r.Status, Source: entry.Place{File: "fragment", Line: r.Line}, Text: r.Text.Plain}
			req.records[r.Ordinal] = record.AppendJSONWith(nil, r.Fields)
			req.left--
			if req.left == 0 {
				s.waiting.Delete(r.File)
				close(req.done)
			}
		}
		return nil
	})
	return s
}

func onEveryCore(mode pipeline.Mode) pipeline.Options {
	options := pipeline.Options{Mode: mode}
	for stage := range options.Pools {
		options.Pools[stage] = runtime.GOMAXPROCS(0)
	}
	return options
}

// Close waits for the fragments in flight, and stops the pools.
func (s *Service) Close() error { return s.runner.Close() }

// Parse returns a fragment's records as JSON objects, with empty ids. Any error but
// ErrBusy and the context's is a fault of the fragment.
func (s *Service) Parse(ctx context.Context, html string) ([][]byte, error) {
	if len(html) > MaxFragmentBytes {
		return nil, fmt.Errorf("the fragment is longer than the limit of %d KB", MaxFragmentBytes>>10)
	}
	sources, err := s.choice.ReadSnippet(html)
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	serial, size := s.serial.Add(1), 0
	for i := range sources {
		sources[i].File, sources[i].Ordinal, size = serial, i, size+len(sources[i].Text.Plain)
	}
	if len(sources) > maxFragmentEntries || size > MaxFragmentBytes {
		return nil, fmt.Errorf("the fragment holds more than the limit of %d entries, or %d KB of them", maxFragmentEntries, MaxFragmentBytes>>10)
	}
	req := &request{records: make([][]byte, len(sources)), left: len(sources), done: make(chan struct{})}
	s.waiting.Store(serial, req)
	if !s.runner.Offer(sources) {
		s.waiting.Delete(serial)
		return nil, ErrBusy
	}
	select {
	case <-req.done:
		return req.records, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
