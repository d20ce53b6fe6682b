package cmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
	"github.com/dictproc/dictproc/internal/update"
)

func (a *app) printSummary(options update.Options, s *update.Summary, tally corpus.Tally, took time.Duration) {
	a.printIfPoor(s.Trust, options.Paths)
	a.field("Profile", "%s (%s)", s.Profile.Name, s.Profile.Reason)
	if s.Read > 0 {
		a.field("Encodings", "%s", strings.Join(s.Encodings, ", "))
	}
	files := output.Number(s.Read) + " read"
	if s.Changed > 0 {
		files += " (" + output.Number(s.Changed) + " again)"
	}
	if s.Unchanged > 0 {
		files += ", " + output.Number(s.Unchanged) + " unchanged"
	}
	if s.Read+s.Unchanged > 0 {
		a.field("Files", "%s", files)
	}
	if s.Gone != nil {
		a.field("Dropped", "the entries of %s: %s", output.Count(len(s.Gone), "deleted file", "deleted files"), output.Some(s.Gone))
	}
	a.names("Dropped", "file that is now passed over", "files that are now passed over", s.NoLongerRead)
	a.names("Replaced", "file that now has another name", "files that now have other names", s.Renamed)
	next := a.suggest("export", "--format", "jsonl", "-o", "entries.jsonl")
	if options.IngestOnly {
		a.field("Entries", "%s, %s of them read now", output.Number(tally.Entries()), output.Number(s.Entries))
		next = a.suggest("run")
	} else {
		a.field("Entries", "%s: %s", output.Number(tally.Entries()), byStatus(tally.Statuses))
		a.printTrust(s.Trust)
		if !s.Whole {
			a.field("Parsed now", "%s", output.Number(s.Entries))
		}
		a.field("Sent back", "%s to the tokenizer, %s to the corrector", output.Number(s.Retokenized), output.Number(s.Recorrected))
		next = cmp.Or(a.suggestReview(tally), next)
	}
	a.printOmissions(s.Omissions, s.PassedOver)
	a.field("Time", "%s", took.Round(time.Millisecond))
	a.field("Next", "%s", next)
}

// printIfPoor comes before all else. The paths are those of the pages, if the user has named them.
func (a *app) printIfPoor(trust lexicon.Trust, paths []string) {
	if trust.Poor == "" {
		return
	}
	if paths == nil {
		paths = []string{"PATH"}
	}
	a.field("Poor result", "%s, so don't rely on it yet", trust.Poor)
	see := a.suggest("serve")
	if trust.Listed {
		see = a.suggest("status", "--failures", "--doubts", "--skipped")
	}
	a.field("  See why", "%s", see)
	a.field("  Then", "fit a profile to what this shows: %s\n", a.suggest(append([]string{"profile", "survey"}, paths...)...))
}

func (a *app) printTrust(trust lexicon.Trust) {
	if trust.Entries > 0 {
		a.field("Fields", "%s", report.Shares(trust))
	}
	if doubts := report.InDoubt(trust); doubts != "" {
		a.field("Doubts", "%s", doubts)
	}
}

// suggestReview is empty if no entry needs a look.
func (a *app) suggestReview(tally corpus.Tally) string {
	words := []string{"status"}
	if tally.Statuses[entry.Partial]+tally.Statuses[entry.Failed] > 0 {
		words = append(words, "--failures")
	}
	if tally.Doubted > 0 {
		words = append(words, "--doubts")
	}
	if len(words) == 1 {
		return ""
	}
	return a.suggest(words...)
}

func (a *app) printOmissions(o corpus.Omissions, passedOver []string) {
	if leftOut := report.LeftOut(o); leftOut != "" {
		a.field("Left out", "%s; see: %s", leftOut, a.suggest("status", "--skipped"))
	}
	a.printFilesWithout(o)
	a.names("Passed over", "file that is no page", "files that are no pages", passedOver)
}

func (a *app) printFilesWithout(o corpus.Omissions) {
	a.names("No entry", "file", "files", o.Barren)
	a.names("Not found", "style sheet", "style sheets", o.MissingSheets)
}

// names prints a line that counts some files and names the first, if there are any.
func (a *app) names(field, one, many string, names []string) {
	if len(names) > 0 {
		a.field(field, "%s: %s", output.Count(len(names), one, many), output.Some(names))
	}
}

// printRefusals says which files are missing from the database, and why.
func (a *app) printRefusals(tally corpus.Tally) {
	const most = 20
	for _, why := range tally.Refusals[:min(len(tally.Refusals), most)] {
		a.err.Printf("dictproc: %s\n", why)
	}
	if more := len(tally.Refusals) - most; more > 0 {
		a.err.Printf("dictproc: and %s more; see: %s\n", output.Number(more), a.suggest("status"))
	}
}

// printInferred lets the user judge an inferred profile, and says how to refine it.
func (a *app) printInferred(options update.Options) error {
	const file = "my-profile.toml"
	return a.read(func(db *lexicon.Lexicon) error {
		samples, err := db.Samples(3)
		if err != nil {
			return err
		}
		for i := range samples {
			a.out.Printf("\n")
			report.Sample(a.out, &samples[i])
		}
		save := slices.Concat([]string{"profile", "infer"}, options.Paths, []string{"-o", file})
		if options.Encoding != "" {
			save = append(save, "--encoding", options.Encoding)
		}
		a.out.Printf("\n%s To refine it:\n", report.Inferred)
		a.field("  Save", "%s", a.suggest(save...))
		a.field("  Edit, try", "%s", a.suggest("profile", "try", file))
		a.field("  Use", "%s", a.suggest("run", "--profile", file))
		return nil
	})
}

// field prints a line of a summary.
func (a *app) field(name, format string, args ...any) {
	a.out.Printf("%-11s %s\n", name, fmt.Sprintf(format, args...))
}

func byStatus(statuses map[entry.Status]int) string {
	counts := make([]string, len(entry.Statuses))
	for i, status := range entry.Statuses {
		counts[i] = output.Number(statuses[status]) + " " + string(status)
	}
	return strings.Join(counts, ", ")
}
