package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/fault"
	"github.com/dictproc/dictproc/pipeline"
)

// Worker takes batches from every run on a server.
type Worker struct {
	Server   Server
	Schedule pipeline.Options
	Notice   func(string) // several goroutines call it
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
	serving, ctx := errgroup.WithContext(ctx)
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
				serving.Go(func() error { return fault.Catch(func() error { return w.serve(runCtx, js, name) }) })
			}
		}
	}
	return serving.Wait()
}

// join waits until a run is ready.
func join(ctx context.Context, js jetstream.JetStream, name string) (consumer jetstream.Consumer, whole []byte) {
	for ; ctx.Err() == nil; pause(ctx, pollEvery/25) {
		stream, err := js.Stream(ctx, name)
		if err == nil {
			consumer, err = stream.Consumer(ctx, workSubject)
		}
		for parts, sequence := (assembly{}), uint64(1); err == nil; sequence++ {
			var part *jetstream.RawStreamMsg
			if part, err = stream.GetMsg(ctx, sequence); err == nil {
				if whole = parts.add(part.Header, part.Data); whole != nil {
					return consumer, whole
				}
			}
		}
	}
	return nil, nil
}

// engineOf builds a run's stages from its setup, or says why this version can't.
func engineOf(data []byte) (*engine.Engine, error) {
	s, err := decode[setup](data)
	if err != nil || s.Protocol != protocol {
		return nil, errors.New("it speaks another protocol")
	}
	e, err := engine.Compile("the run's profile", s.Profile)
	if err != nil {
		return nil, err
	} else if e.Version != s.Version {
		return nil, errors.New("this version would give other results")
	}
	return e, nil
}

// serve works for one run until the context ends. It fails only by a fault in dictproc.
func (w Worker) serve(ctx context.Context, js jetstream.JetStream, name string) error {
	consumer, data := join(ctx, js, name)
	if consumer == nil {
		return nil
	}
	e, err := engineOf(data)
	if err != nil {
		w.Notice(fmt.Sprintf("refused the run %s: %v; use one version of dictproc on every machine", name, err))
		return nil
	}
	w.Notice("joined the run " + name)
	runner := e.Start(w.Schedule)
	defer runner.Close() // only a sink has errors
	pulling, ctx := errgroup.WithContext(ctx)
	// Each pulls one batch at a time, so that no worker hoards.
	pull := func() error {
		for ctx.Err() == nil {
			if message, err := consumer.Next(jetstream.FetchMaxWait(pollEvery)); err != nil {
				pause(ctx, pollEvery/25)
			} else if results := process(runner, message); results == nil {
				_ = message.Term() // the coordinator sends what is lost again
			} else if publishParts(context.WithoutCancel(ctx), js, subject(name, resultsSubject), rand.Text(), results) == nil {
				_ = message.Ack() // if this is lost, the batch is only done twice
			}
		}
		return nil
	}
	for range runtime.GOMAXPROCS(0) + 1 {
		pulling.Go(func() error { return fault.Catch(pull) })
	}
	return pulling.Wait()
}

// process returns a batch's encoded results, or nil if the message is no batch.
func process(runner *pipeline.Runner, message jetstream.Msg) []byte {
	batch, err := decode[work](message.Data())
	if err != nil || len(batch.Sources) == 0 {
		return nil
	}
	defer reportProgress(message)()
	parsed, _ := runner.Parse(context.Background(), batch.Sources) // only a context or a sink could fail it
	results := make([]entry.Result, len(parsed))
	for i := range parsed {
		results[i].Encode(&parsed[i])
		results[i].Source = entry.Source{} // the coordinator has it
	}
	return encode(done{batch.Batch, results})
}

// reportProgress keeps a message from going to another worker, until the function that it returns is called.
func reportProgress(message jetstream.Msg) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var reporting sync.WaitGroup
	reporting.Go(func() {
		for pause(ctx, progressEvery); ctx.Err() == nil; pause(ctx, progressEvery) {
			_ = message.InProgress() // at worst another worker does the batch too
		}
	})
	return func() {
		cancel()
		reporting.Wait()
	}
}
