package html

import (
	"bytes"

	"golang.org/x/net/html"
)

// cutPlainToken takes the next token if it is text with no entity, or a tag such as <b>. Nearly
// all are, and the tokenizer, which goes byte by byte, would take a third of the reading time over them.
func (s *scanner) cutPlainToken() bool {
	s.isPlain, s.plainTag = false, nil
	if s.window.given != s.window.start || s.mender.within().has(isRaw) {
		return false
	}
	// Where the window happens to end makes no difference, but for which of the two cuts the token.
	rest := s.window.buf[s.window.start:]
	size := bytes.IndexByte(rest, '<')
	if size < 0 || size+len("<b>") > len(rest) || !isLetter(rest[size+1]) && rest[size+1] != '/' {
		return false
	}
	if size > 0 {
		s.kind, s.isPlain = html.TextToken, size < maxTokenBytes && bytes.IndexByte(rest[:size], '&') < 0
	} else {
		size = s.cutPlainTag(rest)
	}
	if s.isPlain {
		s.raw, s.window.given = rest[:size], s.window.start+size
	}
	return s.isPlain
}

func (s *scanner) cutPlainTag(rest []byte) (size int) {
	from := len("<")
	s.kind = html.StartTagToken
	if rest[from] == '/' {
		from, s.kind = len("</"), html.EndTagToken
	}
	to := from
	for to < len(rest) && isLetter(rest[to]) {
		to++
	}
	if to == from || to == len(rest) || rest[to] != '>' {
		return 0
	}
	if t := s.mender.tags.known(rest[from:to]); t != nil && !t.has(isRaw) {
		s.isPlain, s.plainTag = true, t
	}
	return to + len(">")
}
