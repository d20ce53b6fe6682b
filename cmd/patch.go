package cmd

import (
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
)

func (a *app) patchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "patch",
		Short: "Keep corrections that outlive every re-run",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usagef("name one of list, add, remove, export and import")
		},
	}
	command.AddCommand(a.patchAddCommand(), a.patchExportCommand(), &cobra.Command{
		Use: "list", Short: "List the patches, and say which are stale", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.read(func(db *lexicon.Lexicon) error {
				states, err := review.PatchStates(db.Reader)
				if err == nil {
					report.Patches(a.out, states)
				}
				return err
			})
		},
	}, &cobra.Command{
		Use: "remove ID...", Short: "Take patches back", Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, ids []string) error { return a.amend(review.Amendment{Remove: ids}) },
	}, &cobra.Command{
		Use: "import FILE", Short: "Add the patches of a file", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			patches, err := patch.Read(args[0], file)
			if err != nil {
				return err
			}
			return a.amend(review.Amendment{Add: patches})
		},
	})
	return command
}

func (a *app) amend(change review.Amendment) error {
	ctx, stop := interruptible()
	defer stop()
	undo, err := review.Amend(ctx, a.db, change)
	if err != nil {
		return err
	}
	if len(undo.Remove) == 1 {
		a.field("Added", "patch %s", undo.Remove[0])
	} else if change.Remove == nil || undo.Remove != nil {
		a.field("Added", "%s", output.Count(len(undo.Remove), "patch", "patches"))
	}
	if undo.Add != nil {
		a.field("Removed", "%s", output.Count(len(undo.Add), "patch", "patches"))
	}
	return a.read(a.printStale)
}

// printStale says so if some patches no longer apply.
func (a *app) printStale(db *lexicon.Lexicon) error {
	states, err := review.PatchStates(db.Reader)
	if stale := slices.DeleteFunc(states, func(s review.PatchState) bool { return !s.Stale }); len(stale) > 0 {
		a.field("Stale", "%s, whose text is not in the dictionary; see: %s", output.Count(len(stale), "patch", "patches"), a.suggest("patch", "list"))
	}
	return err
}

func (a *app) patchExportCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use: "export", Short: "Write the patches as text that diffs well", Args: cobra.NoArgs,
		Example: "  dictproc patch export -o patches.toml",
		RunE: func(*cobra.Command, []string) error {
			return a.read(func(db *lexicon.Lexicon) error {
				patches, err := db.Patches()
				if err != nil {
					return err
				}
				return a.writeResult(db, path, func(w io.Writer) error { return patch.Write(w, patches) })
			})
		},
	}
	command.Flags().StringVarP(&path, "output", "o", "", "the `FILE` to write (default: standard output)")
	return command
}
