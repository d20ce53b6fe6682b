package job_test

import (
	"testing"

	"github.com/dictproc/dictproc/job"
	"github.com/dictproc/dictproc/profile"
)

func TestShippedProfilesMeetTheirExamples(t *testing.T) {
	for _, name := range append(profile.BuiltInNames(), "../examples/foreign-words/dictproc.toml") {
		choice, err := job.Named(name)
		if err != nil {
			t.Fatal(err)
		}
		if len(choice.Examples) == 0 {
			t.Errorf("%s has no examples", name)
		}
		for _, m := range choice.CheckExamples(t.Context()) {
			t.Errorf("%s: %+v", name, m)
		}
	}
}
