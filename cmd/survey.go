package cmd

import (
	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/source"
)

func (a *app) profileSurveyCommand() *cobra.Command {
	var encoding string
	var kinds, examples int
	command := &cobra.Command{
		Use:     "survey PATH...",
		Short:   "List the kinds of block and style on some pages, with counts and samples",
		Example: "  dictproc profile survey my-dictionary/",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			if kinds < 1 || examples < 0 {
				return usagef("--kinds must be at least 1, and --examples can't be negative")
			} else if err := checkEncoding(encoding); err != nil {
				return err
			}
			inputs, err := source.FindAll(paths)
			if err != nil {
				return err
			}
			defer inputs.Close()
			s, err := sample.Read(inputs.Pages(), encoding)
			if err != nil {
				return err
			}
			if s.IsWhole() {
				a.out.Printf("The counts are of all of %s.\n", output.Count(s.Total, "page", "pages"))
			} else {
				a.out.Printf("The counts are of a sample, from %s of %s.\n", output.Number(len(s.Pages)), output.Count(s.Total, "page", "pages"))
			}
			survey := s.Survey(examples)
			a.printKinds("Blocks, by the selector for a rule's at or in", survey.Blocks, kinds)
			a.printKinds("Styles, by their name in a grammar, or by the selector for ingest.styles", survey.Styles, kinds)
			return nil
		},
	}
	command.Flags().IntVar(&kinds, "kinds", 20, "how many kinds of block, and of style, to show")
	command.Flags().IntVar(&examples, "examples", 3, "how many to show of each kind")
	addEncodingFlag(command, &encoding)
	return command
}

func (a *app) printKinds(title string, findings []sample.Finding, most int) {
	a.out.Printf("\n%s\n", title)
	for _, one := range findings[:min(len(findings), most)] {
		a.out.Printf("%9s  %s\n", output.Number(one.Count), one.Name)
		for _, text := range one.Samples {
			a.out.Printf("%9s    %s\n", "", text)
		}
	}
	switch more := len(findings) - most; {
	case findings == nil:
		a.out.Printf("%9s\n", "none")
	case more > 0:
		a.out.Printf("%9s  and %s; see them with --kinds %d\n", "", output.Count(more, "rarer kind", "rarer kinds"), len(findings))
	}
}
