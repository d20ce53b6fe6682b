package grammar

import (
	"github.com/dictproc/dictproc/entry"
)

// quotes gives each opening quote its mate.
var quotes = map[string]string{`"`: `"`, "“": "”", "‘": "’", "«": "»", "„": "“"}

// examples proposes the ways in which quotations and their sources are set.
func (d *detector) examples() {
	for i := range d.loose {
		s := &d.loose[i]
		if !s.isOpen() {
			continue
		}
		for at := range s.outside {
			if !s.isFresh(at) && !s.isOneOf(at-1, ":") || at == s.from && s.inHead {
				continue
			}
			if style := d.styleAt(s, at); style != 0 && style != entry.Bold && style&d.headStyle == 0 && (at == s.from || d.styleAt(s, at-1) != style) {
				d.styledSentence(s, at, style)
			}
			if closer := quotes[s.spelling(at)]; closer != "" && closer != "’" && at > s.from && s.isFresh(at) {
				opener := literal(s.spelling(at))
				quote := seq(opener, "quote:text(until "+literal(closer)+")", literal(closer))
				d.see("quoted "+opener, s, only(habit{rule: quotation, zones: closing, about: "A quotation in quotes",
					expr: seq("fresh spaced example:{", quote, optional(when(d.has(cited), "cited")), "}")}))
			}
		}
		d.signedParagraph(s)
	}
}

// styledSentence looks at a run of a style where a sentence could start.
func (d *detector) styledSentence(s *stretch, at int, style entry.Style) {
	name, end := d.nameOf(style), s.runEnd(at, style)
	isLast := s.skip(end, punctuation) >= s.to
	const sourceTokens = 10
	if isLast && s.isFresh(at) && end-at <= sourceTokens && s.is(at, entry.Capital|entry.Number) {
		d.see("source in "+name, s, only(habit{rule: cited, zones: closing, about: "An authority in " + name,
			expr: seq(`(fresh | after('"' | "”"))`, "&"+in(name, "capital | number"), not(d.ifAny(partOfSpeech)), "source:"+in(name, `text(until "(" any ")")`))}))
	}
	if end-at < 3 || !s.is(at, entry.Word) {
		return
	}
	if s.is(at-1, entry.Paragraph) && isLast {
		if end-at > sourceTokens {
			d.see("paragraph in "+name, s, func() []habit { return d.quotedParagraphs(name, "after(para) &("+in(name, "text")+" pause end)") })
		}
		return
	}
	after := "fresh"
	if !s.isFresh(at) {
		after = `after(":")`
	}
	d.see("sentence in "+name+" "+after, s, func() []habit {
		start := seq(after, not(d.ifAny(partOfSpeech)), "&"+in(name, `word (any | ",") ","? any`), "(&capital | !after(stop | abbreviation))")
		alone := habit{rule: quotation, zones: addition, start: start, expr: seq(start, "example:"+in(name, "text")), about: "An example in " + name}
		translated := alone
		translated.expr = seq(start, "example:{ quote:"+in(name, "text"), "(pause !boundary translation:prose)? }")
		translated.about += ", with its translation"
		return []habit{alone, translated}
	})
}

// quotedParagraphs is the habits for examples in a style, of which each may be followed by its source.
func (d *detector) quotedParagraphs(style, start string) []habit {
	alone := habit{rule: quotation, zones: addition, start: start, about: "A quotation in " + style}
	translation := d.named(entry.FieldTranslation)
	quote := seq("quote:"+in(style, text(translation, "stray")), optional(when(translation != "", "gap translation:"+in(translation, text("", "stray")))))
	alone.expr = seq(start, "example:{", quote, "}")
	signed := alone
	isOwnStyle := d.classes.Style(style) >= entry.FirstClass
	signed.expr = seq(start, "example:{", quote, `("."? para &short_line`, when(isOwnStyle, "!"+style), "!bold !dash source:text)? }")
	signed.about += ", with its source below"
	// A book may set an example's translation as it does a gloss.
	if gloss := d.named(entry.FieldDefinition); translation == "" && gloss != "" {
		translated := alone
		translated.expr = seq(start, "example:{", quote, optional("pause translation:"+in(gloss, text("", "stray"))), "}")
		translated.about += ", with its translation"
		return []habit{translated, alone, signed}
	}
	return []habit{alone, signed}
}

// signedParagraph looks for a paragraph that ends with a dash and a few words.
func (d *detector) signedParagraph(s *stretch) {
	const sourceTokens = 24
	if !s.is(s.from-1, entry.Paragraph) || s.inHead {
		return
	}
	for at := range s.outside {
		if dash := s.spelling(at); s.isOneOf(at, "—–") && at > s.from+3 && s.to-at < sourceTokens && at+1 < s.to {
			before := text(literal(dash), "stray")
			start := seq("after(para) !bold", "&("+before, literal(dash), "any)")
			d.see("signed with "+dash, s, only(habit{rule: quotation, zones: addition, start: start, about: "A quotation with its source after a dash",
				expr: seq(start, "example:{ quote:"+before, literal(dash), "source:text(find stray) }")}))
		}
	}
}
