// Package profile loads and checks a profile, the TOML file that says all that is
// particular to one dictionary, and builds its stages.
package profile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/pattern"
	"github.com/dictproc/dictproc/stages/corrector"
	"github.com/dictproc/dictproc/stages/parser"
	"github.com/dictproc/dictproc/stages/revision"
	"github.com/dictproc/dictproc/stages/tokenizer"
)

// FileName is the profile that a folder of pages may carry.
const FileName = "dictproc.toml"

// MaxBytes is the limit on a profile's size.
const MaxBytes = 1 << 20

// engine must rise whenever the same page and profile would give another result,
// which makes stored results outdated.
const engine = 1

// About describes the dictionary.
type About struct {
	Name      string `toml:"name"`
	Title     string `toml:"title"`
	Language  string `toml:"language"` // of the headwords, as a BCP 47 tag
	Explains  string `toml:"explains"` // the language of the definitions
	Licence   string `toml:"licence"`
	Recognise string `toml:"recognise"` // a pattern for the start of its pages' HTML
}

type file struct {
	About
	Ingest    ingest.Settings    `toml:"ingest"`
	Corrector corrector.Settings `toml:"corrector"`
	Tokenizer tokenizer.Settings `toml:"tokenizer"`
	Forms     parser.Forms       `toml:"forms"`
	Words     map[string]any     `toml:"words"` // each a table, an array or a string
	Grammar   struct {
		Rules string `toml:"rules"`
	} `toml:"grammar"`
	Examples []Example `toml:"examples"`
}

// Profile is a checked profile with its stages. It is safe for concurrent use.
type Profile struct {
	About
	Text     []byte
	Examples []Example

	// Version changes with anything that could change a result, and LayoutVersion
	// with anything that could change how pages are cut into entries.
	Version, LayoutVersion int64

	Layout    *ingest.Layout
	Corrector *corrector.Corrector
	Tokenizer *tokenizer.Tokenizer
	Grammar   *parser.Grammar
	Revision  *revision.Settings

	recognise      *pattern.Pattern
	snippetReaders *sync.Pool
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

// Parse builds a profile from its text. Its errors are *Errors that name path.
func Parse(path string, text []byte) (*Profile, error) {
	// Editors add byte order marks and carriage returns, and entries are NFC.
	text = norm.NFC.Bytes(bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n")))
	f := file{Tokenizer: tokenizer.Defaults()}
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&f)
	if err != nil {
		return nil, locate(path, text, err)
	}
	p := &Profile{About: f.About, Text: text, Examples: f.Examples, snippetReaders: new(sync.Pool)}
	f.Examples = nil // they change no result
	p.Version, p.LayoutVersion = version(f), version(f.Ingest)
	if err := settleExamples(text, p.Examples); err != nil {
		return nil, locate(path, text, err)
	}
	if err := p.build(&f); err != nil {
		return nil, locate(path, text, err)
	}
	return p, nil
}

func version[T file | ingest.Settings](settings T) int64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %#v", engine, settings))
	return int64(binary.BigEndian.Uint32(sum[:]))<<15 | int64(binary.BigEndian.Uint16(sum[4:])>>1) // six bytes in SQLite
}

func (p *Profile) build(f *file) (err error) {
	if len(f.Ingest.Opens) == 0 {
		return &entry.SettingError{Key: "ingest", Err: errors.New(`say what opens an entry, such as opens = [{ match = '^<b>' }] under [ingest]`)}
	}
	if f.Recognise != "" {
		if p.recognise, err = pattern.Compile(f.Recognise); err != nil {
			return &entry.SettingError{Key: "recognise", Value: f.Recognise, Err: err}
		}
	}
	if p.Layout, err = ingest.Compile(f.Ingest); err != nil {
		return err
	}
	if p.Corrector, err = corrector.New(f.Corrector); err != nil {
		return err
	}
	words := map[string]parser.WordList{}
	var phrases []string
	for _, name := range slices.Sorted(maps.Keys(f.Words)) {
		if words[name] = wordList(f.Words[name]); words[name] == nil {
			return &entry.SettingError{Key: "words." + name, Err: errors.New(`write a list as "n. adj.", as ["n.", "v. t."] or as { "n." = "noun" }`)}
		}
		phrases = slices.AppendSeq(phrases, maps.Keys(words[name]))
	}
	if p.Tokenizer, err = tokenizer.New(f.Tokenizer, phrases); err != nil {
		return err
	}
	p.Revision = &revision.Settings{Pairs: p.Tokenizer.Pairs(), IsAbbreviation: p.Tokenizer.IsAbbreviation, Classes: p.Layout.Classes}
	p.Grammar, err = parser.Compile(parser.Settings{
		Rules: f.Grammar.Rules, Words: words, Forms: f.Forms, Classes: p.Layout.Classes, Split: p.Tokenizer.Split,
	})
	return err
}

// wordList returns nil for a value of the wrong shape.
func wordList(value any) parser.WordList {
	list, ok := parser.WordList{}, true
	switch value := value.(type) {
	case string:
		for word := range strings.FieldsSeq(value) {
			list[word] = ""
		}
	case []any:
		for _, item := range value {
			phrase, isString := item.(string)
			list[phrase], ok = "", ok && isString
		}
	case map[string]any:
		for phrase, item := range value {
			expansion, isString := item.(string)
			list[phrase], ok = expansion, ok && isString
		}
	default:
		ok = false
	}
	if !ok {
		return nil
	}
	return list
}
