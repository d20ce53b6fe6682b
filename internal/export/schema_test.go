package export_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/export"
	"github.com/dictproc/dictproc/job"
	"github.com/dictproc/dictproc/profile"
)

func TestJSONLFollowsThePublishedSchema(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	schema, err := jsonschema.NewCompiler().Compile("../../docs/entry.schema.json")
	must(err)
	path := filepath.Join(t.TempDir(), "d.db")
	_, err = job.Run(t.Context(), job.Options{DB: path, Paths: []string{"../../examples/foreign-words"}})
	must(err)
	db, err := corpus.Open(path)
	must(err)
	defer db.Close()
	var out bytes.Buffer
	must(export.JSONL(&out, db, profile.About{}, nil))
	validate := func(line string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(line))
		must(err)
		return schema.Validate(value)
	}
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	for _, line := range lines {
		must(validate(line))
	}
	if len(lines) != 100 || validate(strings.Replace(lines[0], `"senses":[{`, `"senses":[{"n":1},{`, 1)) == nil {
		t.Errorf("%d records; or the schema lets a wrong sense through", len(lines))
	}
}
