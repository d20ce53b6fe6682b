package html

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/internal/source/block"
)

// currentTag returns the tag of a start or end token.
func (r *reader) currentTag(z *html.Tokenizer) (t *tag, hasAttributes bool) {
	// Most are like <b> and </b>, whose names TagName would copy.
	const lowerCase = 'a' - 'A'
	raw := z.Raw()
	if len(raw) == len("<b>") || len(raw) == len("</b>") && raw[1] == '/' {
		if t := r.letters[raw[len(raw)-2]|lowerCase]; t != nil {
			return t, false
		}
	}
	name, hasAttributes := z.TagName()
	return r.tagOf(name), hasAttributes
}

func (r *reader) tagOf(name []byte) *tag {
	t := r.tags[string(name)]
	if t == nil {
		t = newTag(string(name))
		r.tags[t.name] = t
		if len(name) == 1 {
			r.letters[name[0]] = t
		}
	}
	return t
}

func (r *reader) startTag(z *html.Tokenizer, selfClosed bool) error {
	t, hasAttributes := r.currentTag(z)
	if selfClosed {
		z.NextIsNotRawText()
	}
	if t.name == "br" {
		return r.lineBreak(t)
	}
	if t.block {
		if err := r.startBlock(t); err != nil {
			return err
		}
	}
	if t.void || selfClosed {
		return nil
	}
	return r.push(r.child(z, t, hasAttributes))
}

func (r *reader) lineBreak(br *tag) error {
	switch {
	case r.top().removed:
		r.removed.BreakLine()
	case r.Lines:
		return r.startBlock(br)
	default:
		r.text.BreakLine()
	}
	return nil
}

func (r *reader) startBlock(t *tag) error {
	// This comes first, since a removed element may be among those that end here.
	r.closeImplied(t)
	r.blocks++
	r.ruled = r.ruled || t.name == "hr"
	if r.top().removed {
		r.removed.BreakLine()
		return nil
	}
	return r.endBlock()
}

// closeImplied ends what the start of a block ends: a paragraph, a heading, a sibling
// item or cell, and the inline styles, so that an unclosed <b> can't bleed on.
func (r *reader) closeImplied(t *tag) {
	keep := len(r.stack)
	for depth := len(r.stack) - 1; depth > 0; depth-- {
		e := r.stack[depth]
		switch {
		case !e.tag.block:
			if e.style != r.stack[depth-1].style && !e.hidden {
				keep = depth
			}
			continue
		case e.tag.name == "p" && t.name != "br" || e.tag.heading && (t.heading || t.name == "p") || slices.Contains(t.ends, e.tag.name):
			keep = depth
			continue
		case t.ends != nil && !e.tag.group && slices.ContainsFunc(t.ends, r.isOpen):
			continue
		}
		break
	}
	r.popTo(keep)
}

func (r *reader) isOpen(name string) bool { return r.tags[name] != nil && r.tags[name].open > 0 }

func (r *reader) endTag(t *tag) error {
	if t.name == "br" {
		return r.lineBreak(t) // as browsers read </br>
	}
	depth := len(r.stack) - 1
	for t.open > 0 && r.stack[depth].tag != t && (t.block || !r.stack[depth].tag.block) {
		depth--
	}
	found := r.stack[depth].tag == t
	if t.block && (found || t.name == "p") {
		if r.stack[depth-min(depth, 1)].removed {
			r.removed.BreakLine()
		} else if err := r.endBlock(); err != nil {
			return err
		}
	}
	if !found {
		return nil
	}
	if depth+1 < len(r.stack) {
		if err := r.checkUnclosed(depth + 1); err != nil {
			return err
		}
	}
	// Misnested inline elements, as in <b><i></b></i>, stay open.
	var reopen []frame
	if !t.block && !t.hidden && depth+1 < len(r.stack) && len(r.stack)-depth <= 8 {
		reopen = slices.Clone(r.stack[depth+1:])
	}
	r.popTo(depth)
	for _, e := range reopen {
		child := r.known(e.key)
		if child == nil {
			child = r.remember(r.newElement(r.top(), e.tag, e.key, e.Place, e.Attributes))
		}
		if err := r.push(child); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) push(e *element) error {
	if len(r.stack) > MaxDepth {
		return block.Errorf(r.line, "elements nest deeper than the limit of %d; an end tag such as </%s> is missing again and again", MaxDepth, e.tag.name)
	}
	e.tag.open++
	r.pending |= e.is
	r.stack = append(r.stack, frame{element: e, line: r.line, blocks: r.blocks})
	return nil
}

func (r *reader) popTo(depth int) {
	for _, e := range r.stack[depth:] {
		e.tag.open--
	}
	r.stack = r.stack[:depth]
	r.pending &= r.top().in
}

// child returns the element for the start tag in hand.
func (r *reader) child(z *html.Tokenizer, t *tag, hasAttributes bool) *element {
	parent, place := &r.stack[len(r.stack)-1], 0
	if r.positional {
		parent.childCount++
		place = min(parent.childCount, maxPlace)
	}
	if !hasAttributes {
		for _, e := range parent.simple {
			if e.tag == t && e.Place == place {
				return e
			}
		}
	}
	var room [4][2][]byte
	kept := room[:0]
	r.key = append(append(r.key[:0], t.name...), byte(place))
	for more := hasAttributes; more; {
		var name, value []byte
		name, value, more = z.TagAttr()
		if !slices.Contains(r.attributes, string(name)) {
			value = nil
			if string(name) != "href" {
				continue
			}
		}
		kept = append(kept, [2][]byte{name, value})
		r.key = append(append(append(append(r.key, name...), 0), value...), 0)
	}
	e := parent.children[string(r.key)]
	if e == nil {
		attributes := make([]block.Attribute, len(kept))
		for i, pair := range kept {
			attributes[i] = block.Attribute{Name: string(pair[0]), Value: string(pair[1])}
		}
		e = r.remember(r.newElement(parent.element, t, string(r.key), place, attributes))
	}
	if !hasAttributes && len(parent.simple) < 8 {
		parent.simple = append(parent.simple, e)
	}
	return e
}

func (r *reader) known(key string) *element { return r.top().children[key] }

func (r *reader) remember(e *element) *element {
	r.elements++
	if r.elements > maxElements {
		// Attributes that never repeat, such as ids, would fill memory.
		for _, open := range r.stack {
			open.simple, open.children = nil, nil
		}
		r.elements = 0
	}
	if e.parent.children == nil {
		e.parent.children = map[string]*element{}
	}
	e.parent.children[e.key] = e
	return e
}
