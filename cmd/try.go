package cmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/dryrun"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
)

func (a *app) profileTryCommand() *cobra.Command {
	var html string
	var examples int
	command := &cobra.Command{
		Use:   "try FILE [WORD]",
		Short: "Say what an edited profile would change, and store nothing",
		Long: `Say what an edited profile would change, and store nothing.

It checks the profile's examples, parses the database's entries, and compares them with
the stored results. With a WORD or --html, it traces those entries through the stages.`,
		Example: `  dictproc profile try my.toml
  dictproc profile try my.toml lumen
  dictproc profile try my.toml --html '<p><b>lumen</b>, <i>n.</i> A unit of light.</p>'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			path, words, snippet := args[0], args[1:], command.Flags().Changed("html")
			if examples < 0 {
				return usagef("--examples can't be negative")
			} else if snippet && len(words) > 0 {
				return usagef("give a WORD or --html, not both")
			}
			chosen, err := choose.Named(path)
			if err != nil {
				return err
			}
			ctx, e := command.Context(), chosen.Engine
			mismatches := dryrun.Examples(ctx, e)
			if total := len(e.Examples); total > 0 {
				a.field("Examples", "%d of %d as expected", total-len(mismatches), total)
				report.Mismatches(a.out, path, mismatches)
			}
			switch {
			case snippet:
				var traces []entry.Parsed
				if traces, err = dryrun.Snippet(ctx, e, html); err == nil {
					a.printTraces(e, traces)
				}
			case len(words) > 0:
				err = a.read(func(db *lexicon.Lexicon) error { return a.tryWord(ctx, db, e, strings.Join(words, " ")) })
			default:
				err = a.read(func(db *lexicon.Lexicon) error { return a.tryAll(ctx, db, e, path, examples) })
				if errors.Is(err, corpus.ErrEmpty) && len(e.Examples) > 0 && !command.Flags().Changed("db") {
					a.field("Entries", "none in %s to compare with", a.db)
					err = nil
				}
			}
			if err == nil && mismatches != nil {
				return fmt.Errorf("%s of %s not as expected", output.Count(len(mismatches), "example", "examples"), path)
			}
			return err
		},
	}
	command.Flags().StringVar(&html, "html", "", "trace the entries in this `SNIPPET`, with no database")
	command.Flags().IntVar(&examples, "examples", 3, "how many entries to show of each kind of change")
	return command
}

func (a *app) tryAll(ctx context.Context, db *lexicon.Lexicon, e *engine.Engine, path string, examples int) error {
	if err := a.checkProcessed(db); err != nil {
		return err
	}
	comparison, err := dryrun.Compare(ctx, e, db.Reader, examples)
	if err != nil {
		return err
	}
	if comparison.Reread {
		a.field("Pages", "read again, since the ingest settings differ")
	}
	a.field("Stored", "%s", byStatus(comparison.Before))
	a.field("Tried", "%s", byStatus(comparison.After))
	report.Comparison(a.out, comparison)
	a.out.Printf("\nNothing was stored. To use this profile: %s\n", a.suggest("run", "--profile", path))
	return nil
}

func (a *app) tryWord(ctx context.Context, db *lexicon.Lexicon, e *engine.Engine, word string) error {
	found, err := a.find(db, word)
	for i := 0; i < len(found) && err == nil; i++ {
		var traces []entry.Parsed
		if traces, err = dryrun.Stored(ctx, e, db.Reader, found[i]); err == nil {
			a.printTraces(e, traces)
		}
	}
	return err
}

func (a *app) printTraces(e *engine.Engine, traces []entry.Parsed) {
	for i := range traces {
		a.out.Printf("\n")
		report.Stages(a.out, &traces[i], e.Layout.Classes)
	}
}
