package cmd

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/export"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/update"
)

// exportFlags is what export was asked to do.
type exportFlags struct {
	format, path string
	statuses     []string
	spans        bool
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	command := &cobra.Command{
		Use:   "export",
		Short: "Write the entries for other programs",
		Example: `  dictproc export -o entries.jsonl
  dictproc export -o dictionary.xml --status ok,repaired
  dictproc export --format stardict -o stardict/dictionary`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if f.path == "-" {
				f.path = ""
			}
			format, err := f.checkFormat()
			if err != nil {
				return err
			}
			selection, err := f.selection()
			if err != nil {
				return err
			}
			if f.path != "" {
				if err := output.CheckWritable(f.firstFile(format)); err != nil {
					return err
				}
				defer exitWhenInterrupted()()
			}
			return a.read(func(db *lexicon.Lexicon) error { return a.export(db, f, format, selection) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.format, "format", "", formatNames()+" (default: by the name of -o, or jsonl)")
	flags.StringVarP(&f.path, "output", "o", "", "the `FILE` to write (default: standard output)")
	flags.StringSliceVar(&f.statuses, "status", nil, "only entries with these `STATUSES`")
	flags.BoolVar(&f.spans, "spans", false, "add where each value stands in the text, and the text's styles (jsonl)")
	return command
}

func formatNames() string {
	var names []string
	for _, format := range export.Formats {
		names = append(names, format.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func (f exportFlags) checkFormat() (*export.Format, error) {
	format := export.ForPath(f.path)
	if f.format != "" {
		format = export.Named(f.format)
	}
	switch {
	case format == nil && f.format == "":
		return nil, usagef("the name %s doesn't say which format; add --format %s", f.path, formatNames())
	case format == nil:
		return nil, usagef("unknown --format %q; use %s", f.format, formatNames())
	case format.Files != nil && f.path == "":
		return nil, usagef("%s is several files; give their common prefix with -o", format.Name)
	case f.spans && !format.Spans:
		return nil, usagef("%s has no place for --spans; use --format jsonl", format.Name)
	}
	return format, nil
}

// prefix is what the names of a format's several files start with.
func (f exportFlags) prefix(format *export.Format) string {
	return strings.TrimSuffix(f.path, format.Extensions[0])
}

func (f exportFlags) firstFile(format *export.Format) string {
	if format.Files == nil {
		return f.path
	}
	return f.prefix(format) + format.Files[0]
}

func (f exportFlags) selection() (s corpus.Selection, err error) {
	for _, name := range f.statuses {
		if !slices.Contains(entry.Statuses, entry.Status(name)) {
			return s, usagef("unknown --status %q; use ok, repaired, partial or failed", name)
		}
		s.Statuses = append(s.Statuses, entry.Status(name))
	}
	return s, nil
}

func (a *app) export(db *lexicon.Lexicon, f exportFlags, format *export.Format, selection corpus.Selection) error {
	if err := a.checkProcessed(db); err != nil {
		return err
	}
	e, err := engine.Of(db)
	if err != nil {
		return err
	}
	dictionary := export.Dictionary{About: e.About, Records: db.Records(selection), Filtered: selection.Statuses != nil}
	if f.spans {
		dictionary.Records = db.LocatedRecords(selection, e.Layout.Classes)
	}
	if format.Files == nil {
		return format.Write(func(_ string, write func(io.Writer) error) error { return a.writeResult(db, f.path, nil, write) }, dictionary)
	}
	prefix := f.prefix(format)
	// None of several files is replaced unless all may be.
	for _, ending := range format.Files {
		if err := update.CheckOutput(prefix+ending, a.db, db.Reader, nil); err != nil {
			return err
		}
	}
	return format.Write(func(ending string, write func(io.Writer) error) error { return output.WriteFile(prefix+ending, write) }, dictionary)
}
