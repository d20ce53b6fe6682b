package report

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
)

func failureDetail(p *output.Printer, text string, f entry.Failure, indent string) {
	expected := f.Expected
	if len(expected) > 8 {
		expected = append(expected[:8:8], "…")
	}
	caret(p, text, f.At, indent, wrap("expected ", strings.Join(expected, ", "), ""))
	for _, call := range f.Stack {
		p.Printf("%sin %s\n", indent, call)
	}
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
	p.Printf("%s%s%s\n%s%s%s\n", indent, before, after, indent, strings.Repeat(" ", columns), output.JoinGiven(" ", "^", note))
}
