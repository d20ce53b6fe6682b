package pattern_test

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"
	"time"

	"github.com/dictproc/dictproc/internal/pattern"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
)

// BenchmarkRun times whole runs with this package and with regexp alone, in turn. The
// package is worth its code while it saves a tenth of one.
func BenchmarkRun(b *testing.B) {
	corpora := os.Getenv("DICTPROC_CORPORA")
	if corpora == "" {
		b.Skip("DICTPROC_CORPORA names no folder")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // as the command has it
	for _, c := range []struct{ corpus, profile string }{{"webster1913", "webster1913"}, {"opted", "opted"}, {"webster1913", "infer"}} {
		b.Run(c.corpus+"/"+c.profile, func(b *testing.B) {
			run := func() time.Duration {
				database, start := filepath.Join(b.TempDir(), "d.db"), time.Now()
				options := update.Options{DB: database, Paths: []string{filepath.Join(corpora, c.corpus)}, Profile: c.profile, Schedule: pipeline.OnEveryCore()}
				if _, err := update.Run(b.Context(), options); err != nil {
					b.Fatal(err)
				}
				return time.Since(start)
			}
			var with, without time.Duration
			for b.Loop() {
				with += run()
				restore := pattern.WithoutTables()
				without += run()
				restore()
			}
			b.ReportMetric(100*(1-with.Seconds()/without.Seconds()), "%saved")
		})
	}
}
