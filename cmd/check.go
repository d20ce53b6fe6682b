package cmd

import (
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/check"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/internal/output"
)

func (a *app) checkCommand() *cobra.Command {
	var asJSON bool
	var kinds, known []string
	for _, kind := range check.Kinds {
		known = append(known, string(kind))
	}
	command := &cobra.Command{
		Use:     "check",
		Short:   "Find broken references, misplaced headwords and other slips",
		Example: "  dictproc check\n  dictproc check --kind reference,order --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			for _, kind := range kinds {
				if !slices.Contains(known, kind) {
					return usagef("unknown --kind %q; %s", kind, spell.Suggest(kind, known))
				}
			}
			return a.read(func(db *lexicon.Lexicon) error {
				findings, err := a.runChecks(db)
				if err != nil {
					return err
				}
				findings = slices.DeleteFunc(findings, func(f check.Finding) bool { return len(kinds) > 0 && !slices.Contains(kinds, string(f.Kind)) })
				if asJSON {
					return a.printFindingsJSON(findings)
				}
				return a.printFindings(findings)
			})
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "write each finding as a line of JSON")
	command.Flags().StringSliceVar(&kinds, "kind", nil, "only these `KINDS`: reference, order, sense, homograph, duplicate, abbreviation, script, encoding")
	return command
}

func (a *app) runChecks(db *lexicon.Lexicon) ([]check.Finding, error) {
	if err := a.checkProcessed(db); err != nil {
		return nil, err
	}
	e, err := engine.Of(db)
	if err != nil {
		return nil, err
	}
	return check.Run(db.Records(corpus.Selection{}), e.Language)
}

func (a *app) printFindings(findings []check.Finding) error {
	counts := map[check.Kind]int{}
	for _, f := range findings {
		counts[f.Kind]++
		a.out.Printf("%s:%d: %s: %s\n", f.Place.File, f.Place.Line, f.Kind, f.Message)
	}
	a.out.Printf("%s\n", output.Count(len(findings), "finding", "findings"))
	for _, kind := range check.Kinds {
		if counts[kind] > 0 {
			a.out.Printf("  %-13s%s\n", kind, output.Number(counts[kind]))
		}
	}
	return a.out.Err
}

func (a *app) printFindingsJSON(findings []check.Finding) error {
	for _, f := range findings {
		if err := a.printJSON(json.Marshal(f)); err != nil {
			return err
		}
	}
	return nil
}
