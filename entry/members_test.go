package entry_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

// textPaths lists the paths of the text in a type, as members have them.
func textPaths(t reflect.Type, path string) (paths []string) {
	switch t.Kind() {
	case reflect.Pointer:
		return textPaths(t.Elem(), path)
	case reflect.Slice:
		if t.Elem() == reflect.TypeFor[entry.Node]() || t.Elem() == reflect.TypeFor[entry.Form]() {
			return []string{path + ".#"}
		}
		return textPaths(t.Elem(), path+".#")
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			paths = append(paths, textPaths(field.Type, strings.TrimPrefix(path+"."+name, "."))...)
		}
		return paths
	}
	return []string{path}
}

func TestEveryPrintedFieldIsAMember(t *testing.T) {
	notPrinted := []string{"labels.#.type", "labels.#.expansion", "translations.#.lang", "xrefs.#.type", "xrefs.#.id"}
	for _, path := range textPaths(reflect.TypeFor[entry.Node](), "") {
		if found := entry.Members(func(m *entry.MemberInfo) bool { return m.Path == path }); len(found) != 1 && !slices.Contains(notPrinted, path) {
			t.Errorf("%s has %d rows in the table of members, want one", path, len(found))
		}
	}
}
