package html

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/dictproc/dictproc/internal/source/block"
)

// child returns the element for the start tag in hand.
func (r *reader) child(t *tag, selfClosed bool) *element {
	parent, needs := &r.stack[len(r.stack)-1], &r.styling.needs
	var at position
	if needs.Places > 0 {
		at.place = min(parent.childCount+1, needs.Places)
	}
	if needs.Previous && parent.lastChild != nil {
		for _, e := range parent.earlier {
			if e.kind() != parent.lastChild.kind() {
				at.earlier = append(at.earlier, e)
			}
		}
		at.earlier = append(at.earlier, parent.lastChild)
	}
	if needs.Last {
		at.later = laterSiblings(t.name, r.ahead(), selfClosed)
	}
	isSimple := len(r.attributes) == 0 && at.earlier == nil
	if isSimple {
		for _, e := range parent.simple {
			if e.tag == t && e.Place == at.place && e.position.later == at.later {
				return e
			}
		}
	}
	kept := r.keyOf(t, at)
	e := parent.children[string(r.key)]
	if e == nil {
		attributes := make([]block.Attribute, len(kept))
		for i, a := range kept {
			attributes[i] = block.Attribute{Name: string(a.name), Value: string(a.value)}
		}
		e = r.remember(r.newElement(parent.element, t, string(r.key), at, attributes))
	}
	if isSimple && len(parent.simple) < 8 {
		parent.simple = append(parent.simple, e)
	}
	return e
}

// keyOf spells the key of the start tag in hand, and returns the attributes that are in it.
func (r *reader) keyOf(t *tag, at position) []attribute {
	needs := &r.styling.needs
	r.key, r.keyed = append(append(r.key[:0], t.name...), 0, byte(at.place)), r.keyed[:0]
	if at.exists {
		r.key = strconv.AppendBool(r.key, at.ofName)
	}
	for _, sibling := range at.earlier {
		r.key = append(append(r.key, '+'), sibling.Name...)
		for _, a := range sibling.Attributes {
			r.key = append(append(append(r.key, 0), a.Name...), a.Value...)
		}
	}
	r.key = append(r.key, 0, 0)
	for _, a := range r.attributes {
		if !slices.Contains(needs.Attributes, string(a.name)) && (string(a.name) != "id" || !needs.IDs[string(a.value)] && !r.describesID(t, a.value)) {
			if string(a.name) != "href" {
				continue
			}
			a.value = r.linkKind(a.value) // each link would be an element of its own
		}
		r.keyed = append(r.keyed, a)
		r.key = append(append(append(append(r.key, a.name...), 0), a.value...), 0)
	}
	return r.keyed
}

// describesID reports whether an id may name a region of the page, as those that it has few of do.
func (r *reader) describesID(t *tag, id []byte) bool {
	const most = 40
	if !r.Describe || !t.has(isBlock) || t.has(holdsText) || bytes.ContainsAny(id, "0123456789") || r.describedIDs == most {
		return false
	}
	r.describedIDs++
	return true
}

// linkKind is the start of a link's target that says how far it leads, if elements are to be described.
func (r *reader) linkKind(target []byte) []byte {
	if r.Describe {
		for _, start := range [...]string{"#", "/", "http"} {
			if bytes.HasPrefix(target, []byte(start)) {
				return target[:len(start)]
			}
		}
	}
	return nil
}

// like returns the element that is as another, but for its parent and its key.
func (r *reader) like(e, parent *element, key string) *element {
	if known := parent.children[key]; known != nil {
		return known
	}
	return r.remember(r.newElement(parent, e.tag, key, e.position, e.Attributes))
}

// maxElements bounds the elements that a reader remembers.
const maxElements = 20_000

func (r *reader) remember(e *element) *element {
	r.elements++
	if r.elements%maxElements == 0 {
		// Attributes that never repeat would fill memory.
		for _, open := range r.stack {
			open.simple, open.children = nil, nil
		}
	}
	if e.parent.children == nil {
		e.parent.children = map[string]*element{}
	}
	e.parent.children[e.key] = e
	return e
}
