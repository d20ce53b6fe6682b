package profile

import (
	"bytes"
	"embed"
	"io/fs"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed builtin/*.toml
var builtIn embed.FS

// BuiltInNames lists the built-in profiles.
func BuiltInNames() []string {
	files, _ := fs.ReadDir(builtIn, "builtin") // embedded
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = strings.TrimSuffix(f.Name(), ".toml")
	}
	return names
}

// BuiltIn loads a built-in profile. The error is fs.ErrNotExist if there is none of that name.
func BuiltIn(name string) (*Profile, error) {
	text, err := builtIn.ReadFile("builtin/" + name + ".toml")
	if err != nil {
		return nil, fs.ErrNotExist
	}
	return Parse(name+".toml", text)
}

// BuiltInAbout reads only the top-level keys of a built-in profile, which is quicker than loading it.
func BuiltInAbout(name string) (about About, err error) {
	text, err := builtIn.ReadFile("builtin/" + name + ".toml")
	if err != nil {
		return about, fs.ErrNotExist
	}
	text, _, _ = bytes.Cut(text, []byte("\n["))
	err = toml.Unmarshal(text, &about)
	return about, err
}
