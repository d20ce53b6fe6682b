package infer_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/dryrun"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/learn/infer"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inferFrom logs the profile if INFER_SHOW=1.
func inferFrom(t *testing.T, files map[string]string) ([]*source.Page, *profile.Profile, error) {
	t.Helper()
	dir := t.TempDir()
	for name, html := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(html), 0o600))
	}
	in, err := source.Find(dir)
	must(t, err)
	t.Cleanup(in.Close)
	inferred, err := infer.Profile(t.Context(), "sample", in.Pages, "")
	if err == nil && os.Getenv("INFER_SHOW") == "1" {
		t.Logf("\n%s", inferred.TOML())
	}
	return in.Pages, inferred, err
}

func process(t *testing.T, p *profile.Profile, pages []*source.Page) (records []entry.Record) {
	t.Helper()
	e, err := engine.New(p)
	must(t, err)
	for parsed, err := range e.Stream(t.Context(), e.Sources(pages, func(int) string { return "" })) {
		must(t, err)
		records = append(records, parsed.Record)
	}
	return records
}

// collect gathers a field from a node and its senses.
func collect(n entry.Node, field func(entry.Node) []string) []string {
	values := slices.Clone(field(n))
	for _, sense := range n.Senses {
		values = append(values, collect(sense, field)...)
	}
	return slices.DeleteFunc(values, func(s string) bool { return s == "" })
}

// faults holds examples by kind.
type faults map[string][]string

func (f faults) add(kind, format string, args ...any) {
	f[kind] = append(f[kind], fmt.Sprintf(format, args...))
}

func (f faults) compare(l layout, w word, n entry.Node) {
	check := func(kind, want string, field func(entry.Node) []string) {
		// A closing stop may be the field's or the sentence's.
		got := strings.Join(collect(n, field), " ")
		if strings.TrimSuffix(strings.ReplaceAll(got, ". ", " "), ".") != strings.TrimSuffix(strings.ReplaceAll(want, ". ", " "), ".") {
			f.add(kind, "%s: %.40q, want %q", w.head, got, want)
		}
	}
	pos := ""
	if l.prints("pos", "dotless") {
		pos = w.pos
	}
	// A particle may fairly be read as a part of speech.
	if pos != "" || !l.prints("particle") {
		check("pos", pos, func(n entry.Node) []string { return n.POS })
	}
	if l.prints("spoken", "slashed") {
		check("pronunciation", w.spoken, func(n entry.Node) []string { return n.Pronunciations })
	}
	if l.prints("origin") {
		check("etymology", w.origin, func(n entry.Node) []string {
			if n.Etymology == nil {
				return nil
			}
			return []string{n.Etymology.Text}
		})
	}
	if l.prints("senses", "paragraphs") && len(w.senses) > 1 {
		check("sense numbers", "1 2", func(n entry.Node) []string { return []string{n.N} })
	}
	if l.prints("see") {
		check("references", w.see, func(n entry.Node) (targets []string) {
			for _, x := range n.Xrefs {
				targets = append(targets, x.Target)
			}
			return targets
		})
	}
	if l.prints("runon") {
		check("run-ons", w.runOn, func(n entry.Node) (heads []string) {
			for _, sub := range n.Subentries {
				heads = append(heads, sub.Headword)
			}
			return heads
		})
	}
}

// checkSaved loads a profile from its text, and runs its examples.
func checkSaved(t *testing.T, p *profile.Profile) {
	t.Helper()
	e, err := engine.Compile("saved.toml", p.TOML())
	must(t, err)
	if wrong := dryrun.Examples(t.Context(), e); len(wrong) > 0 {
		t.Errorf("its own examples fail: %+v", wrong)
	}
}

func TestLayoutsAreInferred(t *testing.T) {
	for _, l := range layouts {
		t.Run(l.name, func(t *testing.T) {
			pages, inferred, err := inferFrom(t, l.files())
			must(t, err)
			key := func(head string) string {
				if l.prints("HEAD") {
					return strings.ToUpper(head)
				}
				return head
			}
			missing := map[string]word{}
			for _, w := range l.of.words {
				missing[key(w.head)] = w
			}
			checkSaved(t, inferred)
			found, foreign := faults{}, l.foreign()
			for _, r := range process(t, inferred, pages) {
				if w, ok := missing[key(r.Headword)]; ok {
					delete(missing, key(r.Headword))
					found.compare(l, w, r.Node)
				} else {
					found.add("extra headwords", "%.30q in %.40q", r.Headword, r.Text)
				}
				if i := slices.IndexFunc(foreign, func(s string) bool { return strings.Contains(r.Text, s) }); i >= 0 {
					found.add("foreign text", "%.30s: %.30q", r.Headword, foreign[i])
				}
				if fields := strings.Fields(r.Text); l.letter != "" && len(fields) > 0 && utf8.RuneCountInString(fields[len(fields)-1]) == 1 {
					found.add("letter headings", "%.30s", r.Headword)
				}
			}
			for _, head := range slices.Sorted(maps.Keys(missing)) {
				found.add("missing headwords", "%s", head)
			}
			for _, kind := range slices.Sorted(maps.Keys(found)) {
				examples := found[kind]
				t.Errorf("%s, %d of %d: %s", kind, len(examples), len(l.of.words), strings.Join(examples[:min(3, len(examples))], " | "))
			}
		})
	}
}

func TestOtherPagesAreRefused(t *testing.T) {
	for name, body := range others() {
		t.Run(name, func(t *testing.T) {
			_, _, err := inferFrom(t, map[string]string{"page.html": page(name, "", body)})
			if err == nil || !strings.Contains(err.Error(), "no dictionary") {
				t.Errorf(`got the error %v, want "no dictionary"`, err)
			}
		})
	}
}
