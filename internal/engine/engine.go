// Package engine is a profile made ready to use: it cuts pages into entries, and has
// the four stages behind one call that takes entries and returns their records.
package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/pattern"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/profile"
	"github.com/dictproc/dictproc/stages/corrector"
	"github.com/dictproc/dictproc/stages/parser"
	"github.com/dictproc/dictproc/stages/revision"
	"github.com/dictproc/dictproc/stages/tokenizer"
)

// These must rise whenever the same input and profile would give other entries
// (ReaderVersion), or other results (stagesVersion). That outdates what is stored.
const ReaderVersion, stagesVersion = 3, 4

// Engine is a checked profile with its stages. It is safe for concurrent use.
type Engine struct {
	profile.About
	Text     []byte // the profile as TOML
	Examples []profile.Example

	// Version changes with anything in the profile that could change a result, and
	// LayoutVersion with anything in it that could change how pages are cut into entries.
	Version, LayoutVersion int64

	Layout    *ingest.Layout
	Corrector *corrector.Corrector
	Tokenizer *tokenizer.Tokenizer
	Grammar   *parser.Grammar
	Revision  *revision.Settings

	reshapes       patch.Reshapes
	snippetReaders *sync.Pool
}

// New checks a profile and builds its stages. Its errors are *profile.Errors.
func New(p *profile.Profile) (*Engine, error) {
	p, text, rules, err := p.AsPrinted()
	if err != nil {
		return nil, err
	}
	e := &Engine{About: p.About, Text: text, Examples: p.Examples, snippetReaders: new(sync.Pool)}
	if err := e.build(p, rules); err != nil {
		return nil, p.PlaceError(err)
	}
	words, _ := p.WordLists()
	decisive := decisiveSettings{Settings: p.Settings, Words: words, Rules: p.Grammar.Compact()}
	decisive.About = profile.About{}
	e.Version, e.LayoutVersion = version(stagesVersion, decisive), version(0, p.Ingest)
	return e, nil
}

// Unprinted is New for a profile that is only tried and then dropped. It has no Text and no versions, and its errors no places.
func Unprinted(p *profile.Profile) (*Engine, error) {
	e := &Engine{About: p.About, snippetReaders: new(sync.Pool)}
	return e, e.build(p, p.Grammar.String())
}

// Compile builds the engine of a profile's text. Its errors name path.
func Compile(path string, text []byte) (*Engine, error) {
	p, err := profile.Parse(path, text)
	if err != nil {
		return nil, err
	}
	return New(p)
}

// decisiveSettings is a profile without its description, comments and examples, which change no result.
type decisiveSettings struct {
	profile.Settings
	Words map[string]parser.WordList
	Rules string
}

func version[T decisiveSettings | ingest.Settings](ofCode byte, settings T) int64 {
	spelled, _ := toml.Marshal(settings) // they came from TOML
	sum := sha256.Sum256(append(spelled, ofCode))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 17) // six bytes in SQLite
}

func (e *Engine) build(p *profile.Profile, rules string) (err error) {
	if len(p.Ingest.Opens) == 0 {
		return &entry.SettingError{Key: "ingest", Err: errors.New(`say what opens an entry, such as opens = [{ match = '^<b>' }] under [ingest]`)}
	}
	if _, err := pattern.Compile(p.Recognise); err != nil {
		return &entry.SettingError{Key: "recognise", Value: p.Recognise, Err: err}
	}
	if e.Layout, err = ingest.Compile(p.Ingest); err != nil {
		return err
	}
	if e.Corrector, err = corrector.New(p.Corrector); err != nil {
		return err
	}
	words, phrases := p.WordLists()
	if e.Tokenizer, err = tokenizer.New(p.Tokenizer, phrases); err != nil {
		return err
	}
	e.Revision = &revision.Settings{Pairs: e.Tokenizer.Pairs(), IsAbbreviation: e.Tokenizer.IsAbbreviation, Classes: e.Layout.Classes}
	e.Grammar, err = parser.Compile(parser.Settings{Rules: rules, Words: words, Forms: p.Forms, Classes: e.Layout.Classes, Split: e.Tokenizer.Split})
	return err
}
