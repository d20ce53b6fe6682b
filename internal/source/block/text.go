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
	// Annotations are ranges of the text so far.
	Annotations entry.Annotations
	Parts       []Part

	buf   []byte
	runs  []entry.Run
	style entry.Style
	gap   byte // the white space that is due before the next character
	wide  bool // some character may need normalizing
}

// Len counts the bytes so far.
func (t *TextBuilder) Len() int { return len(t.buf) }

// Reset starts the next block.
func (t *TextBuilder) Reset() {
	t.buf, t.runs, t.Annotations = t.buf[:0], t.runs[:0], t.Annotations[:0]
	t.Parts, t.style, t.gap, t.wide = t.Parts[:0], 0, 0, false
}

// SkipSpace returns an offset, or the next if white space stands there.
func (t *TextBuilder) SkipSpace(at int) int {
	if at < len(t.buf) && (t.buf[at] == ' ' || t.buf[at] == '\n') {
		return at + 1
	}
	return at
}

// MarkPart says which element is around the text that was added from an offset on.
func (t *TextBuilder) MarkPart(from int, around *Element) {
	if last := len(t.Parts) - 1; last < 0 {
		t.Parts = append(t.Parts, Part{0, around})
	} else if t.Parts[last].Element != around {
		t.Parts = append(t.Parts, Part{int32(t.SkipSpace(from)), around})
	}
}

// InWord reports whether the next character, in a style, will directly follow a letter in that style.
func (t *TextBuilder) InWord(style entry.Style) bool {
	last, _ := utf8.DecodeLastRune(t.buf)
	return t.gap == 0 && (t.style^style)&^entry.Link == 0 && unicode.In(last, unicode.L, unicode.M)
}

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
			if isInvisible(r) {
				at = end
				continue
			} else if unicode.IsSpace(r) {
				t.space()
				at = end
				continue
			}
			t.wide = t.wide || r >= 0x300
			combining = r >= 0x300 && style != t.style && t.gap == 0 && len(t.buf) > 0 && (unicode.IsMark(r) || joinsBack(raw[at:]))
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

// joinsBack is true of a text whose first character NFC may fuse with the one before it.
func joinsBack(text []byte) bool { return !norm.NFC.Properties(text).BoundaryBefore() }

// isInvisible is true of the characters that only steer line breaks and direction.
func isInvisible(r rune) bool {
	switch r {
	case '\u00AD', '\uFEFF', '\u200B', '\u2060', '\u061C', '\u200E', '\u200F':
		return true
	}
	return '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069'
}

// Finish returns the text in NFC, and makes the annotations fit it. It shares the builder's memory.
func (t *TextBuilder) Finish() entry.Text {
	if t.wide && norm.NFC.QuickSpan(t.buf) < len(t.buf) {
		t.normalize()
	}
	return entry.Text{Plain: unsafe.String(unsafe.SliceData(t.buf), len(t.buf)), Runs: t.runs}
}

// normalize works piece by piece, so that the offsets between the pieces can follow.
func (t *TextBuilder) normalize() {
	var offsets []*int32
	for i := range t.runs {
		offsets = append(offsets, &t.runs[i].At)
	}
	for i := range t.Parts {
		offsets = append(offsets, &t.Parts[i].At)
	}
	for i := range t.Annotations {
		offsets = append(offsets, &t.Annotations[i].From, &t.Annotations[i].To)
	}
	slices.SortFunc(offsets, func(a, b *int32) int { return int(*a - *b) })
	normal, from := make([]byte, 0, len(t.buf)), 0
	for _, offset := range offsets {
		to := max(from, int(*offset))
		// An accent stays with its letter, though an annotation ends between them.
		for to > from && to < len(t.buf) && t.buf[to-1] > ' ' && joinsBack(t.buf[to:]) {
			_, size := utf8.DecodeRune(t.buf[to:])
			to += size
		}
		normal = append(normal, norm.NFC.Bytes(t.buf[from:to])...)
		from, *offset = to, int32(len(normal))
	}
	t.buf = append(normal, norm.NFC.Bytes(t.buf[from:])...)
}

// CountLines counts the line ends in b: LF, CRLF or CR.
func CountLines(b []byte) int {
	count := 0
	if len(b) < 16 {
		for i, c := range b {
			if c == '\n' || c == '\r' && (i+1 == len(b) || b[i+1] != '\n') {
				count++
			}
		}
		return count
	}
	for rest := b; ; {
		at := bytes.IndexByte(rest, '\r')
		if at < 0 {
			return count + bytes.Count(b, []byte{'\n'})
		}
		rest = rest[at+1:]
		if len(rest) == 0 || rest[0] != '\n' {
			count++
		}
	}
}
