// Package entry is the vocabulary that all other packages share: styled text,
// tokens, edits, parses, and the record that an entry becomes.
package entry

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// Style is a set of text styles, a bit each.
type Style uint32

// The built-in styles. A profile's own classes take the bits from FirstClass on.
const (
	Bold Style = 1 << iota
	Italic
	SmallCaps
	Superscript
	Subscript
	Link
	Shared
	FirstClass
)

// MaxClasses is how many classes fit beside the built-in styles in a token's Traits.
const MaxClasses = 12

// ParagraphBreak parts an entry's blocks. A single newline is a line break.
const ParagraphBreak = "\n\n"

// Run gives the style from a byte offset up to the next run.
type Run struct {
	At    int32
	Style Style
}

// Text is NFC text with collapsed white space. What precedes the first run has
// no style, and the style of white space means nothing.
type Text struct {
	Plain string
	Runs  []Run
}

// StyleAt returns the style of the byte at an offset.
func (t Text) StyleAt(at int) Style {
	after := sort.Search(len(t.Runs), func(i int) bool { return int(t.Runs[i].At) > at })
	if after == 0 {
		return 0
	}
	return t.Runs[after-1].Style
}

// Stretches yields the byte ranges that have a style.
func (t Text) Stretches(style Style) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		from := -1
		for _, run := range t.Runs {
			switch has := run.Style&style != 0; {
			case has && from < 0:
				from = int(run.At)
			case !has && from >= 0:
				if !yield(from, int(run.At)) {
					return
				}
				from = -1
			}
		}
		if from >= 0 {
			yield(from, len(t.Plain))
		}
	}
}

// Slice returns the text between two byte offsets, with its styles.
func (t Text) Slice(from, to int) Text {
	part := Text{Plain: t.Plain[from:to]}
	if style := t.StyleAt(from); style != 0 {
		part.Runs = append(part.Runs, Run{0, style})
	}
	first := sort.Search(len(t.Runs), func(i int) bool { return int(t.Runs[i].At) > from })
	for _, run := range t.Runs[first:] {
		if int(run.At) >= to {
			break
		}
		part.Runs = append(part.Runs, Run{run.At - int32(from), run.Style})
	}
	return part
}

// Restyle returns a copy in which a range has gained the styles on and lost the styles off.
func (t Text) Restyle(from, to int, on, off Style) Text {
	runs := append(make([]Run, 0, len(t.Runs)+2), t.Runs...)
	for _, at := range [2]int{from, to} {
		i, found := slices.BinarySearchFunc(runs, at, func(r Run, at int) int { return int(r.At) - at })
		if !found {
			runs = slices.Insert(runs, i, Run{int32(at), t.StyleAt(at)})
		}
	}
	for i, run := range runs {
		if from <= int(run.At) && int(run.At) < to {
			runs[i].Style = run.Style&^off | on
		}
	}
	runs = slices.CompactFunc(runs, func(a, b Run) bool { return a.Style == b.Style })
	return Text{t.Plain, runs}
}

// Prefix returns the whole characters that fit in the first bytes of s.
func Prefix(s string, bytes int) string {
	if bytes >= len(s) {
		return s
	}
	for bytes > 0 && !utf8.RuneStart(s[bytes]) {
		bytes--
	}
	return s[:bytes]
}

// IndexOnce returns where part stands in text, or -1 unless it does so exactly once.
func IndexOnce(text, part string) int {
	if first := strings.Index(text, part); part != "" && first == strings.LastIndex(text, part) {
		return first
	}
	return -1
}

// OneLine replaces the line and paragraph breaks in s by spaces.
func OneLine(s string) string {
	if strings.IndexByte(s, '\n') < 0 {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

// Replacement puts a text for a byte range of another.
type Replacement struct {
	From, To int
	Text     Text
}

// Replace returns the text with some replacements, which are in order and don't overlap. Its runs are as Concat's.
func (t Text) Replace(replacements []Replacement) Text {
	var pieces []Text
	done := 0
	for _, r := range replacements {
		pieces, done = append(pieces, t.Slice(done, r.From), r.Text), r.To
	}
	return Concat(append(pieces, t.Slice(done, len(t.Plain)))...)
}

// Concat joins texts, each with its own styles. As in ingest, a run starts at a visible character.
func Concat(texts ...Text) Text {
	var plain strings.Builder
	var runs []Run
	var written Style
	for _, t := range texts {
		style, rest := Style(0), t.Runs
		for at, r := range t.Plain {
			for ; len(rest) > 0 && int(rest[0].At) <= at; rest = rest[1:] {
				style = rest[0].Style
			}
			if style != written && r != ' ' && r != '\n' {
				runs, written = append(runs, Run{int32(plain.Len() + at), style}), style
			}
		}
		plain.WriteString(t.Plain)
	}
	return Text{plain.String(), runs}
}
