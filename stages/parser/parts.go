package parser

import (
	"cmp"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// These fields have parts. One that captures none is its own main part, and
// captures that aren't its parts go to the node around it.

// fillParts passes each capture to take, and fills the node with those that it declines.
func (b *Builder) fillParts(n holder, captures []entry.Capture, take func(entry.Capture) bool) {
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

func (b *Builder) addInflections(n holder, whole entry.Capture, parts []entry.Capture) {
	type inflected struct {
		index  int
		labels int // how many stand before it
		spoken []value
	}
	var forms []inflected
	var labels []value
	add := func(form value) {
		index := len(n.Inflections)
		n.Inflections = append(n.Inflections, entry.Inflection{Text: b.put(n, entry.MemberInflection, index, form)})
		forms = append(forms, inflected{index: index, labels: len(labels)})
	}
	b.fillParts(n, parts, func(c entry.Capture) bool {
		switch {
		case c.Field == entry.FieldLabel:
			labels = append(labels, b.value(c))
		case c.Field == entry.FieldForm:
			add(b.bare(c))
		case c.Field == entry.FieldPronunciation && forms != nil:
			last := &forms[len(forms)-1]
			last.spoken = append(last.spoken, b.value(c))
		default:
			return false
		}
		return true
	})
	if forms == nil {
		add(b.afterLabels(b.bare(whole), labels))
	}
	for i, f := range forms {
		// A label after the last form is that form's, and of those that have none.
		if f.labels == 0 || i == len(forms)-1 {
			f.labels = len(labels)
		}
		n.Inflections[f.index].Label = b.put(n, entry.MemberInflectionLabel, f.index, labels[:f.labels]...)
		n.Inflections[f.index].Pronunciation = b.put(n, entry.MemberInflectionPronunciation, f.index, f.spoken...)
	}
}

// afterLabels is a value without the labels that it starts with.
func (b *Builder) afterLabels(v value, labels []value) value {
	rest, found := strings.CutPrefix(v.text, textOf(labels))
	if !found || rest == v.text {
		return v
	}
	from := min(max(labels[len(labels)-1].to, v.from), v.to)
	return b.without(value{rest, from, v.to}, "")
}

func (b *Builder) addEtymons(n holder, whole entry.Capture, parts []entry.Capture) {
	if n.Etymology == nil {
		b.addEtymology(n, b.value(whole))
	}
	var language, gloss []value
	var form value
	add := func() {
		index := len(n.Etymology.Etymons)
		n.Etymology.Etymons = append(n.Etymology.Etymons, entry.Etymon{
			Language: b.put(n, entry.MemberEtymonLanguage, index, language...),
			Form:     b.put(n, entry.MemberEtymonForm, index, form),
			Gloss:    b.put(n, entry.MemberEtymonGloss, index, gloss...),
		})
	}
	b.fillParts(n, parts, func(c entry.Capture) bool {
		switch c.Field {
		case entry.FieldLanguage:
			language = append(language, b.value(c))
		case entry.FieldForm:
			if form.text != "" {
				add()
			}
			form, gloss = b.bare(c), gloss[:0]
		case entry.FieldGloss:
			gloss = append(gloss, b.bare(c))
		default:
			return false
		}
		return true
	})
	if form.text == "" && textOf(language) == "" && textOf(gloss) == "" {
		form = b.bare(whole)
	}
	add()
}

func (b *Builder) addExample(n holder, whole entry.Capture, parts []entry.Capture) {
	var quote, translation, source []value
	var language uint8 // of the translation; one in a further language stays the node's
	b.fillParts(n, parts, func(c entry.Capture) bool {
		switch {
		case c.Field == entry.FieldQuote:
			quote = append(quote, b.value(c))
		case c.Field == entry.FieldTranslation && (translation == nil || c.Qualifier == language):
			translation, language = append(translation, b.value(c)), c.Qualifier
		case c.Field == entry.FieldSource:
			source = append(source, b.value(c))
		default:
			return false
		}
		return true
	})
	if textOf(quote) == "" {
		quote = []value{b.value(whole)}
	}
	index := len(n.Examples)
	n.Examples = append(n.Examples, entry.Example{
		Text:        b.put(n, entry.MemberExample, index, quote...),
		Translation: b.put(n, entry.MemberExampleTranslation, index, translation...),
		Source:      b.put(n, entry.MemberExampleSource, index, source...),
	})
}

func (b *Builder) addXrefs(n holder, whole entry.Capture, parts []entry.Capture) {
	var targets, phrase, pos []value
	var number value
	b.fillParts(n, parts, func(c entry.Capture) bool {
		switch c.Field {
		case entry.FieldTarget:
			targets = append(targets, b.bare(c))
		case entry.FieldPhrase:
			phrase = append(phrase, b.bare(c))
		case entry.FieldHomograph:
			number = b.value(c)
		case entry.FieldPOS:
			pos = append(pos, b.value(c))
		default:
			return false
		}
		return true
	})
	if targets == nil {
		targets = []value{b.bare(whole)}
	}
	for _, target := range targets {
		if target.text == "" {
			continue
		}
		index := len(n.Xrefs)
		n.Xrefs = append(n.Xrefs, entry.Xref{
			Type:      cmp.Or(b.qualifiers[whole.Qualifier], "see"),
			Target:    b.put(n, entry.MemberXrefTarget, index, target),
			Homograph: b.putHomograph(n, entry.MemberXrefHomograph, index, number),
			POS:       b.put(n, entry.MemberXrefPOS, index, pos...),
			Phrase:    b.put(n, entry.MemberXrefPhrase, index, phrase...),
		})
	}
}
