package cmd

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

func (a *app) profileCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "profile",
		Short:   "List, print, infer and try profiles, and survey pages",
		Example: "  dictproc profile infer my-dictionary/ -o my.toml\n  dictproc profile try my.toml",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(a.profileListCommand(), a.profileShowCommand(), a.profileSurveyCommand(), a.profileInferCommand(), a.profileTryCommand())
	return command
}

func (a *app) profileListCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the built-in profiles",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			for _, name := range profile.BuiltInNames() {
				p, err := profile.BuiltIn(name)
				if err != nil {
					return err
				}
				a.out.Printf("%-12s %s\n", name, p.Title)
			}
			return nil
		},
	}
}

func (a *app) profileShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "show NAME",
		Short:     "Print a built-in profile, to start your own from",
		Example:   "  dictproc profile show NAME > my.toml",
		Args:      cobra.ExactArgs(1),
		ValidArgs: profile.BuiltInNames(),
		RunE: func(_ *cobra.Command, args []string) error {
			p, err := profile.BuiltIn(args[0])
			if os.IsNotExist(err) {
				return fmt.Errorf("no profile %s is built in; %s", args[0], spell.Suggest(args[0], profile.BuiltInNames()))
			} else if err != nil {
				return err
			}
			a.out.Printf("%s", p.TOML())
			return nil
		},
	}
}

func (a *app) profileInferCommand() *cobra.Command {
	var path, encoding string
	command := &cobra.Command{
		Use:     "infer PATH...",
		Short:   "Write a commented profile for pages that have none",
		Example: "  dictproc profile infer my-dictionary/ -o my.toml",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			if err := checkEncoding(encoding); err != nil {
				return err
			}
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				return fmt.Errorf("%s exists; remove it, or name a new file", path)
			}
			inferred, err := inferProfile(command.Context(), paths, encoding)
			if err != nil {
				return err
			}
			if path == "" || path == "-" {
				a.out.Printf("%s", inferred.Text)
				return nil
			}
			err = output.WriteFile(path, func(w io.Writer) error {
				_, err := w.Write(inferred.Text)
				return err
			})
			if err == nil {
				a.field("Wrote", "%s", path)
				a.field("Next", "edit it, then: %s", a.suggest("profile", "try", path))
			}
			return err
		},
	}
	command.Flags().StringVarP(&path, "output", "o", "", "the new `FILE` to write (default: standard output)")
	addEncodingFlag(command, &encoding)
	return command
}

func inferProfile(ctx context.Context, paths []string, encoding string) (choose.Profile, error) {
	inputs, err := source.FindAll(paths)
	if err != nil {
		return choose.Profile{}, err
	}
	defer inputs.Close()
	// The profile may name pages, so they need the names that a run would give them.
	if err := inputs.NamePages(nil); err != nil {
		return choose.Profile{}, err
	}
	return choose.For(ctx, choose.Request{Name: choose.InferName, Inputs: inputs, Encoding: encoding})
}
