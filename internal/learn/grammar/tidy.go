package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/profile"
)

// marks is what the style that a rule asks for is called after.
var marks = map[rule]string{
	partOfSpeech: "pos", spoken: "pronunciation", origin: "etymology", lastOrigin: "etymology", usage: "label", anyUsage: "label", inflected: "inflection",
	senseNumber: "sense_number", senseLetter: "sense_letter", reference: "xref", pointer: "xref", quotation: "example", cited: "source",
	derived: "subentry", comment: "note",
}

// tidyStyles takes the styles that no rule asks for out of the draft's profile, and calls those that had no name after what they mark.
func (d *Draft) tidyStyles(p *profile.Profile) {
	mentions := func(expr, name string) bool {
		return slices.ContainsFunc(nameInRule.FindAllString(expr, -1), func(word string) bool { return isOf(word, name) })
	}
	for _, style := range d.Styles {
		if !slices.ContainsFunc(p.Grammar, func(r profile.Rule) bool { return mentions(r.Expression, style.Name) }) {
			delete(p.Ingest.Styles, style.Name)
			continue
		} else if style.IsNamed || style.Language != "" {
			continue
		}
		name := "marked"
		if at := slices.IndexFunc(d.habits, func(h habit) bool { return mentions(h.expr, style.Name) }); at >= 0 {
			name = cmp.Or(marks[d.habits[at].rule], name)
		}
		for p.Ingest.Styles[name] != "" {
			name = "other_" + name
		}
		delete(p.Ingest.Styles, style.Name)
		p.Ingest.Styles[name] = style.CSS
		renamed := func(word string) string {
			return cmp.Or(when(isOf(word, style.Name), name+strings.TrimPrefix(word, style.Name)), word)
		}
		for i, r := range p.Grammar {
			p.Grammar[i].Comment = strings.ReplaceAll(r.Comment, style.Name, "the style "+name)
			p.Grammar[i].Name, p.Grammar[i].Expression = renamed(r.Name), nameInRule.ReplaceAllStringFunc(r.Expression, renamed)
		}
	}
	if len(p.Ingest.Styles) == 0 {
		p.Ingest.Styles = nil
	}
}

// isOf reports whether a word of a grammar is a style's name, or that of one of its rules.
func isOf(word, style string) bool {
	rest, found := strings.CutPrefix(word, style)
	return found && slices.Contains([]string{"", "_target", "_form", "_pos"}, rest)
}
