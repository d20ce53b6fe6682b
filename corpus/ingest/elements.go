package ingest

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dictproc/dictproc/entry"
)

// tag is what HTML itself says about an element's name.
type tag struct {
	name     string
	style    entry.Style
	block    bool
	void     bool
	hidden   bool // its content is no text of the page
	raw      bool // the tokenizer takes all up to its end tag as text
	optional bool // HTML lets its end tag be left out
	heading  bool
	group    bool     // a list or table, past which no end tag is implied
	ends     []string // the open elements whose end tag it implies
	open     int      // how many are open in the current page
}

func newTag(name string) *tag {
	t := &tag{name: name}
	a := atom.Lookup([]byte(name))
	switch a {
	case atom.B, atom.Strong:
		t.style = entry.Bold
	case atom.I, atom.Em, atom.Cite, atom.Var, atom.Dfn:
		t.style = entry.Italic
	case atom.Sup:
		t.style = entry.Superscript
	case atom.Sub:
		t.style = entry.Subscript
	case atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Iframe, atom.Noframes, atom.Noembed:
		t.hidden = true
	case atom.Br, atom.Img, atom.Meta, atom.Link, atom.Input, atom.Area, atom.Base, atom.Col, atom.Embed,
		atom.Param, atom.Source, atom.Track, atom.Wbr, atom.Basefont, atom.Frame:
		t.void = true
	case atom.Hr:
		t.void, t.block = true, true
	case atom.Li:
		t.block, t.ends = true, []string{"li"}
	case atom.Dt, atom.Dd:
		t.block, t.ends = true, []string{"dt", "dd"}
	case atom.Td, atom.Th:
		t.block, t.ends = true, []string{"td", "th"}
	case atom.Tr:
		t.block, t.ends = true, []string{"tr", "td", "th"}
	case atom.Body:
		t.block, t.ends = true, []string{"head"}
	case atom.Ul, atom.Ol, atom.Dl, atom.Menu, atom.Dir, atom.Table:
		t.block, t.group = true, true
	case atom.P, atom.Div, atom.Blockquote, atom.Pre, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Html, atom.Head, atom.Title, atom.Tbody, atom.Thead, atom.Tfoot, atom.Caption, atom.Center,
		atom.Section, atom.Article, atom.Aside, atom.Nav, atom.Header, atom.Footer, atom.Main, atom.Address,
		atom.Figure, atom.Figcaption, atom.Form, atom.Fieldset, atom.Details, atom.Summary, atom.Select, atom.Option:
		t.block = true
	}
	switch a {
	case atom.Script, atom.Style, atom.Title, atom.Textarea, atom.Xmp, atom.Plaintext, atom.Noscript, atom.Iframe, atom.Noframes, atom.Noembed:
		t.raw = true
	case atom.Html, atom.Head, atom.Body, atom.P, atom.Li, atom.Dt, atom.Dd, atom.Tr, atom.Td, atom.Th,
		atom.Tbody, atom.Thead, atom.Tfoot, atom.Caption, atom.Option:
		t.optional = true
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		t.heading = true
	}
	return t
}

// IsBlock reports whether an element of that name starts a block.
func IsBlock(name string) bool { return newTag(name).block }

// Element is an element together with its ancestors. Pages repeat a few dozen of
// these, so each is matched against the profile's selectors once, and then reused.
type Element struct {
	Node *html.Node // has the attributes that matter, and its Parent

	parent   *Element
	tag      *tag
	key      string // name, place and attributes
	place    int
	eldest   *html.Node // the first of its siblings
	style    entry.Style
	is, in   selectorSet // what selects it; what selects it or an ancestor
	removed  bool
	hidden   bool
	pre      bool
	simple   []*Element // the children that are known by their name alone
	children map[string]*Element
}

// maxPlace is the last position that :nth-child can tell apart.
const maxPlace = 16

func (l *Layout) newElement(parent *Element, t *tag, key string, place int, attributes []html.Attribute) *Element {
	node := &html.Node{Type: html.ElementNode, Data: t.name, DataAtom: atom.Lookup([]byte(t.name)), Attr: attributes, Parent: parent.Node}
	e := &Element{
		Node: node, parent: parent, tag: t, key: key, place: place, style: parent.style | t.style,
		hidden: parent.hidden || t.hidden, pre: parent.pre || t.name == "pre",
	}
	if place > 0 {
		e.takePlace()
	}
	for _, a := range attributes {
		if a.Key == "style" {
			e.style = ApplyCSS(e.style, a.Val)
		} else if a.Key == "href" && t.name == "a" {
			e.style |= entry.Link
		}
	}
	for i, selector := range l.selectors {
		if selector.Match(node) {
			e.is |= 1 << i
			e.style |= l.styles[i]
		}
	}
	e.in = parent.in | e.is
	e.removed = parent.removed || e.is&l.remove != 0 || t.name == "title"
	return e
}

// takePlace puts blank siblings before an element, since selectors count them.
// Elements share their ancestors' nodes, so each is first pointed at this line of descent.
func (e *Element) takePlace() {
	e.eldest = e.Node
	for range e.place - 1 {
		e.eldest.PrevSibling = &html.Node{Type: html.ElementNode, NextSibling: e.eldest}
		e.eldest = e.eldest.PrevSibling
	}
	for ; e.parent != nil; e = e.parent {
		e.parent.Node.FirstChild, e.parent.Node.LastChild = e.eldest, e.Node
	}
}

var declarations = []struct {
	style   entry.Style
	on, off *regexp.Regexp
}{
	{entry.Bold, css(`font(-weight)?`, `bold|bolder|[6-9]00`), css(`font-weight`, `normal|lighter|[1-5]00`)},
	{entry.Italic, css(`font(-style)?`, `italic|oblique`), css(`font-style`, `normal`)},
	{entry.SmallCaps, css(`font(-variant(-caps)?)?`, `small-caps`), css(`font-variant(-caps)?`, `normal`)},
	{entry.Superscript, css(`vertical-align`, `super`), css(`vertical-align`, `baseline`)},
	{entry.Subscript, css(`vertical-align`, `sub`), css(`vertical-align`, `baseline`)},
}

// css matches a whole property name, since Word's mso-bidi-font-weight is about other scripts.
func css(property, value string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[;\s{])` + property + `\s*:(?:[^;]*\s)?(?:` + value + `)\b`)
}

// ApplyCSS returns a style as changed by some CSS declarations.
func ApplyCSS(style entry.Style, text string) entry.Style {
	text = strings.ToLower(text)
	if !strings.Contains(text, "font") && !strings.Contains(text, "vertical") {
		return style
	}
	for _, d := range declarations {
		if d.on.MatchString(text) {
			style |= d.style
		} else if d.off.MatchString(text) {
			style &^= d.style
		}
	}
	return style
}
