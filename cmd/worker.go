package cmd

import (
	"cmp"
	"os"
	"runtime"
	"sync"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/internal/cluster"
	"github.com/dictproc/dictproc/pipeline"
)

func (a *app) workerCommand() *cobra.Command {
	worker := cluster.Worker{Notice: a.notifier()}
	var workers int
	command := &cobra.Command{
		Use:     "worker",
		Short:   "Parse entries for the runs on a NATS server",
		Long:    "Parse entries for the runs on a NATS server, until Ctrl-C. A worker needs no files.",
		Example: "  dictproc worker --nats nats://queue.example:4222",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := cmp.Or(checkPoolSize("workers", workers), checkNATS(&worker.Server)); err != nil {
				return err
			}
			worker.Schedule = pipeline.WithPools(workers)
			ctx, stop := interruptible()
			defer stop()
			return worker.Work(ctx)
		},
	}
	addNATSFlags(command, &worker.Server)
	command.Flags().IntVar(&workers, "workers", runtime.GOMAXPROCS(0), "actors in each of the four pools")
	return command
}

func addNATSFlags(command *cobra.Command, server *cluster.Server) {
	flags := command.Flags()
	flags.StringVar(&server.URL, "nats", "", "the NATS server's `URL` (default: $NATS_URL)")
	flags.StringVar(&server.Credentials, "nats-creds", "", "a NATS credentials `FILE`")
	flags.StringVar(&server.CA, "nats-ca", "", "a `FILE` with the certificate that the server's must chain to")
	flags.StringVar(&server.Cert, "nats-cert", "", "a client certificate `FILE`")
	flags.StringVar(&server.Key, "nats-key", "", "its key `FILE`")
}

// checkNATS reads the environment here, since help would print a flag's default, secrets and all.
func checkNATS(server *cluster.Server) error {
	if server.URL = cmp.Or(server.URL, os.Getenv("NATS_URL")); server.URL == "" {
		return usagef("name the server with --nats, such as --nats nats://127.0.0.1:4222")
	}
	return nil
}

// notifier prints notices from any goroutine.
func (a *app) notifier() func(string) {
	var turn sync.Mutex
	return func(notice string) {
		turn.Lock()
		defer turn.Unlock()
		a.err.Printf("dictproc: %s\n", notice)
	}
}
