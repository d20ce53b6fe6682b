package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline"
)

// Worker takes batches from every run on a server.
type Worker struct {
	Server Server
	Runner pipeline.Options
	// Build makes a run's stages, or says why this version can't.
	Build  func(Setup) (pipeline.Blueprint, error)
	Notice func(string) // several goroutines call it
}

// Work runs until the context ends.
func (w Worker) Work(ctx context.Context) error {
	conn, js, err := w.Server.connect()
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := js.AccountInfo(ctx); err != nil {
		return fmt.Errorf("NATS at %s: %w; is JetStream on (nats-server -js)?", w.Server, err)
	}
	w.Notice(fmt.Sprintf("connected to %s; waiting for runs", w.Server))
	var serving sync.WaitGroup
	defer serving.Wait()
	runs := map[string]context.CancelFunc{}
	for ; ctx.Err() == nil; pause(ctx, pollEvery/5) {
		names, err := streams(ctx, js, streamPrefix)
		if err != nil {
			continue // the server may be restarting
		}
		for name, leave := range runs {
			if !slices.Contains(names, name) {
				leave()
				delete(runs, name)
			}
		}
		for _, name := range names {
			if runs[name] == nil {
				var runCtx context.Context
				runCtx, runs[name] = context.WithCancel(ctx)
				serving.Go(func() { w.serve(runCtx, js, name) })
			}
		}
	}
	return nil
}

// join waits until a run is ready.
func join(ctx context.Context, js jetstream.JetStream, name string) (consumer jetstream.Consumer, setup []byte) {
	for ; ctx.Err() == nil; pause(ctx, pollEvery/25) {
		stream, err := js.Stream(ctx, name)
		if err == nil {
			consumer, err = stream.Consumer(ctx, workSubject)
		}
		for parts, sequence := (assembly{}), uint64(1); err == nil; sequence++ {
			var part *jetstream.RawStreamMsg
			if part, err = stream.GetMsg(ctx, sequence); err == nil {
				if setup = parts.add(part.Header, part.Data); setup != nil {
					return consumer, setup
				}
			}
		}
	}
	return nil, nil
}

// task is a batch on a worker's pools. Its entries carry its slot as their File.
type task struct {
	done
	left     int
	finished chan struct{}
}

func (w Worker) serve(ctx context.Context, js jetstream.JetStream, name string) {
	consumer, data := join(ctx, js, name)
	if consumer == nil {
		return
	}
	setup, err := decode[Setup](data)
	var blueprint pipeline.Blueprint
	if err != nil || setup.Protocol != protocol {
		err = errors.New("it speaks another protocol")
	} else {
		blueprint, err = w.Build(setup)
	}
	if err != nil {
		w.Notice(fmt.Sprintf("refused the run %s: %v; use one version of dictproc on every machine", name, err))
		return
	}
	w.Notice("joined the run " + name)
	// Each slot pulls one batch at a time, so that no worker hoards.
	tasks := make([]task, runtime.GOMAXPROCS(0)+1)
	runner := pipeline.Start(blueprint, w.Runner, func(results []*entry.Result) error {
		for _, r := range results {
			t, kept := &tasks[r.File], *r
			kept.Source, kept.Fields, kept.Tokens = entry.Source{}, bytes.Clone(r.Fields), bytes.Clone(r.Tokens)
			t.Results[r.Ordinal] = kept
			t.left--
			if t.left == 0 {
				close(t.finished)
			}
		}
		return nil
	})
	var pulling sync.WaitGroup
	for slot := range tasks {
		pulling.Go(func() {
			for ctx.Err() == nil {
				if message, err := consumer.Next(jetstream.FetchMaxWait(pollEvery)); err != nil {
					pause(ctx, pollEvery/25)
				} else if results := process(runner, &tasks[slot], slot, message); results == nil {
					_ = message.Term() // the coordinator sends what is lost again
				} else if publishParts(context.WithoutCancel(ctx), js, subject(name, resultsSubject), rand.Text(), results) == nil {
					_ = message.Ack() // if this is lost, the batch is only done twice
				}
			}
		})
	}
	pulling.Wait()
	_ = runner.Close() // its sink has no errors
}

// process returns a batch's encoded results, or nil if the message is no batch.
func process(runner *pipeline.Runner, t *task, slot int, message jetstream.Msg) []byte {
	batch, err := decode[work](message.Data())
	if err != nil || len(batch.Sources) == 0 {
		return nil
	}
	*t = task{done{batch.Batch, make([]entry.Result, len(batch.Sources))}, len(batch.Sources), make(chan struct{})}
	for i := range batch.Sources {
		batch.Sources[i].File, batch.Sources[i].Ordinal = int64(slot), i
	}
	var feeding sync.WaitGroup
	defer feeding.Wait()
	feeding.Go(func() { _ = feed(context.Background(), runner, batch.Sources) }) // only a context or a sink could fail it
	progress := time.NewTicker(progressEvery)
	defer progress.Stop()
	for {
		select {
		case <-progress.C:
			_ = message.InProgress() // at worst another worker does the batch too
		case <-t.finished:
			return encode(t.done)
		}
	}
}
