package export

import (
	"cmp"
	"io"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// writeTEI writes TEI Lex-0 that is valid in versions 0.9.4 and 0.9.5.
func writeTEI(w io.Writer, d Dictionary) error {
	t := teiWriter{newXMLDictionary(d.About)}
	t.header(d.Licence)
	if err := t.stream(w, d, t.record); err != nil {
		return err
	}
	if t.id == "" {
		t.raw("<p/>\n") // a body may not be empty
	}
	t.raw("</body></text>\n</TEI>\n")
	return t.flush(w)
}

type teiWriter struct{ xmlDictionary }

func (t *teiWriter) header(licence string) {
	t.raw(`<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0">` + "\n<teiHeader><fileDesc><titleStmt>")
	t.leaf("title", t.title)
	t.raw("</titleStmt><publicationStmt><publisher/><availability>")
	if licence == "" {
		t.leaf("p", "No licence is stated.")
	}
	t.leaf("licence", licence)
	t.raw("</availability></publicationStmt></fileDesc><profileDesc><langUsage>")
	t.empty("language", "role", "objectLanguage", "ident", t.language)
	t.empty("language", "role", "workingLanguage", "ident", t.explains)
	t.raw("</langUsage></profileDesc></teiHeader>\n<text><body>\n")
}

func (t *teiWriter) record(r *entry.Record) {
	t.entry(&r.Node, t.id, "mainEntry")
	t.notes("unparsed", xmlUnparsed(r)...)
	t.notes("repair", xmlRepairs(r)...)
	t.notes("status", string(r.Status))
	t.notes("location", xmlPlace(r))
	t.close("entry")
}

// entry leaves its element open, for notes.
func (t *teiWriter) entry(n *entry.Node, id, kind string) {
	t.open("entry", "xml:id", id, "xml:lang", t.language, "type", kind, "n", cmp.Or(xmlHomograph(n.Homograph), n.N))
	start := len(t.buf)
	t.head(n)
	if xmlHasMeaning(n) {
		t.open("sense", "xml:id", t.partID())
		t.meaning(n)
		t.close("sense")
	}
	t.tail(n)
	if len(t.buf) == start && kind != "mainEntry" {
		t.empty("note") // an entry may not be empty
	}
}

func (t *teiWriter) head(n *entry.Node) {
	lemma := n.Lemma()
	if lemma.Text != "" || len(lemma.Pronunciations) > 0 {
		t.form("lemma", entry.Form{Text: lemma.Text, Pronunciations: lemma.Pronunciations}) // the rest is the entry's
	}
	for _, variant := range n.VariantForms() {
		t.form("variant", variant)
	}
	t.grammar("pos", lemma.POS...)
	for _, inflection := range n.Inflections {
		t.open("form", "type", "inflected")
		t.grammar("inflectionType", inflection.Label)
		t.leaf("orth", inflection.Text)
		t.leaf("pron", inflection.Pronunciation)
		t.close("form")
	}
	if n.Etymology != nil {
		t.etymology(n.Etymology)
	}
	t.labels(lemma.Labels)
}

func (t *teiWriter) form(kind string, form entry.Form) {
	t.open("form", "type", kind)
	t.leaf("orth", form.Text)
	for _, spoken := range form.Pronunciations {
		t.leaf("pron", spoken)
	}
	t.grammar("pos", form.POS...)
	t.labels(form.Labels)
	t.close("form")
}

func (t *teiWriter) labels(labels []entry.Label) {
	for _, label := range labels {
		t.leaf("usg", label.Text, "type", cmp.Or(label.Type, "hint"), "expand", label.Expansion)
	}
}

func (t *teiWriter) grammar(kind string, values ...string) {
	if len(values) == 0 || values[0] == "" {
		return
	}
	t.open("gramGrp")
	for _, value := range values {
		t.leaf("gram", value, "type", kind)
	}
	t.close("gramGrp")
}

func (t *teiWriter) etymology(e *entry.Etymology) {
	t.open("etym")
	t.leaf("note", e.Text, "type", "printed")
	for _, etymon := range e.Etymons {
		t.open("cit", "type", "etymon")
		t.leaf("lang", etymon.Language)
		t.open("form")
		t.leaf("orth", etymon.Form)
		t.close("form")
		t.leaf("gloss", etymon.Gloss)
		t.close("cit")
	}
	t.close("etym")
}

func (t *teiWriter) meaning(n *entry.Node) {
	t.leaf("def", n.Definition, "xml:lang", t.explains)
	for _, translation := range n.Translations {
		t.open("cit", "type", "translationEquivalent", "xml:lang", t.languageOf(translation))
		t.open("form")
		t.leaf("orth", translation.Text)
		t.raw("</form></cit>")
	}
	for _, example := range n.Examples {
		t.raw(`<cit type="example"><quote>`)
		t.text(example.Text)
		t.close("quote")
		if example.Translation != "" {
			t.open("cit", "type", "translation", "xml:lang", t.explains)
			t.leaf("quote", example.Translation)
			t.close("cit")
		}
		t.leaf("bibl", example.Source)
		t.close("cit")
	}
}

func (t *teiWriter) tail(n *entry.Node) {
	for _, xref := range n.Xrefs {
		t.xref(xref)
	}
	for i := range n.Senses {
		sense := &n.Senses[i]
		t.open("sense", "xml:id", t.partID(), "n", sense.N)
		t.head(sense)
		t.meaning(sense)
		t.tail(sense)
		t.close("sense")
	}
	for i := range n.Subentries {
		t.entry(&n.Subentries[i], t.partID(), "relatedEntry")
		t.close("entry")
	}
	t.notes("source", n.Sources...) // a sense may not hold a bibl
	t.notes("", n.Notes...)
}

var teiRelations = map[string]string{
	"synonym": "synonymy", "antonym": "antonymy", "hyponym": "hyponymy", "hypernym": "hypernymy", "meronym": "meronymy",
}

func (t *teiWriter) xref(xref entry.Xref) {
	target := t.target(xref)
	if target != "" {
		target = "#" + target
	}
	t.open("xr", "type", cmp.Or(teiRelations[xref.Type], "related"), "subtype", strings.Join(strings.Fields(xref.Type), "-"))
	t.leaf("ref", xref.Target, "type", "entry", "target", target, "n", xmlHomograph(xref.Homograph))
	t.notes("pos", xref.POS)
	t.notes("phrase", xref.Phrase)
	t.close("xr")
}

func (t *teiWriter) notes(kind string, texts ...string) {
	for _, text := range texts {
		t.leaf("note", text, "type", kind)
	}
}
