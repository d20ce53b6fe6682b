package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
	"github.com/dictproc/dictproc/internal/update"
)

// work does the work of run or ingest, with a progress bar and a summary. It
// returns the whole database's count of entries by status.
func (a *app) work(options update.Options) (map[entry.Status]int, error) {
	options.DB = a.db
	if err := checkEncoding(options.Encoding); err != nil {
		return nil, err
	}
	ctx, stop := interruptible()
	defer stop()
	start := time.Now()
	summary, err := withProgress(func(progress func(float64)) (*update.Summary, error) {
		options.Progress = progress
		return update.Run(ctx, options)
	})
	if errors.Is(err, context.Canceled) {
		return nil, errors.New("interrupted; what was done is stored, and the same command carries on")
	} else if err != nil {
		return nil, err
	}
	statuses, total := summary.Statuses, summary.Entries
	if !summary.Whole {
		err = a.read(func(db *lexicon.Lexicon) error {
			tally, err := db.Tally()
			statuses, total = tally.Statuses, tally.Entries()
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	a.printSummary(options, summary, statuses, total, time.Since(start))
	if summary.Profile.Origin == corpus.Inferred && len(options.Paths) > 0 {
		if err := a.printInferred(options); err != nil {
			return nil, err
		}
	}
	if summary.Profile.Patches != nil {
		if err := a.read(a.printStale); err != nil {
			return nil, err
		}
	}
	for _, err := range summary.Unread {
		a.err.Printf("dictproc: %v\n", err)
	}
	if len(summary.Unread) > 0 {
		return statuses, fmt.Errorf("%s not read; the rest is stored", output.Count(len(summary.Unread), "file was", "files were"))
	}
	return statuses, nil
}

// withProgress gives work a progress bar to move if stderr is a terminal, and else nil.
func withProgress[T any](work func(progress func(share float64)) (T, error)) (T, error) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return work(nil)
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("working"),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	// A bar that can't be drawn is no reason to stop.
	defer func() { _ = bar.Finish() }()
	return work(func(share float64) { _ = bar.Set(min(int(share*steps), steps-1)) })
}

func (a *app) printSummary(options update.Options, s *update.Summary, statuses map[entry.Status]int, total int, took time.Duration) {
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
	if gone := s.Gone; gone != nil {
		if len(gone) > 5 {
			gone = append(gone[:5:5], "…")
		}
		a.field("Dropped", "the entries of %s: %s", output.Count(len(s.Gone), "deleted file", "deleted files"), strings.Join(gone, ", "))
	}
	next := a.suggest("export", "--format", "jsonl", "-o", "entries.jsonl")
	if options.IngestOnly {
		a.field("Entries", "%s, %s of them read now", output.Number(total), output.Number(s.Entries))
		next = a.suggest("run")
	} else {
		a.field("Entries", "%s: %s", output.Number(total), byStatus(statuses))
		if !s.Whole {
			a.field("Parsed now", "%s", output.Number(s.Entries))
		}
		a.field("Sent back", "%s to the tokenizer, %s to the corrector", output.Number(s.Retokenized), output.Number(s.Recorrected))
		if statuses[entry.Partial]+statuses[entry.Failed] > 0 {
			next = a.suggest("status", "--failures")
		}
	}
	a.field("Time", "%s", took.Round(time.Millisecond))
	a.field("Next", "%s", next)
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
		a.out.Printf("\nThe profile was inferred, so check its entries against the pages. To refine it:\n")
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
