package parser

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
)

// fillGroup gives the group's parts of speech and labels to each sense and subentry in
// it. If it has none, they are the node's.
func (b *Builder) fillGroup(n holder, captures []entry.Capture) {
	pos, labels := n.POS, n.Labels
	first, numbered := len(b.placements), b.numbered
	n.POS, n.Labels = nil, nil
	b.fill(n, captures)

	var members []holder
	var shared []entry.Placement
	rest := slices.DeleteFunc(b.placements[first:], func(p entry.Placement) bool {
		if p.Member.IsNode() {
			numbered++
		}
		switch {
		case p.Node != n.number:
		case p.Member == entry.MemberSense:
			members = append(members, holder{&n.Senses[p.Index], numbered})
		case p.Member == entry.MemberSubentry:
			members = append(members, holder{&n.Subentries[p.Index], numbered})
		case p.Member == entry.MemberPOS || p.Member == entry.MemberLabel:
			shared = append(shared, p)
			return true
		}
		return false
	})
	b.placements = b.placements[:first+len(rest)]

	if members == nil {
		b.copyPlacements(shared, entry.MemberPOS, n, len(pos))
		b.copyPlacements(shared, entry.MemberLabel, n, len(labels))
		n.POS, n.Labels = append(pos, n.POS...), append(labels, n.Labels...)
		return
	}
	// The group's labels come before each member's own.
	for i, p := range b.placements[first:] {
		if p.Member != entry.MemberLabel {
			continue
		}
		if _, ofMember := slices.BinarySearchFunc(members, p.Node, func(m holder, number int32) int { return int(m.number - number) }); ofMember {
			b.placements[first+i].Index += int32(len(n.Labels))
		}
	}
	for _, member := range members {
		if member.POS == nil {
			member.POS = n.POS
			b.copyPlacements(shared, entry.MemberPOS, member, 0)
		}
		member.Labels = slices.Concat(n.Labels, member.Labels)
		b.copyPlacements(shared, entry.MemberLabel, member, 0)
	}
	n.POS, n.Labels = pos, labels
}

// copyPlacements gives a member's placements to a node, after some values that it already has.
func (b *Builder) copyPlacements(placements []entry.Placement, member entry.Member, to holder, after int) {
	for _, p := range placements {
		if p.Member == member {
			p.Node, p.Index = to.number, p.Index+int32(after)
			b.placements = append(b.placements, p)
		}
	}
}
