package cmd

import (
	"fmt"
	"io"
	"os"

	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/update"
)

// read runs a command's work with the database open for reading.
func (a *app) read(work func(*lexicon.Lexicon) error) error { return lexicon.Read(a.db, work) }

// writeResult writes to a file that is safe to replace, or else to standard output. Only a patch file has lacking, as in update.CheckOutput.
func (a *app) writeResult(db *lexicon.Lexicon, path string, lacking update.Lacking, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(os.Stdout)
	}
	if err := update.CheckOutput(path, a.db, db.Reader, lacking); err != nil {
		return err
	}
	return output.WriteFile(path, write)
}

// checkProcessed refuses a database with no results, and says so if some are missing.
func (a *app) checkProcessed(db *lexicon.Lexicon) error {
	tally, err := db.Tally()
	switch {
	case err != nil:
		return err
	case tally.Entries() == tally.Unprocessed:
		return fmt.Errorf("no entry in %s has been parsed yet; do that with: %s", a.db, a.suggest("run"))
	case !tally.Finished():
		a.err.Printf("dictproc: the last run has not finished, so entries are missing or outdated; finish it with: %s\n", a.suggest("run"))
	}
	if tally.Refusals != nil {
		a.printRefusals(tally)
		a.err.Printf("dictproc: %s not read, so entries are missing or outdated\n", output.Count(len(tally.Refusals), "file was", "files were"))
	}
	return nil
}
