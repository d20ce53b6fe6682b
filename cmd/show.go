package cmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/report"
)

func (a *app) showCommand() *cobra.Command {
	var stages, asJSON bool
	command := &cobra.Command{
		Use:     "show WORD",
		Short:   "Print the entries for a headword, variant, subentry or id",
		Example: "  dictproc show lumen\n  dictproc show ad hoc --stages\n  dictproc show -- -graph",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, words []string) error {
			return a.read(func(db *lexicon.Lexicon) error {
				found, err := a.find(db, strings.Join(words, " "))
				if err != nil {
					return err
				}
				if asJSON {
					for i := 0; i < len(found) && err == nil; i++ {
						err = a.printJSON(found[i].AppendJSON(nil), nil)
					}
					return err
				}
				show := func(s *entry.Parsed) { report.Entry(a.out, &s.Record) }
				if stages {
					e, err := engine.Of(db)
					if err != nil {
						return err
					}
					show = func(s *entry.Parsed) { report.Stages(a.out, s, e.Layout.Classes) }
				}
				for i := range found {
					if i > 0 {
						a.out.Printf("\n")
					}
					show(found[i])
				}
				return nil
			})
		},
	}
	command.Flags().BoolVar(&stages, "stages", false, "show what each stage did, and each trip back upstream")
	command.Flags().BoolVar(&asJSON, "json", false, "print each record as a line of JSON")
	command.MarkFlagsMutuallyExclusive("stages", "json")
	return command
}

func (a *app) notFound(db *lexicon.Lexicon, word string) error {
	near, err := db.Near(word)
	if err != nil {
		return err
	} else if len(near) > 0 {
		return fmt.Errorf("no entry for %q in %s; did you mean %s?", word, a.db, strings.Join(near, ", "))
	}
	return fmt.Errorf("no entry for %q in %s", word, a.db)
}

// find returns a word's entries, of which there is at least one.
func (a *app) find(db *lexicon.Lexicon, word string) ([]*entry.Parsed, error) {
	if err := a.checkProcessed(db); err != nil {
		return nil, err
	}
	found, err := db.Find(word)
	if err == nil && len(found) == 0 {
		err = a.notFound(db, word)
	}
	return found, err
}
