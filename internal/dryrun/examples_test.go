package dryrun_test

import (
	"testing"

	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/dryrun"
	"github.com/dictproc/dictproc/profile"
)

func TestShippedProfilesMeetTheirExamples(t *testing.T) {
	for _, name := range append(profile.BuiltInNames(), "../../examples/foreign-words/dictproc.toml") {
		chosen, err := choose.Named(name)
		if err != nil {
			t.Fatal(err)
		}
		if len(chosen.Examples) == 0 {
			t.Errorf("%s has no examples", name)
		}
		for _, m := range dryrun.Examples(t.Context(), chosen.Engine) {
			t.Errorf("%s: %+v", name, m)
		}
	}
}
