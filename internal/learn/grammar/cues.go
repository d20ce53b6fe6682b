package grammar

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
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
		d.listOfLanguages(s)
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
	// A second label, such as a language, may stand before the form.
	if second, after := s.word(value); terms.Is(cue, terms.Inflection) && isDotted(second) && d.styleAt(s, value) == 0 && d.styleAt(s, after) != 0 {
		value = after
	}
	valueStyle := d.styleAt(s, value)
	isLabel := terms.Is(cue, terms.Inflection) && (isDotted(cue) || style != 0) && !isLanguage(cue)
	if isLabel && (valueStyle != 0 && valueStyle != style || s.spelling(value) == "-") {
		form := `"-" glued word`
		if valueStyle != 0 {
			form = d.nameOf(valueStyle) + "_form"
		}
		d.see("inflection after "+intro, s, only(habit{rule: inflected, zones: detail | addition, about: "An inflected form after " + cue,
			expr: "inflection:{ label:" + intro + ` ":"? label:second_label? form:` + group(form) + ` ("," form:` + group(form) + ")* }"}))
		return
	}
	field, isNamed := terms.FieldCalled(cue)
	startsParagraph := s.is(at-1, entry.Paragraph)
	if !isMarked || !s.is(at, entry.Capital) && style == 0 || style == 0 && !s.isOneOf(next, ":：") && !startsParagraph {
		return
	}
	if !isNamed && (value == next || !startsParagraph || style == 0 || s.inHead || d.book.Uses(cue) < 2*d.book.Often() || terms.Is(cue, terms.POS|terms.See)) {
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
		const variant = `variant:text(until stop | "," | boundary)`
		h.rule, h.zones, h.expr = comment, own, seq(start, "gap", variant, star(`"," `+variant))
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

// listOfLanguages proposes a paragraph such as "de: Haus, fr: maison, it: casa", which is no definition.
func (d *detector) listOfLanguages(s *stretch) {
	const fewest = 3
	items := 0
	for at := range s.outside {
		if s.is(at, entry.Word) && len(s.spelling(at)) <= 3 && s.spelling(at+1) == ":" && (at == s.from || s.isOneOf(at-1, ",;")) &&
			d.book.Uses(s.spelling(at)) >= d.book.Often() {
			items++
		} else if at == s.from {
			return
		}
	}
	if items >= fewest {
		const key = `/\pL{1,3}/ ":"`
		start := `after(para) &(` + key + ` text(until ("," | ";") ` + key + `, find stray) any)`
		d.see("list of languages", s, only(habit{rule: comment, zones: addition, about: "A list of words in other languages", prior: 3, start: start,
			expr: start + " note:text(find stray)"}))
	}
}

// stockPhrases proposes that a later paragraph which many entries have word for word, such as "No synonyms.", is no definition.
func (d *detector) stockPhrases() {
	const longest = 12 // tokens
	counts := tally.Of[string]{}
	isWhole := func(s *stretch) bool {
		isParagraph := s.member == entry.MemberDefinition && s.is(s.from-1, entry.Paragraph) && s.endsParagraph(s.to)
		isPhrase := s.is(s.from, entry.Word) && s.to-s.from > 1 && s.to-s.from <= longest
		return isParagraph && isPhrase && !strings.ContainsAny(s.span(s.from, s.to), "()[]")
	}
	for i := range d.loose {
		if s := &d.loose[i]; isWhole(s) && !s.inHead {
			counts[s.span(s.from, s.to)]++
		}
	}
	phrases := counts.Top(8, max(d.specimens/20, 2*d.book.Often()))
	for i := range d.loose {
		if s := &d.loose[i]; isWhole(s) && slices.Contains(phrases, s.span(s.from, s.to)) {
			d.see("stock phrase", s, only(habit{rule: comment, zones: addition, expr: "after(para) note:@stock end", about: "A stock phrase",
				words: d.grown("stock phrase", "stock", phrases), prior: 8}))
		}
	}
}

// quotedGlosses proposes, where most definitions are a gloss in quotes, that what follows one is a note.
func (d *detector) quotedGlosses() {
	var quoted []*stretch
	for i := range d.loose {
		if s := &d.loose[i]; s.inHead && s.member == entry.MemberDefinition && quotes[s.spelling(s.from)] != "" {
			quoted = append(quoted, s)
		}
	}
	if 2*len(quoted) <= d.specimens || d.meaningStyle() != "" {
		return
	}
	for _, s := range quoted {
		closer := quotes[s.spelling(s.from)]
		for at := range s.outside {
			if at > s.from && s.spelling(at-1) == closer && s.spelling(at) == "(" {
				d.see("after a gloss", s, only(habit{rule: aside, zones: closing, expr: "after(" + literal(closer) + `) "(" note:enclosed ")"`,
					about: "Brackets after a gloss in quotes", prior: 3}))
			}
		}
		if s.is(s.to, entry.Paragraph) {
			d.see(laterParagraph.slot, s, only(laterParagraph))
		}
	}
}
