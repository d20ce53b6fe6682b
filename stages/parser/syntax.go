package parser

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/internal/pattern"
)

// Bounds that no real grammar comes near.
const (
	maxNesting    = 100
	maxQualifiers = 255
)

var fieldNames = func() map[string]entry.Field {
	names := map[string]entry.Field{}
	for field := range entry.FieldUnparsed {
		names[field.String()] = field
	}
	return names
}()

const anyToken = entry.Word | entry.Number | entry.Mark

var builtIns = map[string]node{
	"any":          {op: opToken, has: anyToken, lacks: entry.Stray},
	"word":         {op: opToken, has: entry.Word},
	"capital":      {op: opToken, has: entry.Capital},
	"lower":        {op: opToken, has: entry.Word, lacks: entry.Capital},
	"abbreviation": {op: opToken, has: entry.Abbreviation},
	"number":       {op: opToken, has: entry.Number},
	"mark":         {op: opToken, has: entry.Mark, lacks: entry.Stray | entry.Opener},
	"stop":         {op: opToken, has: entry.Stop},
	"bracketed":    {op: opToken, has: entry.Opener},
	"stray":        {op: opToken, has: entry.Stray},
	"para":         {op: opToken, has: entry.Paragraph},
	"end":          {op: opPlace, has: entry.Paragraph | entry.End},
	"line":         {op: opPlace, has: entry.Line},
	"spaced":       {op: opPlace, has: entry.Spaced},
	"glued":        {op: opPlace, has: anyToken, lacks: entry.Spaced},
	"text":         {op: opText},
}

func inName(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' }

// nameAt returns the name that a text starts with, if any.
func nameAt(text string) string {
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) {
		return ""
	}
	return text[:len(text)-len(strings.TrimLeftFunc(text, inName))]
}

func startsRule(text string) bool {
	name := nameAt(text)
	return name != "" && strings.HasPrefix(strings.TrimLeft(text[len(name):], " \t\r\n\f"), "=")
}

var capturePattern = regexp.MustCompile(`^(\pL[\pL\pN_]*)(?:\.([\pL\pN_-]+))?:`)

// captureAt returns the head of the capture that a text starts with, its field and its qualifier, or nil.
func captureAt(text string) []string {
	// The matcher's time grows with the length of the text, and most names are no capture.
	end := len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return inName(r) || r == '.' || r == '-' }))
	if !strings.HasPrefix(text[end:], ":") {
		return nil
	}
	return capturePattern.FindStringSubmatch(text[:end+1])
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// read parses the text of the rules.
func (c *compiler) read() {
	for c.peek() != 0 {
		r := &rule{offset: c.at}
		r.name = c.name()
		if r.name == "" || !c.accept('=') {
			c.fail(r.offset, "expected a rule here, such as: entry = headword:bold+ sense+")
		}
		if _, taken := builtIns[r.name]; taken || c.styled(r.name) != nil || r.name == "odd" || r.name == "after" {
			c.fail(r.offset, "%s is a built-in word or a style; give the rule another name", r.name)
		}
		if c.rules[r.name] != nil {
			c.fail(r.offset, "%s is defined twice; join the two with |", r.name)
		}
		r.body = c.choice()
		c.rules[r.name], c.order = r, append(c.order, r)
	}
}

// peek skips spaces and comments, and returns the next byte or 0.
func (c *compiler) peek() byte {
	for ; c.at < len(c.Rules); c.at++ {
		switch b := c.Rules[c.at]; b {
		case ' ', '\t', '\r', '\n':
		case '#':
			for c.at+1 < len(c.Rules) && c.Rules[c.at+1] != '\n' {
				c.at++
			}
		default:
			return max(b, 1)
		}
	}
	return 0
}

func (c *compiler) accept(b byte) bool {
	if c.peek() != b {
		return false
	}
	c.at++
	return true
}

func (c *compiler) name() string {
	c.peek()
	name := nameAt(c.Rules[c.at:])
	c.at += len(name)
	return name
}

func (c *compiler) close(closer byte, opener int) {
	if !c.accept(closer) {
		c.fail(opener, "this %c is never closed; add %c", c.Rules[opener], closer)
	}
}

func (c *compiler) choice() *node {
	c.accept('|')
	kids := []*node{c.sequence()}
	for c.accept('|') {
		kids = append(kids, c.sequence())
	}
	return c.join(opChoice, kids)
}

func (c *compiler) sequence() *node {
	kids := []*node{c.prefixed()}
	for !strings.ContainsRune("\x00|)},", rune(c.peek())) && !startsRule(c.Rules[c.at:]) {
		kids = append(kids, c.prefixed())
	}
	return c.join(opSequence, kids)
}

func (c *compiler) join(op op, kids []*node) *node {
	if len(kids) == 1 {
		return kids[0]
	}
	return c.add(node{op: op, kids: kids, offset: kids[0].offset})
}

func (c *compiler) prefixed() *node {
	c.peek()
	offset := c.at
	c.depth++
	if c.depth > maxNesting {
		c.fail(offset, "expressions nest deeper than %d; move some into rules of their own", maxNesting)
	}
	defer func() { c.depth-- }()
	switch {
	case c.accept('!'):
		return c.add(node{op: opNot, offset: offset, kid: c.prefixed()})
	case c.accept('&'):
		return c.add(node{op: opAhead, offset: offset, kid: c.prefixed()})
	}
	if head := captureAt(c.Rules[c.at:]); head != nil {
		return c.capture(head[0], head[1], head[2])
	}
	n := c.primary()
	switch {
	case c.accept('?'):
		return c.add(node{op: opOptional, offset: offset, kid: n})
	case c.accept('*'):
		return c.add(node{op: opRepeat, offset: offset, kid: n})
	case c.accept('+'):
		return c.add(node{op: opRepeat, offset: offset, kid: n, min: 1})
	}
	return n
}

