package cluster_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/dictproc/dictproc/bench"
	"github.com/dictproc/dictproc/cmd"
	"github.com/dictproc/dictproc/dict"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/cluster"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
)

// The test binary doubles as dictproc, so that workers and coordinators are real processes.
func TestMain(m *testing.M) {
	if os.Getenv("AS_DICTPROC") != "" {
		os.Exit(cmd.Main())
	}
	os.Exit(m.Run())
}

const secret = "s3cret"

type network struct {
	*testing.T
	options server.Options
	server  *server.Server
	url     string
}

func newNetwork(t *testing.T, maxPayload int32) *network {
	n := &network{T: t, options: server.Options{
		Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, Username: "editor", Password: secret, MaxPayload: maxPayload,
	}}
	n.startServer()
	n.options.Port = n.server.Addr().(*net.TCPAddr).Port
	n.url = fmt.Sprintf("nats://editor:%s@127.0.0.1:%d", secret, n.options.Port)
	t.Cleanup(func() { n.server.Shutdown(); n.server.WaitForShutdown() })
	return n
}

func (n *network) check(err error) {
	n.Helper()
	if err != nil {
		n.Fatal(err)
	}
}

func (n *network) startServer() {
	var err error
	n.server, err = server.NewServer(n.options.Clone())
	n.check(err)
	n.server.Start()
	if !n.server.ReadyForConnections(time.Minute) {
		n.Fatal("the server didn't start")
	}
}

func (n *network) streams() int {
	info, err := n.server.Jsz(nil)
	n.check(err)
	return info.Streams
}

// start runs dictproc, and returns once it has said something on standard error.
func (n *network) start(said string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(n.Context(), 3*time.Minute)
	process := exec.CommandContext(ctx, os.Args[0], append(args, "--nats", n.url)...)
	process.Env = append(os.Environ(), "AS_DICTPROC=1")
	stderr, err := process.StderrPipe()
	n.check(err)
	n.check(process.Start())
	n.Cleanup(func() { cancel(); _ = process.Wait() })
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if strings.Contains(lines.Text(), secret) {
			n.Errorf("the password was printed: %s", lines.Text())
		}
		if strings.Contains(lines.Text(), said) {
			return process
		}
	}
	n.Fatalf("%v never said %q", args, said)
	return nil
}

func (n *network) exported(path string) string {
	db, err := dict.Open(path)
	n.check(err)
	defer db.Close()
	var lines []byte
	for record, err := range db.Records() {
		n.check(err)
		lines = record.AppendJSON(lines)
	}
	return string(lines)
}

// run returns the run's options, and the export that the sequential mode gives.
func (n *network) run(pages string, patches ...patch.Patch) (options update.Options, want string) {
	options.Paths = []string{pages}
	local := options
	local.Schedule.Mode = pipeline.Sequential
	for _, o := range []*update.Options{&local, &options} {
		o.DB = filepath.Join(n.TempDir(), "d.db")
		_, err := (&review.Desk{Database: o.DB}).Amend(n.Context(), review.Amendment{Add: patches})
		n.check(err)
	}
	options.Remote = func(ctx context.Context, e *engine.Engine, sink pipeline.Sink) (update.Runner, error) {
		return cluster.Start(ctx, cluster.Run{Server: cluster.Server{URL: n.url}, Database: options.DB, Engine: e, Sink: sink, Notice: func(string) {}})
	}
	_, err := update.Run(n.Context(), local)
	n.check(err)
	return options, n.exported(local.DB)
}

// pages is Webster's dictionary if it is at hand.
func (n *network) pages() string {
	if corpora := os.Getenv("DICTPROC_CORPORA"); corpora != "" {
		return filepath.Join(corpora, "webster1913")
	}
	folder := n.TempDir()
	n.check(bench.Synthesize(folder, 2000, 1))
	return folder
}

func TestNothingIsLostWhenAnyPartIsKilled(t *testing.T) {
	n := newNetwork(t, 0)
	options, want := n.run(n.pages())
	run := []string{"run", options.Paths[0], "--db", options.DB, "--mode", "cluster"}
	first := n.start("waiting for a worker", run...)
	n.check(first.Process.Kill())
	_ = first.Wait() // it was killed
	coordinator := n.start("waiting for a worker", run...)

	// The server comes back with nothing of what it held.
	n.server.Shutdown()
	n.server.WaitForShutdown()
	n.options.StoreDir = t.TempDir()
	n.startServer()

	doomed := n.start("joined the run", "worker")
	for holding := false; !holding; time.Sleep(time.Millisecond) {
		info, err := n.server.Jsz(&server.JSzOptions{Accounts: true, Streams: true, Consumer: true})
		n.check(err)
		holding = info.Streams == 0 // if it was so quick, there is nothing to hold
		for _, account := range info.AccountDetails {
			for _, stream := range account.Streams {
				for _, consumer := range stream.Consumer {
					holding = holding || consumer.Name == "work" && consumer.NumAckPending > 0
				}
			}
		}
	}
	n.check(doomed.Process.Kill())
	n.start("connected", "worker")
	n.check(coordinator.Wait())
	if n.exported(options.DB) != want || n.streams() != 0 {
		t.Errorf("the export differs from the sequential one, or %d streams are left", n.streams())
	}
}

func TestRunsDoNotMixAndMessagesAreCutToSize(t *testing.T) {
	n := newNetwork(t, 48<<10) // the example's entries fit in one message, but not its results
	n.start("connected", "worker")
	fix := patch.Patch{Action: patch.Replace, Entry: "kitsch that is garish or sentimental.", Old: "garish", New: "gaudy"}
	var runs sync.WaitGroup
	var checks []func()
	for _, patches := range [][]patch.Patch{nil, {fix}} {
		options, want := n.run("../../examples/foreign-words", patches...)
		var err error
		runs.Go(func() { _, err = update.Run(t.Context(), options) })
		checks = append(checks, func() {
			n.check(err)
			if n.exported(options.DB) != want || strings.Contains(want, `"new":"udy"`) != (patches != nil) {
				t.Errorf("with %d patches, the export is wrong", len(patches))
			}
		})
	}
	runs.Wait()
	for _, check := range checks {
		check()
	}
	options, want := n.run(n.pages()) // its batches fit in no message
	_, err := update.Run(t.Context(), options)
	n.check(err)
	if n.exported(options.DB) != want {
		t.Error("the export differs from the sequential one")
	}
}

func TestAWorkerRefusesAnotherVersion(t *testing.T) {
	n := newNetwork(t, 0)
	p, err := choose.Named("opted")
	n.check(err)
	p.Version++
	coordinator, err := cluster.Start(t.Context(), cluster.Run{Server: cluster.Server{URL: n.url}, Engine: p.Engine})
	n.check(err)
	n.start("refused the run", "worker")
	n.check(coordinator.Close())
}

func TestSecretsAreNotPrinted(t *testing.T) {
	n := newNetwork(t, 0)
	for _, url := range []string{strings.Replace(n.url, "editor", "stranger", 1), "nats://editor:" + secret + "%zz@127.0.0.1:port"} {
		n.url = url
		n.start("NATS at 127.0.0.1:", "worker")
	}
}
