package cmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/job"
	"github.com/dictproc/dictproc/report"
)

func (a *app) showCommand() *cobra.Command {
	var stages bool
	command := &cobra.Command{
		Use:     "show WORD",
		Short:   "Print the entries for a headword, variant, subentry or id",
		Example: "  dictproc show lumen\n  dictproc show ad hoc --stages\n  dictproc show -- -graph",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, words []string) error {
			word := norm.NFC.String(strings.Join(words, " "))
			return a.read(func(db *corpus.Reader) error {
				if err := a.checkProcessed(db); err != nil {
					return err
				}
				found, err := db.Find(word)
				if err != nil {
					return err
				} else if len(found) == 0 {
					return fmt.Errorf("no entry for %q in %s", word, a.db)
				}
				show := func(s *corpus.Stored) { report.Entry(a.out, &s.Record) }
				if stages {
					stored, err := db.Profile()
					if err != nil {
						return err
					}
					choice, err := job.Stored(stored)
					if err != nil {
						return err
					}
					show = func(s *corpus.Stored) { report.Stages(a.out, s, choice.Layout.Classes) }
				}
				for i := range found {
					if i > 0 {
						a.out.Printf("\n")
					}
					show(&found[i])
				}
				return nil
			})
		},
	}
	command.Flags().BoolVar(&stages, "stages", false, "show what each stage did, and each trip back upstream")
	return command
}