func (c *compiler) capture(head, name, qualifier string) *node {
	offset := c.at
	field, known := fieldNames[name]
	switch {
	case !known:
		c.fail(offset, "unknown field %s; %s", name, spell.Suggest(name, sortedKeys(fieldNames)))
	case qualifier == "":
	case field == entry.FieldLabel && !slices.Contains(entry.LabelTypes, qualifier):
		c.fail(offset, "unknown label type %s; %s", qualifier, spell.Suggest(qualifier, entry.LabelTypes))
	case field != entry.FieldLabel && field != entry.FieldXref && field != entry.FieldTranslation:
		c.fail(offset, "only label, xref and translation take a qualifier; write %s: alone", name)
	}
	g := c.grammar
	if !slices.Contains(g.qualifiers, qualifier) {
		g.qualifiers = append(g.qualifiers, qualifier)
		if len(g.qualifiers) > maxQualifiers {
			c.fail(offset, "a grammar may use %d qualifiers at most", maxQualifiers)
		}
	}
	c.at += len(head)
	return c.add(node{op: opCapture, name: name, offset: offset, field: field,
		qualifier: uint8(slices.Index(g.qualifiers, qualifier)), kid: c.prefixed()})
}

func (c *compiler) primary() *node {
	first, offset := c.peek(), c.at
	switch first {
	case '(', '{':
		c.at++
		n := c.choice()
		c.close(")}"[strings.IndexByte("({", first)], offset)
		return n
	case '"', '\'':
		phrase := c.delimited(first)
		if strings.TrimSpace(phrase) == "" {
			c.fail(offset, "this literal is empty; spaces are not tokens, so use spaced or glued to ask about them")
		}
		return c.add(node{op: opPhrases, offset: offset, name: c.Rules[offset:c.at], phrases: c.phrasesOf([]string{phrase})})
	case '/':
		expr := c.delimited(first)
		if _, err := pattern.Compile(expr); err != nil {
			c.fail(offset, "%v", err)
		}
		whole, err := pattern.Compile("^(?:" + expr + ")$")
		if err != nil {
			c.fail(offset, "%v", err)
		}
		return c.add(node{op: opPattern, offset: offset, name: c.Rules[offset:c.at], pattern: whole})
	case '@':
		c.at++
		name := c.name()
		list, known := c.Words[name]
		if !known {
			c.fail(offset, "unknown word list @%s; %s", name, spell.Suggest(name, sortedKeys(c.Words)))
		}
		return c.add(node{op: opPhrases, offset: offset, name: "@" + name, phrases: c.phrasesOf(sortedKeys(list))})
	}
	if startsRule(c.Rules[c.at:]) {
		c.fail(offset, "the rule before this one is unfinished")
	}
	name := c.name()
	if name == "" {
		c.fail(offset, `expected a rule's name, a "literal", a @list, a /pattern/ or ( here`)
	}
	if opener := c.at; opener < len(c.Rules) && c.Rules[opener] == '(' {
		c.at++
		n := c.call(name, offset)
		c.close(')', opener)
		return n
	}
	n, known := builtIns[name]
	if styled := c.styled(name); styled != nil {
		n = *styled
		n.kid = c.add(node{op: opToken, has: anyToken, lacks: entry.Stray, name: "text", offset: offset})
	} else if !known {
		n.op = opName
	}
	n.name, n.offset = name, offset
	return c.add(n)
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\`, "")

// delimited reads up to the closing delimiter, which a backslash escapes.
func (c *compiler) delimited(delimiter byte) string {
	for end := c.at + 1; end < len(c.Rules) && c.Rules[end] != '\n'; end++ {
		switch c.Rules[end] {
		case '\\':
			end++
		case delimiter:
			body := c.Rules[c.at+1 : end]
			c.at = end + 1
			if delimiter == '/' {
				return body
			}
			return unescaper.Replace(body)
		}
	}
	c.fail(c.at, "this %c is not closed on its line", delimiter)
	return ""
}

func (c *compiler) styled(name string) *node {
	if name == "plain" {
		return &node{op: opStyled, lacks: entry.Traits(entry.Bold | entry.Italic)}
	}
	if style := c.Classes.Style(name); style != 0 {
		return &node{op: opStyled, has: entry.Traits(style)}
	}
	return nil
}

func (c *compiler) call(name string, offset int) *node {
	var n node
	switch styled := c.styled(name); {
	case name == "text":
		n.op = opText
		for more := true; more; more = c.accept(',') {
			switch word := c.name(); {
			case word == "until" && n.until == nil:
				n.until = c.choice()
			case word == "find" && n.kid == nil:
				n.kid = c.choice()
			default:
				c.fail(c.at-len(word), "write text(until X), text(find Y) or text(until X, find Y)")
			}
		}
	case name == "odd":
		n = node{op: opCapture, field: entry.FieldOdd, kid: c.choice()}
	case name == "after":
		n = node{op: opAfter, kid: c.choice()}
	case styled != nil:
		n = *styled
		n.kid = c.choice()
	default:
		known := append(c.Classes.Names(), "plain", "text", "odd", "after")
		c.fail(offset, "%s takes no argument: put a space before the (, or %s", name, spell.Suggest(name, known))
	}
	n.name, n.offset = name, offset
	return c.add(n)
}
