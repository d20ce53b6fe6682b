package parser

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// AddReadings makes the ruby over a headword its pronunciation. The ruby is no text of the entry,
// so no grammar could capture it, and it has no placement.
func AddReadings(body *entry.Body, placements []entry.Placement, source *entry.Source, edits entry.Edits) {
	if !slices.ContainsFunc(source.Annotations, func(a entry.Annotation) bool { return a.Kind == entry.Ruby }) {
		return
	}
	nodes := []*entry.Node{&body.Node}
	for _, place := range placements {
		node := nodes[place.Node]
		switch place.Member {
		case entry.MemberSense:
			nodes = append(nodes, &node.Senses[place.Index])
		case entry.MemberSubentry:
			nodes = append(nodes, &node.Subentries[place.Index])
		case entry.MemberForm:
			nodes = append(nodes, nil) // it has no headword of its own
		case entry.MemberHeadword:
			from, to := edits.BackRange(int(place.From), int(place.To))
			if reading := readingOf(source, from, to); reading != "" && !slices.Contains(node.Pronunciations, reading) {
				node.Pronunciations = append(slices.Clip(node.Pronunciations), reading)
			}
		default:
		}
	}
}

// readingOf spells a range of the text with each ruby in place of its base. It is empty if there is no ruby.
func readingOf(source *entry.Source, from, to int) (reading string) {
	for _, a := range source.Annotations {
		if a.Kind == entry.Ruby && from <= int(a.From) && int(a.To) <= to {
			reading, from = reading+source.Text.Plain[from:a.From]+a.Value, int(a.To)
		}
	}
	if reading == "" {
		return ""
	}
	return reading + source.Text.Plain[from:to]
}
