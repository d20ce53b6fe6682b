package corpus

import (
	"encoding/binary"

	"github.com/dictproc/dictproc/entry"
)

// packStyles encodes what a source has beside its text, as uvarints: twice the
// number of later paragraphs, plus one if the entry is doubtful; each one's line,
// less the entry's; then for each run its distance from the last, and its style.
func packStyles(dst []byte, s *entry.Source) []byte {
	head := 2 * len(s.Lines)
	if s.Doubtful {
		head++
	}
	dst = binary.AppendUvarint(dst, uint64(head))
	for _, line := range s.Lines {
		dst = binary.AppendUvarint(dst, uint64(int(line)-s.Line))
	}
	var at int32
	for _, run := range s.Text.Runs {
		dst = binary.AppendUvarint(binary.AppendUvarint(dst, uint64(run.At-at)), uint64(run.Style))
		at = run.At
	}
	return dst
}

func unpackStyles(packed []byte, s *entry.Source) {
	next := func() uint64 {
		value, size := binary.Uvarint(packed)
		if size <= 0 {
			size = len(packed)
		}
		packed = packed[size:]
		return value
	}
	head := next()
	s.Doubtful, s.Lines = head&1 != 0, nil
	for range min(head/2, uint64(len(packed))) {
		s.Lines = append(s.Lines, int32(s.Line)+int32(next()))
	}
	s.Text.Runs = make([]entry.Run, 0, len(packed)/2)
	for at := int32(0); len(packed) > 0; {
		at += int32(next())
		s.Text.Runs = append(s.Text.Runs, entry.Run{At: at, Style: entry.Style(next())})
	}
}
