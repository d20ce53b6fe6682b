// Package ingest turns HTML pages into entries: it finds the pages, decodes them,
// cuts them into blocks of styled text, and groups the blocks as a profile says.
package ingest

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html/charset"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/pattern"
)

// Rule picks blocks. A block must meet every condition that is given.
type Rule struct {
	File  string `toml:"file"`  // a pattern for the page's path
	At    string `toml:"at"`    // CSS: the block is the first text of such an element
	In    string `toml:"in"`    // CSS: the block starts within such an element
	Match string `toml:"match"` // a pattern for the start of the block's markup
	Not   string `toml:"not"`   // a pattern that must not match it
}

// Settings is the [ingest] table of a profile.
type Settings struct {
	Encoding string            `toml:"encoding"` // of pages that aren't UTF-8 and declare none
	Lines    bool              `toml:"lines"`    // a line break ends a block
	Split    []string          `toml:"split"`    // patterns; a new block starts at each match
	Remove   string            `toml:"remove"`   // CSS: elements to leave out
	Styles   map[string]string `toml:"styles"`   // CSS for a built-in style or a class of the profile's own
	Start    []Rule            `toml:"start"`
	End      []Rule            `toml:"end"`
	Drop     []Rule            `toml:"drop"`
	Opens    []Rule            `toml:"opens"`
	Closes   []Rule            `toml:"closes"`
	Doubtful []Rule            `toml:"doubtful"`
	Shared   []Rule            `toml:"shared"`
}

// Limits on a page. Each is far above what a real dictionary needs.
const (
	MaxEntryBytes = 1 << 20
	MaxDepth      = 2000
	maxTagBytes   = 16 << 20 // one tag, comment or stretch of text; images may be inlined
	headBytes     = 300      // of a block, that the rules' patterns see
)

// Layout is compiled settings. It is safe for concurrent use.
type Layout struct {
	Encoding string
	Classes  entry.Classes

	lines      bool
	split      []*pattern.Pattern
	selectors  []cascadia.Matcher // a bit each in a selectorSet
	styles     []entry.Style      // by selector
	remove     selectorSet
	attributes []string // those that selectors or styles depend on
	positional bool     // a selector asks for an element's place among its siblings

	start, end, drop, closes, opens, doubtful, shared []rule
}

type selectorSet uint64

type rule struct {
	at, in           selectorSet
	file, match, not *pattern.Pattern
}

// Compile checks the settings. Its errors are entry.SettingErrors.
func Compile(s Settings) (*Layout, error) {
	c := layoutCompiler{Layout: &Layout{Encoding: s.Encoding, lines: s.Lines, attributes: []string{"class", "style"}}}
	if s.Encoding != "" {
		c.note("encoding", s.Encoding, CheckEncoding(s.Encoding))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Styles)) {
		if !styleName.MatchString(name) {
			c.note("styles."+name, "", errors.New("a style's name is a word of letters and digits, as grammars use it"))
		}
		if c.Classes.Style(name) == 0 {
			c.Classes = append(c.Classes, name)
		}
		if c.selector("styles."+name, s.Styles[name]) != 0 {
			c.styles[len(c.styles)-1] = c.Classes.Style(name)
		}
	}
	if len(c.Classes) > entry.MaxClasses {
		c.note("styles", "", fmt.Errorf("a profile may have %d styles of its own at most", entry.MaxClasses))
	}
	c.remove = c.selector("remove", s.Remove)
	for _, expr := range s.Split {
		c.split = append(c.split, c.pattern("split", expr))
	}
	c.start, c.end, c.drop = c.rules("start", s.Start), c.rules("end", s.End), c.rules("drop", s.Drop)
	c.opens, c.doubtful, c.shared = c.rules("opens", s.Opens), c.rules("doubtful", s.Doubtful), c.rules("shared", s.Shared)
	c.closes = c.rules("closes", s.Closes)
	return c.Layout, c.err
}

// Unbounded returns the layout without its start and end, for text that has no page around it.
func (l *Layout) Unbounded() *Layout {
	unbounded := *l
	unbounded.start, unbounded.end = nil, nil
	return &unbounded
}

// CheckEncoding refuses a label that the HTML standard doesn't know.
func CheckEncoding(label string) error {
	if e, _ := charset.Lookup(label); e == nil {
		return fmt.Errorf("unknown encoding %q; use a label such as utf-8, windows-1252, iso-8859-2 or macintosh", label)
	}
	return nil
}

var (
	styleName     = regexp.MustCompile(`^\pL[\pL\pN_]*$`)
	attributeName = regexp.MustCompile(`\[\s*([\w:-]+)`)
	quotedOrArgs  = regexp.MustCompile(`\[[^\]]*\]|nth-child\([^)]*\)`)
	// A streaming reader knows an element's ancestors and its place, and nothing after it.
	unsupported = regexp.MustCompile(`[+~]|:(has|contains|matches|empty|only-|last-|nth-last|\w+-of-type)`)
)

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
		next := rule{at: c.selector(key, r.At), in: c.selector(key, r.In)}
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

func (c *layoutCompiler) selector(key, css string) selectorSet {
	if css == "" {
		return 0
	}
	group, err := cascadia.ParseGroup(css)
	if found := unsupported.FindString(quotedOrArgs.ReplaceAllString(css, "")); err == nil && found != "" {
		err = fmt.Errorf("pages are streamed, so a selector can't use %s; use an element's name, attributes, ancestors or :nth-child", found)
	} else if len(c.selectors) == 64 {
		err = errors.New("a profile may have 64 selectors at most; join some with commas")
	}
	c.note(key, css, err)
	if err != nil {
		return 0
	}
	for _, match := range attributeName.FindAllStringSubmatch(css, -1) {
		c.attributes = append(c.attributes, strings.ToLower(match[1]))
	}
	for sign, attribute := range map[string]string{"#": "id", ":lang": "lang"} {
		if strings.Contains(quotedOrArgs.ReplaceAllString(css, ""), sign) {
			c.attributes = append(c.attributes, attribute)
		}
	}
	c.positional = c.positional || strings.Contains(css, "-child")
	c.selectors, c.styles = append(c.selectors, group), append(c.styles, 0)
	return 1 << (len(c.selectors) - 1)
}
