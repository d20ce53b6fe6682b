package report

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
)

// titled groups the members that share a line, in the record's order.
var titled = func() (groups [][]entry.Member) {
	for _, m := range entry.Members(func(m *entry.MemberInfo) bool { return m.Title != "" }) {
		at := slices.IndexFunc(groups, func(group []entry.Member) bool { return group[0].Info().Title == m.Info().Title })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], m)
	}
	return groups
}()

func node(p *output.Printer, n *entry.Node, indent string) {
	for _, group := range titled {
		if group[0] != entry.MemberNote {
			items(p, n, group, indent)
		}
	}
	for _, f := range n.Forms {
		own := slices.Concat([]string{wrap("/", strings.Join(f.Pronunciations, ", "), "/")}, f.POS)
		for _, l := range f.Labels {
			own = append(own, "("+l.Text+")")
		}
		line(p, indent, "form", f.Text, output.JoinGiven(" ", own...))
	}
	for i := range n.Senses {
		p.Printf("%s%s\n", indent, output.JoinGiven(" ", "sense", n.Senses[i].N))
		node(p, &n.Senses[i], indent+"  ")
	}
	for i := range n.Subentries {
		p.Printf("%ssubentry\n", indent)
		node(p, &n.Subentries[i], indent+"  ")
	}
	items(p, n, []entry.Member{entry.MemberNote}, indent)
}

// items prints a line for each item that some members are the parts of. A list of brief values takes one line.
func items(p *output.Printer, n *entry.Node, members []entry.Member, indent string) {
	var lines []string
	for _, m := range members {
		for i, text := range m.Values(n) {
			if i == len(lines) {
				lines = append(lines, "")
			}
			lines[i] = output.JoinGiven(" ", lines[i], dressed(n, m, i, text))
		}
	}
	first := members[0]
	if strings.HasSuffix(first.Info().Path, "#") && first != entry.MemberNote {
		lines = []string{strings.Join(lines, "; ")}
	}
	for i, text := range lines {
		title := first.Info().Title
		if title == entry.MemberXrefTarget.Info().Title {
			title = n.Xrefs[i].Type
		}
		line(p, indent, title, text)
	}
}

// dressed sets a value apart from the others on its line, and adds what is known of it.
func dressed(n *entry.Node, m entry.Member, i int, text string) string {
	switch m {
	case entry.MemberInflectionLabel, entry.MemberEtymonLanguage:
		return wrap("(", text, ")")
	case entry.MemberInflectionPronunciation:
		return wrap("/", text, "/")
	case entry.MemberEtymonGloss, entry.MemberExampleTranslation:
		return wrap("‘", text, "’")
	case entry.MemberExampleSource:
		return wrap("— ", text, "")
	case entry.MemberLabel:
		return text + " (" + output.JoinGiven(": ", n.Labels[i].Type, n.Labels[i].Expansion) + ")"
	case entry.MemberTranslation:
		return wrap("(", n.Translations[i].Lang, ") ") + text
	case entry.MemberXrefPhrase:
		return wrap("", text, ", under")
	case entry.MemberXrefTarget:
		return text + wrap(" → ", n.Xrefs[i].ID, "")
	}
	return text
}
