package job

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/cluster"
	"github.com/dictproc/dictproc/pipeline"
)

// Cluster is the mode in which workers elsewhere do the stages.
const Cluster pipeline.Mode = "cluster"

// startRunner starts the job's runner, and returns how to get into it and how to end it.
func (j *job) startRunner(ctx context.Context) (newIntake func() *pipeline.Intake, stop func() error, err error) {
	if j.Runner.Mode != Cluster {
		runner := pipeline.Start(j.choice.Blueprint(), j.Runner, j.put)
		return runner.Intake, runner.Close, nil
	}
	host, errHost := os.Hostname()
	database, errPath := filepath.Abs(j.DB)
	patches, errPatches := j.store.Patches()
	if err := errors.Join(errHost, errPath, errPatches); err != nil {
		return nil, nil, err
	}
	coordinator, err := cluster.Start(ctx, cluster.Run{
		Server: j.NATS, Owner: host + ":" + database, Local: j.choice.Blueprint(), Sink: j.put, Notice: j.Notice,
		Setup: cluster.Setup{Profile: j.choice.Text, Version: j.choice.Version, Patches: patches},
	})
	if err != nil {
		return nil, nil, err
	}
	return coordinator.Intake, coordinator.Close, nil
}

// BuildForWorker makes the stages of a run from what its coordinator sent.
func BuildForWorker(setup cluster.Setup) (pipeline.Blueprint, error) {
	choice, err := Stored(corpus.Profile{Text: setup.Profile})
	if err != nil {
		return pipeline.Blueprint{}, err
	} else if choice.Version != setup.Version {
		return pipeline.Blueprint{}, errors.New("this version would give other results")
	}
	return choice.Patched(setup.Patches).Blueprint(), nil
}
