package patch

import (
	"strings"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// leastContext is the bytes that must still stand on each side of a place, as far as the entry goes.
const leastContext = 3

// fit is how well some text stands in for the text around a place.
type fit struct {
	same  int // bytes of the context that are still there, and 1 for each end of the entry that is where it was
	could int // the most that there could be, without what would lie outside the entry, where a profile may now cut the page
}

// isEnough asks for two thirds of the context, and for more than halfway from the likest homograph to the whole.
func (f fit) isEnough(p *Place) bool {
	return 3*f.same >= 2*f.could && (p.Rival == 0 || 2*f.same > p.Rival+len(p.Before)+len(p.After)) && f.same > p.Rival
}

// find returns the offset of the place in an original whose text is not what it was, or -1 if there is none, or no best one.
func (p *Place) find(o *Original, old string) (at int, best fit) {
	from, to := o.bounds(p.Shared)
	text := o.Text.Plain[from:to]
	at = -1
	for i := 0; i+len(old) <= len(text); i++ {
		if !strings.HasPrefix(text[i:], old) || i < len(text) && !utf8.RuneStart(text[i]) {
			continue
		}
		switch here := p.fit(text[:i], text[i+len(old):]); {
		case here.same > best.same:
			at, best = from+i, here
		case here.same == best.same:
			at = -1
		}
	}
	return at, best
}

// fit is zero unless the place's nearest characters are on both sides.
func (p *Place) fit(left, right string) (f fit) {
	nearLeft, nearRight := min(leastContext, len(left), len(p.Before)), min(leastContext, len(right), len(p.After))
	if !strings.HasSuffix(left, p.Before[len(p.Before)-nearLeft:]) || !strings.HasPrefix(right, p.After[:nearRight]) {
		return f
	}
	const slack = 8 // characters that an edit may have added
	left, right = lastCharacters(left, utf8.RuneCountInString(p.Before)+slack), firstCharacters(right, utf8.RuneCountInString(p.After)+slack)
	for _, side := range [2][2]string{{p.Before, left}, {p.After, right}} {
		was, is := side[0], side[1]
		f.same, f.could = f.same+len(was), f.could+min(len(was), len(is))
		for _, h := range diff(entry.Text{Plain: was}, entry.Text{Plain: is}) {
			f.same -= h.to - h.from
		}
		if was == is {
			f.same++
		}
	}
	return f
}
