package cmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/job"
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
			return a.read(func(db *corpus.Reader) error {
				states, err := job.PatchStates(db)
				if err == nil {
					report.Patches(a.out, states)
				}
				return err
			})
		},
	}, &cobra.Command{
		Use: "remove ID...", Short: "Take patches back", Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, ids []string) error { return a.amend(job.Amendment{Remove: ids}) },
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
			return a.amend(job.Amendment{Add: patches})
		},
	})
	return command
}

func (a *app) amend(change job.Amendment) error {
	ctx, stop := interruptible()
	defer stop()
	undo, err := job.Amend(ctx, a.db, change)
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
func (a *app) printStale(db *corpus.Reader) error {
	states, err := job.PatchStates(db)
	if stale := slices.DeleteFunc(states, func(s job.PatchState) bool { return !s.Stale }); len(stale) > 0 {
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
			return a.read(func(db *corpus.Reader) error {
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
			var change job.Amendment
			err := a.read(func(db *corpus.Reader) error {
				choice, err := job.Current(db)
				if err != nil {
					return err
				}
				s, err := findOne(db, norm.NFC.String(args[0]))
				if err == nil {
					change, err = f.amendment(actions[0], choice, s)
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
	flags.BoolVar(&f.confirm, "confirm", false, "confirm that a doubtful entry is one")
	flags.StringVar(&f.reason, "reason", "", "why, for whoever reads the patch later")
	return command
}

func findOne(db *corpus.Reader, word string) (*corpus.Stored, error) {
	found, err := db.Find(word)
	if err != nil {
		return nil, err
	}
	var ids []string
	var exact []corpus.Stored
	for _, s := range found {
		ids = append(ids, s.ID)
		if s.Headword == word {
			exact = append(exact, s)
		}
	}
	switch {
	case len(exact) == 1:
		return &exact[0], nil
	case len(found) == 1:
		return &found[0], nil
	case len(found) == 0:
		return nil, fmt.Errorf("no entry for %q; name a headword or an id", word)
	}
	return nil, fmt.Errorf("several entries fit %q; name one of %s", word, strings.Join(ids, ", "))
}

func (f *patchFlags) amendment(action string, choice *job.Choice, s *corpus.Stored) (job.Amendment, error) {
	switch action {
	case "old":
		markup, old := choice.Editable(s.Original), norm.NFC.String(f.old)
		if old == "" || strings.Count(markup, old) != 1 {
			return job.Amendment{}, fmt.Errorf("--old must stand exactly once in the entry, which is: %s", markup)
		}
		return choice.Edit(s.Original, strings.Replace(markup, old, f.new, 1), f.reason)
	case "accept":
		candidates := s.Candidates()
		if f.accept < 1 || f.accept > len(candidates) {
			return job.Amendment{}, fmt.Errorf("%s has %s; show lists them", s.ID, output.Count(len(candidates), "candidate repair", "candidate repairs"))
		}
		return choice.Judge(patch.Accept, s.Original, candidates[f.accept-1], f.reason), nil
	case "reject":
		if f.reject < 1 || f.reject > len(s.Repairs) {
			return job.Amendment{}, fmt.Errorf("%s has %s; show lists them", s.ID, output.Count(len(s.Repairs), "repair", "repairs"))
		} else if s.Repairs[f.reject-1].By == entry.ByPatch {
			return job.Amendment{}, errors.New("a patch made that repair; take it back with patch remove")
		}
		return choice.Judge(patch.Reject, s.Original, s.Repairs[f.reject-1:f.reject], f.reason), nil
	case "confirm":
		return choice.Judge(patch.Accept, s.Original, nil, f.reason), nil
	}
	return choice.Reshape(patch.Action(action), s.Original, norm.NFC.String(f.split), f.reason)
}
