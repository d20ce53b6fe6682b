package cmd

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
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

--old and --new are markup, as show --stages prints it: <b>, <i>, <br>, &amp; and so on.`,
		Example: `  dictproc patch add lumen --old 'n. light' --new '<i>n.</i> light' --reason 'lost italics'
  dictproc patch add Lumen.2 --accept 1
  dictproc patch add lumen --split 'luminous, adj.'`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			actions := slices.DeleteFunc([]string{"old", "accept", "reject", "split", "join", "ignore", "confirm"}, func(name string) bool { return !command.Flags().Changed(name) })
			if len(actions) != 1 || command.Flags().Changed("new") != (actions[0] == "old") {
				return usagef("give --old with --new, or one of --accept, --reject, --split, --join, --ignore and --confirm")
			}
			ctx, stop := interruptible()
			defer stop()
			saved, err := (&review.Desk{Database: a.db}).Edit(ctx, func(db *lexicon.Lexicon, e *engine.Engine) (*review.Editor, error) {
				stored, err := findOne(db, norm.NFC.String(args[0]))
				if err != nil {
					return nil, err
				}
				editor, err := review.NewEditor(ctx, db, e, stored, f.reason)
				if err != nil {
					return nil, err
				}
				return editor, f.edit(actions[0], editor, e.Layout.Classes)
			})
			if errors.Is(err, review.ErrUnchanged) {
				a.field("Added", "0 patches; the entry is already so")
				return nil
			} else if err == nil {
				a.printSaved(saved)
			}
			return err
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

func (f *patchFlags) edit(flag string, editor *review.Editor, classes entry.Classes) error {
	switch flag {
	case "accept":
		return editor.Accept(f.accept - 1)
	case "reject":
		return editor.Reject(f.reject - 1)
	case "split":
		return editor.SplitBefore(f.split)
	case "join":
		return editor.Join()
	case "ignore":
		editor.Ignore()
	case "confirm":
		editor.Confirm()
	default:
		return f.replace(editor, classes)
	}
	return nil
}

func (f *patchFlags) replace(editor *review.Editor, classes entry.Classes) error {
	markup, old := editor.Markup(), norm.NFC.String(f.old)
	if count := strings.Count(markup, old); old == "" || count != 1 {
		return fmt.Errorf("--old must stand exactly once in the entry, and stands %s in: %s", output.Count(count*min(len(old), 1), "time", "times"), markup)
	}
	text, err := classes.ParseMarkup(strings.Replace(markup, old, f.new, 1))
	if err != nil {
		return err
	} else if text.Equal(editor.Text()) {
		return errors.New("the new text is the same as the old")
	}
	return editor.Replace(text)
}
