// Package ingest groups the blocks of pages into entries, as a profile says,
// whatever the pages' format.
package ingest

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/pattern"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Rule picks blocks. A block must meet every condition that is given.
type Rule struct {
	File  string `toml:"file,omitempty"`   // a pattern for the page's path
	At    string `toml:"at,omitempty"`     // CSS: the block is the first text of such an element
	In    string `toml:"in,omitempty"`     // CSS: the block starts within such an element
	NotIn string `toml:"not_in,omitempty"` // CSS: it starts within no such element
	Match string `toml:"match,omitempty"`  // a pattern for the start of the block's markup
	Not   string `toml:"not,omitempty"`    // a pattern that must not match it

	Comment string `toml:"-"`
}

// Settings is the [ingest] table of a profile.
type Settings struct {
	Encoding     string            `toml:"encoding,omitempty"`      // of pages that aren't UTF-8
	Lines        bool              `toml:"lines,omitempty"`         // a line break ends a block
	Wrapped      bool              `toml:"wrapped,omitempty"`       // a block that goes on in mid-sentence joins the one before
	Split        []string          `toml:"split,omitempty"`         // patterns; a new block starts at each match
	Remove       string            `toml:"remove,omitempty"`        // CSS: elements to leave out
	Show         string            `toml:"show,omitempty"`          // CSS: elements to read though the page hides them
	PageNumber   string            `toml:"page_number,omitempty"`   // CSS: elements that hold the number of a printed page
	IgnoreSheets bool              `toml:"ignore_sheets,omitempty"` // style sheets are not applied
	Styles       map[string]string `toml:"styles,omitempty"`        // CSS for a built-in style or a class of the profile's own
	Start        []Rule            `toml:"start,omitempty"`
	End          []Rule            `toml:"end,omitempty"`
	Drop         []Rule            `toml:"drop,omitempty"`
	PageHead     []Rule            `toml:"page_head,omitempty"`
	Opens        []Rule            `toml:"opens,omitempty"`
	Closes       []Rule            `toml:"closes,omitempty"`
	Doubtful     []Rule            `toml:"doubtful,omitempty"`
	Shared       []Rule            `toml:"shared,omitempty"`
}

// MaxEntryBytes is the limit on an entry's text.
const MaxEntryBytes = block.MaxBytes

// HeadBytes is how much of a block the rules' patterns see.
const HeadBytes = 300

// Layout is compiled settings. It is safe for concurrent use.
type Layout struct {
	Encoding string
	Classes  entry.Classes

	blocks  block.Options
	split   []*pattern.Pattern
	wrapped bool

	start, end, drop, pageHead, closes, opens, doubtful, shared []rule
}

type rule struct {
	at, in, notIn    block.Selection
	file, match, not *pattern.Pattern
}

// Compile checks the settings. Its errors are entry.SettingErrors.
func Compile(s Settings) (*Layout, error) {
	c := layoutCompiler{Layout: &Layout{Encoding: s.Encoding, wrapped: s.Wrapped, blocks: block.Options{Lines: s.Lines, MarkLines: len(s.Split) > 0, NoSheets: s.IgnoreSheets}}}
	c.note("encoding", s.Encoding, source.CheckEncoding(s.Encoding))
	for _, name := range slices.Sorted(maps.Keys(s.Styles)) {
		if !styleName.MatchString(name) {
			c.note("styles."+name, "", errors.New("a style's name is a word of letters and digits, as grammars use it"))
		}
		if c.Classes.Style(name) == 0 {
			c.Classes = append(c.Classes, name)
		}
		c.selector("styles."+name, s.Styles[name], c.Classes.Style(name))
	}
	if len(c.Classes) > entry.MaxClasses {
		c.note("styles", "", fmt.Errorf("a profile may have %d styles of its own at most", entry.MaxClasses))
	}
	c.blocks.Remove = c.selector("remove", s.Remove, 0)
	c.blocks.Show, c.blocks.Pages = c.selector("show", s.Show, 0), c.selector("page_number", s.PageNumber, 0)
	for _, expr := range s.Split {
		c.split = append(c.split, c.pattern("split", expr))
	}
	c.start, c.end, c.drop = c.rules("start", s.Start), c.rules("end", s.End), c.rules("drop", s.Drop)
	c.opens, c.doubtful, c.shared = c.rules("opens", s.Opens), c.rules("doubtful", s.Doubtful), c.rules("shared", s.Shared)
	c.closes, c.pageHead = c.rules("closes", s.Closes), c.rules("page_head", s.PageHead)
	return c.Layout, c.err
}

// Unbounded returns the layout without its start and end, for text that has no page around it.
func (l *Layout) Unbounded() *Layout {
	unbounded := *l
	unbounded.start, unbounded.end = nil, nil
	return &unbounded
}

var styleName = regexp.MustCompile(`^\pL[\pL\pN_]*$`)

type layoutCompiler struct {
	*Layout
	err error
}

func (c *layoutCompiler) note(key, value string, err error) {
	if err != nil && c.err == nil {
		c.err = &entry.SettingError{Key: "ingest." + key, Value: value, Err: err}
	}
}

func (c *layoutCompiler) rules(key string, rules []Rule) []rule {
	var compiled []rule
	for _, r := range rules {
		if r == (Rule{}) {
			c.note(key, "", errors.New(`a rule needs a condition, such as { match = '^<b>' }`))
		}
		next := rule{at: c.selector(key, r.At, 0), in: c.selector(key, r.In, 0), notIn: c.selector(key, r.NotIn, 0)}
		if r.File != "" {
			next.file = c.pattern(key, r.File)
		}
		if r.Match != "" {
			next.match = c.pattern(key, r.Match)
		}
		if r.Not != "" {
			next.not = c.pattern(key, r.Not)
		}
		compiled = append(compiled, next)
	}
	return compiled
}

func (c *layoutCompiler) pattern(key, expr string) *pattern.Pattern {
	p, err := pattern.Compile(expr)
	c.note(key, expr, err)
	return p
}

// selector adds a selector, whose elements get a style if that isn't 0.
func (c *layoutCompiler) selector(key, css string, style entry.Style) block.Selection {
	if css == "" {
		return 0
	}
	err := source.CheckSelector(css)
	if err == nil && len(c.blocks.Selectors) == block.MaxSelectors {
		err = fmt.Errorf("a profile may have %d selectors at most; join some with commas", block.MaxSelectors)
	}
	c.note(key, css, err)
	if err != nil {
		return 0
	}
	c.blocks.Selectors = append(c.blocks.Selectors, block.Selector{CSS: css, Style: style})
	return 1 << (len(c.blocks.Selectors) - 1)
}
