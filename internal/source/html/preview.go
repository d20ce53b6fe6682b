package html

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
)

// preview reads the text of a short element before the reader comes to it. It has a scanner
// of its own, so that broken markup is mended as it will be.
type preview struct {
	scanner
	tags tagTable
}

// textOf takes what follows an element's start tag. It fails unless the element ends soon.
func (p *preview) textOf(name string, after []byte) (text string, ends bool) {
	const near = 400
	p.tags = tagTable{byName: map[string]*tag{}}
	own := p.tags.tag([]byte(name))
	own.open++
	outside := &tag{}
	p.mender = mender{tags: &p.tags, within: func() *tag { return outside }, inText: func() bool { return true }}
	p.start(bytes.NewReader(after[:min(len(after), near)]))
	for own.open > 0 {
		if p.next() != nil {
			return "", false
		}
		if p.kind == html.TextToken {
			text += string(p.text(false))
			continue
		}
		switch t, _ := p.tag(nil); {
		case t.has(isBlock) && !own.has(isBlock), t.has(isBlock) && own.has(holdsText) && p.kind == html.StartTagToken:
			text = strings.TrimSpace(text)
			return text, text != "" // it has no end tag
		case t.has(isVoid):
			text += " "
		case p.kind == html.StartTagToken:
			t.open++
		case p.kind == html.EndTagToken && t.open > 0:
			t.open--
		}
	}
	return strings.TrimSpace(text), true
}

// isCited reports whether punctuation follows the element that textOf has read. No page starts with that, so its number is a reference.
func (p *preview) isCited() bool {
	after := p.ahead()
	return len(after) > 0 && strings.IndexByte(",;.)", after[0]) >= 0
}
