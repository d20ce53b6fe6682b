package html

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// scanner gives a page's tokens. The standard has a broken tag swallow the text after it.
// So the scanner checks each token, mends a broken one, and has the tokenizer read it again.
type scanner struct {
	z      *html.Tokenizer
	window window
	mender mender

	kind   html.TokenType
	raw    []byte
	line   int    // on which the token starts
	offset int    // of the token in the mended page
	doubt  string // why the token, or the markup just before it, was mended

	isPlain  bool // the tokenizer hasn't seen the token
	plainTag *tag
	lines    int    // in the token
	cutShort bool   // the token is the start of the tokenizer's, which must start afresh after it
	mendedAt int    // the offset of the latest mend
	mended   string // the doubt that is due for it
	unclosed unclosedRun
	reread   int // bytes, so far
}

const (
	maxTokenBytes = 16 << 20 // images may be inlined
	// maxMends bounds the mends to one token, and freeRereading the work that all may cause beyond a page's own size.
	maxMends      = 8
	freeRereading = 64 << 20
)

func (s *scanner) start(page io.Reader) {
	*s = scanner{window: window{page: page, buf: s.window.buf[:0]}, mender: s.mender, line: 1}
	s.restart()
}

func (s *scanner) restart() {
	s.window.given, s.z = s.window.start, html.NewTokenizer(&s.window)
	s.z.SetMaxBuf(maxTokenBytes)
	s.z.AllowCDATA(true)
}

// ahead returns what follows the token. It is valid until the next call.
func (s *scanner) ahead() []byte { return s.window.peek(len(s.raw), reach) }

// next moves to the next token. Its error is io.EOF at the page's end.
func (s *scanner) next() error {
	s.window.start, s.offset, s.line, s.doubt = s.window.start+len(s.raw), s.offset+len(s.raw), s.line+s.lines, ""
	if s.cutShort {
		s.cutShort = false
		s.restart()
	}
	for mends := 0; ; mends++ {
		if (mends > 0 || !s.cutUnclosed()) && !s.cutPlainToken() {
			s.kind = s.z.Next()
			s.raw = s.z.Raw()
		}
		if s.plainTag != nil || !s.mayBeBroken() || mends == maxMends || !s.mend() {
			break
		}
		if s.reread > freeRereading+s.offset {
			return block.Errorf(s.line, "the markup is broken in more places than can be mended; check that the file is HTML")
		} else if s.cutShort {
			break
		}
		s.restart()
	}
	s.lines = 0
	if s.plainTag == nil {
		s.lines = block.CountLines(s.raw)
	}
	if s.mended != "" && s.mendedAt < s.offset+len(s.raw) {
		s.doubt, s.mended = s.mended, ""
	}
	if s.kind != html.ErrorToken {
		return nil
	} else if errors.Is(s.z.Err(), html.ErrBufferExceeded) {
		return block.Errorf(s.line, "a tag or a stretch of text is longer than the limit of %d MB", maxTokenBytes>>20)
	}
	return s.z.Err()
}

// attribute is one of a start tag.
type attribute struct{ name, value []byte }

// tag returns that of a start or end token, and appends its attributes to a list.
func (s *scanner) tag(list []attribute) (*tag, []attribute) {
	if s.plainTag != nil {
		return s.plainTag, list
	}
	name, more := s.z.TagName()
	for more {
		var a attribute
		a.name, a.value, more = s.z.TagAttr()
		list = append(list, a)
	}
	return s.mender.tags.tag(name), list
}

// mayBeBroken is a quick test that most tokens fail.
func (s *scanner) mayBeBroken() bool {
	switch raw := s.raw; s.kind {
	case html.TextToken:
		return bytes.IndexByte(raw, '>') >= 0 || raw[0] == '<' || s.mender.within().has(isRaw) || startsLikeComment(raw)
	case html.StartTagToken:
		return skip(raw, len("<b"), inName) != len(raw)-1 || isWord(raw[1:len(raw)-1])
	case html.EndTagToken:
		return skip(raw, len("</b"), inName) != len(raw)-1
	default:
		return len(raw) > 0
	}
}

// mend reports whether it changed the token.
func (s *scanner) mend() bool {
	size := len(s.raw)
	markup := s.window.peek(0, size+reach)
	if s.isPlain {
		s.raw = markup[:size]
	}
	fix := s.mender.find(s.kind, markup, size)
	if fix.why == "" {
		return false
	}
	if s.mended == "" {
		line := s.line + block.CountLines(markup[:fix.shown])
		s.mended = fmt.Sprintf("broken markup: %s on line %d, at “%s”", fix.why, line, excerpt(markup[fix.shown:]))
		s.mendedAt = s.offset + fix.at
	}
	s.noteUnclosed(fix)
	s.window.replace(fix.at, fix.size, fix.text)
	s.reread += size
	// A tokenizer can't start within raw text.
	if s.kind == html.TextToken && s.mender.within().has(isRaw) {
		s.raw, s.cutShort = s.raw[:fix.shown], true
	}
	return true
}

func excerpt(markup []byte) string {
	const length = 40
	start := entry.Prefix(string(markup[:min(len(markup), 2*length)]), length)
	return strings.Join(strings.Fields(start), " ")
}

var cdataStart, cdataEnd = []byte("<![CDATA["), []byte("]]>")

// text returns a text token's characters. Unless keepLines, its line ends may be of any kind.
func (s *scanner) text(keepLines bool) []byte {
	switch {
	case s.isPlain && keepLines:
		return bytes.ReplaceAll(s.raw, []byte("\r"), []byte("\n")) // a blank line counts for no more than a break
	case s.isPlain:
		return s.raw
	case len(s.raw) > 0 && s.raw[0] == '<' && bytes.HasPrefix(s.raw, cdataStart):
		return bytes.TrimSuffix(s.raw[len(cdataStart):], cdataEnd)
	case !keepLines && bytes.IndexByte(s.raw, '&') < 0:
		return s.raw
	case s.cutShort:
		return []byte(html.UnescapeString(string(s.raw)))
	}
	return s.z.Text()
}
