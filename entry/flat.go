package entry

import "slices"

// Flat is an entry laid flat, by the names in FlatNames. Each list gathers the
// entry, its senses and its subentries, in that order.
type Flat map[string][]string

var flatMembers = Members(func(m *MemberInfo) bool { return m.List != "" })

// FlatNames lists the names that a Flat may have.
func FlatNames() []string {
	names := make([]string, len(flatMembers))
	for i, m := range flatMembers {
		names[i] = m.Info().List
	}
	return names
}

// Flat lays the body flat. Only the entry's own headword and homograph number count as such.
func (b *Body) Flat() Flat {
	flat := Flat{MemberUnparsed.Info().List: b.Unparsed}
	b.Walk(func(n *Node) {
		for _, m := range flatMembers {
			if n != &b.Node && (m == MemberHeadword || m == MemberHomograph) {
				continue
			}
			list := m.Info().List
			for _, text := range m.Values(n) {
				flat[list] = append(flat[list], text)
			}
		}
	})
	return flat
}

// Difference is a field that had, or should have, other values.
type Difference struct {
	Field    string
	Old, New []string
}

// Compare lists the fields in which other differs.
func (f Flat) Compare(other Flat) (differences []Difference) {
	for _, name := range FlatNames() {
		if !slices.Equal(f[name], other[name]) {
			differences = append(differences, Difference{name, f[name], other[name]})
		}
	}
	return differences
}
