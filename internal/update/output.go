package update

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// Lacking returns those of some patches' ids that would be lost if a file of them were replaced.
type Lacking func(ids []string) ([]string, error)

// CheckOutput refuses a path for a result that is a database, this one's profile or one of its pages, or a file of
// patches that would be lost. Without lacking, all would be.
func CheckOutput(path, database string, db *corpus.Reader, lacking Lacking) error {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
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
			return wouldOverwrite(path, what)
		}
	}
	return checkContent(path, lacking)
}

func wouldOverwrite(path, what string) error {
	return fmt.Errorf("%s is %s, and would be overwritten; name another file with -o", path, what)
}

// start returns the first bytes of a file, or none. Closing a file drops this process's locks on it, so it must not be the open database.
func start(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	first, _ := io.ReadAll(io.LimitReader(file, 64<<10)) // what was read will do
	return first
}

func isDatabase(first []byte) bool { return bytes.HasPrefix(first, []byte("SQLite format 3\x00")) }

func checkContent(path string, lacking Lacking) error {
	first := start(path)
	if isDatabase(first) {
		return wouldOverwrite(path, "a database")
	}
	if database, isLog := strings.CutSuffix(path, "-wal"); isLog && isDatabase(start(database)) {
		return wouldOverwrite(path, "a database's log")
	}
	if !regexp.MustCompile(`(?m)^\s*(\[\[\s*patch\s*\]\]|patch\s*=\s*\[\s*\{)`).Match(first) {
		return nil
	} else if lacking == nil {
		return wouldOverwrite(path, "a patch file")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	patches, err := patch.Read(path, file)
	if err != nil {
		return fmt.Errorf("%w; as it may hold corrections, it was not overwritten", err)
	}
	lost, err := lacking(patch.IDs(patches))
	if lost != nil {
		return fmt.Errorf("%s has %s that this database has never had, and that would be lost; add them with patch import first, or name another file with -o",
			path, output.Count(len(lost), "patch", "patches"))
	}
	return err
}
