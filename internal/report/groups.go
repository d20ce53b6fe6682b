package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
)

// groups counts findings by their cause, and keeps the first few of each.
type groups struct {
	byCause  map[string]*group
	examples int
}

type group struct {
	cause string
	count int
	shown strings.Builder
}

func (g *groups) add(cause string, example func(*output.Printer)) {
	if g.byCause[cause] == nil {
		g.byCause[cause] = &group{cause: cause}
	}
	one := g.byCause[cause]
	one.count++
	if one.count <= g.examples {
		example(&output.Printer{W: &one.shown})
	}
}

func printGroups(p *output.Printer, db *corpus.Reader, statuses []entry.Status, examples int, none string, collect func(*groups, *corpus.Row) error) error {
	g := &groups{byCause: map[string]*group{}, examples: examples}
	if err := db.Each(statuses, func(row *corpus.Row) error { return collect(g, row) }); err != nil {
		return err
	}
	if len(g.byCause) == 0 {
		p.Printf("%s\n", none)
	}
	largestFirst := func(a, b *group) int { return cmp.Or(b.count-a.count, strings.Compare(a.cause, b.cause)) }
	for _, one := range slices.SortedFunc(maps.Values(g.byCause), largestFirst) {
		p.Printf("%s × %s\n%s", output.Number(one.count), one.cause, one.shown.String())
		if examples > 0 {
			p.Printf("\n")
		}
	}
	return nil
}

// Failures prints what is still wrong, grouped by cause, largest group first.
func Failures(p *output.Printer, db *corpus.Reader, examples int) error {
	return printGroups(p, db, []entry.Status{entry.Partial, entry.Failed}, examples, "No entry is partial or failed.", func(g *groups, row *corpus.Row) error {
		err := row.Decode()
		for _, f := range row.Failures {
			g.add(f.Cause, func(p *output.Printer) {
				p.Printf("  %s:%d: %s\n", row.Source.File, f.Line, row.ID)
				failureDetail(p, row.Text, f, "    ")
			})
		}
		return err
	})
}

// Repairs prints the repairs, grouped by reason, largest group first.
func Repairs(p *output.Printer, db *corpus.Reader, examples int) error {
	return printGroups(p, db, nil, examples, "Nothing was repaired.", func(g *groups, row *corpus.Row) error {
		if !row.Has("repairs") {
			return nil
		}
		err := row.Decode()
		for _, r := range row.Repairs {
			g.add(r.Reason+" (by "+r.By+")", func(p *output.Printer) {
				p.Printf("  %s:%d: %s\n", row.Source.File, row.Source.Line, row.ID)
				caret(p, row.Text, r.At, "    ", Change(r))
			})
		}
		return err
	})
}

func failureDetail(p *output.Printer, text string, f entry.Failure, indent string) {
	expected := f.Expected
	if len(expected) > 8 {
		expected = append(expected[:8:8], "…")
	}
	caret(p, text, f.At, indent, wrap("expected ", strings.Join(expected, ", "), ""))
	for _, candidate := range f.Candidates {
		changes := make([]string, len(candidate))
		for i, r := range candidate {
			changes[i] = Change(r)
		}
		before := []rune(text)[max(0, candidate[0].At-24):candidate[0].At]
		p.Printf("%scandidate: %s, after “%s”\n", indent, strings.Join(changes, " and "), entry.OneLine(string(before)))
	}
}

// caret prints the text around a character, and points at it.
func caret(p *output.Printer, text string, at int, indent, note string) {
	const reach = 48
	runes := []rune(text)
	show := func(part []rune) string {
		return output.Visible(strings.NewReplacer(entry.ParagraphBreak, " ¶ ", "\n", " ").Replace(string(part)))
	}
	before, after := show(runes[max(0, at-reach):at]), show(runes[at:min(len(runes), at+reach)])
	if at > reach {
		before = "…" + before
	}
	if at+reach < len(runes) {
		after += "…"
	}
	columns := 0
	for _, r := range before {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.Is(unicode.Mn, r) {
			columns++
		}
	}
	p.Printf("%s%s%s\n%s%s%s\n", indent, before, after, indent, strings.Repeat(" ", columns), join(" ", "^", note))
}
