package export_test

import (
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func TestJSONLFollowsThePublishedSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../docs/entry.schema.json")
	must(t, err)
	validate := func(line string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(line))
		must(t, err)
		return schema.Validate(value)
	}
	lines := strings.Split(strings.TrimSpace(written(t, "jsonl", example(t))), "\n")
	for _, line := range lines {
		must(t, validate(line))
	}
	for _, wrong := range []string{`"spans":[{"path":1},`, `"forms":[{"pos":[]}],"spans":[`} {
		if validate(strings.Replace(lines[0], `"spans":[`, wrong, 1)) == nil {
			t.Errorf("the schema lets %s through", wrong)
		}
	}
	if len(lines) != 100 || validate(strings.Replace(lines[0], `"senses":[{`, `"senses":[{"n":1},{`, 1)) == nil {
		t.Errorf("%d records; or the schema lets a wrong sense through", len(lines))
	}
}
