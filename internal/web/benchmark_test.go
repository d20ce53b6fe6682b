package web_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/dictproc/dictproc/internal/browsertest"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
)

// BenchmarkSave times saves in Chromium on ten copies of a large dictionary, with every index built:
// from the click to the answer, and to the end of loading the page that says what was saved.
func BenchmarkSave(b *testing.B) {
	corpora := os.Getenv("DICTPROC_CORPORA")
	if corpora == "" {
		b.Skip("DICTPROC_CORPORA names no folder")
	}
	s := &site{TB: b, folder: b.TempDir(), db: filepath.Join(b.TempDir(), "d.db")}
	for copy := range 10 {
		s.check(os.CopyFS(filepath.Join(s.folder, strconv.Itoa(copy)), os.DirFS(filepath.Join(corpora, "webster1913"))))
	}
	_, err := update.Run(b.Context(), update.Options{DB: s.db, Paths: []string{s.folder}, Profile: "webster1913", Schedule: pipeline.OnEveryCore()})
	s.check(err)
	s.start("")
	s.ask(200, "/search?q=water", "")
	t := tab{s, browsertest.Open(b)}
	for _, test := range []struct{ headword, button string }{{"Mouse", "save"}, {"Make", "split"}, {"Mark", "join"}, {"Move", "ignore"}} {
		b.Run(test.button, func(b *testing.B) {
			var answered, loaded []float64
			for i := 0; b.Loop(); i++ {
				t.open(url.QueryEscape(fmt.Sprint(test.headword, ".", i+1)))
				if test.button == "save" {
					t.retype(" ", " one ")
				}
				t.selectWords(" ", true)
				t.press("#"+test.button, "#notice")
				var answer, load float64
				for load == 0 {
					_, err := fmt.Sscan(t.value(`{ const n = performance.getEntriesByType("navigation")[0]; n.responseEnd + " " + n.loadEventEnd }`), &answer, &load)
					t.check(err)
				}
				answered, loaded = append(answered, answer), append(loaded, load)
			}
			slices.Sort(answered)
			slices.Sort(loaded)
			b.ReportMetric(answered[len(answered)/2], "ms-to-answer")
			b.ReportMetric(loaded[len(loaded)/2], "ms-to-load")
			b.ReportMetric(loaded[len(loaded)-1], "ms-at-most")
		})
	}
}
