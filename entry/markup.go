package entry

import (
	"math/bits"
	"slices"
	"strings"
)

// Classes names a profile's own styles, in the order of their bits.
type Classes []string

var (
	styleNames = []string{"bold", "italic", "smallcaps", "superscript", "subscript", "link", "shared"}
	styleTags  = []string{"b", "i", "sc", "sup", "sub", "a", "shared"}
)

// Names lists every style's name, in the order of their bits.
func (c Classes) Names() []string { return slices.Concat(styleNames, c) }

// Style returns the style of that name, or 0.
func (c Classes) Style(name string) Style {
	if bit := slices.Index(c.Names(), name); bit >= 0 {
		return 1 << bit
	}
	return 0
}

// Name names the styles in a set, parted by spaces.
func (c Classes) Name(style Style) string {
	var names []string
	for ; style != 0; style &= style - 1 {
		names = append(names, c.pick(styleNames, bits.TrailingZeros32(uint32(style))))
	}
	return strings.Join(names, " ")
}

// Change names the styles that are gained and lost, as "+italic -bold".
func (c Classes) Change(on, off Style) string {
	var changes []string
	for name := range strings.FieldsSeq(c.Name(on)) {
		changes = append(changes, "+"+name)
	}
	for name := range strings.FieldsSeq(c.Name(off)) {
		changes = append(changes, "-"+name)
	}
	return strings.Join(changes, " ")
}

// Tag returns what one style is called in markup.
func (c Classes) Tag(style Style) string {
	return c.pick(styleTags, bits.TrailingZeros32(uint32(style)))
}

func (c Classes) pick(builtIn []string, bit int) string {
	if bit < len(builtIn) {
		return builtIn[bit]
	}
	return c[bit-len(builtIn)]
}

// AppendMarkup spells a text, up to a limit in bytes, with a tag for each style:
// "<b>lumen</b>, <i>n.</i>". Equal texts have one spelling, whatever their HTML
// was, so patterns can rely on it. Only "<" is escaped.
func (c Classes) AppendMarkup(dst []byte, t Text, limit int) []byte {
	limit = len(Prefix(t.Plain, limit))
	var open Style
	at := 0
	for _, run := range t.Runs {
		next := int(run.At)
		if next >= limit {
			break
		}
		space := next
		for space > at && (t.Plain[space-1] == ' ' || t.Plain[space-1] == '\n') {
			space--
		}
		// Tags nest in the order of their bits, so those below the first change stay open.
		changed := open ^ run.Style
		kept := changed&-changed - 1
		dst = c.appendClosers(appendEscaped(dst, t.Plain[at:space]), open&^kept)
		dst = append(dst, t.Plain[space:next]...)
		for style := run.Style &^ kept; style != 0; style &= style - 1 {
			dst = append(append(append(dst, '<'), c.pick(styleTags, bits.TrailingZeros32(uint32(style)))...), '>')
		}
		open, at = run.Style, next
	}
	return c.appendClosers(appendEscaped(dst, t.Plain[at:limit]), open)
}

func (c Classes) appendClosers(dst []byte, style Style) []byte {
	for style != 0 {
		bit := bits.Len32(uint32(style)) - 1
		dst = append(append(append(dst, "</"...), c.pick(styleTags, bit)...), '>')
		style &^= 1 << bit
	}
	return dst
}

func appendEscaped(dst []byte, s string) []byte {
	for {
		before, after, found := strings.Cut(s, "<")
		dst = append(dst, before...)
		if !found {
			return dst
		}
		dst, s = append(dst, "&lt;"...), after
	}
}
