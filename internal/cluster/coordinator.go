package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/fault"
	"github.com/dictproc/dictproc/pipeline"
)

const (
	batchEntries = 1024
	batchBytes   = 128 << 10
	// maxBatches in flight bounds the coordinator's memory, and the stream's size.
	maxBatches = 64
	// quietFor is how long no result may come before the coordinator asks why.
	quietFor = time.Second
)

// Run describes one run.
type Run struct {
	Server Server
	// A stream that a killed run on the same database left is removed.
	Database string
	Engine   *engine.Engine
	Sink     pipeline.Sink
	Notice   func(string)
}

// Coordinator hands batches to workers, and each result once to the sink. What is
// finished is for the sink's store to say; the stream only carries work.
type Coordinator struct {
	Run
	js     jetstream.JetStream
	stream string
	local  *pipeline.Runner // for the rare batch that is too large for a message
	room   chan struct{}

	ctx       context.Context
	stop      context.CancelCauseFunc
	collected chan struct{}

	sinking sync.Mutex
	mu      sync.Mutex
	flying  map[int64]*flight
	batches int64
}

type flight struct {
	sources []entry.Source
	unsent  bool
}

// Start makes the run's stream.
func Start(ctx context.Context, run Run) (*Coordinator, error) {
	host, errHost := os.Hostname()
	database, errPath := filepath.Abs(run.Database)
	if err := errors.Join(errHost, errPath); err != nil {
		return nil, err
	}
	conn, js, err := run.Server.connect()
	if err != nil {
		return nil, err
	}
	owner := fmt.Sprintf("%s%.8x_", streamPrefix, sha256.Sum256([]byte(host+":"+database)))
	c := &Coordinator{Run: run, js: js, stream: owner + rand.Text()[:10], room: make(chan struct{}, maxBatches), flying: map[int64]*flight{}, collected: make(chan struct{})}
	left, err := streams(ctx, js, owner)
	for i := 0; i < len(left) && err == nil; i++ {
		err = js.DeleteStream(ctx, left[i])
	}
	var results jetstream.Consumer
	if err == nil {
		results, err = c.create(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("NATS at %s: %w; is JetStream on (nats-server -js)?", run.Server, err)
	}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	c.local = pipeline.Start(run.Engine.Blueprint(), pipeline.Options{Mode: pipeline.Sequential}, c.sink)
	go func() {
		defer close(c.collected)
		c.stop(fault.Catch(func() error { return c.collect(results) }))
	}()
	return c, nil
}

func streams(ctx context.Context, js jetstream.JetStream, prefix string) (found []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	names := js.StreamNames(ctx)
	for name := range names.Name() {
		if strings.HasPrefix(name, prefix) {
			found = append(found, name)
		}
	}
	return found, names.Err()
}

// create makes the workers' consumer last, so that a worker who finds it finds the setup too.
func (c *Coordinator) create(ctx context.Context) (jetstream.Consumer, error) {
	stream, err := c.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: c.stream, Subjects: []string{subject(c.stream, "*")}, Retention: jetstream.WorkQueuePolicy,
		Discard: jetstream.DiscardNew, // at an account's limit, refuse new work and keep the old
	})
	if err == nil {
		err = publishParts(ctx, c.js, subject(c.stream, setupSubject), setupSubject, encode(setup{protocol, c.Engine.Text, c.Engine.Version}))
	}
	var consumers [2]jetstream.Consumer
	for i, kind := range []string{resultsSubject, workSubject} {
		if err == nil {
			consumers[i], err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
				Durable: kind, FilterSubject: subject(c.stream, kind), AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait, MaxDeliver: -1,
			})
		}
	}
	return consumers[0], err
}

func (c *Coordinator) sink(results []*entry.Result) error {
	c.sinking.Lock()
	defer c.sinking.Unlock()
	return c.Sink(results)
}

// Close waits for the batches in flight, unless the run has failed or was interrupted, and removes the stream.
func (c *Coordinator) Close() error {
	for range maxBatches {
		select {
		case c.room <- struct{}{}:
		case <-c.ctx.Done():
		}
	}
	err := context.Cause(c.ctx)
	c.stop(nil)
	<-c.collected
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if failed := c.js.DeleteStream(ctx, c.stream); failed != nil && !errors.Is(failed, jetstream.ErrStreamNotFound) {
		c.Notice("the stream " + c.stream + " could not be removed; the next run on this database will do that")
	}
	c.js.Conn().Close()
	return cmp.Or(err, c.local.Close())
}

