package export_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/export"
	"github.com/dictproc/dictproc/profile"
)

type xmlFormat struct {
	name    string
	schemas []string
}

var (
	xmlTEI  = xmlFormat{"tei", []string{"tei-lex0-0.9.4/TEILex0.rng", "tei-lex0-0.9.5/lex-0.rng"}}
	xmlLIFT = xmlFormat{"lift", []string{"lift-0.13/lift-0.13.rng"}}

	xmlIDs     = regexp.MustCompile(`[ :]id="([^"]*)"`)
	xmlTargets = regexp.MustCompile(` (?:target="#|ref=")([^"]*)"`)
)

// check exports a dictionary, and holds the result to its schemas, its own ids and the wanted markup.
func (f xmlFormat) check(t *testing.T, d export.Dictionary, wanted ...string) {
	t.Helper()
	text := written(t, f.name, d)
	for _, markup := range wanted {
		if !strings.Contains(text, markup) {
			t.Errorf("no %s in\n%.3000s", markup, text)
		}
	}
	ids := map[string]bool{}
	for _, id := range xmlIDs.FindAllStringSubmatch(text, -1) {
		if ids[id[1]] {
			t.Errorf("the id %s is repeated", id[1])
		}
		ids[id[1]] = true
	}
	for _, target := range xmlTargets.FindAllStringSubmatch(text, -1) {
		if !ids[target[1]] {
			t.Errorf("the target %s dangles", target[1])
		}
	}
	t.Run("valid", func(t *testing.T) {
		folder := os.Getenv("DICTPROC_SCHEMAS")
		if _, err := exec.LookPath("jing"); err != nil || folder == "" {
			t.Skip("needs jing and DICTPROC_SCHEMAS")
		}
		t.Parallel()
		file := filepath.Join(t.TempDir(), "d.xml")
		must(t, os.WriteFile(file, []byte(text), 0o600))
		for _, schema := range f.schemas {
			if said, err := exec.CommandContext(t.Context(), "jing", filepath.Join(folder, schema), file).CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%.3000s", schema, err, said)
			}
		}
	})
}

func TestXMLOfTheExample(t *testing.T) {
	d := example(t)
	xmlTEI.check(t, d, "Words and Phrases</title>", "<licence>MIT</licence>", `<form type="variant"><orth>al fresco</orth>`,
		`<usg type="domain" expand="music">Mus.</usg>`, `<cit type="etymon"><lang>It.</lang>`, `type="relatedEntry"`, `target="#e.`)
	xmlLIFT.check(t, d, `<lexical-unit><form lang="en"><text>alfresco</text>`, `<trait name="domain-type" value="music">`,
		`<etymology type="proto" source="It.">`, `<relation type="_component-lexeme"`)
}

