package export_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/dictproc/dictproc/entry"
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

// undescribed lists the members of a type, at any depth, that a schema lacks.
func undescribed(t reflect.Type, schema *jsonschema.Schema, seen map[reflect.Type]bool) (missing []string) {
	switch {
	case schema.Ref != nil && schema.Properties == nil:
		return undescribed(t, schema.Ref, seen)
	case t.Kind() == reflect.Pointer:
		return undescribed(t.Elem(), schema, seen)
	case t.Kind() == reflect.Slice:
		return undescribed(t.Elem(), schema.Items2020, seen)
	case t.Kind() != reflect.Struct || seen[t]:
		return nil
	}
	seen[t] = true
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		if property == nil && schema.Ref != nil {
			property = schema.Ref.Properties[name]
		}
		if property != nil {
			missing = append(missing, undescribed(field.Type, property, seen)...)
		} else if !field.Anonymous {
			missing = append(missing, t.Name()+"."+field.Name)
		}
	}
	return missing
}

func TestTheSchemaDescribesEveryMember(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../docs/entry.schema.json")
	must(t, err)
	if missing := undescribed(reflect.TypeFor[entry.Record](), schema, map[reflect.Type]bool{}); missing != nil {
		t.Errorf("the schema lacks %q", missing)
	}
}
