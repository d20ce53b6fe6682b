package export_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/export"
	"github.com/dictproc/dictproc/job"
	"github.com/dictproc/dictproc/profile"
)

type xmlFormat struct {
	write   func(io.Writer, *corpus.Reader, profile.About, []entry.Status) error
	schemas []string
}

var (
	xmlTEI  = xmlFormat{export.TEI, []string{"tei-lex0-0.9.4/TEILex0.rng", "tei-lex0-0.9.5/lex-0.rng"}}
	xmlLIFT = xmlFormat{export.LIFT, []string{"lift-0.13/lift-0.13.rng"}}

	xmlIDs     = regexp.MustCompile(`[ :]id="([^"]*)"`)
	xmlTargets = regexp.MustCompile(` (?:target="#|ref=")([^"]*)"`)
)

func xmlMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// check exports a database, and holds the result to its schemas, its own ids and the wanted markup.
func (f xmlFormat) check(t *testing.T, path string, about profile.About, statuses []entry.Status, wanted ...string) {
	t.Helper()
	db, err := corpus.Open(path)
	xmlMust(t, err)
	var out bytes.Buffer
	xmlMust(t, errors.Join(f.write(&out, db, about, statuses), db.Close()))
	text := out.String()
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
		xmlMust(t, os.WriteFile(file, out.Bytes(), 0o600))
		for _, schema := range f.schemas {
			if said, err := exec.CommandContext(t.Context(), "jing", filepath.Join(folder, schema), file).CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%.3000s", schema, err, said)
			}
		}
	})
}

func TestXMLOfTheExample(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	_, err := job.Run(t.Context(), job.Options{Paths: []string{"../../examples/foreign-words"}, DB: path})
	xmlMust(t, err)
	about := profile.About{Title: "Foreign Words", Language: "en", Explains: "en", Licence: "MIT"}
	xmlTEI.check(t, path, about, nil, "<title>Foreign Words</title>", "<licence>MIT</licence>", `<form type="variant"><orth>al fresco</orth>`,
		`<usg type="domain" expand="music">Mus.</usg>`, `<cit type="etymon"><lang>It.</lang>`, `type="relatedEntry"`, `target="#e.`)
	xmlLIFT.check(t, path, about, nil, `<lexical-unit><form lang="en"><text>alfresco</text>`, `<trait name="domain-type" value="music">`,
		`<etymology type="proto" source="It.">`, `<relation type="_component-lexeme"`)
}

func TestXMLOfHostileText(t *testing.T) {
	const bad, escaped = "<&\"]]>\x00\x1b\uffff\n𐀀", "&lt;&amp;&quot;]]&gt;\ufffd\ufffd\ufffd&#10;𐀀"
	full := entry.Node{
		Headword: bad, Homograph: 2, N: bad, Variants: []string{bad}, Pronunciations: []string{bad}, POS: []string{bad}, Definition: bad,
		Inflections:  []entry.Inflection{{Label: bad, Text: bad, Pronunciation: bad}, {}},
		Etymology:    &entry.Etymology{Text: bad, Etymons: []entry.Etymon{{Language: bad, Form: bad, Gloss: bad}, {}}},
		Labels:       []entry.Label{{Type: "domain", Text: bad, Expansion: bad}},
		Translations: []entry.Translation{{Lang: bad, Text: bad}, {Lang: "es", Text: "uno"}, {Lang: "es", Text: "dos"}},
		Examples:     []entry.Example{{Text: bad, Source: bad}}, Sources: []string{bad}, Notes: []string{bad},
		Xrefs: []entry.Xref{{Type: "see", Target: "1 é"}, {Type: "synonym", Target: "nowhere", Homograph: 1, POS: bad, Phrase: bad}},
	}
	sense, top := full, full
	sense.Senses, sense.Subentries = []entry.Node{full, {}}, []entry.Node{full, {}}
	top.Senses = []entry.Node{sense}
	var results []*entry.Result
	add := func(status entry.Status, body entry.Body) {
		source := entry.Source{File: 1, Ordinal: len(results), Line: 1, Text: entry.Text{Plain: "as printed"}}
		results = append(results, &entry.Result{Source: source, Status: status, Headword: body.Headword, Fields: body.AppendJSON(nil)})
	}
	add(entry.OK, entry.Body{Node: top})
	add(entry.OK, entry.Body{Node: entry.Node{Headword: "1_20_c3_a9"}})
	add(entry.Partial, entry.Body{Node: entry.Node{Headword: "1 é"}, Unparsed: []string{"left over"}})
	add(entry.Failed, entry.Body{})
	path := filepath.Join(t.TempDir(), "d.db")
	w, err := corpus.OpenWriter(path, true)
	xmlMust(t, err)
	w.Keep()
	xmlMust(t, errors.Join(w.PutFiles([]corpus.File{{ID: 1, Path: "p.html"}}), w.Put(results, 1), w.Close()))

	about := profile.About{Title: bad, Language: bad, Licence: bad}
	xmlTEI.check(t, path, about, nil, `<def xml:lang="und">`+escaped+"</def>", `target="#e.1_20_c3_a9.1"`, `<xr type="synonymy"`,
		`<note type="unparsed">left over<`, `<note type="unparsed">as printed<`)
	xmlLIFT.check(t, path, about, nil, `<definition><form lang="und"><text>`+escaped+"<", `ref="e.1_20_c3_a9.1"`, "<subsense ",
		`<gloss lang="es"><text>uno; dos<`, ">left over<", ">as printed<")

	ok, none := []entry.Status{entry.OK}, []entry.Status{entry.Repaired}
	xmlTEI.check(t, path, about, ok, `<ref type="entry">1 é</ref>`)
	xmlLIFT.check(t, path, about, ok, "see: 1 é")
	xmlTEI.check(t, path, profile.About{}, none, "<body>\n<p/>")
	xmlLIFT.check(t, path, profile.About{}, none, "</header>\n</lift>")
}
