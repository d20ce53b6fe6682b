package export

import (
	"cmp"
	"io"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
)

// writeLIFT writes LIFT 0.13, which FieldWorks imports.
func writeLIFT(w io.Writer, d Dictionary) error {
	l := liftWriter{xmlDictionary: newXMLDictionary(d.About)}
	l.raw(`<lift version="0.13" producer="dictproc">` + "\n<header>")
	l.multitext("description", l.explains, output.JoinGiven("\n", l.title, d.Licence))
	l.raw("</header>\n")
	if err := l.stream(w, d, l.record); err != nil {
		return err
	}
	l.raw("</lift>\n")
	return l.flush(w)
}

type liftWriter struct {
	xmlDictionary
	pending []liftSubentry
}

// liftSubentry waits for its parent to end, since LIFT's entries don't nest.
type liftSubentry struct {
	node   *entry.Node
	parent string
}

func (l *liftWriter) record(r *entry.Record) {
	l.pending = l.pending[:0]
	l.entry(&r.Node, l.id)
	l.note("unparsed", xmlUnparsed(r)...)
	l.note("repair", xmlRepairs(r)...)
	l.note("location", xmlPlace(r))
	l.trait("parse-status", string(r.Status))
	l.close("entry")
	for i := 0; i < len(l.pending); i++ { // grows as it is read
		sub := l.pending[i]
		l.raw("\n")
		l.entry(sub.node, l.partID())
		l.empty("relation", "type", "_component-lexeme", "ref", sub.parent)
		l.close("entry")
	}
}

// entry leaves its element open, for notes and relations.
func (l *liftWriter) entry(n *entry.Node, id string) {
	l.open("entry", "id", id, "order", xmlHomograph(n.Homograph))
	l.multitext("lexical-unit", l.language, n.Headword)
	lemma := n.Lemma()
	l.pronunciations(lemma)
	for _, variant := range n.VariantForms() {
		l.open("variant")
		l.form("form", l.language, variant.Text)
		l.pronunciations(variant)
		l.trait("part-of-speech", output.JoinGiven(", ", variant.POS...))
		l.labels(variant.Labels)
		l.close("variant")
	}
	for _, inflection := range n.Inflections {
		l.open("variant")
		l.form("form", l.language, inflection.Text)
		l.multitext("pronunciation", l.language, inflection.Pronunciation)
		l.trait("inflection", cmp.Or(inflection.Label, "inflected"))
		l.close("variant")
	}
	if n.Etymology != nil {
		l.etymology(n.Etymology)
	}
	l.common(n, id, lemma.Labels)
	if xmlHasMeaning(n) || len(lemma.POS) > 0 && len(n.Senses) == 0 {
		l.open("sense", "id", l.partID())
		l.meaning(n, lemma.POS)
		l.close("sense")
	}
	l.senses("sense", n.Senses, lemma.POS)
}

func (l *liftWriter) pronunciations(form entry.Form) {
	for _, spoken := range form.Pronunciations {
		l.multitext("pronunciation", l.language, spoken)
	}
}

func (l *liftWriter) etymology(e *entry.Etymology) {
	l.note("etymology", e.Text)
	for _, etymon := range e.Etymons {
		l.open("etymology", "type", "proto", "source", cmp.Or(etymon.Language, "unknown"))
		l.form("form", "und", etymon.Form)
		l.form("gloss", l.explains, etymon.Gloss)
		l.close("etymology")
	}
}

// senses hands the part of speech down, since only a sense can have one.
func (l *liftWriter) senses(element string, senses []entry.Node, inherited []string) {
	for i := range senses {
		n, id, pos := &senses[i], l.partID(), inherited
		if len(n.POS) > 0 {
			pos = n.POS
		}
		l.open(element, "id", id)
		l.meaning(n, pos)
		l.formsAsNotes(n)
		l.common(n, id, n.Labels)
		l.senses("subsense", n.Senses, pos)
		l.close(element)
	}
}

// formsAsNotes keeps what LIFT allows only in an entry.
func (l *liftWriter) formsAsNotes(n *entry.Node) {
	l.note("headword", n.Headword)
	l.note("variant", n.Variants...)
	l.note("phonology", n.Pronunciations...)
	var inflections []string
	for _, inflection := range n.Inflections {
		inflections = append(inflections, output.JoinGiven(" ", inflection.Label, inflection.Text, inflection.Pronunciation))
	}
	l.note("grammar", inflections...)
	if n.Etymology != nil {
		l.note("etymology", n.Etymology.Text)
	}
}

func (l *liftWriter) meaning(n *entry.Node, pos []string) {
	if value := output.JoinGiven(", ", pos...); value != "" {
		l.empty("grammatical-info", "value", value)
	}
	l.multitext("definition", l.explains, n.Definition)
	// A sense has one gloss a language.
	glosses := map[string]string{}
	for _, t := range n.Translations {
		lang := l.languageOf(t)
		glosses[lang] = output.JoinGiven("; ", glosses[lang], t.Text)
	}
	for _, t := range n.Translations {
		lang := l.languageOf(t)
		l.form("gloss", lang, glosses[lang])
		delete(glosses, lang)
	}
	for _, example := range n.Examples {
		if example.Text == "" {
			continue
		}
		l.open("example", "source", example.Source)
		l.form("form", l.language, example.Text)
		l.multitext("translation", l.explains, example.Translation)
		l.close("example")
	}
}

func (l *liftWriter) labels(labels []entry.Label) {
	for _, label := range labels {
		name := "usage-type"
		if label.Type == "domain" {
			name = "domain-type"
		}
		l.open("trait", "name", name, "value", cmp.Or(label.Expansion, label.Text, label.Type))
		l.multitext("annotation", l.explains, label.Text, "name", "label", "value", label.Type)
		l.close("trait")
	}
}

// common writes what entries and senses both hold.
func (l *liftWriter) common(n *entry.Node, id string, labels []entry.Label) {
	l.trait("number", n.N)
	l.labels(labels)
	var unlinked []string
	for _, xref := range n.Xrefs {
		printed := output.JoinGiven(" ", xref.Target, xmlHomograph(xref.Homograph), xref.POS, xref.Phrase)
		if target := l.target(xref); target != "" {
			l.open("relation", "type", cmp.Or(xref.Type, "see"), "ref", target)
			l.multitext("usage", l.language, printed)
			l.close("relation")
		} else {
			unlinked = append(unlinked, output.JoinGiven(": ", xref.Type, printed))
		}
	}
	l.note("cross-reference", unlinked...)
	l.note("bibliography", n.Sources...)
	l.note("", n.Notes...)
	for i := range n.Subentries {
		l.pending = append(l.pending, liftSubentry{&n.Subentries[i], id})
	}
}

// note joins its texts, since LIFT allows one note of a type.
func (l *liftWriter) note(kind string, texts ...string) {
	l.multitext("note", l.explains, output.JoinGiven("\n", texts...), "type", kind)
}

func (l *liftWriter) trait(name, value string) {
	if value != "" {
		l.empty("trait", "name", name, "value", value)
	}
}

func (l *liftWriter) multitext(element, lang, text string, attributes ...string) {
	if text != "" {
		l.open(element, attributes...)
		l.form("form", lang, text)
		l.close(element)
	}
}

func (l *liftWriter) form(element, lang, text string) {
	if text != "" {
		l.open(element, "lang", lang)
		l.leaf("text", text)
		l.close(element)
	}
}
