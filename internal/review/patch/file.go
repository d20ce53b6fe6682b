package patch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

const (
	fileFormat   = 2
	maxFileBytes = 64 << 20
)

type file struct {
	Format  int     `toml:"format"`
	Patches []Patch `toml:"patch"`
}

// Write spells patches as TOML, in the earliest format that can hold them.
func Write(w io.Writer, patches []Patch) error {
	format := 1
	if slices.ContainsFunc(patches, func(p Patch) bool { return !p.IsFormat1() }) {
		format = fileFormat
	}
	return toml.NewEncoder(w).Encode(file{format, patches})
}

// Read takes back what Write wrote. Its errors name the file.
func Read(name string, r io.Reader) ([]Patch, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err != nil {
		return nil, err
	} else if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB for patches", name, maxFileBytes>>20)
	}
	var f file
	err = toml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\uFEFF")))).DisallowUnknownFields().Decode(&f)
	if f.Format > fileFormat {
		return nil, fmt.Errorf("%s has format %d, from a newer dictproc; upgrade dictproc", name, f.Format)
	}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := located.Position()
		return nil, fmt.Errorf("%s:%d:%d: %w", name, line, column, located)
	} else if err != nil || f.Format < 1 {
		return nil, fmt.Errorf("%s is no patch file; dictproc patch export writes one", name)
	}
	for i, p := range f.Patches {
		if err := p.Check(); err != nil {
			return nil, fmt.Errorf("%s: patch %d: %w", name, i+1, err)
		}
	}
	return f.Patches, nil
}
