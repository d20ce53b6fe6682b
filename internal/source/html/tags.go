package html

import (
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