func (c *Coordinator) send(batch int64, data []byte) {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	_, err := c.js.Publish(ctx, subject(c.stream, workSubject), data)
	c.mu.Lock()
	defer c.mu.Unlock()
	if f := c.flying[batch]; f != nil {
		f.unsent = err != nil
	}
}

// collect stores results as they come, until the run ends.
func (c *Coordinator) collect(results jetstream.Consumer) error {
	parts, heard, told := assembly{}, time.Now(), ""
	for c.ctx.Err() == nil {
		message, err := results.Next(jetstream.FetchMaxWait(pollEvery / 5))
		if err == nil {
			if whole := parts.add(message.Headers(), message.Data()); whole != nil {
				if err := c.store(whole); err != nil {
					return err
				}
			}
			_ = message.Ack() // if this is lost, the result comes again and is ignored
			heard, told = time.Now(), ""
			continue
		}
		pause(c.ctx, time.Millisecond)
		if time.Since(heard) > quietFor {
			if why := c.revive(); why != told && why != "" && c.ctx.Err() == nil {
				c.Notice(why)
				told = why
			}
			heard = time.Now()
		}
	}
	return nil
}

// store takes a batch's first results, and ignores any that follow.
func (c *Coordinator) store(data []byte) error {
	d, err := decode[done](data)
	if err != nil {
		return fmt.Errorf("a worker's results can't be read: %w", err)
	}
	c.mu.Lock()
	f := c.flying[d.Batch]
	delete(c.flying, d.Batch)
	c.mu.Unlock()
	if f == nil {
		return nil
	} else if len(d.Results) != len(f.sources) {
		return errors.New("a worker returned the wrong number of results")
	}
	results := make([]*entry.Result, len(d.Results))
	for i := range results {
		results[i], d.Results[i].Source = &d.Results[i], f.sources[i]
	}
	if err := c.sink(results); err != nil {
		return err
	}
	<-c.room
	return nil
}

// revive sends again what the server has lost or never got, and says what the run is waiting for.
func (c *Coordinator) revive() (why string) {
	c.mu.Lock()
	flying := maps.Clone(c.flying)
	c.mu.Unlock()
	if len(flying) == 0 {
		return ""
	}
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	var queued uint64
	for _, kind := range []string{workSubject, resultsSubject} {
		consumer, err := c.js.Consumer(ctx, c.stream, kind)
		if errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound) {
			_ = c.js.DeleteStream(ctx, c.stream) // what may be left of it
			consumer, err = c.create(ctx)
		}
		if err != nil {
			return fmt.Sprintf("waiting for NATS at %s", c.Server)
		}
		info := consumer.CachedInfo()
		queued += info.NumPending + uint64(info.NumAckPending)
		if kind == workSubject && info.NumAckPending+info.NumWaiting == 0 {
			why = "waiting for a worker; start one with: dictproc worker --nats URL"
		}
	}
	for batch, f := range flying {
		c.mu.Lock()
		lost := c.flying[batch] != nil && (f.unsent || queued == 0)
		c.mu.Unlock()
		if lost {
			c.send(batch, encode(work{batch, f.sources}))
		}
	}
	return why
}

// Intake returns a new way in. Flush it before closing the coordinator.
func (c *Coordinator) Intake() *pipeline.Intake {
	return pipeline.NewIntake(batchEntries, batchBytes, c.launch)
}

// launch waits while too many batches are in flight.
func (c *Coordinator) launch(ctx context.Context, sources []entry.Source) error {
	c.mu.Lock()
	c.batches++
	batch := c.batches
	c.mu.Unlock()
	data := encode(work{batch, sources})
	if len(data) > int(c.js.Conn().MaxPayload())-headroom {
		return c.local.Intake().AddAll(ctx, sources)
	}
	select {
	case c.room <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	case <-c.ctx.Done():
		return context.Cause(c.ctx)
	}
	c.mu.Lock()
	c.flying[batch] = &flight{sources: slices.Clone(sources)}
	c.mu.Unlock()
	c.send(batch, data)
	return nil
}
