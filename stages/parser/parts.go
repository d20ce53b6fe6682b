package parser

import (
	"cmp"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// These fields have parts. One that captures none is its own main part, and
// captures that aren't its parts go to the node around it.

// fillParts passes each capture to take, and fills the node with those that it declines.
func (b *Builder) fillParts(n *entry.Node, captures []entry.Capture, take func(entry.Capture) bool) {
	for i := 0; i < len(captures); i++ {
		if c := captures[i]; c.Field != entry.FieldOdd && c.Field != entry.FieldFree {
			whole := captures[i : i+1+int(c.Inner)]
			if take(c) {
				whole = whole[1:]
			}
			b.fill(n, whole)
			i += int(c.Inner)
		}
	}
}

func (b *Builder) addInflections(n *entry.Node, whole entry.Capture, parts []entry.Capture) {
	first, label, trailing := len(n.Inflections), "", ""
	b.fillParts(n, parts, func(c entry.Capture) bool {
		switch last := len(n.Inflections) - 1; {
		case c.Field == entry.FieldLabel:
			label, trailing = joined(label, b.value(c)), joined(trailing, b.value(c))
		case c.Field == entry.FieldForm:
			trailing = ""
			n.Inflections = append(n.Inflections, entry.Inflection{Label: label, Text: b.bare(c)})
		case c.Field == entry.FieldPronunciation && last >= first:
			n.Inflections[last].Pronunciation = joined(n.Inflections[last].Pronunciation, b.value(c))
		default:
			return false
		}
		return true
	})
	if len(n.Inflections) == first {
		inflection := entry.Inflection{Label: label}
		if text := b.bare(whole); text != label {
			inflection.Text = strings.TrimSpace(strings.TrimPrefix(text, label))
		}
		n.Inflections = append(n.Inflections, inflection)
	} else if last := &n.Inflections[len(n.Inflections)-1]; last.Label != "" && trailing != "" {
		last.Label = joined(last.Label, trailing)
	}
	for i := first; i < len(n.Inflections); i++ {
		n.Inflections[i].Label = cmp.Or(n.Inflections[i].Label, label)
	}
}

func (b *Builder) addEtymons(n *entry.Node, whole entry.Capture, parts []entry.Capture) {
	if n.Etymology == nil {
		n.Etymology = &entry.Etymology{Text: b.value(whole)}
	}
	var etymon entry.Etymon
	b.fillParts(n, parts, func(c entry.Capture) bool {
		switch c.Field {
		case entry.FieldLanguage:
			etymon.Language = joined(etymon.Language, b.value(c))
		case entry.FieldForm:
			if etymon.Form != "" {
				n.Etymology.Etymons = append(n.Etymology.Etymons, etymon)
			}
			etymon.Form, etymon.Gloss = b.bare(c), ""
		case entry.FieldGloss:
			etymon.Gloss = joined(etymon.Gloss, b.bare(c))
		default:
			return false
		}
		return true
	})
	if etymon == (entry.Etymon{}) {
		etymon.Form = b.bare(whole)
	}
	n.Etymology.Etymons = append(n.Etymology.Etymons, etymon)
}

func (b *Builder) addExample(n *entry.Node, whole entry.Capture, parts []entry.Capture) {
	var example entry.Example
	b.fillParts(n, parts, func(c entry.Capture) bool {
		switch c.Field {
		case entry.FieldQuote:
			example.Text = joined(example.Text, b.value(c))
		case entry.FieldSource:
			example.Source = joined(example.Source, b.value(c))
		default:
			return false
		}
		return true
	})
	if example.Text == "" {
		example.Text = b.value(whole)
	}
	n.Examples = append(n.Examples, example)
}

func (b *Builder) addXrefs(n *entry.Node, whole entry.Capture, parts []entry.Capture) {
	xref := entry.Xref{Type: cmp.Or(b.qualifiers[whole.Qualifier], "see")}
	var room [2]string
	targets := room[:0]
	b.fillParts(n, parts, func(c entry.Capture) bool {
		switch c.Field {
		case entry.FieldTarget:
			targets = append(targets, b.bare(c))
		case entry.FieldPhrase:
			xref.Phrase = joined(xref.Phrase, b.bare(c))
		case entry.FieldHomograph:
			xref.Homograph = homograph(b.value(c))
		case entry.FieldPOS:
			xref.POS = joined(xref.POS, b.value(c))
		default:
			return false
		}
		return true
	})
	if len(targets) == 0 {
		targets = append(targets, b.bare(whole))
	}
	for _, target := range targets {
		xref.Target = target
		if target != "" {
			n.Xrefs = append(n.Xrefs, xref)
		}
	}
}
