package profile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/dictproc/dictproc/entry"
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

// PlaceError places an entry.SettingError in the profile's TOML.
func (p *Profile) PlaceError(err error) *Error {
	if p.edited() {
		return locate(editedName, p.print(), err)
	}
	return locate(p.loaded.path, p.loaded.text, err)
}

// editedName stands for the path of a text that no file has.
const editedName = "the edited profile"

func locate(path string, text []byte, err error) *Error {
	at, message := 0, err.Error()
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, column := unknown.Errors[0].Position()
		at, message = offsetAt(text, line, column), "unknown key "+strings.Join(unknown.Errors[0].Key(), ".")
		// The decoder's key leaves out the inline tables around it.
		for _, s := range spotsOf(text) {
			if why := unknownKey(strings.Split(s.key, ".")); why != "" && !s.isComment {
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
