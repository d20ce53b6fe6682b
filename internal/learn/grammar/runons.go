package grammar

import (
	"github.com/dictproc/dictproc/entry"
)

// runOns proposes the phrases and derived words that an entry goes on with.
func (d *detector) runOns() {
	for i := range d.loose {
		s := &d.loose[i]
		if !s.isOpen() {
			continue
		}
		for at := range s.outside {
			if at == s.from && s.inHead && !s.is(at-1, entry.Paragraph) || !s.isFresh(at) && !s.isOneOf(at-1, ";:") {
				continue
			}
			style := s.token(at).Style() & (entry.Bold | d.headStyle | d.book.Named[entry.FieldHeadword] | d.book.Named[entry.FieldSubentry])
			startsWord := s.is(at, entry.Word) || s.isOneOf(at, "~-—") && s.is(at+1, entry.Word)
			switch {
			case style != 0 && startsWord && (at == s.from || s.token(at-1).Style()&style != style || s.is(at-1, entry.Mark)):
				d.styledRunOn(s, style&-style)
			case style == 0 && d.Setting == Capitals && d.isMarked(s, at):
				d.see("run-on in capitals", s, only(d.runOn("fresh &capitals", "form", "A phrase in capitals")))
			case d.styleAt(s, at) == 0 && s.isOneOf(at-1, dashes) && s.is(at, entry.Word) && d.has(partOfSpeech) && d.Setting != Styled:
				start := `(after(dash) | after(",") &/.*[` + d.Marks + `].*/) !part_of_speech &(plain(form) (pause bracketed)? ","? part_of_speech)`
				if d.Marks == "" {
					start = `after(dash) !part_of_speech &(plain(form) (pause bracketed)? ","? part_of_speech)`
				}
				d.see("run-on after a dash", s, only(d.runOn(start, "form", "A derived word after a dash")))
			case s.isOneOf(at, "~") && d.styleAt(s, at) != 0:
				d.styledRunOn(s, d.styleAt(s, at))
			}
		}
	}
}

func (d *detector) styledRunOn(s *stretch, style entry.Style) {
	name := d.nameOf(style)
	d.see("run-on in "+name, s, func() []habit {
		form := name + "_form"
		first := in(name, `word | ("~" | "-" | "—") any`)
		plain := d.runOn(seq("after_pause", not(d.ifAny(senseLetter)), "&"+first), form, "A phrase or derived word in "+name)
		if !d.has(partOfSpeech) {
			return []habit{plain}
		}
		described := d.runOn(seq("after_pause", not(d.ifAny(senseLetter)), `&((after(dash) part_of_speech)? `+first+")"), form,
			plain.about+", perhaps after its part of speech")
		described.expr = seq(described.start, "subentry:{ part_of_speech?", runOnForms(form), "run_on_body }")
		return []habit{plain, described}
	})
}

func (d *detector) runOn(start, form, about string) habit {
	return habit{rule: derived, zones: runOn, start: start, expr: seq(start, "subentry:{", runOnForms(form), "run_on_body }"), about: about,
		forms: forms{tilde: true}}
}

func runOnForms(form string) string {
	return "headword:" + form + when(form != "form", ` (("," | "or")+ variant:`+form+")*")
}
