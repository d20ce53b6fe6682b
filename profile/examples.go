package profile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
)

// Example is one entry's HTML, with what the profile should make of it.
type Example struct {
	HTML   string       `toml:"html"`
	Status entry.Status `toml:"status"` // ok, if left out
	Fields
	Line int `toml:"-"` // in the profile
}

// Fields is an entry laid flat: each list gathers the entry, its senses and its subentries, in that order.
type Fields struct {
	Headword       string   `toml:"headword"`
	Homograph      int      `toml:"homograph"`
	Variants       []string `toml:"variants"`
	Pronunciations []string `toml:"pronunciations"`
	POS            []string `toml:"pos"`
	Inflections    []string `toml:"inflections"`
	Etymologies    []string `toml:"etymologies"`
	Labels         []string `toml:"labels"`
	Definitions    []string `toml:"definitions"`
	Translations   []string `toml:"translations"`
	Quotes         []string `toml:"quotes"`
	Xrefs          []string `toml:"xrefs"`
	Subentries     []string `toml:"subentries"`
	Notes          []string `toml:"notes"`
	Unparsed       []string `toml:"unparsed"`
}

// Flatten lays an entry flat.
func Flatten(body *entry.Body) Fields {
	f := Fields{Headword: body.Headword, Homograph: body.Homograph, Unparsed: body.Unparsed}
	body.Walk(func(n *entry.Node) {
		f.Variants = append(f.Variants, n.Variants...)
		f.Pronunciations = append(f.Pronunciations, n.Pronunciations...)
		f.POS = append(f.POS, n.POS...)
		f.Notes = append(f.Notes, n.Notes...)
		f.Definitions = append(f.Definitions, given(n.Definition)...)
		f.Inflections = appendEach(f.Inflections, n.Inflections, func(i entry.Inflection) string { return i.Text })
		f.Labels = appendEach(f.Labels, n.Labels, func(l entry.Label) string { return l.Text })
		f.Translations = appendEach(f.Translations, n.Translations, func(t entry.Translation) string { return t.Text })
		f.Quotes = appendEach(f.Quotes, n.Examples, func(e entry.Example) string { return e.Text })
		f.Xrefs = appendEach(f.Xrefs, n.Xrefs, func(x entry.Xref) string { return x.Target })
		f.Subentries = appendEach(f.Subentries, n.Subentries, func(s entry.Node) string { return s.Headword })
		if n.Etymology != nil {
			f.Etymologies = append(f.Etymologies, n.Etymology.Text)
		}
	})
	return f
}

func appendEach[T any](texts []string, items []T, text func(T) string) []string {
	for _, item := range items {
		texts = append(texts, text(item))
	}
	return texts
}

func given(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

// Difference is a field that had, or should have, other values.
type Difference struct {
	Field    string
	Old, New []string
}

// Compare lists the fields in which other differs.
func (f Fields) Compare(other Fields) []Difference {
	number := func(n int) []string {
		if n == 0 {
			return nil
		}
		return []string{strconv.Itoa(n)}
	}
	return slices.DeleteFunc([]Difference{
		{"headword", given(f.Headword), given(other.Headword)},
		{"homograph", number(f.Homograph), number(other.Homograph)},
		{"variants", f.Variants, other.Variants},
		{"pronunciations", f.Pronunciations, other.Pronunciations},
		{"pos", f.POS, other.POS},
		{"inflections", f.Inflections, other.Inflections},
		{"etymologies", f.Etymologies, other.Etymologies},
		{"labels", f.Labels, other.Labels},
		{"definitions", f.Definitions, other.Definitions},
		{"translations", f.Translations, other.Translations},
		{"quotes", f.Quotes, other.Quotes},
		{"xrefs", f.Xrefs, other.Xrefs},
		{"subentries", f.Subentries, other.Subentries},
		{"notes", f.Notes, other.Notes},
		{"unparsed", f.Unparsed, other.Unparsed},
	}, func(d Difference) bool { return slices.Equal(d.Old, d.New) })
}

// Check lists where a record departs from the example. Fields that it leaves out may be anything.
func (e *Example) Check(r *entry.Record) []Difference {
	wrong := slices.DeleteFunc(e.Compare(Flatten(&r.Body)), func(d Difference) bool { return d.Old == nil })
	if r.Status != e.Status {
		wrong = append(wrong, Difference{"status", given(string(e.Status)), given(string(r.Status))})
	}
	return wrong
}

// settleExamples checks the examples, and fills in their lines and default status.
func settleExamples(text []byte, examples []Example) error {
	starts := slices.DeleteFunc(spotsOf(text), func(s spot) bool { return s.key != "examples" || !s.opensTable })
	for i := range examples {
		e, at := &examples[i], 0
		if i < len(starts) {
			at = starts[i].at
		}
		e.Line, _ = position(text, at)
		if e.Status == "" {
			e.Status = entry.OK
		}
		if !slices.Contains(entry.Statuses, e.Status) {
			return &entry.SettingError{Key: "examples.status", Value: string(e.Status), Err: fmt.Errorf("unknown status %q; use ok, repaired, partial or failed", e.Status)}
		}
		if e.HTML == "" {
			return &placedError{at, errors.New(`an example needs its entry, such as html = '<p><b>word</b>, …</p>'`)}
		}
	}
	return nil
}

// ReadSnippet cuts a piece of HTML into entries. All of it counts as dictionary,
// since it lacks the page that ingest.start and ingest.end look for.
func (p *Profile) ReadSnippet(html string) ([]entry.Source, error) {
	reader, _ := p.snippetReaders.Get().(*ingest.Reader)
	if reader == nil {
		reader = p.Layout.Unbounded().NewReader()
	}
	defer p.snippetReaders.Put(reader)
	page := source.Snippet("snippet", html)
	var sources []entry.Source
	err := reader.Entries(page, ingest.Receiver{
		Entry:   func(s entry.Source) error { sources = append(sources, s); return nil },
		Skipped: func(entry.Skipped) error { return nil },
	})
	return sources, err
}
