package corpus

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"encoding/json"

	"github.com/dictproc/dictproc/entry"
)

// packedSource is the encoded columns of a source.
type packedSource struct{ styles, annotations, plan sql.RawBytes }

// planOfEntry is an expression for the last of those.
const planOfEntry = `(SELECT plan FROM plans WHERE plans.key = entries.key)`

func pack(s *entry.Source) (packed packedSource) {
	packed.styles, packed.annotations = packStyles(nil, s), packAnnotations(nil, s.Annotations)
	if s.Patched != nil {
		packed.plan, _ = json.Marshal(s.Patched) // strings and numbers can't fail
	}
	return packed
}

func (packed packedSource) unpack(s *entry.Source) {
	unpackStyles(unpacker(packed.styles), s)
	s.Annotations, s.Patched = unpackAnnotations(unpacker(packed.annotations)), nil
	if packed.plan != nil {
		_ = json.Unmarshal(packed.plan, &s.Patched) // what is damaged reads as nothing, like the rest
	}
}

// SameSource reports whether two entries are stored alike, wherever they are.
func SameSource(a, b *entry.Source) bool {
	x, y := pack(a), pack(b)
	return a.Text.Plain == b.Text.Plain && a.Line == b.Line && a.Page == b.Page &&
		bytes.Equal(x.styles, y.styles) && bytes.Equal(x.annotations, y.annotations) && bytes.Equal(x.plan, y.plan)
}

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

// unpacker reads uvarints and strings. What is damaged reads as zero.
type unpacker []byte

func (u *unpacker) number() uint64 {
	value, size := binary.Uvarint(*u)
	if size <= 0 {
		size = len(*u)
	}
	*u = (*u)[size:]
	return value
}

func (u *unpacker) text() string {
	size := u.number()
	text := string((*u)[:min(size, uint64(len(*u)))])
	*u = (*u)[len(text):]
	return text
}

func unpackStyles(packed unpacker, s *entry.Source) {
	head := packed.number()
	s.Doubtful, s.Lines = head&1 != 0, nil
	for range min(head/2, uint64(len(packed))) {
		s.Lines = append(s.Lines, int32(s.Line)+int32(packed.number()))
	}
	s.Text.Runs = make([]entry.Run, 0, len(packed)/2)
	for at := int32(0); len(packed) > 0; {
		at += int32(packed.number())
		s.Text.Runs = append(s.Text.Runs, entry.Run{At: at, Style: entry.Style(packed.number())})
	}
}

// packAnnotations encodes each as uvarints: its kind, its start and its length; then its value and its alt, each after its length.
func packAnnotations(dst []byte, annotations entry.Annotations) []byte {
	for _, a := range annotations {
		for _, number := range [...]int32{int32(a.Kind), a.From, a.To - a.From} {
			dst = binary.AppendUvarint(dst, uint64(number))
		}
		for _, text := range [...]string{a.Value, a.Alt} {
			dst = append(binary.AppendUvarint(dst, uint64(len(text))), text...)
		}
	}
	return dst
}

func unpackAnnotations(packed unpacker) (annotations entry.Annotations) {
	for len(packed) > 0 {
		a := entry.Annotation{Kind: entry.AnnotationKind(packed.number()), From: int32(packed.number())}
		a.To = a.From + int32(packed.number())
		a.Value = packed.text()
		a.Alt = packed.text()
		annotations = append(annotations, a)
	}
	return annotations
}
