package html

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
	"github.com/dictproc/dictproc/internal/source/css"
)

// element is an element together with its ancestors. Pages repeat a few dozen of these, so
// each is matched against the style sheets and the profile's selectors once, and then reused.
type element struct {
	block.Element
	node *html.Node // the same, as selectors take it

	parent   *element
	tag      *tag
	key      string // what tells it from its parent's other children
	position position
	siblings [2]*html.Node // the first and the last

	style      entry.Style
	is, in     block.Selection // what selects it; what selects it or an ancestor
	leftOut    block.Reason
	code       bool // its content is no text
	pre        bool
	reading    bool // its text is ruby
	inNoscript bool
	invisible  bool // it is hidden in the way that a child may undo
	linked     bool
	floats     bool
	listStyle  string
	looks      *css.Looks // if they write text or count
	numbered   bool       // it is an item of a list with numbers

	mayBePageNumber bool
	simple          []*element // the children that are known by their name alone
	children        map[string]*element
}

// position is what selectors ask of an element's place among its siblings.
type position struct {
	place   int
	earlier []*element // some of those before it, of which the last is the one just before
	later
}

// later is what comes after an element among its siblings.
type later struct{ exists, ofName bool }

// pageNumberKey ends the key of an element that holds the number of a printed page.
const pageNumberKey = "\x01"

func (r *reader) newElement(parent *element, t *tag, key string, at position, attributes []block.Attribute) *element {
	e := &element{
		Element: block.Element{Name: t.name, Attributes: attributes, Parent: &parent.Element, Place: at.place, IsBlock: t.has(isBlock)},
		parent:  parent, tag: t, key: key, position: at,
		code: parent.code || t.has(isCode), pre: parent.pre || t.name == "pre", reading: parent.reading || t.name == "rt",
		inNoscript: parent.inNoscript || t.name == "noscript",
	}
	e.node = e.newNode()
	e.takePosition()
	var given entry.Style
	for i, matcher := range r.matchers {
		if matcher.Match(e.node) {
			e.is, given = e.is|1<<i, given|r.Selectors[i].Style
		}
	}
	e.in = parent.in | e.is
	looks := r.styling.cascade.Looks(e.node, e.Attribute("style"), t.style)
	e.layOut(&looks)
	e.setStyle(&looks.Self, given)
	e.mayBePageNumber = e.is&r.Pages != 0 || isMarkedAsPageNumber(&e.Element)
	e.setLeftOut(&looks.Self, &r.Options)
	return e
}

func (e *element) has(attribute string) bool {
	return slices.ContainsFunc(e.Attributes, func(a block.Attribute) bool { return a.Name == attribute })
}

// layOut settles what an element is as a box. A sheet may make a block of it, but not undo one, as profiles rely on those.
func (e *element) layOut(looks *css.Looks) {
	self := &looks.Self
	e.IsBlock = e.IsBlock || (self.Display == css.Block || self.Display == css.ListItem) && !e.tag.has(isVoid) && !self.Floats // as a drop capital does
	align := e.Attribute("align")
	e.floats = e.parent.floats || self.Floats || (e.Name == "img" || e.Name == "table") && (align == "left" || align == "right")
	e.listStyle = cmp.Or(self.ListStyle, ownListStyle(e), e.parent.listStyle)
	e.numbered = (self.Display == css.ListItem || self.Display == 0 && e.Name == "li") && css.Numeral(1, e.listStyle) != ""
	if self.Display != css.None && (writes(&looks.Before) || writes(&looks.After) || self.Resets != nil || self.Increments != nil) {
		e.looks = looks
	}
}

func (e *element) setStyle(look *css.Look, given entry.Style) {
	e.style = e.parent.style | e.tag.style
	// A block that the profile has a name for is known by that, and keeps the contrasts within it.
	if e.IsBlock && given >= entry.FirstClass {
		own := new(css.Cascade).Looks(e.node, e.Attribute("style"), e.tag.style)
		look = &own.Self
	}
	e.style = look.Style(e.style, !e.IsBlock && !e.tag.has(isVoid)) | given
	e.linked = e.parent.linked || e.Name == "a" && e.has("href")
	if e.linked {
		e.style |= entry.Link
	}
}

func (e *element) setLeftOut(look *css.Look, options *block.Options) {
	absent := look.Display == css.None || e.tag.has(isHidden) || look.Display == 0 && e.has("hidden")
	hidden := absent || look.Visibility == css.Hidden
	// A page that hides all of itself is waiting for a script.
	hidden = hidden && e.is&options.Show == 0 && e.Name != "html" && e.Name != "body"
	switch {
	case strings.HasSuffix(e.key, pageNumberKey):
		e.leftOut, e.IsBlock = block.PageNumber, e.tag.has(isBlock)
	case e.parent.leftOut != "" && (!e.parent.invisible || look.Visibility != css.Visible):
		e.leftOut, e.invisible = e.parent.leftOut, e.parent.invisible && !absent
	case e.is&options.Remove != 0 || e.Name == "title":
		e.leftOut, e.IsBlock = block.Removed, e.tag.has(isBlock)
	case hidden:
		e.leftOut, e.Hides, e.invisible, e.IsBlock = block.Hidden, true, !absent, e.tag.has(isBlock)
	}
}

func (e *element) newNode() *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: e.Name, DataAtom: atom.Lookup([]byte(e.Name)), Parent: e.parent.node}
	for _, a := range e.Attributes {
		node.Attr = append(node.Attr, html.Attribute{Key: a.Name, Val: a.Value})
	}
	return node
}

// takePosition puts siblings around an element, since selectors count them. Those that aren't known are blank.
// Elements share their ancestors' nodes, so each is first pointed at this line of descent.
func (e *element) takePosition() {
	first, last := e.node, e.node
	for i := range max(len(e.position.earlier), e.Place-1) {
		sibling := &html.Node{Type: html.ElementNode}
		if known := len(e.position.earlier); i < known {
			sibling = e.position.earlier[known-1-i].newNode()
		}
		sibling.Parent, sibling.NextSibling, first.PrevSibling = e.parent.node, first, sibling
		first = sibling
	}
	if e.position.exists {
		last = &html.Node{Type: html.ElementNode, PrevSibling: e.node}
		if e.position.ofName {
			last.Data = e.Name
		}
		e.node.NextSibling = last
	}
	e.siblings = [2]*html.Node{first, last}
	for ; e.parent != nil; e = e.parent {
		e.parent.node.FirstChild, e.parent.node.LastChild = e.siblings[0], e.siblings[1]
	}
}

// kind is the same for elements that are set alike, wherever they stand.
func (e *element) kind() string {
	if e == nil {
		return ""
	}
	return e.Name + "." + e.Attribute("class")
}
