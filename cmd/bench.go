package cmd

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/bench"
)

func (a *app) benchCommand() *cobra.Command {
	var options bench.Options
	var folder string
	command := &cobra.Command{
		Use:   "bench [PATH...]",
		Short: "Time the sequential, pipeline and actor modes side by side",
		Long: `Time the sequential, pipeline and actor modes side by side.

Without a PATH it makes a synthetic corpus of 14,000 pages and 30,000 entries.
It uses a temporary database, and never touches yours.`,
		Example: "  dictproc bench\n  dictproc bench my-dictionary/ --workers 2,28 --out results/",
		RunE: func(_ *cobra.Command, paths []string) error {
			for _, workers := range options.Workers {
				if err := checkPoolSize("workers", workers); err != nil {
					return err
				}
			}
			if len(options.Workers) == 0 || options.Repeats < 1 || options.Pages < 1 {
				return usagef("--workers, --repeats and --pages each need a number from 1 up")
			}
			options.Input.Paths = paths
			if len(paths) == 0 && options.Input.Profile != "" {
				return usagef("--profile needs a PATH, as the synthetic corpus has its own")
			}
			ctx, stop := interruptible()
			defer stop()
			report, err := withProgress(func(progress func(float64)) (*bench.Report, error) {
				options.Progress = progress
				return bench.Run(ctx, options)
			})
			if errors.Is(err, context.Canceled) {
				return errors.New("interrupted")
			} else if err != nil {
				return err
			}
			line := shellLine(os.Args[1:])
			a.out.Printf("%s", report.Markdown(line))
			if folder == "" {
				return nil
			}
			return report.Save(folder, line)
		},
	}
	addInputFlags(command, &options.Input)
	flags := command.Flags()
	flags.IntSliceVar(&options.Workers, "workers", []int{1, 2, 4, 8, 16, 28, 40}, "the pool `SIZES` to try")
	flags.IntVar(&options.Repeats, "repeats", 3, "timed runs of each schedule end to end; compute gets five times as many")
	flags.IntVar(&options.Pages, "pages", bench.PaperPages, "pages of the synthetic corpus")
	flags.Uint64Var(&options.Seed, "seed", 1, "seed of the synthetic corpus")
	flags.StringVar(&folder, "out", "", "write report.md, plot.svg and results.csv to this `DIR`")
	return command
}
