package entry

import "slices"

// AnnotationKind says what an Annotation stands for.
type AnnotationKind uint8

// The store keeps these numbers, so a new kind goes last.
const (
	LinkTarget  AnnotationKind = iota // its value is the target, as the page spells it
	Anchor                            // a name that links may lead to
	Picture                           // its source. It covers the letter that it stands for, if any
	Ruby                              // the reading that is set over the text
	PageBreak                         // the number of the printed page that starts here
	Doubt                             // a reason to check the text against its page
	SharedBlock                       // a shared block where the page has it; entries just before may have copies
)

// Annotation is what a page holds at a place in an entry, beside text and style.
type Annotation struct {
	Kind     AnnotationKind
	From, To int32 // in bytes; the same for a point
	Value    string
	Alt      string // of a picture
}

// Annotations is the annotations of one text, in the order of the page.
type Annotations []Annotation

// Append adds the annotations of a text that stands at an offset in this one.
func (list Annotations) Append(more Annotations, offset int) Annotations {
	for _, a := range more {
		a.From, a.To = a.From+int32(offset), a.To+int32(offset)
		list = append(list, a)
	}
	return list
}

// Cut parts the annotations as a text is parted: into what ends at one offset, and what starts at
// another, after some white space. A point in that space goes with the second part.
func (list Annotations) Cut(end, start int) (first, second Annotations) {
	for _, a := range list {
		// A picture or a doubt at the very end of the first part still belongs to it.
		trails := int(a.From) == end && end < start && (a.Kind == Picture || a.Kind == Doubt)
		if int(a.From) < end || trails {
			head := a
			head.To = min(a.To, int32(end))
			first = append(first, head)
		}
		if int(a.To) > start || int(a.From) >= end && !trails {
			a.From, a.To = max(a.From-int32(start), 0), max(a.To-int32(start), 0)
			second = append(second, a)
		}
	}
	return first, second
}

// PageAt returns the printed page at an offset, given the one before the text.
func (list Annotations) PageAt(at int, before string) string {
	for _, a := range list {
		if a.Kind == PageBreak && int(a.From) <= at {
			before = a.Value
		}
	}
	return before
}

// maxDoubts bounds the doubts that are listed for one entry.
const maxDoubts = 10

// Doubts lists the doubts, each once.
func (list Annotations) Doubts() (doubts []string) {
	for _, a := range list {
		if a.Kind == Doubt && len(doubts) < maxDoubts && !slices.Contains(doubts, a.Value) {
			doubts = append(doubts, a.Value)
		}
	}
	return doubts
}
