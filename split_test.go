package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/pipeline"
)

// recordsOf runs a folder under a profile, and returns its records without their places in files.
func recordsOf(t *testing.T, folder, profile string) (records []string) {
	t.Helper()
	options := update.Options{DB: filepath.Join(t.TempDir(), "d.db"), Paths: []string{folder}, Profile: profile, Schedule: pipeline.OnEveryCore()}
	summary, err := update.Run(t.Context(), options)
	if err != nil || summary.Unread != nil {
		t.Fatal(err, summary)
	}
	err = lexicon.Read(options.DB, func(db *lexicon.Lexicon) error {
		for record, err := range db.Records(corpus.Selection{}) {
			if err != nil {
				return err
			}
			record.Source = entry.Place{Page: record.Source.Page}
			for i := range record.Failures {
				record.Failures[i].Line = 0
			}
			records = append(records, string(record.AppendJSON(nil)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func compareRecords(t *testing.T, got, want []string) {
	t.Helper()
	wanted, extra := map[string]bool{}, 0
	for _, record := range want {
		wanted[record] = true
	}
	for _, record := range got {
		if !wanted[record] {
			if extra++; extra <= 5 {
				t.Errorf("unexpected: %.600s", record)
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %d records, of which %d are not among the %d wanted", len(got), extra, len(want))
	}
}

func corpusNamed(t *testing.T, name string) dictionary {
	t.Helper()
	all := knownDictionaries(t)
	at := slices.IndexFunc(all, func(d dictionary) bool { return d.name == name })
	if at < 0 {
		t.Skip("DICTPROC_CORPORA has no " + name)
	}
	return all[at]
}

func writePage(t *testing.T, folder, name, html string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte("\uFEFF"+html), 0o600); err != nil {
		t.Fatal(err)
	}
}

var (
	paragraph   = regexp.MustCompile(`(?s)<(p|blockquote)>.*?</(?:p|blockquote)>`)
	tagOrSpace  = regexp.MustCompile(`<[^<>]*>|\s+`)
	midSentence = regexp.MustCompile(`[\pL,;:]$`)
)

// cut is some white space in mid-sentence, and the element that it is directly in.
type cut struct {
	from, to int
	element  string
}

func cutsIn(html string) (cuts []cut) {
	for _, p := range paragraph.FindAllStringSubmatchIndex(html, -1) {
		depth := 0
		for _, at := range tagOrSpace.FindAllStringIndex(html[p[0]:p[1]], -1) {
			from, to := p[0]+at[0], p[0]+at[1]
			switch found := html[from:to]; {
			case strings.HasPrefix(found, "</"):
				depth--
			case found[0] == '<' && !strings.HasSuffix(found, "/>"):
				depth++
			case found[0] != '<' && depth == 1 && midSentence.MatchString(html[from-1:from]) && !strings.HasPrefix(html[to:], "</") && !strings.Contains(html[p[0]:p[1]], "&lt;!"):
				cuts = append(cuts, cut{from, to, html[p[2]:p[3]]})
			}
		}
	}
	return cuts
}

func TestABookCutIntoFilesGivesItsEntries(t *testing.T) {
	const cutsToAFile = 150
	for _, name := range []string{"webster1913", "chambers"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, folder, random := corpusNamed(t, name), t.TempDir(), rand.New(rand.NewPCG(*seed, 0))
			files := 0
			for _, page := range inspectedPages(t, d.engine, d.folder) {
				html := textOf(t, page)
				head, cuts := html[:strings.Index(html, "<body>")+len("<body>")], cutsIn(html)
				random.Shuffle(len(cuts), func(i, j int) { cuts[i], cuts[j] = cuts[j], cuts[i] })
				cuts = cuts[:cutsToAFile]
				slices.SortFunc(cuts, func(a, b cut) int { return a.from - b.from })
				top, from := "", 0
				for i, c := range cuts {
					// Some pages have a running head and navigation that the profile knows nothing of.
					foot, runningHead := "", ""
					if i%3 == 0 {
						foot, runningHead = `<p><a href="back">Previous</a> | <a href="on">Next</a></p>`, `<div class="nav"><a href="/">Home</a></div><h2>A Dictionary</h2>`
					}
					files++
					writePage(t, folder, fmt.Sprintf("p%d.html", files), top+html[from:c.from]+"</"+c.element+">"+foot+"</body></html>")
					top, from = head+runningHead+"<"+c.element+">", c.to
				}
				files++
				writePage(t, folder, fmt.Sprintf("p%d.html", files), top+html[from:])
			}
			compareRecords(t, recordsOf(t, folder, name), recordsOf(t, d.folder, name))
		})
	}
}

func TestAStyleSheetServesAsWellAsTags(t *testing.T) {
	t.Parallel()
	d, folder := corpusNamed(t, "chambers"), t.TempDir()
	classes := strings.NewReplacer("<b>", `<span class="form">`, "</b>", "</span>", "<i>", `<span class="note">`, "</i>", "</span>",
		"</head>", `<link rel="stylesheet" href="type.css"></head>`)
	for _, page := range inspectedPages(t, d.engine, d.folder) {
		writePage(t, folder, page.Name, classes.Replace(textOf(t, page)))
	}
	writePage(t, folder, "type.css", ".form { font-weight: bold } span.note { font-style: italic }")
	compareRecords(t, recordsOf(t, folder, d.name), recordsOf(t, d.folder, d.name))
}
