package cmd

import (
	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/update"
)

func (a *app) ingestCommand() *cobra.Command {
	options := update.Options{IngestOnly: true}
	command := &cobra.Command{
		Use:   "ingest PATH...",
		Short: "Read HTML pages into the database, without parsing their entries",
		Long: `Read HTML pages into the database, without parsing their entries.

A PATH is a file, a folder or an archive. Only new and changed files are read.`,
		Example: "  dictproc ingest my-dictionary/\n  dictproc run",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			options.Paths = paths
			_, err := a.work(options)
			return err
		},
	}
	addInputFlags(command, &options)
	return command
}

func addInputFlags(command *cobra.Command, options *update.Options) {
	command.Flags().StringVar(&options.Profile, "profile", "", "a built-in profile's `NAME`, a file, or infer")
	addEncodingFlag(command, &options.Encoding)
}

func addEncodingFlag(command *cobra.Command, label *string) {
	command.Flags().StringVar(label, "encoding", "", "the encoding `LABEL` of pages that aren't UTF-8, such as windows-1250")
}

func checkEncoding(label string) error {
	if err := source.CheckEncoding(label); err != nil {
		return usageError{err}
	}
	return nil
}
