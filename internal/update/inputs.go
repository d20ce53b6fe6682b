package update

import (
	"fmt"
	"os"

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

// CheckOutput refuses a path for a result that is the database, its profile or one of its pages.
func CheckOutput(path, database string, db *corpus.Reader) error {
	target, err := os.Stat(path)
	if err != nil {
		return nil // nothing is there to lose
	}
	stored, err := db.Profile()
	if err != nil {
		return err
	}
	files, err := db.Files()
	if err != nil {
		return err
	}
	precious := map[string]string{database: "the database", database + "-wal": "the database's log", stored.Origin: "the profile"}
	for _, f := range files {
		precious[f.Root], precious[locationOf(f).Path()] = "an input", "an input"
	}
	for name, what := range precious {
		if info, err := os.Stat(name); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("%s is %s, and would be overwritten; name another file with -o", path, what)
		}
	}
	return nil
}
