package cmd

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/export"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/job"
)

const stardict, formatNames = "stardict", "jsonl, tei, csv, stardict or lift"

var (
	formats  = map[string]export.Format{"jsonl": export.JSONL, "tei": export.TEI, "csv": export.CSV, "lift": export.LIFT}
	formatOf = map[string]string{"": "jsonl", ".jsonl": "jsonl", ".ndjson": "jsonl", ".xml": "tei", ".tei": "tei", ".csv": "csv", ".lift": "lift", ".ifo": stardict}
)

func (a *app) exportCommand() *cobra.Command {
	var format, path string
	var names []string
	command := &cobra.Command{
		Use:   "export",
		Short: "Write the entries for other programs",
		Example: `  dictproc export -o entries.jsonl
  dictproc export -o dictionary.xml --status ok,repaired
  dictproc export --format stardict -o stardict/dictionary`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if path == "-" {
				path = ""
			}
			format = cmp.Or(format, formatOf[strings.ToLower(filepath.Ext(path))])
			switch {
			case format == "":
				return usagef("the name %s doesn't say which format; add --format %s", path, formatNames)
			case format == stardict && path == "":
				return usagef("stardict is several files; give their common prefix with -o")
			case format != stardict && formats[format] == nil:
				return usagef("unknown --format %q; use %s", format, formatNames)
			}
			var statuses []entry.Status
			for _, name := range names {
				statuses = append(statuses, entry.Status(name))
				if !slices.Contains(entry.Statuses, entry.Status(name)) {
					return usagef("unknown --status %q; use ok, repaired, partial or failed", name)
				}
			}
			return a.read(func(db *corpus.Reader) error { return a.export(db, format, path, statuses) })
		},
	}
	command.Flags().StringVar(&format, "format", "", formatNames+" (default: by the name of -o, or jsonl)")
	command.Flags().StringVarP(&path, "output", "o", "", "the `FILE` to write (default: standard output)")
	command.Flags().StringSliceVar(&names, "status", nil, "only entries with these `STATUSES`")
	return command
}

func (a *app) export(db *corpus.Reader, format, path string, statuses []entry.Status) error {
	if err := a.checkProcessed(db); err != nil {
		return err
	}
	choice, err := job.Current(db)
	if err != nil {
		return err
	}
	if format != stardict {
		return a.writeResult(db, path, func(w io.Writer) error { return formats[format](w, db, choice.About, statuses) })
	}
	prefix := strings.TrimSuffix(path, ".ifo")
	for _, ending := range export.StarDictFiles {
		if err := job.CheckOutput(prefix+ending, a.db, db); err != nil {
			return err
		}
	}
	return export.StarDict(func(ending string, write func(io.Writer) error) error { return output.WriteFile(prefix+ending, write) }, db, choice.About, statuses)
}

// writeResult writes to a file that is safe to replace, or else to standard output.
func (a *app) writeResult(db *corpus.Reader, path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(os.Stdout)
	}
	if err := job.CheckOutput(path, a.db, db); err != nil {
		return err
	}
	return output.WriteFile(path, write)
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
