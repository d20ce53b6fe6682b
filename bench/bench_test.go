package bench

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/pipeline"
)

func TestSyntheticRun(t *testing.T) {
	report, err := Run(t.Context(), Options{Workers: []int{1, 3}, Repeats: 1, Pages: 700, Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	if report.Files != 700 || report.Entries != 1500 || report.Recorrected == 0 {
		t.Errorf("%d files, %d entries, %d sent back", report.Files, report.Entries, report.Recorrected)
	}
	for _, scope := range report.Scopes {
		if len(scope.Series) != 4 || scope.Serial <= 0 || scope.Serial >= 1 || scope.Series[3].Meter.Busy(pipeline.Parse) == 0 {
			t.Errorf("%s: %d series, serial share %g", scope.Name, len(scope.Series), scope.Serial)
		}
	}
	report.Corpus = "<a & b>"
	for plot := xml.NewDecoder(strings.NewReader(report.plot())); ; {
		if _, err := plot.Token(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatalf("the plot is not well-formed: %v", err)
		}
	}
}

func TestTheSeedDecidesTheCorpus(t *testing.T) {
	pages := func(seed uint64) (all string) {
		folder := t.TempDir()
		if err := Synthesize(folder, 20, seed); err != nil {
			t.Fatal(err)
		}
		names, _ := filepath.Glob(filepath.Join(folder, "*.php"))
		for _, name := range names {
			page, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			all += string(page)
		}
		return all
	}
	if first := pages(1); first != pages(1) || first == pages(2) {
		t.Error("the pages don't follow from the seed")
	}
}

// fickle gives another result in pipeline mode.
type fickle struct{ mode pipeline.Mode }

func (f *fickle) run(_ context.Context, options pipeline.Options) error {
	f.mode = options.Mode
	return nil
}

func (f *fickle) digest() (uint64, error) { return uint64(len(f.mode)), nil }

func TestADifferentResultStopsTheBenchmark(t *testing.T) {
	_, err := new(experiment).measure(t.Context(), "compute", &fickle{}, 1)
	if err == nil || !strings.Contains(err.Error(), "pipeline gave another result") {
		t.Errorf("got %v", err)
	}
}
