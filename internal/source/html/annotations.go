package html

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// annotator is what the reader knows of the annotations that are under way. Those that
// are made while a block has no text stay in the builder, for the first text that comes.
type annotator struct {
	target   string // of the latest link
	link     int    // its annotation in the block in hand, from 1; 0 if it has none yet
	rubyFrom int    // where the base of the next ruby starts
	waiting  int    // how many of the last annotations may be of the text that is to come
	doubts   int    // of the block in hand
	passedOn entry.Annotations

	initial      *initial
	picturesFrom int // the annotation of the first picture since the last block that doesn't float, from 1
}

func (r *reader) addPoint(kind entry.AnnotationKind, value string) {
	at := int32(r.text.Len())
	r.text.Annotations = append(r.text.Annotations, entry.Annotation{Kind: kind, From: at, To: at, Value: value})
	r.waiting++
}

// noteDoubt records why the token in hand was mended, if it was.
func (r *reader) noteDoubt() {
	if r.doubt != "" {
		r.addDoubt(r.doubt)
	}
}

func (r *reader) addDoubt(doubt string) {
	const mostToABlock = 100
	if r.doubts < mostToABlock {
		r.doubts++
		r.addPoint(entry.Doubt, doubt)
	}
}

// annotate notes what the start tag in hand says beside its text.
func (r *reader) annotate(e *element) {
	if e.Name == "ruby" {
		r.rubyFrom = r.text.Len()
	}
	if len(r.attributes) == 0 || e.leftOut != "" && e.leftOut != block.Hidden || e.code {
		return
	}
	if e.Name == "a" {
		r.target, r.link = strings.TrimSpace(r.attribute("href")), 0
	}
	id := r.attribute("id")
	if id != "" {
		r.addPoint(entry.Anchor, id)
	}
	if name := r.attribute("name"); e.Name == "a" && name != "" && name != id {
		r.addPoint(entry.Anchor, name)
	}
}

// annotateText hears of new text, which starts at an offset or after the space there.
func (r *reader) annotateText(from int) {
	from = r.text.SkipSpace(from)
	list := r.text.Annotations
	for i := len(list) - r.waiting; i < len(list); i++ {
		if list[i].Kind == entry.Anchor || list[i].Kind == entry.PageBreak {
			list[i].From, list[i].To = int32(from), int32(from)
		}
	}
	r.waiting = 0
	if !r.top().linked {
		return
	}
	if r.link == 0 {
		r.text.Annotations = append(list, entry.Annotation{Kind: entry.LinkTarget, From: int32(from), Value: r.target})
		r.link = len(r.text.Annotations)
	}
	r.text.Annotations[r.link-1].To = int32(r.text.Len())
}

// passOnAnchors gives the anchors at the end of a block that has no end tag to the block that starts.
func (r *reader) passOnAnchors() {
	if r.waiting == 0 || r.text.Len() == 0 || r.top().leftOut != "" {
		return
	}
	list := r.text.Annotations
	settled := len(list) - r.waiting
	rest := slices.DeleteFunc(list[settled:], func(a entry.Annotation) bool {
		if a.Kind == entry.Anchor {
			r.passedOn = append(r.passedOn, entry.Annotation{Kind: a.Kind, Value: a.Value})
		}
		return a.Kind == entry.Anchor
	})
	r.text.Annotations = list[:settled+len(rest)]
}

// startAnnotations starts those of the next block.
func (r *reader) startAnnotations() {
	r.text.Annotations = append(r.text.Annotations, r.passedOn...)
	r.waiting, r.passedOn, r.link, r.rubyFrom = len(r.passedOn), r.passedOn[:0], 0, 0
	r.doubts, r.picturesFrom = 0, 0
}

// emitAnnotationsAlone sends the waiting annotations of some kinds as a block without text.
// It looks only at those from an index on.
func (r *reader) emitAnnotationsAlone(from int, kinds ...entry.AnnotationKind) {
	alone := block.Block{Line: r.line, Element: &r.top().Element}
	rest := slices.DeleteFunc(r.text.Annotations[from:], func(a entry.Annotation) bool {
		if slices.Contains(kinds, a.Kind) {
			alone.Annotations = append(alone.Annotations, a)
		}
		return slices.Contains(kinds, a.Kind)
	})
	r.text.Annotations, r.waiting = r.text.Annotations[:from+len(rest)], from+len(rest)
	if alone.Annotations != nil {
		r.send(&alone)
	}
}

// addReading takes text of an rt element, which belongs to the text since the ruby's start or its last reading.
func (r *reader) addReading(text []byte) {
	reading, end := norm.NFC.String(string(bytes.Join(bytes.Fields(text), []byte(" ")))), r.text.Len()
	if reading == "" {
		return
	}
	list := r.text.Annotations
	if last := len(list) - 1; last >= 0 && list[last].Kind == entry.Ruby && int(list[last].To) == end {
		list[last].Value += reading
		return
	}
	from := r.text.SkipSpace(r.rubyFrom)
	r.text.Annotations = append(list, entry.Annotation{Kind: entry.Ruby, From: int32(from), To: int32(end), Value: reading})
	r.rubyFrom, r.waiting = end, 0
}
