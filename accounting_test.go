package main

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
	"github.com/dictproc/dictproc/profile"
)

// dictionary is some pages with their profile.
type dictionary struct {
	name, folder string
	engine       *engine.Engine
}

// knownDictionaries lists the project's own, and those of DICTPROC_CORPORA.
func knownDictionaries(t *testing.T) []dictionary {
	t.Helper()
	const example = "examples/foreign-words"
	all := []dictionary{
		{"example", example, engineOf(t, filepath.Join(example, profile.FileName))},
		{"awkward", "testdata/awkward", engineOf(t, "testdata/awkward/dictproc.toml")},
		{"kopalinski-fixture", "internal/engine/testdata/kopalinski", engineOf(t, "kopalinski")},
	}
	for _, name := range profile.BuiltInNames() {
		root := os.Getenv("DICTPROC_CORPORA")
		if _, err := os.Stat(filepath.Join(root, name)); err == nil && root != "" {
			all = append(all, dictionary{name, filepath.Join(root, name), engineOf(t, name)})
		}
	}
	return all
}

func TestNothingIsLost(t *testing.T) {
	for _, d := range knownDictionaries(t) {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			p := d.engine
			for _, page := range inspectedPages(t, p, d.folder) {
				t.Run(page.Name, func(t *testing.T) {
					t.Parallel()
					sources, skipped := cutPage(t, p, page)
					faults := imbalance(writtenText(t, page), sources, skipped)
					audit := newAuditor(t, p)
					for _, source := range sources {
						for _, fault := range audit.faults(audit.parse(source)) {
							faults = append(faults, fmt.Sprintf("line %d: %s", source.Line, fault))
						}
					}
					if len(faults) > 0 {
						t.Errorf("%d faults, such as\n%s", len(faults), strings.Join(faults[:min(len(faults), 3)], "\n"))
					}
				})
			}
		})
	}
}

func TestAccountingNoticesLosses(t *testing.T) {
	p := engineOf(t, "kopalinski")
	page := inspectedPages(t, p, "internal/engine/testdata/kopalinski/rows.php")[0]
	sources, skipped := cutPage(t, p, page)
	written := writtenText(t, page)
	audit := newAuditor(t, p)
	attempt, record := audit.parse(sources[0])
	uncaptured := *attempt
	uncaptured.Parse.Captures = slices.DeleteFunc(slices.Clone(attempt.Parse.Captures), func(c entry.Capture) bool { return c.Field == entry.FieldDefinition })
	for i := range uncaptured.Parse.Captures {
		uncaptured.Parse.Captures[i].Inner = 0
	}
	for loss, faults := range map[string][]string{
		"a lost entry":           imbalance(written, sources[1:], skipped),
		"a doubled entry":        imbalance(written, append(sources[:1:1], sources...), skipped),
		"lost skipped text":      imbalance(written, sources, ""),
		"words in no field":      audit.faults(&uncaptured, record),
		"a field that lost text": audit.faults(attempt, []byte(strings.ReplaceAll(string(record), "grubość", ""))),
	} {
		if len(faults) == 0 {
			t.Errorf("%s went unnoticed", loss)
		}
	}
}

func engineOf(t *testing.T, name string) *engine.Engine {
	t.Helper()
	chosen, err := choose.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return chosen.Engine
}

// profileParts is what the audit reads of a profile for itself.
type profileParts struct {
	Ingest  struct{ Encoding string }
	Words   map[string]any
	Grammar struct{ Rules string }
}

func partsOf(t *testing.T, p *engine.Engine) (parts profileParts) {
	t.Helper()
	if err := toml.Unmarshal(p.Text, &parts); err != nil {
		t.Fatal(err)
	}
	return parts
}

func inspectedPages(t *testing.T, p *engine.Engine, path string) []*source.Page {
	t.Helper()
	in, err := source.Find(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(in.Close)
	encoding := partsOf(t, p).Ingest.Encoding
	for _, page := range in.Pages {
		if err := page.Inspect(encoding); err != nil {
			t.Fatal(err)
		}
	}
	return in.Pages
}

func cutPage(t *testing.T, p *engine.Engine, page *source.Page) (sources []entry.Source, skipped string) {
	t.Helper()
	var rest strings.Builder
	err := p.Layout.NewReader().Entries(page, ingest.Receiver{
		Entry: func(s entry.Source) error { sources = append(sources, s); return nil },
		Skipped: func(s entry.Skipped) error {
			if s.Reason != string(block.Picture) {
				rest.WriteString(s.Text + "\n")
			}
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources, rest.String()
}

var (
	noText = regexp.MustCompile(`(?is)<!--.*?-->|<script\b.*?</script\s*>|<style\b.*?</style\s*>|<!\[CDATA\[(.*?)\]\]>|<[!?/a-z][^>]*>`)
	// listNumber matches what a browser may add at the start of a block.
	listNumber = regexp.MustCompile(`^\d+\. `)
)

// writtenText is all the text in a page's source, shown or not. It uses neither the reader's code nor its tokenizer, so that the two can disagree.
func writtenText(t *testing.T, page *source.Page) string {
	t.Helper()
	return norm.NFC.String(html.UnescapeString(noText.ReplaceAllString(textOf(t, page), "$1")))
}

// imbalance lists the characters that a page has more or fewer of than its entries and skipped text.
func imbalance(written string, sources []entry.Source, skipped string) (faults []string) {
	balance := map[rune]int{}
	add := func(text string, sign int) {
		for _, r := range text {
			if !unicode.IsSpace(r) && r != '\u00AD' && r != '\uFEFF' {
				balance[r] += sign
			}
		}
	}
	add(written, 1)
	add(skipped, -1)
	type shared struct {
		line int
		text string
	}
	var last shared
	var numbers string // that may have been added
	for _, s := range sources {
		for _, a := range s.Annotations {
			switch a.Kind {
			case entry.Picture:
				add(s.Text.Plain[a.From:a.To], 1)
			case entry.Ruby:
				add(a.Value, -1)
			default:
			}
		}
		at := 0
		for paragraph := range strings.SplitSeq(s.Text.Plain, entry.ParagraphBreak) {
			if s.Text.StyleAt(at)&entry.Shared == 0 {
				add(paragraph, -1)
			} else if this := (shared{s.LineAt(at), paragraph}); this != last {
				add(paragraph, -1)
				last = this
			}
			numbers += listNumber.FindString(paragraph)
			at += len(paragraph) + len(entry.ParagraphBreak)
		}
	}
	for r, count := range balance {
		if count > 0 || count < -strings.Count(numbers, string(r)) {
			faults = append(faults, fmt.Sprintf("the page has %+d of %q", count, r))
		}
	}
	slices.Sort(faults)
	return faults
}
