package cmd

import (
	"io"
	"os"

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
				states, err := review.PatchStates(db)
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
	saved, err := (&review.Desk{Database: a.db}).Amend(ctx, change)
	if err != nil {
		return err
	}
	if change.Remove == nil {
		a.field("Added", "%s", output.Count(len(saved.Added), "patch", "patches"))
		saved.Added, saved.Entries, saved.Others = nil, nil, saved.Others+len(saved.Entries)
	}
	a.printSaved(saved)
	return nil
}

func (a *app) printSaved(saved *review.Saved) {
	for _, p := range saved.Removed {
		a.field("Removed", "patch %s  %s", p.ID(), p.Brief())
	}
	for _, p := range saved.Added {
		a.field("Added", "patch %s  %s", p.ID(), p.Brief())
	}
	if saved.Others > 0 {
		a.field("Changed", "%s", output.Count(len(saved.Entries)+saved.Others, "entry", "entries"))
	}
	a.printStale(saved.Stale)
	for _, p := range saved.Entries {
		a.out.Printf("\n")
		report.Entry(a.out, &p.Record)
	}
}

// printStale says so if some patches no longer apply.
func (a *app) printStale(count int) {
	if count > 0 {
		a.field("Stale", "%s, kept but without effect; see: %s", output.Count(count, "patch", "patches"), a.suggest("patch", "list"))
	}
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
				return a.writeResult(db, path, db.Strangers, func(w io.Writer) error { return patch.Write(w, patches) })
			})
		},
	}
	command.Flags().StringVarP(&path, "output", "o", "", "the `FILE` to write (default: standard output)")
	return command
}
