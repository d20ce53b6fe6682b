package parser

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// Builder turns captures into a record. It reuses its memory, so each goroutine needs its own.
type Builder struct {
	*Grammar
	text      string
	tokens    []entry.Token
	body      entry.Body
	raised    bool   // the text has superscripts
	lastWhole string // the latest form printed in full, which a cut one ends differently
	stem      string // the entry's headword as printed, which a tilde stands for

	named   *entry.Node // the innermost entry or subentry, which takes the variants
	nodes   []entry.Node
	strings []string
}

// NewBuilder returns a builder for the grammar's parses.
func (g *Grammar) NewBuilder() *Builder { return &Builder{Grammar: g} }

// Build returns the fields of a parsed attempt. They are valid until the next call.
func (b *Builder) Build(a *entry.Attempt) *entry.Body {
	b.text, b.tokens, b.stem, b.lastWhole, b.body = a.Text.Plain, a.Tokens, "", "", entry.Body{}
	b.raised = slices.ContainsFunc(a.Text.Runs, func(r entry.Run) bool { return r.Style&entry.Superscript != 0 })
	clear(b.nodes)
	b.nodes, b.strings = b.nodes[:0], b.strings[:0]
	b.named = &b.body.Node
	b.fillNode(&b.body.Node, a.Parse.Captures)
	return &b.body
}

// outermost yields the captures that no other in the list holds, each with those inside it.
func outermost(captures []entry.Capture) iter.Seq2[entry.Capture, []entry.Capture] {
	return func(yield func(entry.Capture, []entry.Capture) bool) {
		for len(captures) > 0 {
			c := captures[0]
			skip := 1 + c.Inner
			if c.Field == entry.FieldOdd || c.Field == entry.FieldFree {
				skip = 1
			} else if !yield(c, captures[1:skip]) {
				return
			}
			captures = captures[skip:]
		}
	}
}

// carve cuts an empty slice with room for n items from a reused block.
func carve[T any](block *[]T, n int) []T {
	if n == 0 {
		return nil
	}
	if len(*block)+n > cap(*block) {
		*block = make([]T, 0, max(2*cap(*block), n, 16))
	}
	start := len(*block)
	*block = (*block)[:start+n]
	return (*block)[start : start : start+n]
}

func (b *Builder) fillNode(n *entry.Node, captures []entry.Capture) {
	var senses, subentries int
	for i := 0; i < len(captures); i++ {
		switch c := captures[i]; c.Field {
		case entry.FieldSense:
			senses, i = senses+1, i+int(c.Inner)
		case entry.FieldSubentry:
			subentries, i = subentries+1, i+int(c.Inner)
		}
	}
	n.Senses, n.Subentries = carve(&b.nodes, senses), carve(&b.nodes, subentries)
	b.fill(n, captures)
}

func (b *Builder) fill(n *entry.Node, captures []entry.Capture) {
	for c, inner := range outermost(captures) {
		switch c.Field {
		case entry.FieldSense:
			n.Senses = append(n.Senses, entry.Node{})
			b.fillNode(&n.Senses[len(n.Senses)-1], inner)
		case entry.FieldSubentry:
			n.Subentries = append(n.Subentries, entry.Node{})
			outer := b.named
			b.named = &n.Subentries[len(n.Subentries)-1]
			b.fillNode(b.named, inner)
			b.named = outer
		case entry.FieldGroup:
			b.fillGroup(n, inner)
		case entry.FieldInflection:
			b.addInflections(n, c, inner)
		case entry.FieldEtymon:
			b.addEtymons(n, c, inner)
		case entry.FieldExample:
			b.addExample(n, c, inner)
		case entry.FieldXref:
			b.addXrefs(n, c, inner)
		default:
			b.addText(n, c)
			b.fill(n, inner)
		}
	}
}

// fillGroup gives the group's parts of speech and labels to each sense and subentry in it.
func (b *Builder) fillGroup(n *entry.Node, captures []entry.Capture) {
	senses, subentries, pos, labels := len(n.Senses), len(n.Subentries), n.POS, n.Labels
	n.POS, n.Labels = nil, nil
	b.fill(n, captures)
	members := [][]entry.Node{n.Senses[senses:], n.Subentries[subentries:]}
	for _, list := range members {
		for i := range list {
			if list[i].POS == nil {
				list[i].POS = n.POS
			}
			list[i].Labels = slices.Concat(n.Labels, list[i].Labels)
		}
	}
	if len(members[0])+len(members[1]) > 0 {
		n.POS, n.Labels = nil, nil
	}
	n.POS, n.Labels = append(pos, n.POS...), append(labels, n.Labels...)
}

func (b *Builder) addText(n *entry.Node, c entry.Capture) {
	if c.Field == entry.FieldUnparsed {
		if text := b.span(c.From, c.To); text != "" {
			b.body.Unparsed = append(b.body.Unparsed, text)
		}
		return
	}
	text := b.value(c)
	if text == "" {
		return
	}
	switch c.Field {
	case entry.FieldHeadword, entry.FieldVariant:
		b.addForms(b.named, b.bare(c), c.Field == entry.FieldHeadword)
	case entry.FieldHomograph:
		n.Homograph = homograph(text)
	case entry.FieldPronunciation:
		n.Pronunciations = b.push(n.Pronunciations, text)
	case entry.FieldPOS:
		n.POS = b.push(n.POS, text)
	case entry.FieldEtymology:
		if n.Etymology == nil {
			n.Etymology = &entry.Etymology{}
		}
		n.Etymology.Text = joined(n.Etymology.Text, text)
	case entry.FieldN:
		n.N = joined(n.N, strings.Trim(text, ".()[] "))
	case entry.FieldLabel:
		label := b.labels[labelKey(text)]
		label.Text, label.Type = text, cmp.Or(b.qualifiers[c.Qualifier], label.Type, "hint")
		n.Labels = append(n.Labels, label)
	case entry.FieldDefinition:
		n.Definition = joined(n.Definition, text)
	case entry.FieldTranslation:
		n.Translations = append(n.Translations, entry.Translation{Lang: b.qualifiers[c.Qualifier], Text: text})
	case entry.FieldSource:
		n.Sources = b.push(n.Sources, text)
	case entry.FieldNote:
		n.Notes = b.push(n.Notes, text)
	}
}

func (b *Builder) push(list []string, s string) []string {
	if list == nil {
		list = carve(&b.strings, 1)
	}
	return append(list, s)
}

func joined(before, after string) string {
	if before == "" {
		return after
	}
	return before + " " + after
}

func (b *Builder) span(from, to int32) string {
	if from >= to {
		return ""
	}
	text := b.text[b.tokens[from].Start:b.tokens[to-1].End]
	if b.raised {
		text = b.withSuperscripts(from, to)
	}
	return entry.OneLine(text)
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
func (b *Builder) value(c entry.Capture) string { return b.span(b.trimmed(c)) }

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
func (b *Builder) bare(c entry.Capture) string {
	from, to := b.trimmed(c)
	if to-from > 1 && b.tokens[to-1].In(b.text) == "." && b.tokens[to-2].In(b.text) != "." {
		to--
	}
	return b.span(from, to)
}
