package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
	"github.com/dictproc/dictproc/internal/source/block"
)

func (a *app) statusCommand() *cobra.Command {
	var failures, doubts, repairs, skipped bool
	var examples int
	command := &cobra.Command{
		Use:     "status",
		Short:   "Say what the database holds, and what is left to do",
		Example: "  dictproc status\n  dictproc status --failures --examples 10\n  dictproc status --skipped",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if examples < 0 {
				return usagef("--examples can't be negative")
			}
			return a.read(func(db *lexicon.Lexicon) (err error) {
				if !failures && !doubts && !repairs && !skipped {
					return a.printStatus(db)
				}
				if failures || doubts || repairs {
					err = a.checkProcessed(db)
				}
				if failures && err == nil {
					err = report.Failures(a.out, db.Records(corpus.Selection{Statuses: []entry.Status{entry.Partial, entry.Failed}}), examples)
				}
				if doubts && err == nil {
					err = report.Doubts(a.out, db.Records(corpus.Selection{Doubted: true}), examples)
				}
				if repairs && err == nil {
					err = report.Repairs(a.out, db.Records(corpus.Selection{Repaired: true}), examples)
				}
				if skipped && err == nil {
					err = db.EachSkipped(func(s corpus.Skip) error {
						a.out.Printf("%s:%d: %s\n    %s\n", s.Place.File, s.Place.Line, s.Reason, strings.ReplaceAll(s.Text, "\n", "\n    "))
						return a.out.Err
					})
				}
				return err
			})
		},
	}
	command.Flags().BoolVar(&failures, "failures", false, "group the partial and failed entries by cause")
	command.Flags().BoolVar(&doubts, "doubts", false, "group the entries' doubts by kind")
	command.Flags().BoolVar(&repairs, "repairs", false, "group the repairs by reason")
	command.Flags().BoolVar(&skipped, "skipped", false, "list the pages' text that is in no entry")
	command.Flags().IntVar(&examples, "examples", 3, "how many to show of each group")
	return command
}

func (a *app) printStatus(db *lexicon.Lexicon) error {
	tally, err := db.Tally()
	if err != nil {
		return err
	}
	profile, err := db.Profile()
	if err != nil {
		return err
	}
	omissions, err := db.Omissions()
	if err != nil {
		return err
	}
	trust, err := db.Trust(omissions)
	if err != nil {
		return err
	}
	a.printIfPoor(trust, nil)
	a.field("Profile", "%s (%s)", profile.Name, profile.Origin)
	if profile.Origin == corpus.Inferred {
		a.field("", "%s", report.Inferred)
	}
	a.field("Files", "%s (%s)", output.Number(tally.Files), strings.Join(tally.Encodings, ", "))
	a.field("Entries", "%s", output.Number(tally.Entries()))
	for _, status := range entry.Statuses {
		count := tally.Statuses[status]
		a.field("  "+string(status), "%s (%.2f%%)", output.Number(count), 100*float64(count)/float64(max(tally.Entries(), 1)))
	}
	a.printTrust(trust)
	a.printSkipped(omissions.Skipped)
	a.printFilesWithout(omissions)
	for i, why := range tally.Refusals {
		a.field(first(i, "Not read"), "%s", why)
	}
	switch review := a.suggestReview(tally); {
	case !tally.Finished():
		a.field("To do", "%s unprocessed, %s outdated, %s not read to the end", output.Count(tally.Unprocessed, "entry", "entries"),
			output.Number(tally.Outdated), output.Count(tally.IncompleteFiles, "file", "files"))
		if tally.Unplaced > 0 {
			a.field("", "%s not yet applied", output.Count(tally.Unplaced, "patch", "patches"))
		}
		a.field("Next", "%s", a.suggest("run"))
	case review != "":
		a.field("Next", "%s", review)
	}
	return nil
}

func (a *app) printSkipped(counts []corpus.SkipCount) {
	if counts == nil {
		a.field("Skipped", "nothing")
	}
	for i, s := range counts {
		if s.Reason == string(block.Picture) {
			a.field(first(i, "Skipped"), "%s", output.Count(s.Lines, "picture", "pictures"))
		} else {
			a.field(first(i, "Skipped"), "%s in %s: %s", output.Count(s.Characters, "character", "characters"), output.Count(s.Places, "place", "places"), s.Reason)
		}
	}
}

// first names only the first of several lines.
func first(line int, name string) string {
	if line > 0 {
		return ""
	}
	return name
}
