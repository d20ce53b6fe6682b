package html

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// fix is the smallest change that keeps broken markup from costing text. Its zero value is none.
type fix struct {
	at, size int // the bytes to replace, from the token's start
	text     string
	why      string
	shown    int // where the broken markup starts
}

// mender finds fixes. Each of its methods takes the markup from a token's start, and the token's size.
type mender struct {
	tags   *tagTable
	within func() *tag // the innermost open element
	inText func() bool // the token stands where text is, and not between blocks
}

func (m *mender) find(kind html.TokenType, markup []byte, size int) fix {
	switch raw := markup[:size]; {
	case kind == html.TextToken && m.within().has(isRaw):
		return m.inRawText(markup, size)
	case kind == html.TextToken && bytes.HasPrefix(raw, cdataStart):
		if bytes.HasSuffix(raw, cdataEnd) && !bytes.Contains(raw[1:], cdataStart) {
			return fix{}
		}
		return fix{at: len(cdataStart), text: string(cdataEnd), why: "a CDATA section is never closed"}
	case kind == html.TextToken:
		return m.inPlainText(markup, size)
	case bytes.HasPrefix(raw, commentStart):
		return m.inComment(raw)
	case kind == html.CommentToken || kind == html.DoctypeToken:
		return inDeclaration(raw)
	case size == maxTokenBytes && bytes.IndexByte(raw, '>') < 0:
		return fix{} // it is only too long
	}
	return m.inTag(markup, size)
}

var (
	commentStart, commentEnd = []byte("<!--"), []byte("-->")

	asText = fix{size: len("<"), text: "&lt;", why: "a < that starts no tag is read as text"}
)

const (
	lostOpener = "a tag lacks its <"
	lostCloser = "a tag lacks its >"
	lostQuote  = "an attribute lacks a quote"
)

// inComment ends a comment that runs to the page's end, or to the end of a later comment.
func (m *mender) inComment(raw []byte) fix {
	body := raw[len(commentStart):]
	closed := bytes.HasSuffix(raw, commentEnd) || bytes.HasSuffix(raw, []byte("--!>"))
	// Conditional comments for Internet Explorer nest on purpose.
	if closed && (!bytes.Contains(body, commentStart) || bytes.HasPrefix(body, []byte("[if "))) {
		return fix{}
	}
	body, _, _ = bytes.Cut(body, []byte("<"))
	f := fix{at: len(commentStart), text: string(commentEnd), why: "a comment is never closed"}
	if at := bytes.Index(body, []byte("->")); at >= 0 {
		f.at, f.text = f.at+at, "-"
	} else if at := bytes.Index(body, []byte("--")); at >= 0 {
		f.at, f.text = f.at+at+len("--"), ">"
	} else if !m.inText() {
		f.at += len(body)
	}
	return f
}

var declaration = regexp.MustCompile(`^(?i)<(?:(!doctype[^\[]*$|\?xml)|!doctype|\?php|\?=|!\[)`)

// inDeclaration looks at what starts with "<!" or "<?", which ends at the next ">", whichever tag that is of.
func inDeclaration(raw []byte) fix {
	inner := bytes.IndexByte(raw[1:], '<') + 1
	if inner == 0 && raw[len(raw)-1] == '>' {
		return fix{}
	}
	switch match := declaration.FindSubmatch(raw); {
	case match == nil:
		return asText
	case match[1] != nil && inner > 0:
		return fix{at: inner, text: ">", why: lostCloser}
	}
	return fix{}
}

var blockTag = regexp.MustCompile(`(?i)<(p|div|dt|dd|li|tr|br|h[1-6]|blockquote)[\s/>]`)

// inRawText ends a script, a title or the like that has lost its end tag. It may rightly quote markup.
func (m *mender) inRawText(markup []byte, size int) fix {
	name, raw := m.within().name, markup[:size]
	if name == "plaintext" || bytes.IndexByte(raw, '<') < 0 {
		return fix{}
	}
	first := blockTag.FindIndex(raw)
	if first == nil {
		return fix{}
	}
	before, rest := asciiLower(raw[:first[0]]), asciiLower(raw[first[0]:])
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	isQuoted := bytes.ContainsAny(line[bytes.LastIndexByte(line, ';')+1:], "\"'`") || bytes.Contains(rest, []byte(`<\/`))
	closed := size < maxTokenBytes && size < len(markup)
	if closed && (isQuoted || !bytes.Contains(rest, []byte("<"+name))) {
		return fix{}
	}
	if at := bytes.Index(before, []byte("</"+name)); at >= 0 {
		return fix{at: at + len("</"+name), text: ">", why: lostCloser, shown: at}
	} else if at := bytes.Index(before, []byte("/"+name+">")); at >= 0 {
		return fix{at: at, text: "<", why: lostOpener, shown: at}
	}
	end := first[0]
	for s := range tagsIn(before) {
		if name != "script" && s.traits().has(isKnown) {
			end = s.at
			break
		}
	}
	return fix{at: end, text: "</" + name + ">", why: "<" + name + "> is never closed, and is ended", shown: end}
}

