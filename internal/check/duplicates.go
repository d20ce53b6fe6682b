package check

import (
	"crypto/sha256"

	"github.com/dictproc/dictproc/entry"
)

type digest [sha256.Size]byte

func (b *book) checkDuplicate(at int, r *entry.Record) {
	if r.Headword == "" {
		return
	}
	sum := sha256.Sum256([]byte(entry.OneLine(r.Text)))
	first, seen := b.texts[sum]
	if !seen {
		b.texts[sum] = at
		return
	}
	// A form that is listed beside each of its homographs is no duplicate.
	if b.heads[at].pointsTo != "" && first != at-1 && b.inflects(at, r) {
		return
	}
	place := b.heads[first].place
	b.report(Duplicate, at, "%q repeats the entry at %s:%d", r.Headword, place.File, place.Line)
}

// inflects reports whether a brief entry ends in another headword that starts as its own does.
func (b *book) inflects(at int, r *entry.Record) bool {
	base := b.forms[b.heads[at].pointsTo]
	return base != "" && base != r.Headword && initial(base) == initial(r.Headword)
}