func TestXMLOfHostileText(t *testing.T) {
	const bad, escaped = "<&\"]]>\x00\x1b\uffff\n𐀀", "&lt;&amp;&quot;]]&gt;\ufffd\ufffd\ufffd&#10;𐀀"
	full := entry.Node{
		Headword: bad, Homograph: 2, N: bad, Variants: []string{bad}, Pronunciations: []string{bad}, POS: []string{bad}, Definition: bad,
		Inflections:  []entry.Inflection{{Label: bad, Text: bad, Pronunciation: bad}, {}},
		Etymology:    &entry.Etymology{Text: bad, Etymons: []entry.Etymon{{Language: bad, Form: bad, Gloss: bad}, {}}},
		Labels:       []entry.Label{{Type: "domain", Text: bad, Expansion: bad}},
		Forms:        []entry.Form{{Text: bad}, {Text: "v" + bad, Pronunciations: []string{bad}, POS: []string{bad}, Labels: []entry.Label{{Type: "hint", Text: bad}}}},
		Translations: []entry.Translation{{Lang: bad, Text: bad}, {Lang: "es", Text: "uno"}, {Lang: "es", Text: "dos"}},
		Examples:     []entry.Example{{Text: bad, Translation: bad, Source: bad}}, Sources: []string{bad}, Notes: []string{bad},
		Xrefs: []entry.Xref{{Type: "see", Target: "1 é", ID: "1 é.1"}, {Type: "synonym", Target: "nowhere", Homograph: 1, POS: bad, Phrase: bad}},
	}
	sense, top := full, full
	sense.Senses, sense.Subentries = []entry.Node{full, {}}, []entry.Node{full, {}}
	top.Senses = []entry.Node{sense}
	record := func(id string, status entry.Status, body entry.Body) *entry.Record {
		return &entry.Record{ID: id, Status: status, Text: "as printed", Body: body}
	}
	records := []*entry.Record{
		record(bad+".1", entry.OK, entry.Body{Node: top}),
		record("1_20_c3_a9.1", entry.OK, entry.Body{Node: entry.Node{Headword: "1_20_c3_a9"}}),
		record("1 é.1", entry.Partial, entry.Body{Node: entry.Node{Headword: "1 é"}, Unparsed: []string{"left over"}}),
		record("#00.1", entry.Failed, entry.Body{}),
	}
	about := profile.About{Title: bad, Language: bad, Licence: bad}
	d := dictionaryOf(about, records...)
	xmlTEI.check(t, d, `<def xml:lang="und">`+escaped+"</def>", `target="#e.1_20_c3_a9.1"`, `<xr type="synonymy"`,
		`<note type="unparsed">left over<`, `<note type="unparsed">as printed<`)
	xmlLIFT.check(t, d, `<definition><form lang="und"><text>`+escaped+"<", `ref="e.1_20_c3_a9.1"`, "<subsense ",
		`<gloss lang="es"><text>uno; dos<`, ">left over<", ">as printed<")

	ok, none := dictionaryOf(about, records[:2]...), dictionaryOf(profile.About{})
	ok.Filtered = true
	xmlTEI.check(t, ok, `<ref type="entry">1 é</ref>`)
	xmlLIFT.check(t, ok, "see: 1 é")
	xmlTEI.check(t, none, "<body>\n<p/>")
	xmlLIFT.check(t, none, "</header>\n</lift>")
}

func TestAVariantKeepsWhatIsItsOwn(t *testing.T) {
	rare := []entry.Label{{Type: "frequency", Text: "R."}}
	d := dictionaryOf(profile.About{Language: "en", Explains: "fr"}, &entry.Record{ID: "gleam.1", Status: entry.OK, Body: entry.Body{Node: entry.Node{
		Headword: "gleam", Variants: []string{"gleamy"}, Pronunciations: []string{"glēm", "glēmi"}, POS: []string{"n.", "a."}, Labels: rare,
		Forms: []entry.Form{
			{Text: "gleam", Pronunciations: []string{"glēm"}, POS: []string{"n."}},
			{Text: "gleamy", Pronunciations: []string{"glēmi"}, POS: []string{"a."}, Labels: rare},
		},
		Examples: []entry.Example{{Text: "a gleam", Translation: "une lueur"}},
	}}})
	xmlTEI.check(t, d, `<form type="lemma"><orth>gleam</orth><pron>glēm</pron></form>`+
		`<form type="variant"><orth>gleamy</orth><pron>glēmi</pron><gramGrp><gram type="pos">a.</gram></gramGrp><usg type="frequency">R.</usg></form>`+
		`<gramGrp><gram type="pos">n.</gram></gramGrp><sense`,
		`<quote>a gleam</quote><cit type="translation" xml:lang="fr"><quote>une lueur</quote></cit>`)
	xmlLIFT.check(t, d, `<text>glēm</text></form></pronunciation><variant><form lang="en"><text>gleamy</text></form><pronunciation><form lang="en"><text>glēmi<`,
		`<trait name="part-of-speech" value="a."/>`, `<grammatical-info value="n."/>`, `<translation><form lang="fr"><text>une lueur<`)
}
