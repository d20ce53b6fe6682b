package cmd

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/pprof"
	"runtime/trace"

	"github.com/spf13/cobra"
)

// diagnostics records where a command spends its time, for go tool pprof and go tool trace.
type diagnostics struct {
	cpuProfile, trace string
	stops             []func() error
}

func (d *diagnostics) addFlags(root *cobra.Command) {
	root.PersistentFlags().StringVar(&d.cpuProfile, "cpuprofile", "", "write a CPU profile to a new `FILE`")
	root.PersistentFlags().StringVar(&d.trace, "trace", "", "write an execution trace to a new `FILE`")
}

func (d *diagnostics) start() error {
	return errors.Join(d.record(d.cpuProfile, pprof.StartCPUProfile, pprof.StopCPUProfile), d.record(d.trace, trace.Start, trace.Stop))
}

func (d *diagnostics) record(path string, start func(io.Writer) error, stop func()) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists; remove it, or name a new file", path)
	} else if err != nil {
		return err
	}
	d.stops = append(d.stops, func() error {
		stop()
		return file.Close()
	})
	return start(file)
}

func (d *diagnostics) stop() (err error) {
	for _, stop := range d.stops {
		err = errors.Join(err, stop())
	}
	return err
}
