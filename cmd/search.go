package cmd

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
)

func (a *app) searchCommand() *cobra.Command {
	var query lexicon.Query
	var asJSON bool
	command := &cobra.Command{
		Use:   "search QUERY",
		Short: "Search the entries' text",
		Long:  `Search the entries' text. An entry must have every word; "quotes" make a phrase, and a final * a prefix.`,
		Example: `  dictproc search unit of light
  dictproc search 'lumin*' --field etymology --language L.
  dictproc search --label Naut. --pos 'v. t.'`,
		RunE: func(_ *cobra.Command, words []string) error {
			if query.Text = norm.NFC.String(strings.Join(words, " ")); query.Text+query.POS+query.Label+query.Language == "" || query.Limit < 1 {
				return usagef("give some words or a filter, and a --limit from 1 up")
			}
			if err := query.Check(); err != nil {
				return usageError{err}
			}
			return a.read(func(db *lexicon.Lexicon) error {
				if err := a.checkProcessed(db); err != nil {
					return err
				}
				hits, err := db.Search(query)
				if err == nil && hits == nil {
					return errors.New("no entry matches")
				}
				for i := 0; i < len(hits) && err == nil; i++ {
					if asJSON {
						err = a.printJSON(json.Marshal(hits[i]))
					} else {
						report.Hit(a.out, hits[i])
					}
				}
				return err
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&query.Field, "field", "", "search only this `FIELD`: "+strings.Join(corpus.SearchFields[:], ", "))
	flags.StringVar(&query.POS, "pos", "", "only entries with this part of speech")
	flags.StringVar(&query.Label, "label", "", "only entries with this label, or its expansion")
	flags.StringVar(&query.Language, "language", "", "only entries with an etymon from this language, as printed")
	flags.IntVar(&query.Limit, "limit", lexicon.DefaultLimit, "how many to print at most")
	flags.BoolVar(&asJSON, "json", false, "print a JSON object a line")
	return command
}

func (a *app) printJSON(line []byte, err error) error {
	if err == nil {
		a.out.Printf("%s\n", output.VisibleJSON(string(line)))
	}
	return err
}
