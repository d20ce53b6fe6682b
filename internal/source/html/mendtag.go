package html

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html/atom"
)

// tagWalk goes through a tag's attributes, as their author meant them.
type tagWalk struct {
	raw       []byte
	at        int
	soundEnd  int // of the name or of the last attribute that has a value
	doubtful  int // the start of the first quoted value with markup in it, which is right only if all the rest is
	hasValue  bool
	bareWords int // those without a value, since soundEnd
	hasProse  bool
	hasWord   bool // a bare word is none of HTML's
	isQuoted  bool // the last value
}

// inTag finds a quote or a ">" that is missing, or that the tag is none. Slips that cost no text are left to the tokenizer.
func (m *mender) inTag(markup []byte, size int) fix {
	raw, nameStart := markup[:size], len("<")
	if raw[1] == '/' {
		nameStart = len("</")
	}
	nameEnd := skip(raw, nameStart, inName)
	w := tagWalk{raw: raw, at: nameEnd, soundEnd: nameEnd}
	quote, ended := w.walk()
	name := raw[nameStart:nameEnd]
	// Unless HTML knows the name, "<see also this>" and "<n.>" are text, and "<my-note hidden>" is a tag.
	isProse := !w.hasValue && w.bareWords > 0 && (w.hasProse || w.bareWords > 2 || !traitsOf(name).has(isKnown) && !bytes.ContainsAny(name, "-:"))
	switch {
	case nameStart == len("<") && ended && (size == nameEnd+len(">") && isWord(name) || !w.hasValue && w.hasWord && traitsOf(name) == isKnown):
		if m.inText() && findEnd(strings.ToLower(string(name)), markup[size:], 0) < 0 {
			return asText
		}
		return fix{}
	case w.doubtful > 0 && (quote.why != "" || !ended || w.hasProse):
		return closingQuote(raw, w.doubtful)
	case quote.why != "":
		return quote
	case ended && w.isQuoted && w.hasProse && w.bareWords > 2 && !bytes.ContainsAny(raw[size-len(`"/>`):], `"'`):
		return closerAt(raw, name, w.soundEnd) // the ">" that ended it is one in the text
	case ended && (!isProse || traitsOf(name).has(isKnown) && !bytes.ContainsFunc(raw[nameEnd:], isTextCharacter)):
		return fix{}
	case w.hasValue:
		return closerAt(raw, name, w.soundEnd)
	}
	length := m.lengthOfName(markup, nameStart, nameEnd)
	if length == 0 {
		return asText
	}
	return closerAt(raw, name[:length], nameStart+length)
}

// milestone matches TEI's marks of a new page, column or line, which have no end tag.
var milestone = regexp.MustCompile(`(?i)^[pcl]b$`)

// isWord is true of a name that may as well be a word in angle brackets, unless it has an end tag.
func isWord(name []byte) bool {
	return skip(name, 0, isLetter) == len(name) && !traitsOf(name).has(isKnown) && !milestone.Match(name)
}

func isTextCharacter(r rune) bool { return r > '~' || inName(byte(r)) }

// maxBareWords is how many words with no value a tag may have, as one with a stray quote does.
const maxBareWords = 8

// walk reports whether it came to the tag's ">".
func (w *tagWalk) walk() (quote fix, ended bool) {
	for raw := w.raw; ; {
		w.at = skip(raw, w.at, func(c byte) bool { return isSpace(c) || c == '/' })
		if w.at == len(raw) || raw[w.at] == '<' || raw[w.at] == '>' {
			return fix{}, w.at < len(raw) && raw[w.at] == '>'
		}
		nameEnd := skip(raw, w.at, inName)
		equals := skip(raw, nameEnd, isSpace)
		if nameEnd > w.at && equals < len(raw) && raw[equals] == '=' {
			if quote = w.value(skip(raw, equals+1, isSpace)); quote.why != "" {
				return quote, false
			}
			continue
		}
		w.hasWord = w.hasWord || nameEnd > w.at && atom.Lookup(asciiLower(raw[w.at:nameEnd])) == 0 && !bytes.Contains(raw[w.at:nameEnd], []byte("-"))
		w.at = skip(raw, nameEnd, inBareWord)
		w.bareWords, w.hasProse = w.bareWords+1, w.hasProse || w.at > nameEnd
		if w.hasProse && w.bareWords > maxBareWords {
			return fix{}, false
		}
	}
}

