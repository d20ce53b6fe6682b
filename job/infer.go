package job

import (
	"path/filepath"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/learn/infer"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

// InferName stands for a profile's name, to have one inferred.
const InferName = "infer"

// Infer makes a profile for the pages at some paths.
func Infer(paths []string, encoding string) (*Choice, error) {
	inputs, err := findInputs(paths)
	if err != nil {
		return nil, err
	}
	defer closeInputs(inputs)
	return inferFrom(inputs, nil, encoding)
}

func inferFrom(inputs []*source.Input, recorded []corpus.File, encoding string) (*Choice, error) {
	// The profile may name pages, so they need their final names.
	if err := placeInputs(inputs, recorded); err != nil {
		return nil, err
	}
	text, err := infer.Profile(filepath.Base(inputs[0].Path), pagesOf(inputs), encoding)
	if err != nil {
		return nil, err
	}
	p, err := profile.Parse("the inferred profile", text)
	if err != nil {
		return nil, err
	}
	return &Choice{Profile: p, Origin: corpus.Inferred, Why: "inferred from the pages"}, nil
}
