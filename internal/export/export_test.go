package export_test

import (
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/dict"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/export"
	"github.com/dictproc/dictproc/profile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func dictionaryOf(about profile.About, records ...*entry.Record) export.Dictionary {
	return export.Dictionary{About: about, Records: func(yield func(*entry.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}}
}

// example is the example dictionary, with spans.
func example(t *testing.T) export.Dictionary {
	t.Helper()
	path := filepath.Join(t.TempDir(), "d.db")
	must(t, dict.Build(t.Context(), path, "../../examples/foreign-words", dict.Options{}))
	db, err := dict.Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return export.Dictionary{About: db.About(), Records: db.Records()}
}

// written is all of a format's files, one after another.
func written(t *testing.T, format string, d export.Dictionary) string {
	t.Helper()
	var out strings.Builder
	must(t, export.Named(format).Write(func(_ string, write func(io.Writer) error) error { return write(&out) }, d))
	return out.String()
}

// label puts its own path into each text of a value. It works by reflection, so that a new field shows up.
func label(v reflect.Value, path string) (texts []string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("«" + path + "»")
		return []string{v.String()}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return label(v.Elem(), path)
	case reflect.Slice:
		if element := v.Type().Elem(); element != reflect.TypeFor[entry.Node]() && element != reflect.TypeFor[entry.Form]() {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			return label(v.Index(0), path)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			texts = append(texts, label(value, strings.TrimPrefix(path+"."+field.Name, "."))...)
		}
	}
	return texts
}

func TestEachFormatHasAPlaceForEachField(t *testing.T) {
	brief := "Inflections.Pronunciation Etymology.Etymons Labels.Type Labels.Expansion Xrefs.Type Xrefs.POS Xrefs.Phrase Xrefs.ID"
	leftOut := map[string]string{"tei": "Translations.Lang Xrefs.ID", "lift": "Translations.Lang Xrefs.ID", "csv": brief, "stardict": brief}
	var record entry.Record
	texts := label(reflect.ValueOf(&record.Node).Elem(), "")
	for _, format := range export.Formats {
		out := written(t, format.Name, dictionaryOf(profile.About{}, &record))
		for _, text := range texts {
			isLeftOut := slices.ContainsFunc(strings.Fields(leftOut[format.Name]), func(path string) bool { return strings.HasPrefix(text, "«"+path) })
			if !isLeftOut && !strings.Contains(out, text) {
				t.Errorf("%s has no place for %s", format.Name, text)
			}
		}
	}
}
