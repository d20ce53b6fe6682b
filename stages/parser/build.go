package parser

import (
	"cmp"
	"iter"
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// Builder turns captures into a record. It reuses its memory, so each goroutine needs its own.
type Builder struct {
	*Grammar
	text      string
	tokens    []entry.Token
	raised    bool   // the text has superscripts
	lastWhole string // the latest form printed in full, which a cut one ends differently
	stem      string // the entry's headword as printed, which a tilde stands for
	named     holder // the innermost entry or subentry, which takes the variants

	body       entry.Body
	placements []entry.Placement
	numbered   int32 // the nodes so far, beside the entry

	nodes   []entry.Node
	strings []string
}

// holder is a node with its number among the placements.
type holder struct {
	*entry.Node
	number int32
}

// NewBuilder returns a builder for the grammar's parses.
func (g *Grammar) NewBuilder() *Builder { return &Builder{Grammar: g} }

// Build returns the fields of a parsed attempt, and where each value stands. They
// are valid until the next call.
func (b *Builder) Build(a *entry.Attempt) (*entry.Body, []entry.Placement) {
	b.text, b.tokens, b.stem, b.lastWhole, b.body, b.numbered = a.Text.Plain, a.Tokens, "", "", entry.Body{}, 0
	b.raised = slices.ContainsFunc(a.Text.Runs, func(r entry.Run) bool { return r.Style&entry.Superscript != 0 })
	clear(b.nodes)
	b.nodes, b.strings, b.placements = b.nodes[:0], b.strings[:0], b.placements[:0]
	b.fillNamed(holder{Node: &b.body.Node}, a.Parse.Captures)
	return &b.body, b.placements
}

// Release gives up the memory that the last Build returned, so that a copy of its body lasts.
func (b *Builder) Release() {
	b.nodes, b.strings, b.placements = b.nodes[len(b.nodes):], b.strings[len(b.strings):], nil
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

// fillNamed fills the entry or a subentry.
func (b *Builder) fillNamed(n holder, captures []entry.Capture) {
	outer, first := b.named, len(b.placements)
	b.named = n
	b.fillNode(n, captures)
	b.named = outer
	if n.Variants != nil {
		b.listForms(n, b.placements[first:])
	}
}

func (b *Builder) fillNode(n holder, captures []entry.Capture) {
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

// number places a node within another, and returns its number.
func (b *Builder) number(node entry.Placement) int32 {
	b.placements = append(b.placements, node)
	b.numbered++
	return b.numbered
}

// addNode appends a sense or subentry to one of a node's lists.
func (b *Builder) addNode(n holder, list *[]entry.Node, member entry.Member, c entry.Capture) holder {
	index := len(*list)
	*list = append(*list, entry.Node{})
	from := b.tokens[c.From].Start
	to := max(from, b.tokens[max(c.To-1, 0)].End)
	return holder{&(*list)[index], b.number(entry.Placement{Member: member, Node: n.number, Index: int32(index), From: from, To: to})}
}

func (b *Builder) fill(n holder, captures []entry.Capture) {
	for c, inner := range outermost(captures) {
		switch c.Field {
		case entry.FieldSense:
			b.fillNode(b.addNode(n, &n.Senses, entry.MemberSense, c), inner)
		case entry.FieldSubentry:
			b.fillNamed(b.addNode(n, &n.Subentries, entry.MemberSubentry, c), inner)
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
		case entry.FieldUnparsed:
			b.body.Unparsed = b.push(holder{}, entry.MemberUnparsed, b.body.Unparsed, b.between(c.From, c.To))
		default:
			b.addText(n, c)
			b.fill(n, inner)
		}
	}
}

func (b *Builder) addText(n holder, c entry.Capture) {
	v := b.value(c)
	if v.text == "" {
		return
	}
	switch c.Field {
	case entry.FieldHeadword, entry.FieldVariant:
		b.addForms(b.named, b.bare(c), c.Field == entry.FieldHeadword)
	case entry.FieldHomograph:
		n.Homograph = b.putHomograph(n, entry.MemberHomograph, 0, v)
	case entry.FieldPronunciation:
		n.Pronunciations = b.push(n, entry.MemberPronunciation, n.Pronunciations, v)
	case entry.FieldPOS:
		n.POS = b.push(n, entry.MemberPOS, n.POS, v)
	case entry.FieldEtymology:
		b.addEtymology(n, v)
	case entry.FieldN:
		n.N = joined(n.N, b.put(n, entry.MemberN, 0, b.without(v, ".()[]")))
	case entry.FieldLabel:
		label := b.labels[labelKey(v.text)]
		label.Text, label.Type = b.put(n, entry.MemberLabel, len(n.Labels), v), cmp.Or(b.qualifiers[c.Qualifier], label.Type, "hint")
		n.Labels = append(n.Labels, label)
	case entry.FieldDefinition:
		n.Definition = joined(n.Definition, b.put(n, entry.MemberDefinition, 0, v))
	case entry.FieldTranslation:
		text := b.put(n, entry.MemberTranslation, len(n.Translations), v)
		n.Translations = append(n.Translations, entry.Translation{Lang: b.qualifiers[c.Qualifier], Text: text})
	case entry.FieldSource:
		n.Sources = b.push(n, entry.MemberSource, n.Sources, v)
	case entry.FieldNote:
		n.Notes = b.push(n, entry.MemberNote, n.Notes, v)
	}
}

func (b *Builder) addEtymology(n holder, v value) {
	if n.Etymology == nil {
		n.Etymology = &entry.Etymology{}
	}
	n.Etymology.Text = joined(n.Etymology.Text, b.put(n, entry.MemberEtymology, 0, v))
}

// push appends a value to a member's list, unless it is empty.
func (b *Builder) push(n holder, member entry.Member, list []string, v value) []string {
	if v.text == "" {
		return list
	}
	if list == nil {
		list = carve(&b.strings, 1)
	}
	return append(list, b.put(n, member, len(list), v))
}

// putHomograph places a value only if it spells a number.
func (b *Builder) putHomograph(n holder, member entry.Member, index int, v value) int {
	number := homograph(v.text)
	if number != 0 {
		b.put(n, member, index, v)
	}
	return number
}
