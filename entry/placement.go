package entry

import (
	"encoding/binary"
	"iter"
)

// Placement is where a value stands, in bytes of the repaired text. A value that was
// joined from several stretches has one for each.
type Placement struct {
	Member Member
	// Node holds the value. The entry is 0, and each placement of a sense, subentry or form makes the next.
	Node     int32
	Index    int32 // in the member's list
	From, To int32
}

// PackPlacements appends, for each placement, its member, node and index as uvarints,
// its distance from the end of the one before as a varint, and its length as a uvarint.
func PackPlacements(dst []byte, placements []Placement) []byte {
	var at int32
	for _, p := range placements {
		dst = binary.AppendUvarint(dst, uint64(p.Member))
		dst = binary.AppendUvarint(dst, uint64(p.Node))
		dst = binary.AppendUvarint(dst, uint64(p.Index))
		dst = binary.AppendVarint(dst, int64(p.From-at))
		dst = binary.AppendUvarint(dst, uint64(p.To-p.From))
		at = p.To
	}
	return dst
}

// PackedMembers yields the member of each placement that PackPlacements wrote.
func PackedMembers(packed []byte) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		const numbers = 5
		begun := 0
		for i, b := range packed {
			if i > 0 && packed[i-1] >= 0x80 {
				continue
			}
			if begun%numbers == 0 && !yield(Member(b)) {
				return
			}
			begun++
		}
	}
}

// UnpackPlacements returns what PackPlacements wrote.
func UnpackPlacements(packed []byte) (placements []Placement) {
	var at int32
	for len(packed) > 0 {
		var numbers [5]uint64
		for i := range numbers {
			number, size := binary.Uvarint(packed)
			if size <= 0 {
				return placements
			}
			numbers[i], packed = number, packed[size:]
		}
		distance := int32(numbers[3]>>1) ^ -int32(numbers[3]&1)
		from := at + distance
		at = from + int32(numbers[4])
		placements = append(placements, Placement{Member(numbers[0]), int32(numbers[1]), int32(numbers[2]), from, at})
	}
	return placements
}
