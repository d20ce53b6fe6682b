package profile

import (
	"bytes"
	"embed"
	"io/fs"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/dictproc/dictproc/internal/pattern"
	"github.com/dictproc/dictproc/internal/source"
)

//go:embed builtin/*.toml
var builtIn embed.FS

// Recognition reads this much of this many pages.
const (
	sampleBytes = 32 << 10
	samplePages = 8
)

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

// Recognise returns the name of the built-in profile that knows the most of the pages, or "".
func Recognise(pages []*source.Page) string {
	heads := sampleHeads(pages)
	best, most := "", 0
	for _, name := range BuiltInNames() {
		var about About
		text, _ := builtIn.ReadFile("builtin/" + name + ".toml")
		// Only the keys before the first table are needed, and a test loads every built-in whole.
		text, _, _ = bytes.Cut(text, []byte("\n["))
		if toml.Unmarshal(text, &about) != nil {
			continue
		}
		if p, err := pattern.Compile(about.Recognise); err == nil {
			if count := countMatches(p, heads); count > most {
				best, most = name, count
			}
		}
	}
	return best
}

// Recognises reports whether the profile's recognise pattern matches some of the pages.
func (p *Profile) Recognises(pages []*source.Page) bool {
	return p.recognise != nil && countMatches(p.recognise, sampleHeads(pages)) > 0
}

func countMatches(p *pattern.Pattern, heads [][]byte) int {
	count := 0
	for _, head := range heads {
		if p.Match(head) {
			count++
		}
	}
	return count
}

// sampleHeads reads the starts of some pages, spread evenly. Signatures are
// ASCII, so leaving out zero bytes makes UTF-16 match too.
func sampleHeads(pages []*source.Page) [][]byte {
	var heads [][]byte
	count := min(len(pages), samplePages)
	for i := range count {
		if head, err := pages[i*len(pages)/count].Head(sampleBytes); err == nil {
			heads = append(heads, bytes.ReplaceAll(head, []byte{0}, nil))
		}
	}
	return heads
}
