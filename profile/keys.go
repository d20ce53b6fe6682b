package profile

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// The tags of the settings' structs say what keys a profile has, so a new key needs no code here.

// key is a field of such a struct.
type key struct {
	name string
	reflect.StructField
}

// keysOf lists the keys of a table, or none if the type is no struct.
func keysOf(table reflect.Type) (keys []key) {
	if table.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(table) {
		if name, _, _ := strings.Cut(field.Tag.Get("toml"), ","); name != "" && name != "-" {
			keys = append(keys, key{name, field})
		}
	}
	return keys
}

// isRuleList reports whether a key holds tables, each of which has a Comment.
func isRuleList(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct
}

func ruleComment(rule reflect.Value) *string {
	return rule.FieldByName("Comment").Addr().Interface().(*string)
}

// unknownKey suggests one of the keys that the same table does have. It returns "" for a known key.
func unknownKey(path []string) string {
	table := reflect.TypeFor[file]()
	for i, part := range path {
		for table.Kind() == reflect.Slice {
			table = table.Elem()
		}
		keys := keysOf(table)
		if keys == nil {
			break
		}
		at := slices.IndexFunc(keys, func(k key) bool { return strings.EqualFold(k.name, part) })
		if at < 0 {
			known := make([]string, len(keys))
			for i, k := range keys {
				known[i] = k.name
			}
			return fmt.Sprintf("unknown key %s; %s", strings.Join(path[:i+1], "."), spell.Suggest(part, known))
		}
		table = keys[at].Type
	}
	return ""
}
