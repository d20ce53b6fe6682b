package profile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
)

// MaxBytes is the limit on a profile's size.
const MaxBytes = 1 << 20

// file is a profile as TOML has it.
type file struct {
	Settings
	Words   map[string]any `toml:"words"` // each a table, an array or a string
	Grammar struct {
		Rules string `toml:"rules"`
	} `toml:"grammar"`
	Examples []map[string]any `toml:"examples"` // each value a string, a number or an array
}

// loaded is where a profile came from, and what it was then.
type loaded struct {
	path     string
	text     []byte
	rules    string // as written
	snapshot string
}

// Load reads a profile from a file.
func Load(path string) (*Profile, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB for a profile; is it the right file?", path, MaxBytes>>20)
	}
	return Parse(path, text)
}

// Parse reads a profile from its text. Its errors are *Errors that name path.
func Parse(path string, text []byte) (*Profile, error) {
	// Editors add byte order marks and carriage returns, and entries are NFC.
	text = norm.NFC.Bytes(bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n")))
	p := New()
	f := file{Settings: p.Settings}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&f); err != nil {
		return nil, locate(path, text, err)
	}
	spots := spotsOf(text)
	p.Settings, p.Grammar = f.Settings, splitRules(f.Grammar.Rules)
	if err := cmp.Or(p.readWords(f.Words, spots), p.readExamples(f.Examples, text, spots)); err != nil {
		return nil, locate(path, text, err)
	}
	p.readComments(text, spots)
	p.loaded = &loaded{path, text, f.Grammar.Rules, p.snapshot()}
	return p, nil
}

// snapshot is a text that changes with anything that code could edit.
func (p *Profile) snapshot() string {
	plain := *p
	plain.loaded = nil
	return fmt.Sprintf("%#v", plain)
}

func (p *Profile) edited() bool { return p.loaded == nil || p.loaded.snapshot != p.snapshot() }

// AsPrinted returns the profile that this one's TOML gives, which is itself unless it has
// been edited. It also returns that TOML, and the grammar as it is spelled there.
func (p *Profile) AsPrinted() (printed *Profile, text []byte, rules string, err error) {
	if p.edited() {
		if p, err = Parse(editedName, p.print()); err != nil {
			return nil, nil, "", err
		}
	}
	return p, p.loaded.text, p.loaded.rules, nil
}

// readWords keeps the order of the text, which the decoder's maps have lost.
func (p *Profile) readWords(lists map[string]any, spots []spot) error {
	first := map[string]int{}
	for _, s := range slices.Backward(spots) {
		first[s.key] = s.at
	}
	inOrder := func(prefix string, table map[string]any) []string {
		return slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(first[prefix+a]-first[prefix+b], strings.Compare(a, b)) })
	}
	for _, name := range inOrder("words.", lists) {
		list, ok := p.AddWords(name), true
		switch value := lists[name].(type) {
		case string:
			p.AddWords(name, strings.Fields(value)...)
		case map[string]any:
			for _, phrase := range inOrder("words."+name+".", value) {
				expansion, isString := value[phrase].(string)
				list.Words, ok = append(list.Words, Word{phrase, expansion}), ok && isString
			}
		default:
			var phrases []string
			phrases, ok = stringsOf(value)
			p.AddWords(name, phrases...)
		}
		if !ok {
			return &entry.SettingError{Key: "words." + name, Err: errors.New(`write a list as "n. adj.", as ["n.", "v. t."] or as { "n." = "noun" }`)}
		}
	}
	return nil
}

// stringsOf takes a decoded array of strings.
func stringsOf(value any) (texts []string, ok bool) {
	items, ok := value.([]any)
	for _, item := range items {
		text, isString := item.(string)
		texts, ok = append(texts, text), ok && isString
	}
	return texts, ok
}
