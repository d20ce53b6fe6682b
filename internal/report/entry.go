// Package report sets entries, failures and repairs as text for a terminal.
package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
)

// Entry prints a record, a field a line.
func Entry(p *output.Printer, r *entry.Record) {
	p.Printf("%s\n", heading(r))
	Fields(p, r)
}

func heading(r *entry.Record) string {
	return fmt.Sprintf("%s  (%s, %s:%d%s)", cmp.Or(r.ID, r.Headword, "no headword"), r.Status, r.Source.File, r.Source.Line, wrap(", page ", r.Source.Page, ""))
}

// Fields prints a record without its heading.
func Fields(p *output.Printer, r *entry.Record) {
	node(p, &r.Node, "  ")
	for _, text := range r.Unparsed {
		line(p, "  ", "unparsed", text)
	}
	for _, repair := range r.Repairs {
		line(p, "  ", "repair", Change(repair)+" ("+repair.Reason+")")
	}
	for _, failure := range r.Failures {
		line(p, "  ", "failure", failure.Cause)
		failureDetail(p, r.Text, failure, "    ")
	}
	for _, doubt := range r.Doubts {
		line(p, "  ", "doubt", doubt)
	}
}

func line(p *output.Printer, indent, name string, parts ...string) {
	if text := output.JoinGiven(" ", parts...); text != "" {
		p.Printf("%s%-14s %s\n", indent, name, text)
	}
}

func wrap(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

// Change says what a repair does.
func Change(r entry.Repair) string {
	switch {
	case r.Kind == entry.StyleEdit:
		return fmt.Sprintf("set “%s” %s at %d", r.Old, r.Style, r.At)
	case r.Kind == entry.TokenEdit:
		return fmt.Sprintf("reread “%s” at %d", r.Old, r.At)
	case r.Old == "":
		return fmt.Sprintf("insert “%s” at %d", r.New, r.At)
	case r.New == "":
		return fmt.Sprintf("delete “%s” at %d", r.Old, r.At)
	}
	return fmt.Sprintf("put “%s” for “%s” at %d", r.New, r.Old, r.At)
}

// Sample prints the start of a record, short enough for a summary.
func Sample(p *output.Printer, r *entry.Record) {
	const maxLines = 10
	var whole strings.Builder
	Entry(&output.Printer{W: &whole}, r)
	lines := strings.Split(strings.TrimSuffix(whole.String(), "\n"), "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "  …")
	}
	for _, text := range lines {
		p.Printf("%s\n", clip(text))
	}
}
