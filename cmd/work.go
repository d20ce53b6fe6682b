package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/update"
)

// work does the work of run or ingest, with a progress bar and a summary. It
// returns the tally of the whole database.
func (a *app) work(options update.Options) (*corpus.Tally, error) {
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
	tally := summary.Tally()
	if !summary.Whole {
		err = a.read(func(db *lexicon.Lexicon) (err error) {
			tally, err = db.Tally()
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	a.printSummary(options, summary, tally, time.Since(start))
	if summary.Profile.Origin == corpus.Inferred && len(options.Paths) > 0 {
		if err := a.printInferred(options); err != nil {
			return nil, err
		}
	}
	a.printStale(summary.Stale)
	a.printRefusals(tally)
	if len(summary.Unread) > 0 {
		return &tally, fmt.Errorf("%s not read; the rest is stored", output.Count(len(summary.Unread), "file was", "files were"))
	}
	return &tally, nil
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
