package cmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review"
)

// patchFlags is what patch add was asked to do.
type patchFlags struct {
	old, new, split, reason string
	accept, reject          int
	join, ignore, confirm   bool
}

func (a *app) patchAddCommand() *cobra.Command {
	var f patchFlags
	command := &cobra.Command{
		Use:   "add ENTRY",
		Short: "Correct an entry, named by its headword or id",
		Long: `Correct an entry, named by its headword or id.

--old and --new are markup, as show --stages prints it: <b>, <i> and so on.`,
		Example: `  dictproc patch add lumen --old 'n. light' --new '<i>n.</i> light' --reason 'lost italics'
  dictproc patch add Lumen.2 --accept 1
  dictproc patch add lumen --split 'luminous, adj.'`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			actions := slices.DeleteFunc([]string{"old", "accept", "reject", "split", "join", "ignore", "confirm"}, func(name string) bool { return !command.Flags().Changed(name) })
			if len(actions) != 1 || command.Flags().Changed("new") != (actions[0] == "old") {
				return usagef("give --old with --new, or one of --accept, --reject, --split, --join, --ignore and --confirm")
			}
			var change review.Amendment
			err := a.read(func(db *lexicon.Lexicon) error {
				e, err := engine.Of(db)
				if err != nil {
					return err
				}
				s, err := findOne(db, norm.NFC.String(args[0]))
				if err == nil {
					change, err = f.amendment(actions[0], review.Editor{Engine: e, Entry: s})
				}
				return err
			})
			if err != nil {
				return err
			}
			return a.amend(change)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.old, "old", "", "`MARKUP` that stands once in the entry")
	flags.StringVar(&f.new, "new", "", "`MARKUP` to put in its place")
	flags.IntVar(&f.accept, "accept", 0, "make the `N`th candidate repair that show lists")
	flags.IntVar(&f.reject, "reject", 0, "forbid the `N`th repair that show lists")
	flags.StringVar(&f.split, "split", "", "start a new entry with these `WORDS`")
	flags.BoolVar(&f.join, "join", false, "make it part of the entry before")
	flags.BoolVar(&f.ignore, "ignore", false, "mark it as no entry")
	flags.BoolVar(&f.confirm, "confirm", false, "confirm that the entry is right, despite its doubts")
	flags.StringVar(&f.reason, "reason", "", "why, for whoever reads the patch later")
	return command
}

func findOne(db *lexicon.Lexicon, word string) (*entry.Parsed, error) {
	found, err := db.Find(word)
	if err != nil {
		return nil, err
	}
	var ids []string
	var exact []*entry.Parsed
	for _, s := range found {
		ids = append(ids, s.ID)
		if s.Headword == word {
			exact = append(exact, s)
		}
	}
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0:
		return nil, fmt.Errorf("no entry for %q; name a headword or an id", word)
	}
	return nil, fmt.Errorf("several entries fit %q; name one of %s", word, strings.Join(ids, ", "))
}

func (f *patchFlags) amendment(flag string, editor review.Editor) (review.Amendment, error) {
	switch flag {
	case "accept":
		return editor.Accept(f.accept-1, f.reason)
	case "reject":
		return editor.Reject(f.reject-1, f.reason)
	case "split":
		return editor.Split(f.split, f.reason)
	case "join":
		return editor.Join(f.reason)
	case "ignore":
		return editor.Ignore(f.reason), nil
	case "confirm":
		return editor.Confirm(f.reason), nil
	}
	markup, old := editor.Markup(), norm.NFC.String(f.old)
	if old == "" || strings.Count(markup, old) != 1 {
		return review.Amendment{}, fmt.Errorf("--old must stand exactly once in the entry, which is: %s", markup)
	}
	return editor.Replace(strings.Replace(markup, old, f.new, 1), f.reason)
}
