package html

import (
	"bytes"
	"iter"
	"strings"
)

// reach is how far past a token the reader looks, in bytes.
const reach = 8 << 10

// sighting is a tag that has yet to be read.
type sighting struct {
	name   []byte
	isEnd  bool
	isVoid bool // it closes itself
	at     int  // of its "<"
}

func (s sighting) is(name string) bool { return strings.EqualFold(string(s.name), name) }

func (s sighting) traits() traits { return traitsOf(s.name) }

func traitsOf(name []byte) traits {
	if t, found := traitsByName[string(name)]; found {
		return t
	}
	return traitsByName[strings.ToLower(string(name))]
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isSpace(c byte) bool  { return c == ' ' || c-'\t' <= '\r'-'\t' }
func inName(c byte) bool   { return isLetter(c) || isDigit(c) || c == '-' || c == ':' || c == '_' }

// skip returns the first offset, from one on, of a byte that fails a test.
func skip(text []byte, at int, test func(byte) bool) int {
	for at < len(text) && test(text[at]) {
		at++
	}
	return at
}

// tagsIn is a quick look, which takes no account of comments or quotes.
func tagsIn(markup []byte) iter.Seq[sighting] {
	return func(yield func(sighting) bool) {
		for at := 0; ; at++ {
			next := bytes.IndexByte(markup[at:], '<')
			if next < 0 {
				return
			}
			at += next
			name, isEnd := bytes.CutPrefix(markup[at+1:], []byte("/"))
			if len(name) == 0 || !isLetter(name[0]) {
				continue
			}
			end := skip(name, 0, inName)
			closer := skip(name, end, func(c byte) bool { return c != '>' && c != '<' })
			if !yield(sighting{name: name[:end], isEnd: isEnd, isVoid: name[closer-1] == '/', at: at}) {
				return
			}
		}
	}
}

// findEnd returns where the end tag of an element stands in what follows its start tag, or -1.
// With outer, it is the end tag of that many more such elements around it.
func findEnd(name string, after []byte, outer int) int {
	own, depth := traitsByName[name], outer+1
	for s := range tagsIn(after) {
		switch {
		case !s.is(name):
			// One of HTML's inline elements ends within its block.
			if own.has(isKnown) && !own.has(isBlock|isRaw|isHidden) && s.traits().has(isBlock) {
				return -1
			}
		case s.isEnd:
			if depth--; depth == 0 {
				return s.at
			}
		case own.has(isOptional) && name != "li" && name != "td":
			return -1
		case !s.isVoid:
			depth++
		}
	}
	return -1
}

// laterSiblings looks at what follows a start tag. What it can't see, it takes to be there.
func laterSiblings(name string, after []byte, selfClosed bool) (found later) {
	if !selfClosed {
		end := findEnd(name, after, 0)
		if end < 0 {
			return later{exists: true, ofName: true}
		}
		after = after[end+1:]
	}
	depth := 0
	for s := range tagsIn(after) {
		switch {
		case s.isEnd && depth == 0:
			return found
		case s.isEnd:
			depth--
		case depth == 0 && s.is(name):
			return later{exists: true, ofName: true}
		case !s.isVoid && !s.traits().has(isVoid):
			found.exists, depth = true, depth+1
		default:
			found.exists = true
		}
	}
	return found
}
