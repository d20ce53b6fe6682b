package html

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// element is an element together with its ancestors. Pages repeat a few dozen of
// these, so each is matched against the profile's selectors once, and then reused.
type element struct {
	block.Element
	node *html.Node // the same, as selectors take it

	parent   *element
	tag      *tag
	key      string     // name, place and attributes
	eldest   *html.Node // the first of its siblings
	style    entry.Style
	is, in   block.Selection // what selects it; what selects it or an ancestor
	removed  bool
	hidden   bool
	pre      bool
	simple   []*element // the children that are known by their name alone
	children map[string]*element
}

// maxPlace is the last position that :nth-child can tell apart.
const maxPlace = 16

func (r *reader) newElement(parent *element, t *tag, key string, place int, attributes []block.Attribute) *element {
	node := &html.Node{Type: html.ElementNode, Data: t.name, DataAtom: atom.Lookup([]byte(t.name)), Parent: parent.node}
	e := &element{
		Element: block.Element{Name: t.name, Attributes: attributes, Parent: &parent.Element, Place: place, IsBlock: t.block},
		node:    node, parent: parent, tag: t, key: key, style: parent.style | t.style,
		hidden: parent.hidden || t.hidden, pre: parent.pre || t.name == "pre",
	}
	if place > 0 {
		e.takePlace()
	}
	for _, a := range attributes {
		node.Attr = append(node.Attr, html.Attribute{Key: a.Name, Val: a.Value})
		if a.Name == "style" {
			e.style = applyCSS(e.style, a.Value)
		} else if a.Name == "href" && t.name == "a" {
			e.style |= entry.Link
		}
	}
	for i, matcher := range r.matchers {
		if matcher.Match(node) {
			e.is |= 1 << i
			e.style |= r.Selectors[i].Style
		}
	}
	e.in = parent.in | e.is
	e.removed = parent.removed || e.is&r.Remove != 0 || t.name == "title"
	return e
}

// takePlace puts blank siblings before an element, since selectors count them.
// Elements share their ancestors' nodes, so each is first pointed at this line of descent.
func (e *element) takePlace() {
	e.eldest = e.node
	for range e.Place - 1 {
		e.eldest.PrevSibling = &html.Node{Type: html.ElementNode, NextSibling: e.eldest}
		e.eldest = e.eldest.PrevSibling
	}
	for ; e.parent != nil; e = e.parent {
		e.parent.node.FirstChild, e.parent.node.LastChild = e.eldest, e.node
	}
}
