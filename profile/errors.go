package profile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/spell"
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

func locate(path string, text []byte, err error) *Error {
	located := &Error{Path: path, Line: 1, Column: 1, Message: err.Error()}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		key := unknown.Errors[0].Key()
		located.Line, located.Column = unknown.Errors[0].Position()
		located.Message = unknownKey(key)
	} else if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		located.Line, located.Column = syntax.Position()
		located.Message = strings.TrimPrefix(syntax.Error(), "toml: ") + "; a profile is a TOML file in UTF-8, as docs/profiles.md describes"
	} else if setting, ok := errors.AsType[*entry.SettingError](err); ok {
		before := text[:offsetOf(text, setting)]
		located.Line = 1 + bytes.Count(before, []byte("\n"))
		located.Column = 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	}
	return located
}

// offsetOf finds a setting's value, or else as much of its key as stands in the text.
func offsetOf(text []byte, setting *entry.SettingError) int {
	at := 0
	for part := range strings.SplitSeq(setting.Key, ".") {
		key := regexp.MustCompile(`(?m)^[^#\n]*?\b(` + regexp.QuoteMeta(part) + `)\s*[\].=]`)
		if found := key.FindSubmatchIndex(text[at:]); found != nil {
			at += found[2]
		}
	}
	if found := bytes.Index(text[at:], []byte(setting.Value)); found >= 0 {
		at += found + setting.Offset
	}
	return at
}

// unknownKey suggests one of the keys that the same table does have.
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
			if name := field.Tag.Get("toml"); name == part {
				next = field.Type
			} else if name != "" {
				known = append(known, name)
			}
		}
		if next == nil {
			return fmt.Sprintf("unknown key %s; %s", strings.Join(key[:i+1], "."), spell.Suggest(part, known))
		}
		table = next
	}
	return "unknown key " + strings.Join(key, ".")
}
