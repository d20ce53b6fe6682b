package grammar

import (
	"cmp"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
)

// sighting is a run of one of the profile's own styles in free text.
type sighting struct {
	*stretch
	at int
}

// namedStyles proposes for each style the field that it is named for.
func (d *detector) namedStyles() { d.ownStyles(true) }

// otherStyles proposes any field for each of the profile's other styles.
func (d *detector) otherStyles() {
	if d.ownStyles(false); d.Setting == Alone {
		d.restOfHead()
	}
}

func (d *detector) ownStyles(named bool) {
	for i, style := range d.Styles {
		if style.IsNamed != named {
			continue
		}
		bit := entry.FirstClass << i
		var seen []sighting
		for j := range d.loose {
			s := &d.loose[j]
			for at := s.from; at < s.to; at++ {
				if s.token(at).Style()&bit != 0 && (at == s.from || s.token(at-1).Style()&bit == 0) {
					seen = append(seen, sighting{s, at})
				}
			}
		}
		inSentences := tally.Most(seen, func(one sighting) bool {
			return one.at > one.from && one.is(one.at-1, entry.Word) && one.token(one.at-1).Style()&^d.book.Named[entry.FieldDefinition] == 0 &&
				!one.is(one.at, entry.Line)
		})
		// Only its place can tell what a style with no name holds.
		isPlaced := style.IsNamed || style.IsColumn || style.Language != "" || tally.Most(seen, func(one sighting) bool { return one.inHead && one.at <= one.from+1 })
		for _, one := range seen {
			if !inSentences && isPlaced && d.inSlot("style "+style.Name).witnesses == nil {
				d.see("style "+style.Name, one.stretch, func() []habit { return d.styleHabits(style, len(d.slots["style "+style.Name].witnesses)) })
			}
		}
	}
}

func (d *detector) styleHabits(style Style, witnesses int) (options []habit) {
	switch {
	case style.Language != "":
		if 2*witnesses < d.specimens {
			return nil
		}
		return []habit{{rule: equivalent, zones: opening | addition, expr: "translation." + style.Language + ":" + in(style.Name, "text(find stray)"),
			about: "A translation into " + style.Language}}
	case style.IsNamed:
		return d.fieldHabits(style, style.Field, witnesses)
	}
	for _, field := range []entry.Field{entry.FieldPOS, entry.FieldPronunciation, entry.FieldLabel, entry.FieldEtymology} {
		if d.named(field) == "" {
			options = append(options, d.fieldHabits(style, field, witnesses)...)
		}
	}
	return options
}

// fieldHabits is the ways in which a style may hold a field.
func (d *detector) fieldHabits(style Style, field entry.Field, witnesses int) []habit {
	name := style.Name
	all := in(name, "text(find stray)")
	h := habit{expr: field.String() + ":" + all, about: "The " + field.String() + ", in its own style", zones: detail | addition}
	if style.IsColumn {
		h.zones, h.about = detail|own, "The "+field.String()+", in its own column"
	}
	switch field {
	case entry.FieldPOS:
		h.rule = partOfSpeech
		if !style.IsColumn {
			h.zones = detail | opening | divider
			h.expr = choice(`"(" pos:`+all+` ")"`, `&`+name+` "(" pos:text ")"`, h.expr)
		}
	case entry.FieldPronunciation:
		h.rule, h.expr = spoken, choice(in(name, `"[" pronunciation:(&`+name+` text) "]"`), `"/" &`+name+` pronunciation:text(until "/") "/"`,
			`"(" pronunciation:`+all+` ")"`, `"//"`, h.expr)
	case entry.FieldEtymology:
		h.rule, h.zones, h.expr = lastOrigin, detail|own, choice(`"[" &`+name+` etymology:enclosed "]"`, "etymology:"+in(name, "enclosed"))
	case entry.FieldInflection:
		h.rule = inflected
	case entry.FieldVariant:
		h.rule = comment
	case entry.FieldLabel:
		h.rule, h.zones = usage, opening|addition
	case entry.FieldSource:
		h.rule, h.zones = cited, addition
	case entry.FieldNote:
		h.rule = comment
	case entry.FieldHomograph:
		h.rule, h.zones, h.expr = homograph, lead|afterForm, "homograph:"+in(name, "number")
	case entry.FieldN:
		h.rule, h.zones, h.expr, h.prior = senseNumber, numbering, `"("? n:`+in(name, "number | word")+` ("." | ")")?`, 3
	case entry.FieldTranslation:
		h.rule, h.zones = equivalent, opening|addition
	case entry.FieldExample:
		return d.quotedParagraphs(name, "&"+name)
	case entry.FieldXref:
		return d.pointerHabits(name)
	case entry.FieldDefinition:
		if 2*witnesses < d.specimens {
			return nil
		}
		h = habit{rule: newSense, forms: forms{meaning: name}, prior: 1}
	default:
		return nil
	}
	return []habit{h}
}

// pointerHabits is for a style that holds references, and perhaps words that introduce them.
func (d *detector) pointerHabits(name string) (options []habit) {
	h := habit{rule: pointer, zones: detail | addition, start: "&" + in(name, "any | stray"), about: "References, in their own style"}
	for _, target := range []string{cmp.Or(d.named(entry.FieldHeadword), "bold"), "link"} {
		h.expr = seq(h.start, "("+choice(in(name, choice("xref:{ "+styledTarget(target)+" }", "mark", `label:(!`+target+" (word | number | mark))+")),
			"&"+name+` "("`, `")"`)+")+")
		options = append(options, h)
	}
	h.expr = seq(h.start, "xref:"+in(name, `text(until "," | ";", find stray)`))
	return append(options, h)
}

// restOfHead proposes that what else stands in a headword's own block is no definition, if another block follows.
func (d *detector) restOfHead() {
	for i := range d.loose {
		if s := &d.loose[i]; s.inHead && s.member == entry.MemberDefinition && d.isMarked(s, s.from) && s.is(s.skip(s.to, punctuation), entry.Paragraph) {
			d.see("rest of the head", s, only(habit{rule: aside, zones: detail, about: "The rest of the headword's block", prior: 3,
				expr: "!after(para) note:text(find stray) &para"}))
		}
	}
}
