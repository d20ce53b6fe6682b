package update

import (
	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/source"
)

func locationOf(f corpus.File) source.Location { return source.Location{Root: f.Root, Name: f.Path} }

// Locations says where some files were read.
func Locations(files []corpus.File) []source.Location {
	locations := make([]source.Location, len(files))
	for i, f := range files {
		locations[i] = locationOf(f)
	}
	return locations
}
