package cmd

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/export"
	"github.com/dictproc/dictproc/job"
	"github.com/dictproc/dictproc/output"
)

func (a *app) exportCommand() *cobra.Command {
	var format, path string
	command := &cobra.Command{
		Use:     "export",
		Short:   "Write the entries for other programs",
		Example: "  dictproc export --format jsonl -o entries.jsonl",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if format != "jsonl" {
				return usagef("unknown --format %q; use jsonl", format)
			}
			return a.read(func(db *corpus.Reader) error {
				if err := a.checkProcessed(db); err != nil {
					return err
				}
				write := func(w io.Writer) error { return export.JSONL(w, db) }
				if path == "" || path == "-" {
					return write(os.Stdout)
				}
				if err := job.CheckOutput(path, a.db, db); err != nil {
					return err
				}
				return output.WriteFile(path, write)
			})
		},
	}
	command.Flags().StringVar(&format, "format", "jsonl", "the `FORMAT`: jsonl")
	command.Flags().StringVarP(&path, "output", "o", "", "the `FILE` to write (default: standard output)")
	return command
}

// checkProcessed refuses a database with no results, and says so if some are missing.
func (a *app) checkProcessed(db *corpus.Reader) error {
	tally, err := db.Tally()
	switch {
	case err != nil:
		return err
	case tally.Entries() == tally.Unprocessed:
		return fmt.Errorf("no entry in %s has been parsed yet; do that with: %s", a.db, a.suggest("run"))
	case tally.Unprocessed+tally.Outdated+tally.IncompleteFiles > 0:
		a.err.Printf("dictproc: the last run has not finished, so entries are missing or outdated; finish it with: %s\n", a.suggest("run"))
	}
	return nil
}