func inBareWord(c byte) bool { return !isSpace(c) && c != '<' && c != '>' }

// endsValue reports whether what stands at an offset may follow an attribute.
func endsValue(raw []byte, at int) bool {
	return at < len(raw) && (isSpace(raw[at]) || raw[at] == '>' || raw[at] == '/')
}

func (w *tagWalk) value(start int) fix {
	raw := w.raw
	if start < len(raw) && (raw[start] == '"' || raw[start] == '\'') {
		length := bytes.IndexByte(raw[start+1:], raw[start])
		if length < 0 {
			return closingQuote(raw, start)
		}
		value := raw[start+1 : start+1+length]
		hasMarkup := bytes.IndexByte(value, '<') >= 0 || bytes.IndexByte(value, '>') >= 0
		w.at = start + length + len(`""`)
		if !endsValue(raw, w.at) && (hasMarkup && !startsAttribute.Match(raw[w.at:]) || nextName.Match(value)) {
			return closingQuote(raw, start)
		}
		if hasMarkup && w.doubtful == 0 {
			w.doubtful = start
		}
		w.soundEnd, w.hasValue, w.isQuoted, w.bareWords = w.at, true, true, 0
		return fix{}
	}
	if next := start + bytes.IndexAny(raw[start:], `"<>`); next > start && raw[next] == '"' && endsValue(raw, next+1) && !nextName.Match(raw[start:next]) {
		return fix{at: start, text: `"`, why: lostQuote}
	}
	w.at = skip(raw, start, inBareWord)
	// After a word with no value, "x = y" is more likely text.
	if w.bareWords == 0 || endsValue(raw, w.at) && bytes.IndexByte(raw[w.at:], '<') < 0 {
		w.soundEnd, w.hasValue, w.isQuoted = w.at, true, false
	}
	return fix{}
}

var (
	startsAttribute = regexp.MustCompile(`^[\w:-]+=["']`)
	nextName        = regexp.MustCompile(`\s[\w:-]+\s*=\s*$`)
	valueEnd        = regexp.MustCompile(`\s+[\w:-]+\s*=\s*["']|\s+/>|>|<|$`)
)

// closingQuote ends the value whose opening quote is at an offset.
func closingQuote(raw []byte, start int) fix {
	return fix{at: start + 1 + valueEnd.FindIndex(raw[start+1:])[0], text: string(raw[start]), why: lostQuote}
}

// closerAt ends a tag at an offset, or after the slash with which it closes itself.
func closerAt(raw, name []byte, at int) fix {
	slash := skip(raw, at, isSpace)
	if bytes.HasPrefix(raw[slash:], []byte("/")) && (traitsOf(name).has(isVoid) || !bytes.HasPrefix(raw[slash:], []byte("//")) && slash+1 < len(raw) && !inBareWord(raw[slash+1])) {
		at = slash + 1
	}
	return fix{at: at, text: ">", why: lostCloser}
}

// lengthOfName says how much of a word is the name of a tag that has lost its ">", as the b of
// "<bread</b>" is. It is 0 if the "<" is text.
func (m *mender) lengthOfName(markup []byte, start, end int) int {
	const longestName = 32
	spelled := string(markup[start:min(end, start+longestName)])
	word, isEnd, weak := strings.ToLower(spelled), start == len("</"), 0
	if isEnd && strings.HasPrefix(word, m.within().name) && m.within().name != "" {
		return len(m.within().name)
	}
	for length := len(word); length > 0; length-- {
		name, t := word[:length], traitsByName[word[:length]]
		switch whole := length == len(word); {
		case isEnd && m.tags.isOpen(name):
			return length
		case !isEnd && (t.has(isKnown) || whole) && findEnd(name, markup[start+length:], m.tags.countOpen(name)) >= 0:
			return length
		case weak > 0 || !t.has(isKnown):
		case whole && (isEnd || t.has(isBlock|isVoid)):
			weak = length
		// These need no end tag. A capital shows where their name ends.
		case t.has(isOptional|isVoid) && !whole && spelled[:length] == name && (name == "br" || spelled[length] != word[length] || !m.inText()):
			weak = length
		}
	}
	return weak
}
