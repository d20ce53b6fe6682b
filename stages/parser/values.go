package parser

import (
	"strings"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// value is the text for a field, with the bytes that it came from.
type value struct {
	text     string
	from, to int32
}

// put records where a member's value stands, and returns its text, joined from its stretches.
func (b *Builder) put(n holder, member entry.Member, index int, stretches ...value) (text string) {
	for _, v := range stretches {
		if v.text != "" {
			b.placements = append(b.placements, entry.Placement{Member: member, Node: n.number, Index: int32(index), From: v.from, To: v.to})
			text = joined(text, v.text)
		}
	}
	return text
}

func textOf(stretches []value) (text string) {
	for _, v := range stretches {
		text = joined(text, v.text)
	}
	return text
}

func joined(before, after string) string {
	if before == "" || after == "" {
		return before + after
	}
	return before + " " + after
}

// between is the value of a range of tokens.
func (b *Builder) between(from, to int32) value {
	if from >= to {
		return value{}
	}
	v := value{from: b.tokens[from].Start, to: b.tokens[to-1].End}
	v.text = b.text[v.from:v.to]
	if b.raised {
		v.text = b.withSuperscripts(from, to)
	}
	v.text = entry.OneLine(v.text)
	return v
}

var superscripts = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// withSuperscripts keeps a raised number apart from the number before it, since fields have no styles.
func (b *Builder) withSuperscripts(from, to int32) string {
	var text strings.Builder
	for at, done := from, b.tokens[from].Start; at < to; at++ {
		t := b.tokens[at]
		part := b.text[done:t.End]
		done = t.End
		if at > from && t.Style()&entry.Superscript != 0 && !t.Is(entry.Spaced) && b.tokens[at-1].Is(entry.Number) {
			part = superscripts.Replace(part)
		}
		text.WriteString(part)
	}
	return text.String()
}

// value is a capture's text without the separators at its edges.
func (b *Builder) value(c entry.Capture) value { return b.between(b.trimmed(c)) }

func (b *Builder) trimmed(c entry.Capture) (from, to int32) {
	isSeparator := func(t entry.Token) bool {
		first := b.text[t.Start]
		return t.Is(entry.Paragraph) || first == ',' || first == ';' || first == ':'
	}
	from, to = c.From, c.To
	for from < to && isSeparator(b.tokens[from]) {
		from++
	}
	for from < to && isSeparator(b.tokens[to-1]) {
		to--
	}
	return from, to
}

// bare is the value of a word or phrase, without a sentence's stop after it. A
// value of punctuation alone stays whole.
func (b *Builder) bare(c entry.Capture) value {
	from, to := b.trimmed(c)
	if to-from > 1 && b.tokens[to-1].In(b.text) == "." && b.tokens[to-2].In(b.text) != "." && !b.endsInInitials(from, to) {
		to--
	}
	return b.between(from, to)
}

// endsInInitials reports whether some tokens that end in a stop do so as "a.m." does.
func (b *Builder) endsInInitials(from, to int32) bool {
	if to-from < 3 {
		return false
	}
	letter := b.tokens[to-2]
	return letter.Is(entry.Word) && !letter.Is(entry.Spaced) && utf8.RuneCountInString(letter.In(b.text)) == 1 && b.text[letter.Start-1] == '.'
}

// without takes some characters, and white space, off the ends of a value.
func (b *Builder) without(v value, characters string) value {
	characters += " \n"
	rest := strings.TrimLeft(b.text[v.from:v.to], characters)
	from := v.to - int32(len(rest))
	return value{strings.Trim(v.text, characters), from, from + int32(len(strings.TrimRight(rest, characters)))}
}
