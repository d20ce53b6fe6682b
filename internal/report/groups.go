package report

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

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

func printGroups(p *output.Printer, records iter.Seq2[*entry.Record, error], examples int, none string, collect func(*groups, *entry.Record)) error {
	g := &groups{byCause: map[string]*group{}, examples: examples}
	for record, err := range records {
		if err != nil {
			return err
		}
		collect(g, record)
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
func Failures(p *output.Printer, records iter.Seq2[*entry.Record, error], examples int) error {
	return printGroups(p, records, examples, "No entry is partial or failed.", func(g *groups, record *entry.Record) {
		for _, f := range record.Failures {
			g.add(f.Cause, func(p *output.Printer) {
				p.Printf("  %s:%d: %s\n", record.Source.File, f.Line, record.ID)
				failureDetail(p, record.Text, f, "    ")
			})
		}
	})
}

// Repairs prints the repairs, grouped by reason, largest group first.
func Repairs(p *output.Printer, records iter.Seq2[*entry.Record, error], examples int) error {
	return printGroups(p, records, examples, "Nothing was repaired.", func(g *groups, record *entry.Record) {
		for _, r := range record.Repairs {
			g.add(r.Reason+" (by "+r.By+")", func(p *output.Printer) {
				p.Printf("  %s:%d: %s\n", record.Source.File, record.Source.Line, record.ID)
				caret(p, record.Text, r.At, "    ", Change(r))
			})
		}
	})
}

// Doubts prints the doubts, grouped by kind, largest group first.
func Doubts(p *output.Printer, records iter.Seq2[*entry.Record, error], examples int) error {
	return printGroups(p, records, examples, "No entry has doubts.", func(g *groups, record *entry.Record) {
		for _, doubt := range record.Doubts {
			kind := entry.DoubtKind(doubt)
			g.add(kind, func(p *output.Printer) {
				p.Printf("  %s:%d: %s\n    %s\n", record.Source.File, record.Source.Line, record.ID, strings.TrimPrefix(doubt, kind+": "))
			})
		}
	})
}
