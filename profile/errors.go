package profile

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Error is a fault in a profile, with its place.
type Error struct {
	Path         string
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Path, e.Line, e.Column, e.Message)
}

// placedError is a fault whose offset is known.
type placedError struct {
	at int
	error
}

func locate(path string, text []byte, err error) *Error {
	at, message := 0, err.Error()
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, column := unknown.Errors[0].Position()
		at, message = offsetAt(text, line, column), "unknown key "+strings.Join(unknown.Errors[0].Key(), ".")
		// The decoder's key leaves out the inline tables around it.
		for _, s := range spotsOf(text) {
			if why := unknownKey(strings.Split(s.key, ".")); why != "" {
				at, message = s.at, why
				break
			}
		}
	} else if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		at = offsetAt(text, line, column)
		message = strings.TrimPrefix(syntax.Error(), "toml: ") + "; a profile is a TOML file in UTF-8, as docs/profiles.md describes"
	} else if setting, ok := errors.AsType[*entry.SettingError](err); ok {
		at = offsetOf(text, setting)
	} else if placed, ok := errors.AsType[*placedError](err); ok {
		at = placed.at
	}
	line, column := position(text, at)
	return &Error{path, line, column, message}
}

// unknownKey suggests one of the keys that the same table does have. It returns "" for a known key.
func unknownKey(key toml.Key) string {
	table := reflect.TypeFor[file]()
	for i, part := range key {
		for table.Kind() == reflect.Slice {
			table = table.Elem()
		}
		if table.Kind() != reflect.Struct {
			break
		}
		var known []string
		var next reflect.Type
		for _, field := range reflect.VisibleFields(table) {
			if name := field.Tag.Get("toml"); strings.EqualFold(name, part) {
				next = field.Type
			} else if name != "" && name != "-" {
				known = append(known, name)
			}
		}
		if next == nil {
			return fmt.Sprintf("unknown key %s; %s", strings.Join(key[:i+1], "."), spell.Suggest(part, known))
		}
		table = next
	}
	return ""
}
