package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/dryrun"
	"github.com/dictproc/dictproc/internal/output"
)

// lineWidth is how many characters of a long text are shown.
const lineWidth = 100

// Comparison prints what a profile would change, by kind of change.
func Comparison(p *output.Printer, t *dryrun.Comparison) {
	changed := false
	section := func(title string, changes *dryrun.Changes, detail func(*dryrun.Change)) {
		if changes.Count > 0 {
			changed = true
			p.Printf("\n%s × %s\n", output.Number(changes.Count), title)
		}
		for i := range changes.Examples {
			c := &changes.Examples[i]
			p.Printf("  %s\n", heading(&c.Record))
			detail(c)
		}
	}
	text := func(c *dryrun.Change) { p.Printf("    %s\n", clip(entry.OneLine(c.Text))) }
	section("newly parsed", &t.Parsed, text)
	section("newly broken", &t.Broken, func(c *dryrun.Change) {
		for _, f := range c.Failures {
			p.Printf("    %s\n", f.Cause)
			failureDetail(p, c.Text, f, "    ")
		}
	})
	section("new, or cut differently", &t.Added, text)
	section("gone, or cut differently", &t.Gone, text)
	for _, field := range slices.Sorted(maps.Keys(t.Fields)) {
		section("changed "+field, t.Fields[field], func(c *dryrun.Change) { difference(p, c.Difference, "was", "now") })
	}
	if !changed {
		p.Printf("\nNo entry would change.\n")
	}
}

// Mismatches prints the examples that a profile gets wrong.
func Mismatches(p *output.Printer, path string, mismatches []dryrun.Mismatch) {
	for _, m := range mismatches {
		if m.Err != nil {
			p.Printf("  %s:%d: %v\n", path, m.Line, m.Err)
		}
		for _, d := range m.Differences {
			p.Printf("  %s:%d: %s\n", path, m.Line, d.Field)
			difference(p, d, "expected", "got")
		}
	}
}

// difference prints both sides, from shortly before they part.
func difference(p *output.Printer, d entry.Difference, oldName, newName string) {
	spell := func(values []string) []rune {
		if len(values) == 0 {
			return []rune("nothing")
		}
		return []rune("“" + strings.Join(values, "”, “") + "”")
	}
	old, now, same := spell(d.Old), spell(d.New), 0
	for same < min(len(old), len(now)) && old[same] == now[same] {
		same++
	}
	from, lead := 0, ""
	if same > lineWidth/2 {
		from, lead = same-lineWidth/4, "…"
	}
	p.Printf("    %-8s %s\n    %-8s %s\n", oldName, clip(lead+string(old[from:])), newName, clip(lead+string(now[from:])))
}

func clip(text string) string { return output.Clip(text, lineWidth) }
