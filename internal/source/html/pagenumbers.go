package html

import (
	"bytes"
	"regexp"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// How transcribers, EPUB and ARIA mark the start of a printed page.
var (
	pageClass   = regexp.MustCompile(`(?i)(^|\s)(page[-_]?(num|number|no|break|mark)|pb|pagina)($|\s)`)
	pageType    = regexp.MustCompile(`(^|\s)(doc-)?pagebreak($|\s)`)
	pageAnchor  = regexp.MustCompile(`(?i)^page[-_]?(\d+|[ivxlc]+)$`)
	pageComment = regexp.MustCompile(`(?i)^<!--\s*page\s+(\d+|[ivxlc]+)\s*-->$`)
)

func isMarkedAsPageNumber(e *block.Element) bool {
	return len(e.Attributes) > 0 && (pageClass.MatchString(e.Attribute("class")) || pageType.MatchString(e.Attribute("epub:type")+" "+e.Attribute("role")))
}

// readPageNumber notes the number that the element of the start tag in hand holds or names, if it is
// a page's. It then returns the element as one that is left out.
func (r *reader) readPageNumber(e *element, selfClosed bool) *element {
	named := r.pageInAnchor()
	if !e.mayBePageNumber && (named == "" || e.Name != "a" && e.Name != "span" || e.has("href") && r.attribute("href") != "#"+r.attribute("id")) {
		return e
	}
	printed, isShort := "", true
	if !selfClosed {
		printed, isShort = r.preview.textOf(e.Name, r.ahead())
	}
	number, alone := block.PageNumberIn(printed)
	switch chosen := e.is&r.Pages != 0; {
	case !isShort && !chosen:
		return e
	case printed == "" && isShort:
		number, _ = block.PageNumberIn(r.attribute("title") + " " + r.attribute("aria-label"))
		if number == "" {
			number = named
		}
	case !chosen && (!alone || r.preview.isCited() || !e.mayBePageNumber && number != named):
		return e
	}
	if number != "" && (e.parent.leftOut != block.PageNumber || !r.hasWaitingPage()) {
		r.addPoint(entry.PageBreak, number)
	}
	return r.like(e, e.parent, e.key+pageNumberKey)
}

func (r *reader) pageInAnchor() string {
	for _, a := range r.attributes {
		if (string(a.name) == "id" || string(a.name) == "name") && len(a.value) > len("page") && a.value[0]|0x20 == 'p' {
			if match := pageAnchor.FindSubmatch(a.value); match != nil {
				return withoutLeadingZeros(match[1])
			}
		}
	}
	return ""
}

func withoutLeadingZeros(number []byte) string { return string(bytes.TrimLeft(number, "0")) }

func (r *reader) hasWaitingPage() bool {
	list := r.text.Annotations
	return r.waiting > 0 && list[len(list)-1].Kind == entry.PageBreak
}

func (r *reader) readComment() {
	if match := pageComment.FindSubmatch(r.raw[:min(len(r.raw), 40)]); match != nil {
		r.addPoint(entry.PageBreak, withoutLeadingZeros(match[1]))
	}
}
