// Package cmd is the command line: flags, printing and exit status.
package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/internal/fault"
	"github.com/dictproc/dictproc/internal/output"
)

const defaultDB = "dictproc.db"

// app is what all commands share.
type app struct {
	db          string
	out, err    *output.Printer
	diagnostics diagnostics
	started     bool // the command line was understood
}

// usageError is a wrong command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command line, and returns the exit status.
func Main() int {
	if os.Getenv("GOGC") == "" {
		// The live heap is a few megabytes, so by default collection would run all the time.
		debug.SetGCPercent(400)
	}
	a := &app{out: &output.Printer{W: os.Stdout}, err: &output.Printer{W: os.Stderr}}
	return a.execute(a.rootCommand())
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "dictproc",
		Short: "Turn a dictionary's HTML into structured, corrected entries in SQLite",
		Example: `  dictproc run my-dictionary/
  dictproc show lumen
  dictproc export --format jsonl -o entries.jsonl`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			a.started = true
			return a.diagnostics.start()
		},
	}
	root.PersistentFlags().StringVar(&a.db, "db", defaultDB, "the database `FILE`")
	a.diagnostics.addFlags(root)
	root.AddCommand(a.ingestCommand(), a.runCommand(), a.statusCommand(), a.showCommand(), a.exportCommand(), a.searchCommand(), a.checkCommand(),
		a.patchCommand(), a.serveCommand(), a.profileCommand(), a.benchCommand(), a.workerCommand())
	return root
}

// execute ends any failure, a panic too, as one line.
func (a *app) execute(root *cobra.Command) (status int) {
	command := root
	err := fault.Catch(func() (err error) {
		command, err = root.ExecuteC()
		return err
	})
	err = cmp.Or(err, a.out.Err, a.diagnostics.stop())
	if err == nil {
		return 0
	}
	message := strings.Join(strings.Fields(err.Error()), " ")
	if _, wrong := errors.AsType[usageError](err); wrong || !a.started {
		a.err.Printf("dictproc: %s; see %s --help\n", message, command.CommandPath())
		return 2
	}
	a.err.Printf("dictproc: %s\n", message)
	return 1
}

// interruptible returns a context that the first Ctrl-C ends. The second kills the process.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// exitWhenInterrupted has Ctrl-C and the like end the process at once, with no half-written file left. Call stop when the files are done.
func exitWhenInterrupted() (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		if _, interrupted := <-signals; interrupted {
			output.Abandon()
			fmt.Fprintln(os.Stderr, "dictproc: interrupted; the file that was being written is left as it was")
			os.Exit(1)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:@+,-]+$`)

// suggest spells a command on this database, ready to paste into a shell.
func (a *app) suggest(words ...string) string {
	if a.db != defaultDB {
		command := 1
		if words[0] == "profile" || words[0] == "patch" {
			command = 2
		}
		words = slices.Insert(words, command, "--db", a.db)
	}
	return shellLine(words)
}

// shellLine spells a command with these arguments for a shell.
func shellLine(words []string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return "dictproc " + strings.Join(words, " ")
}
