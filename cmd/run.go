package cmd

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/cluster"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/pipeline/actor"
)

const maxWorkers = 1024

// clusterMode is the mode in which workers elsewhere do the stages.
const clusterMode pipeline.Mode = "cluster"

var poolFlags = [pipeline.Finished]string{"correctors", "tokenizers", "parsers", "revisers"}

func (a *app) runCommand() *cobra.Command {
	var options update.Options
	var server cluster.Server
	var workers int
	var strict bool
	command := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Read pages and parse their entries",
		Long: `Read pages and parse their entries.

A PATH is a file, a folder or an archive. Without one, run parses the stored
entries that are new or outdated. An interrupted run carries on where it stopped.`,
		Example: `  dictproc run my-dictionary/
  dictproc run pages.zip --profile my-profile.toml --db my.db
  dictproc run --force --mode actors --workers 28`,
		RunE: func(command *cobra.Command, paths []string) error {
			options.Paths = paths
			if err := a.checkRunner(command, &options.Schedule, workers); err != nil {
				return err
			}
			if options.Schedule.Mode == clusterMode {
				if err := checkNATS(&server); err != nil {
					return err
				}
				options.Remote = func(ctx context.Context, e *engine.Engine, sink pipeline.Sink) (update.Runner, error) {
					return cluster.Start(ctx, cluster.Run{Server: server, Database: a.db, Engine: e, Sink: sink, Notice: a.notifier()})
				}
			} else if server.URL != "" {
				return usagef("--nats needs --mode cluster")
			}
			tally, err := a.work(options)
			if err == nil && strict {
				return a.checkStrictly(*tally)
			}
			return err
		},
	}
	addInputFlags(command, &options)
	addNATSFlags(command, &server)
	flags := command.Flags()
	flags.StringVar((*string)(&options.Schedule.Mode), "mode", string(pipeline.Actors), "actors, pipeline, sequential or cluster")
	flags.IntVar(&workers, "workers", runtime.GOMAXPROCS(0), "actors in each of the four pools")
	for stage, name := range poolFlags {
		flags.IntVar(&options.Schedule.Pools[stage], name, 0, "actors in the "+pipeline.Stage(stage).String()+" pool, instead of --workers")
	}
	flags.StringVar((*string)(&options.Schedule.Router), "router", string(actor.RoundRobin), "round-robin or least-loaded")
	flags.BoolVar(&options.Force, "force", false, "parse every entry again")
	flags.BoolVar(&strict, "strict", false, "exit with 1 if an entry is partial or failed or has doubts, or a file was refused")
	return command
}

func (a *app) checkStrictly(tally corpus.Tally) error {
	faults := output.JoinGiven(", and ",
		output.CountIfAny(tally.Statuses[entry.Partial]+tally.Statuses[entry.Failed], "entry is partial or failed", "entries are partial or failed"),
		output.CountIfAny(tally.Doubted, "entry has doubts", "entries have doubts"),
		output.CountIfAny(len(tally.Refusals), "file was not read", "files were not read"))
	if faults == "" {
		return nil
	}
	return fmt.Errorf("%s; see: %s", faults, cmp.Or(a.suggestReview(tally), a.suggest("status")))
}

// checkRunner checks the flags that choose a schedule, and sizes the pools.
func (a *app) checkRunner(command *cobra.Command, options *pipeline.Options, workers int) error {
	if !slices.Contains([]pipeline.Mode{pipeline.Actors, pipeline.Pipeline, pipeline.Sequential, clusterMode}, options.Mode) {
		return usagef("unknown --mode %q; use actors, pipeline, sequential or cluster", options.Mode)
	}
	if options.Router != actor.RoundRobin && options.Router != actor.LeastLoaded {
		return usagef("unknown --router %q; use round-robin or least-loaded", options.Router)
	}
	if err := checkPoolSize("workers", workers); err != nil {
		return err
	}
	for stage, name := range poolFlags {
		if !command.Flags().Changed(name) {
			options.Pools[stage] = workers
		} else if err := checkPoolSize(name, options.Pools[stage]); err != nil {
			return err
		}
	}
	given := slices.DeleteFunc(append([]string{"workers", "router"}, poolFlags[:]...), func(name string) bool { return !command.Flags().Changed(name) })
	if options.Mode != pipeline.Actors && len(given) > 0 {
		a.err.Printf("dictproc: %s mode has no pools, and ignores --%s\n", options.Mode, strings.Join(given, " and --"))
	}
	return nil
}

func checkPoolSize(flag string, size int) error {
	if size < 1 || size > maxWorkers {
		return usagef("--%s is %d, but a pool needs from 1 to %d actors", flag, size, maxWorkers)
	}
	return nil
}
