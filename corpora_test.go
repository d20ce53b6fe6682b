package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/dict"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/fault"
	"github.com/dictproc/dictproc/internal/learn/infer"
	"github.com/dictproc/dictproc/internal/source"
)

// folderFrom returns the folder that a variable names, and skips the test if it names none.
func folderFrom(t *testing.T, variable string) string {
	t.Helper()
	folder := os.Getenv(variable)
	if folder == "" {
		t.Skipf("%s names no folder", variable)
	}
	if _, err := os.Stat(folder); err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	return folder
}

// parsedRecords holds each record to its spans, and returns them without.
func parsedRecords(t *testing.T, pages string, options dict.Options) (records []*entry.Record) {
	t.Helper()
	misplaced := 0
	for record, err := range dict.Parse(t.Context(), pages, options) {
		if err != nil {
			t.Fatal(err)
		}
		if faults := spanFaults(record); faults != nil && misplaced < 3 {
			t.Errorf("%s: %s", record.ID, strings.Join(faults, "; "))
			misplaced++
		}
		record.Spans, record.Styles = nil, nil
		records = append(records, record)
	}
	return records
}

// floors are the least percentages that each dictionary must reach with its built-in profile: the
// share of its entries that are ok or repaired, and each field's F1. They stand just under docs/accuracy.md's.
var floors = map[string]struct {
	parsed float64
	f1     map[string]float64
}{
	"webster1913": {99.9, map[string]float64{
		"entry": 99.9, "variant": 98, "pos": 99.7, "etymology": 99.2, "definition": 98.8, "domain": 98.6,
		"example": 99.5, "xref": 97.5, "subentry": 98.9, "numbered": 99.1, "phrase": 96.5,
	}},
	"chambers":   {99.7, map[string]float64{"entry": 99.9, "pos": 99.9, "etymology": 99.9, "subentry": 98.4}},
	"opted":      {99.9, map[string]float64{"entry": 99.9, "pos": 99.9}},
	"calderon":   {99.9, map[string]float64{"entry": 99.6, "pronunciation": 99.9, "pos": 99.8, "es": 99.9, "tl": 99.9}},
	"jargon":     {99.9, map[string]float64{"entry": 99.9, "pronunciation": 99, "pos": 99.1, "xref": 99.4}},
	"clark-hall": {99.9, map[string]float64{"entry": 99.8}},
	"nigg":       {99.9, map[string]float64{"entry": 97.5, "pos": 99.2}},
}

func TestBuiltInProfilesOnRealCorpora(t *testing.T) {
	corpora := folderFrom(t, "DICTPROC_CORPORA")
	for name, floor := range floors {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// No profile is named, so the pages must be recognised too.
			records := parsedRecords(t, filepath.Join(corpora, name), dict.Options{})
			parsed := 0
			for _, r := range records {
				if r.Status == entry.OK || r.Status == entry.Repaired {
					parsed++
				}
			}
			if share := 100 * float64(parsed) / float64(len(records)); share < floor.parsed {
				t.Errorf("%.2f%% of entries are ok or repaired, want %g%%", share, floor.parsed)
			}
			scores := scoreFields(records, readReference(t, filepath.Join(folderFrom(t, "DICTPROC_GOLD"), name+".jsonl")))
			checkFloors(t, scores, floor.f1)
		})
	}
}

func checkFloors(t *testing.T, scores, floors map[string]float64) {
	t.Helper()
	for field, f1 := range scores {
		if _, guarded := floors[field]; !guarded {
			t.Errorf("%s has an F1 of %.2f, and no floor", field, f1)
		}
	}
	for field, least := range floors {
		t.Logf("%s %.2f", field, scores[field])
		if scores[field] < least {
			t.Errorf("%s has an F1 of %.2f, want %g", field, scores[field], least)
		}
	}
}

// inferredFloors are the same for an inferred profile.
var inferredFloors = map[string]map[string]float64{
	"webster1913": {
		"entry": 99.7, "variant": 94, "pos": 99.5, "etymology": 96.5, "definition": 96.7, "domain": 96.6,
		"example": 99.2, "xref": 93.3, "subentry": 94, "numbered": 98.1, "phrase": 88.2,
	},
	"chambers":   {"entry": 99.9, "pos": 99.7, "etymology": 99.9, "subentry": 99.8},
	"opted":      {"entry": 99.9, "pos": 99.9},
	"calderon":   {"entry": 99.9, "pronunciation": 99.8, "pos": 99.8, "es": 99.9, "tl": 99.9},
	"jargon":     {"entry": 99.8, "pronunciation": 98.4, "pos": 99, "xref": 96.2},
	"clark-hall": {"entry": 99.9},
	"nigg":       {"entry": 98.9, "pos": 99.6},
}

func TestInferenceOnRealCorpora(t *testing.T) {
	corpora := folderFrom(t, "DICTPROC_CORPORA")
	for name, floors := range inferredFloors {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pages := filepath.Join(corpora, name)
			inputs, err := source.Find(pages)
			if err != nil {
				t.Fatal(err)
			}
			defer inputs.Close()
			inferred, err := infer.Profile(t.Context(), name, inputs.Pages, partsOf(t, engineOf(t, name)).Ingest.Encoding)
			if err != nil {
				t.Fatal(err)
			}
			records := parsedRecords(t, pages, dict.Options{Profile: inferred})
			checkFloors(t, scoreFields(records, readReference(t, filepath.Join(folderFrom(t, "DICTPROC_GOLD"), name+".jsonl"))), floors)
		})
	}
}

// TestNoDictionaryCrashesInference takes each NAME/pages in the folders that DICTPROC_UNSEEN lists.
func TestNoDictionaryCrashesInference(t *testing.T) {
	folders := filepath.SplitList(os.Getenv("DICTPROC_UNSEEN"))
	if len(folders) == 0 {
		t.Skip("DICTPROC_UNSEEN names no folder")
	}
	for _, folder := range folders {
		dictionaries, err := filepath.Glob(filepath.Join(folder, "*", "pages"))
		if err != nil || dictionaries == nil {
			t.Fatalf("no dictionary is in %s: %v", folder, err)
		}
		for _, pages := range dictionaries {
			t.Run(filepath.Base(filepath.Dir(pages)), func(t *testing.T) {
				t.Parallel()
				for record, err := range dict.Parse(t.Context(), pages, dict.Options{}) {
					switch {
					case errors.As(err, new(*fault.Panic)):
						t.Fatal(err)
					case err != nil:
						t.Log(err) // a refusal is no crash
					case slices.ContainsFunc(record.Failures, func(f entry.Failure) bool { return f.Stack != nil }):
						t.Fatalf("%+v", record.Failures)
					case spanFaults(record) != nil:
						t.Fatalf("%s: %s", record.ID, spanFaults(record))
					}
				}
			})
		}
	}
}