// asciiLower keeps every offset, as bytes.ToLower doesn't.
func asciiLower(text []byte) []byte {
	lower := bytes.Clone(text)
	for i, c := range lower {
		if isLetter(c) {
			lower[i] = c | 0x20
		}
	}
	return lower
}

func startsLikeComment(text []byte) bool {
	at := skip(text, 0, isSpace)
	return at < len(text) && text[at] == '!' && bytes.HasPrefix(text[at:], commentStart[1:])
}

// inPlainText looks for a tag or a comment that has lost its "<".
func (m *mender) inPlainText(markup []byte, size int) fix {
	if startsLikeComment(markup[:size]) {
		end := bytes.Index(markup, commentEnd)
		if at := skip(markup, 0, isSpace); end > at && !bytes.Contains(markup[:end], commentStart) {
			return fix{at: at, text: "<", why: lostOpener, shown: at}
		}
	}
	for from := 0; ; {
		end := bytes.IndexByte(markup[from:size], '>')
		if end < 0 {
			return fix{}
		}
		end += from + 1
		if at := m.startOfTag(markup, from, end); at >= 0 {
			return fix{at: at, text: "<", why: lostOpener, shown: at}
		}
		from = end
	}
}

// valueless matches the attributes that commonly have no value.
const valueless = `data-[\w-]+|async|compact|defer|hidden|itemscope|noshade|nowrap`

var (
	// openerless matches a tag without its "<". The name may be glued to the text before it.
	openerless = regexp.MustCompile(`(/?)([A-Za-z][\w:-]*)((?:\s+(?:[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'>]+)|` + valueless + `))+\s*/?|\s*/)?>$`)
	quotesLess = regexp.MustCompile(`(?i)&lt;|&#0*60;|&#x0*3c;|<`)
)

// startOfTag returns where a tag starts that ends a stretch of text, or -1. A ">" may well be text, as
// in "a>e" or in markup that the page quotes. So it takes an attribute, or the element's other tag.
func (m *mender) startOfTag(markup []byte, from, end int) int {
	const longestTag = 2 << 10
	from = max(from, end-longestTag)
	text := markup[from:end]
	if len(text) < len("b>") || isSpace(text[len(text)-2]) && !bytes.ContainsAny(text, `"'`) {
		return -1
	}
	isQuoted := func(at int) bool {
		all := quotesLess.FindAllIndex(text[:at], -1)
		return all != nil && all[len(all)-1][1] == at
	}
	if at := bytes.LastIndex(text, commentStart[1:]); bytes.HasSuffix(text, commentEnd) {
		if at < 0 || isQuoted(at) {
			return -1
		}
		return from + at
	}
	match := openerless.FindSubmatchIndex(text)
	if match == nil || isQuoted(match[0]) {
		return -1
	}
	word, after := strings.ToLower(string(text[match[4]:match[5]])), markup[end:]
	if match[3] > match[2] && (m.tags.isOpen(word) || len(word) > 1 && traitsByName[word].has(isKnown) && !quotesLess.Match(text)) {
		return from + match[0]
	}
	hasValue, weak := bytes.ContainsAny(text[match[5]:], `"'`), -1
	for i := range len(word) {
		name, at := word[i:], from+match[4]+i
		t := traitsByName[name]
		if (t.has(isKnown) || i == 0 && strings.Contains(name, ":")) && findEnd(name, after, m.tags.countOpen(name)) >= 0 {
			return at
		}
		standsAlone := i == 0 && t.has(isBlock) && m.startsLine(markup, at) && (len(name) > 1 || len(after) == 0 || !isDigit(after[0]))
		if weak < 0 && t.has(isKnown) && (hasValue || standsAlone || name == "br" && (markup[end-2] == '/' || hasLineBreak(after))) && !quotesLess.Match(text) {
			weak = at
		}
	}
	return weak
}

func hasLineBreak(markup []byte) bool {
	for s := range tagsIn(markup) {
		if s.is("br") {
			return true
		}
	}
	return false
}

// startsLine reports whether an offset in a text token is where a block's tag would stand.
func (m *mender) startsLine(text []byte, at int) bool {
	before := bytes.TrimRight(text[:at], " \t")
	if len(before) == 0 {
		return !m.inText()
	}
	return isSpace(before[len(before)-1])
}
