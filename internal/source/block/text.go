package block

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
)

// TextBuilder collects a block's text. It collapses white space, and starts a
// run only at a visible character, so that how a page was indented leaves no trace.
type TextBuilder struct {
	buf   []byte
	runs  []entry.Run
	style entry.Style
	gap   byte // the white space that is due before the next character
	wide  bool // some character may need normalizing
}

// Len counts the bytes so far.
func (t *TextBuilder) Len() int { return len(t.buf) }

// Reset starts the next block.
func (t *TextBuilder) Reset() { *t = TextBuilder{buf: t.buf[:0], runs: t.runs[:0]} }

// BreakLine puts a line break before the next character.
func (t *TextBuilder) BreakLine() { t.gap = '\n' }

func (t *TextBuilder) space() {
	if t.gap == 0 {
		t.gap = ' '
	}
}

// Add takes UTF-8 in one style. Its newlines are spaces, unless keepLines.
func (t *TextBuilder) Add(raw []byte, style entry.Style, keepLines bool) {
	t.buf = slices.Grow(t.buf, len(raw)+1)
	for at := 0; at < len(raw); {
		end, combining := at+1, false
		if c := raw[at]; c >= utf8.RuneSelf {
			r, size := utf8.DecodeRune(raw[at:])
			end = at + size
			if r == '\u00AD' || r == '\uFEFF' || r == '\u200B' || r == '\u2060' {
				at = end
				continue
			} else if unicode.IsSpace(r) {
				t.space()
				at = end
				continue
			}
			t.wide = t.wide || r >= 0x300
			combining = r >= 0x300 && t.gap == 0 && len(t.buf) > 0 && unicode.IsMark(r)
		} else if c == ' ' || c-'\t' <= '\r'-'\t' || c == 0 {
			if c == '\n' && keepLines {
				t.BreakLine()
			} else if c != 0 {
				t.space()
			}
			at++
			continue
		}
		// Plain words with single spaces between them are copied in one go.
		for !combining && end < len(raw) && (isVisible(raw[end]) || raw[end] == ' ' && end+1 < len(raw) && isVisible(raw[end+1])) {
			end++
		}
		if t.gap != 0 && len(t.buf) > 0 {
			t.buf = append(t.buf, t.gap)
		}
		if style != t.style && !combining {
			t.runs, t.style = append(t.runs, entry.Run{At: int32(len(t.buf)), Style: style}), style
		}
		t.buf, t.gap, at = append(t.buf, raw[at:end]...), 0, end
	}
}

func isVisible(c byte) bool { return c-'!' <= '~'-'!' }

// Finish returns the text in NFC. It shares the builder's memory.
func (t *TextBuilder) Finish() entry.Text {
	if t.wide && norm.NFC.QuickSpan(t.buf) < len(t.buf) {
		normal, from := make([]byte, 0, len(t.buf)), int32(0)
		for i, run := range t.runs {
			normal = append(normal, norm.NFC.Bytes(t.buf[from:run.At])...)
			from, t.runs[i].At = run.At, int32(len(normal))
		}
		t.buf = append(normal, norm.NFC.Bytes(t.buf[from:])...)
	}
	return entry.Text{Plain: unsafe.String(unsafe.SliceData(t.buf), len(t.buf)), Runs: t.runs}
}

// CountLines counts the line ends in b: LF, CRLF or CR.
func CountLines(b []byte) int {
	count := 0
	if len(b) < 16 || bytes.IndexByte(b, '\r') >= 0 {
		for i, c := range b {
			if c == '\n' || c == '\r' && (i+1 == len(b) || b[i+1] != '\n') {
				count++
			}
		}
		return count
	}
	return bytes.Count(b, []byte{'\n'})
}
