package grammar

import (
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/terms"
)

// cues proposes the fields that a word introduces, such as "pl." or "Etymology:".
func (d *detector) cues() {
	for i := range d.loose {
		s := &d.loose[i]
		for at := range s.outside {
			if s.isOpen() && s.is(at, entry.Word) && (s.isFresh(at) || s.isOneOf(at-1, ";")) {
				d.cueAt(s, at)
			}
		}
	}
}

func (d *detector) cueAt(s *stretch, at int) {
	cue, next := s.word(at)
	style, value := d.styleAt(s, at), s.skip(next, ":："+dashes)
	isMarked := value > next || style != 0 && d.styleAt(s, value) != style
	if !s.is(value, entry.Word|entry.Mark|entry.Number) && (style == 0 || !s.is(value, entry.Paragraph)) {
		return
	}
	intro := in(d.nameOf(style), literal(cue))
	if valueStyle := d.styleAt(s, value); terms.Is(cue, terms.Inflection) && (isDotted(cue) || style != 0) && (valueStyle != 0 && valueStyle != style || s.spelling(value) == "-") {
		form := `"-" glued word`
		if valueStyle != 0 {
			form = in(d.nameOf(valueStyle), `!"," !number any`) + "+"
		}
		d.see("inflection after "+intro, s, only(habit{rule: inflected, zones: detail | addition, about: "An inflected form after " + cue,
			expr: "inflection:{ label:" + intro + ` ":"? form:` + group(form) + ` ("," form:` + group(form) + ")* }"}))
		return
	}
	field, isNamed := terms.FieldCalled(cue)
	startsParagraph := s.is(at-1, entry.Paragraph)
	if !isMarked || !s.is(at, entry.Capital) && style == 0 || style == 0 && !s.isOneOf(next, ":：") && !startsParagraph {
		return
	}
	if !isNamed && (!startsParagraph || style == 0 || s.inHead || d.book.Uses(cue) < 2*d.book.Often() || terms.Is(cue, terms.POS|terms.See)) {
		return
	}
	start := seq("fresh", intro, when(value > next, "&(separator | dash)"))
	content := "text(until stop | boundary)"
	if startsParagraph {
		start, content = seq("after(para)", intro), "enclosed"
	}
	h := habit{start: start, zones: addition, about: "What follows " + cue}
	switch {
	case !isNamed || field == entry.FieldNote:
		h.rule, h.expr = comment, "note:("+seq(start, "gap", content)+")"
		h.prior = 3
	case field == entry.FieldEtymology:
		h.rule, h.zones, h.expr = lastOrigin, own, seq(start, "gap etymology:"+content)
	case field == entry.FieldVariant:
		h.rule, h.zones, h.expr = otherForm, own, seq(start, `(gap variant:text(until stop | "," | boundary) &(pause (end | boundary) | ","))+`)
		h.rule, h.start = comment, h.expr
		h.start = start
		h.expr = seq(start, `gap variant:text(until stop | "," | boundary) ("," variant:text(until stop | "," | boundary))*`)
	case field == entry.FieldExample:
		h.rule, h.expr = quotation, seq(start, "gap example:prose")
	case field == entry.FieldPronunciation:
		h.rule, h.zones, h.expr = comment, own, seq(start, "gap pronunciation:"+content)
	default:
		return
	}
	h.start = seq(h.start, "gap any")
	d.see("cue "+strings.ToLower(start), s, only(h))
}
