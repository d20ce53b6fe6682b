package bench

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dictproc/dictproc/internal/output"
)

// Save writes report.md, plot.svg and results.csv to a folder.
func (r *Report) Save(folder, command string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	text := func(s string) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, s)
			return err
		}
	}
	return errors.Join(
		output.WriteFile(filepath.Join(folder, "report.md"), text(r.Markdown(command)+"\n![Time and speedup against pool size](plot.svg)\n")),
		output.WriteFile(filepath.Join(folder, "plot.svg"), text(r.plot())),
		output.WriteFile(filepath.Join(folder, "results.csv"), r.writeCSV))
}

func (r *Report) writeCSV(w io.Writer) error {
	rows := [][]string{{"scope", "mode", "workers", "seconds", "speedup", "min_seconds", "max_seconds", "entries_per_second", "efficiency", "cpu_cores", "peak_bytes"}}
	for _, scope := range r.Scopes {
		for _, s := range scope.Series {
			row := []string{scope.Name, string(s.Mode), fmt.Sprint(max(s.Workers, 1))}
			for _, value := range []float64{s.Median(), scope.Speedup(s), s.Seconds[0], s.Seconds[len(s.Seconds)-1], float64(r.Entries) / s.Median(), scope.efficiency(s), s.cpuUse()} {
				row = append(row, fmt.Sprintf("%.6f", value))
			}
			rows = append(rows, append(row, fmt.Sprint(s.PeakMemory)))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
