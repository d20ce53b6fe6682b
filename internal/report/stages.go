package report

import (
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
)

// Stages prints what each stage did to an entry, and each trip back upstream.
func Stages(p *output.Printer, s *entry.Parsed, classes entry.Classes) {
	p.Printf("%s\n", heading(&s.Record))
	p.Printf("ingest\n  %s\n", strings.ReplaceAll(classes.Markup(s.Original.Text), entry.ParagraphBreak, "\n  "))

	p.Printf("corrector\n")
	edited := s.Edited()
	for _, r := range s.Repairs {
		if r.Kind == entry.TextEdit {
			p.Printf("  %s, for the %s: %s\n", Change(r), r.By, r.Reason)
		}
	}
	if edited == s.Text {
		p.Printf("  no change\n")
	}

	words := make([]string, len(s.Tokens))
	for i, t := range s.Tokens {
		words[i] = strings.ReplaceAll(t.In(edited), entry.ParagraphBreak, "¶")
	}
	p.Printf("tokenizer\n  %s\n", strings.Join(words, " · "))
	for _, r := range s.Repairs {
		if r.Kind != entry.TextEdit {
			p.Printf("  %s, for the %s: %s\n", Change(r), r.By, r.Reason)
		}
	}

	p.Printf("parser\n")
	Fields(p, &s.Record)

	p.Printf("revision\n")
	if s.Trips == nil {
		p.Printf("  sent nothing back\n")
	}
	for i, trip := range s.Trips {
		p.Printf("  trip %d, back to the %s: %s\n", i+1, trip.To, trip.Cause)
		for _, tried := range trip.Tried {
			p.Printf("    %s → %s\n", tried.Change, tried.Outcome)
		}
		if trip.More > 0 {
			p.Printf("    and %d more\n", trip.More)
		}
	}
}
