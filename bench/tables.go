package bench

import (
	"fmt"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/pipeline"
)

// table is Markdown that also lines up in a terminal.
type table [][]string

func (t table) String() string {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell), 3)
		}
	}
	var text strings.Builder
	for n, row := range t {
		for i, cell := range row {
			if i == 0 {
				fmt.Fprintf(&text, "| %-*s ", widths[i], cell)
			} else {
				fmt.Fprintf(&text, "| %*s ", widths[i], cell)
			}
		}
		text.WriteString("|\n")
		if n == 0 {
			text.WriteString("|" + strings.Repeat("-", widths[0]+2))
			for _, width := range widths[1:] {
				text.WriteString("|" + strings.Repeat("-", width+1) + ":")
			}
			text.WriteString("|\n")
		}
	}
	return text.String()
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// efficiency is the speedup for each core that a schedule can use.
func (sc *Scope) efficiency(s *Series) float64 {
	if s.Mode == pipeline.Sequential {
		return 1
	}
	return sc.Speedup(s) / float64(runtime.GOMAXPROCS(0))
}

// cpuUse is in cores.
func (s *Series) cpuUse() float64 {
	wall := 0.0
	for _, seconds := range s.Seconds {
		wall += seconds
	}
	return s.CPUSeconds / wall
}

var scopeNotes = map[string]string{
	"compute":    "The four stages alone, on entries in memory, as in the paper.",
	"end-to-end": "From HTML to the closed database.",
}

// Markdown sets the report's tables.
func (r *Report) Markdown(command string) string {
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	say("# Benchmark: %s\n", r.Corpus)
	say("- Command: `%s`", command)
	say("- Hardware: %s", hardware())
	say("- Corpus: %s in %s, with the profile %s", output.Count(r.Entries, "entry", "entries"), output.Count(r.Files, "file", "files"), r.Profile)
	if r.Synthetic {
		say("- The corpus is synthetic: invented words in the layout of the paper's dictionary")
	}
	say("- Trips upstream: %s entries went back to the tokenizer, and %s to the corrector", output.Number(r.Retokenized), output.Number(r.Recorrected))
	say("- Method: a warm-up, then rounds of every schedule in turn: %d of compute, %d end to end. All gave the same result",
		len(r.Scopes[0].Series[0].Seconds), len(r.Scopes[1].Series[0].Seconds))
	for _, scope := range r.Scopes {
		say("\n## %s\n\n%s\n\n%s", scope.Name, scopeNotes[scope.Name], r.times(scope))
		say("Load of each core:\n\n%s", scope.loads())
		say("Each stage's share of the sequential time, and a batch's mean wait in its mailbox with %s:\n\n%s", scope.Best().Name(), scope.stages())
		say("Projection, not a measurement: %.1f%% of the sequential time is serial, so by Amdahl's law the speedup is at most", 100*scope.Serial)
		say("%.1fx on 4 cores, %.1fx on 8 and %.1fx on 24.", scope.Ceiling(4), scope.Ceiling(8), scope.Ceiling(24))
	}
	return text.String()
}

func (r *Report) times(scope *Scope) table {
	t := table{{"Schedule", "Median s", "Range s", "Entries/s", "Speedup", "Efficiency", "CPU", "Peak MB"}}
	for _, s := range scope.Series {
		t = append(t, []string{
			s.Name(), fmt.Sprintf("%.3f", s.Median()), fmt.Sprintf("%.3f–%.3f", s.Seconds[0], s.Seconds[len(s.Seconds)-1]),
			output.Number(int(float64(r.Entries) / s.Median())), fmt.Sprintf("%.2fx", scope.Speedup(s)),
			percent(scope.efficiency(s)), percent(s.cpuUse()), fmt.Sprint(s.PeakMemory >> 20),
		})
	}
	return t
}

func (sc *Scope) loads() table {
	shown := []*Series{sc.Series[0], sc.Series[1], sc.Best()}
	t := table{{"Core", shown[0].Name(), shown[1].Name(), shown[2].Name()}}
	for core := range min(len(shown[0].cores), len(shown[1].cores), len(shown[2].cores)) {
		row := []string{fmt.Sprint(core)}
		for _, s := range shown {
			row = append(row, percent(s.cores[core].busy/max(s.cores[core].busy+s.cores[core].idle, 1e-9)))
		}
		t = append(t, row)
	}
	return t
}

func (sc *Scope) stages() table {
	sequential, rest := sc.Series[0], 1.0
	t := table{{"Stage", "Share", "Wait"}}
	for stage := range pipeline.Finished + 1 {
		part := share(sequential.Meter.Busy(stage), sequential.Metered)
		rest -= part
		t = append(t, []string{stage.String(), percent(part), sc.Best().Meter.Wait(stage).Round(time.Microsecond).String()})
	}
	return append(t, []string{"reading", percent(rest), ""})
}
