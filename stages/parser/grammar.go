// Package parser is the third stage. It compiles a profile's grammar, a parsing
// expression grammar over styled tokens, runs it, and builds the record from its captures.
package parser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/pattern"
)

// WordList maps each phrase of a list to its expansion, which may be empty.
type WordList map[string]string

// Settings is what a profile says about parsing.
type Settings struct {
	Rules   string
	Words   map[string]WordList
	Forms   Forms
	Classes entry.Classes
	Split   func(phrase string) []string // cuts a phrase as entries are cut
}

// Grammar is compiled settings. It is safe for concurrent use.
type Grammar struct {
	entry, resume *node // each runs to the end of the text
	vocabulary    vocabulary
	qualifiers    []string
	labels        map[string]entry.Label // by labelKey
	partsOfSpeech map[string]bool        // the first words of those in the list named pos
	forms         formRules
	classes       entry.Classes
}

type op uint8

const (
	opSequence op = iota
	opChoice
	opRepeat
	opOptional
	opAhead
	opNot
	opAfter
	opCapture
	opStyled
	opText
	opPhrases
	opPattern
	opToken // one token, or one bracketed group, with some trait
	opPlace // nothing, before a token with some trait
	opName  // not yet resolved
)

// node is an expression. A rule's node is shared by all that use the rule.
type node struct {
	op    op
	guard guard
	kids  []*node
	kid   *node

	has, lacks entry.Traits // opToken and opPlace: any of has, none of lacks; opStyled: all of has
	min        int          // opRepeat
	field      entry.Field
	qualifier  uint8
	phrases    phrases
	pattern    *pattern.Pattern
	until      *node // opText; its kid is what it finds
	watch      guard // opText: the tokens that need a closer look

	name   string // as written
	offset int
}

// Compile builds a grammar. Its errors are entry.SettingErrors.
func Compile(settings Settings) (g *Grammar, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *entry.SettingError:
			g, err = nil, fault
		default:
			panic(fault)
		}
	}()
	g = &Grammar{qualifiers: []string{""}, labels: labelsOf(settings.Words), classes: settings.Classes, partsOfSpeech: map[string]bool{}}
	g.vocabulary.symbols = map[string]symbol{}
	for phrase := range settings.Words[entry.FieldPOS.String()] {
		if words := settings.Split(phrase); len(words) > 0 {
			g.partsOfSpeech[words[0]] = true
		}
	}
	g.forms = compileForms(settings.Forms)
	c := &compiler{Settings: settings, grammar: g, rules: map[string]*rule{}}
	c.read()
	c.link()
	c.check()
	c.setGuards()
	return g, nil
}

// labelsOf indexes the lists, so that a label gets its expansion, and its type
// from a list that is named after one.
func labelsOf(lists map[string]WordList) map[string]entry.Label {
	labels := map[string]entry.Label{}
	for _, name := range sortedKeys(lists) {
		typed := slices.Contains(entry.LabelTypes, name)
		for _, phrase := range sortedKeys(lists[name]) {
			key := labelKey(phrase)
			if label := labels[key]; typed && label.Type == "" {
				labels[key] = entry.Label{Type: name, Expansion: lists[name][phrase]}
			} else if label == (entry.Label{}) {
				labels[key] = entry.Label{Expansion: lists[name][phrase]}
			}
		}
	}
	return labels
}

func labelKey(text string) string { return strings.TrimSuffix(strings.ReplaceAll(text, " ", ""), ".") }

type rule struct {
	name   string
	offset int
	body   *node
}

type compiler struct {
	Settings
	grammar *Grammar
	rules   map[string]*rule
	order   []*rule
	nodes   []*node
	at      int // in Rules, while reading
	depth   int
}

// fail ends compilation.
func (c *compiler) fail(offset int, format string, args ...any) {
	panic(&entry.SettingError{Key: "grammar.rules", Value: c.Rules, Offset: offset, Err: fmt.Errorf(format, args...)})
}

func (c *compiler) add(n node) *node {
	c.nodes = append(c.nodes, &n)
	return &n
}

// children lists the expressions directly below n.
func (n *node) children() []*node {
	all := slices.Clone(n.kids)
	for _, kid := range []*node{n.kid, n.until} {
		if kid != nil {
			all = append(all, kid)
		}
	}
	return all
}
