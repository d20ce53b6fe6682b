package grammar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// numerals are the series in which senses are counted. Each is known by its first two.
var numerals = []struct {
	rule       rule
	first      *regexp.Regexp
	expr, name string
}{
	{senseNumber, regexp.MustCompile(`^[12]$`), `/\d\d?/`, "A sense's number"},
	{senseNumber, regexp.MustCompile(`^[١٢۱۲१२১২๑๒１２]$`), `/\p{Nd}\p{Nd}?/`, "A sense's number"},
	{senseNumber, regexp.MustCompile(`^II$`), `/[IVX]+/`, "A sense's Roman number"},
	{senseLetter, regexp.MustCompile(`^[ab]\.?$`), `/[a-z]\.?/`, "A sense's letter"},
	{senseLetter, regexp.MustCompile(`^[аб]\.?$`), `/[а-я]\.?/`, "A sense's letter"},
}

// dividers are signs that have no use but to start a sense or an example.
var dividers = strings.Fields("|| ‖ ◊ ◇ ♦ ◆ • ● ■ □ ▪ ▶ ► ¶ //")

var laterParagraph = habit{rule: paragraph, zones: remark, slot: "later paragraph", expr: "after(para) !boundary note:prose",
	about: "A note in a paragraph of its own", prior: 3}

// numbers proposes the ways in which senses are counted or parted.
func (d *detector) numbers() {
	for i := range d.loose {
		s := &d.loose[i]
		if !s.isOpen() {
			continue
		}
		for at := range s.outside {
			d.numberAt(s, at)
			for _, sign := range []string{s.spelling(at), s.span(at, at+2)} {
				if s.is(at, entry.Mark) && s.is(at, entry.Spaced) && slices.Contains(dividers, sign) && (at+len(sign)/2 < s.to) &&
					(sign != "||" || s.is(at+2, entry.Spaced)) {
					d.see("divider "+sign, s, only(habit{rule: newSense, zones: divider, expr: "@divider", about: "A sign between senses",
						words: []listed{{"divider", sign}}, prior: 3}))
				}
			}
		}
		if s.isOneOf(s.to-1, "—–") && s.is(s.to, entry.End) {
			d.see("last dash", s, only(habit{rule: newSense, zones: divider, expr: "dash end", about: "A dash before the next entry", prior: 3}))
		}
		// Where senses have numbers, a later paragraph without one is none.
		if s.member == entry.MemberDefinition && !s.inHead && s.is(s.from-1, entry.Paragraph) && 8*d.witnessesOf(senseNumber) > d.specimens {
			d.see(laterParagraph.slot, s, only(laterParagraph))
		}
	}
}

// witnessesOf counts the specimens that have shown the commonest habit of a rule.
func (d *Draft) witnessesOf(r rule) (most int) {
	for i := range d.habits {
		if h := &d.habits[i]; h.rule == r {
			most = max(most, len(h.witnesses))
		}
	}
	return most
}

func (d *detector) numberAt(s *stretch, at int) {
	if strings.HasPrefix(s.spelling(at), "②") || strings.HasPrefix(s.spelling(at), "❷") {
		d.see("circled number", s, only(habit{rule: senseNumber, zones: numbering, expr: `n:/[①-⑳❶-❿]/`, about: "A sense's number in a circle"}))
	}
	opener, closer, numeral := "", "", at
	if s.is(at, entry.Opener) && s.is(at+2, entry.Closer) {
		opener, closer, numeral = s.spelling(at), s.spelling(at+2), at+1
	} else if s.is(at, entry.Opener) && s.spelling(at+2) == "." && s.is(at+3, entry.Closer) {
		opener, closer, numeral = s.spelling(at), "."+s.spelling(at+3), at+1
	} else if s.isOneOf(at+1, ".)") && !s.is(at+1, entry.Spaced) {
		closer = s.spelling(at + 1)
	}
	style := d.styleAt(s, numeral)
	if !s.is(at, entry.Spaced) && !s.isOneOf(at-1, dashes) || s.token(numeral).Style()&(entry.Superscript|entry.Subscript) != 0 || len(s.spelling(numeral)) > 3 {
		return
	}
	for _, series := range numerals {
		isDottedLetter := s.is(numeral, entry.Abbreviation)
		if !series.first.MatchString(s.spelling(numeral)) || closer == "" && !isDottedLetter && style == 0 && (series.rule == senseLetter || !s.isFresh(at)) {
			continue
		}
		mark := seq(when(opener != "", literal(opener)), "n:"+in(d.nameOf(style), series.expr), when(closer != "", literal(closer)))
		if series.rule == senseLetter && (closer == "." || isDottedLetter) {
			dotted := strings.Replace(series.expr, `\.?`, `\.`, 1)
			mark = "n:" + group(in(d.nameOf(style), choice(dotted, series.expr+` glued "."`)))
		}
		d.see(series.rule.String()+" "+mark, s, func() []habit {
			h := habit{rule: series.rule, zones: numbering, about: series.name + d.inStyle(style)}
			if series.rule == senseLetter {
				h.zones = lettering
			}
			strict, loose := h, h
			strict.expr = seq("after_field", mark, "spaced")
			loose.expr = seq("spaced", mark, "spaced")
			return []habit{strict, loose}
		})
	}
}
