package grammar

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
)

// headwords proposes what stands around and within them: homograph numbers, variants and optional letters.
func (d *detector) headwords() {
	lastWords := tally.Of[string]{}
	for i := range d.heads {
		s := &d.heads[i]
		d.homographs(s)
		d.noteBefore(s)
		d.withinForm(s)
		d.posInForm(s, lastWords)
		d.afterForm(s)
	}
	for i := range d.loose {
		if s := &d.loose[i]; s.inHead && s.isOpen() {
			d.otherForms(s)
		}
	}
}

// noteBefore looks for a remark in square brackets that has been taken for the headword after it.
func (d *detector) noteBefore(s *stretch) {
	b, found := s.bracketAt(0)
	if !found || b.opener != "[" || s.from >= b.to || !s.is(b.to+1, entry.Word) || s.is(b.to+1, entry.Spaced) && !d.isMarked(s, b.to+1) {
		return
	}
	headword := choice("glued word", when(d.Setting == Styled, in(d.Style, "word")))
	d.see("note before", s, only(habit{rule: foreword, zones: lead, about: "A remark before the headword", prior: 8,
		expr: `"[" note:text "]" &(` + headword + ")"}))
}

var smallNumeral = regexp.MustCompile(`^([1-9¹²³⁴⁵⁶⁷⁸⁹]|I{1,3}|IV|VI{0,3})$`)

func (d *detector) homographs(s *stretch) {
	for at := range s.from {
		if smallNumeral.MatchString(s.spelling(at)) {
			numeral := numeralLike(s, at)
			d.see("homograph before "+numeral, s, only(habit{rule: homograph, zones: lead, about: "A homograph's number before the headword",
				expr: "homograph:" + numeral + ` ("." | ")" | "]")? &(mark* (word | bracketed))`}))
		}
	}
	// Where a plain headword takes a Roman number for its first word, the number is all that it shows.
	if smallNumeral.MatchString(s.spelling(s.from)) && s.is(s.from+1, entry.Word|entry.Opener) && d.Setting != Styled {
		numeral := numeralLike(s, s.from)
		d.see("homograph before "+numeral, s, only(habit{rule: homograph, zones: lead, about: "A homograph's number before the headword", prior: 2,
			expr: "homograph:" + numeral + ` ("." | ")" | "]")? &(mark* (word | bracketed))`}))
	}
	last, _ := utf8.DecodeLastRuneInString(s.spelling(s.to - 1))
	switch after := s.skip(s.to, ".,"); {
	case s.is(s.to-1, entry.Word) && unicode.IsNumber(last):
		d.see("homograph in the word", s, only(habit{rule: formGoesOn, about: "A homograph's number", forms: forms{numbered: true}, prior: bitsIf(last > '9', 4)}))
	case s.to-s.from > 1 && smallNumeral.MatchString(s.spelling(s.to-1)):
		d.homographAfter(s, s.to-1, "")
	case smallNumeral.MatchString(s.spelling(s.to)):
		d.homographAfter(s, s.to, "")
	case s.is(after, entry.Opener) && smallNumeral.MatchString(s.spelling(after+1)) && s.is(after+2, entry.Closer):
		d.homographAfter(s, after+1, s.spelling(after))
	case after > s.to && smallNumeral.MatchString(s.spelling(after)) && s.token(after).Style()&d.headStyle != 0 && !s.is(after, entry.Number):
		d.homographAfter(s, after, ".")
	}
}

func numeralLike(s *stretch, at int) string {
	switch style := s.token(at).Style(); {
	case style&entry.Superscript != 0:
		return `superscript(/\d\d?/)`
	case style&entry.Subscript != 0:
		return `subscript(/\d\d?/)`
	case !s.is(at, entry.Number):
		return "/I{1,3}|IV|VI{0,3}/"
	}
	return "/[1-9¹²³⁴⁵⁶⁷⁸⁹]/"
}

func (d *detector) homographAfter(s *stretch, at int, opener string) {
	numeral := numeralLike(s, at)
	expr := "homograph:" + numeral
	switch isRaised := strings.Contains(numeral, "script"); {
	case opener == "(" || opener == "[":
		expr = seq(`","?`, literal(opener), expr, literal(s.spelling(at+1)))
	case opener == ".":
		expr = seq(`("." | ",")`, "&"+d.Style, expr)
	case !isRaised && d.Setting == Styled:
		expr = seq(when(s.token(at).Style()&d.headStyle != 0, "&"+d.Style), expr, not(in(d.Style, "word | number")))
	case !isRaised:
		expr += " !(word | number)"
	}
	d.see("homograph after "+expr, s, func() []habit {
		options := []habit{{rule: homograph, zones: afterForm, expr: expr, about: "A homograph's number after the headword"}}
		if strings.HasPrefix(numeral, "subscript") {
			options = append(options, habit{rule: formGoesOn, zones: inForm, expr: "glued subscript(number)", about: "A lowered number within the headword", prior: 1})
		}
		return options
	})
}

// withinForm looks for two forms that have been read as one.
func (d *detector) withinForm(s *stretch) {
	for at := s.from + 1; at < s.to; at++ {
		switch word := s.spelling(at); {
		case at+1 < s.to && s.is(at, entry.Spaced) && s.is(at+1, entry.Spaced) && word == strings.ToLower(word) && terms.Is(word, terms.Or) && word != "of":
			d.seeOr(s, word)
		case word == "-" && s.is(at, entry.Spaced) && s.is(at+1, entry.Word) && !s.is(at+1, entry.Spaced):
			d.see("ending", s, only(habit{rule: otherForm, zones: detail, expr: `spaced variant:("-" glued word)`, about: "Another ending", forms: forms{cut: true}}))
		case word == "-" && s.is(at+1, entry.Line):
			d.see("broken headword", s, only(habit{rule: formGoesOn, forms: forms{broken: true}, prior: judge.RuleCost + 1}))
		case word == "(" && !s.is(at, entry.Spaced):
			d.seeOptionalLetters(s, at)
		}
	}
}

// posInForm looks for a part of speech that nothing parts from a headword, and that many of them end in.
func (d *detector) posInForm(s *stretch, lastWords tally.Of[string]) {
	last := s.to - 1
	if d.has(partOfSpeech) || last == s.from || !s.is(last, entry.Spaced) || !terms.Is(s.spelling(last), terms.POS) {
		return
	}
	lastWords[s.spelling(last)]++
	d.see("pos in the head", s, func() []habit {
		if 2*lastWords.Total() < d.specimens {
			return nil
		}
		return []habit{{rule: partOfSpeech, zones: detail, expr: "spaced pos:@pos &(pause (end | !line bracketed))", about: "A part of speech that ends the head",
			words: d.grown("pos in the head", "pos", lastWords.Ranked(1))}}
	})
}

func (d *detector) seeOr(s *stretch, word string) {
	d.see("variant after "+word, s, only(habit{rule: otherForm, zones: detail, about: "Another form, after " + word, forms: forms{cut: true},
		expr: seq(literal(word), when(d.Setting == Styled, "&"+d.Style), when(d.Setting == Capitals, "&capitals"), "variant:form")}))
}

func (d *detector) seeOptionalLetters(s *stretch, at int) {
	if b, found := s.bracketAt(at); found && b.to == b.from+1 && s.is(b.from, entry.Word) && !s.is(b.from, entry.Capital) && len(s.spelling(b.from)) <= 4 {
		// Letters in light type are an addition to the headword, and others a part that it may lack.
		isMarked := d.Setting != Styled || d.isMarked(s, b.from)
		d.see("optional letters"+when(isMarked, " of the headword"), s,
			only(habit{rule: formGoesOn, zones: inForm, expr: `glued "(" lower ")" (glued word)?`, about: "Optional letters",
				forms: forms{optional: true, fullest: isMarked}, prior: 6}))
	}
}

func (d *detector) afterForm(s *stretch) {
	if s.spelling(s.to) == "(" && !s.is(s.to, entry.Spaced) {
		d.seeOptionalLetters(s, s.to)
	}
	if b, found := s.bracketAt(s.to); found && b.opener == "(" && d.Setting >= Styled && d.isMarked(s, b.from) && s.is(b.to+1, entry.Word) &&
		d.isMarked(s, b.to+1) &&
		s.token(b.to+1).Style() == s.token(s.from).Style() && !terms.Is(s.spelling(b.to+1), terms.POS|terms.Or) {
		d.see(bracketsWithin, s, only(d.bracketsWithinForm()))
	}
}

const bracketsWithin = "brackets within the headword"

func (d *Draft) bracketsWithinForm() habit {
	return habit{rule: formGoesOn, zones: inForm, slot: bracketsWithin, about: "Brackets within the headword", prior: 3,
		expr: seq(`spaced &("(" `+in(d.Style, "any")+`) bracketed`, "&"+in(d.Style, "!italic word"))}
}

// otherForms looks at what follows a headword, and may be another form of it or the rest of it.
func (d *detector) otherForms(s *stretch) {
	at := s.from
	if word := s.spelling(at); terms.Is(word, terms.Or) && word != "of" && word == strings.ToLower(word) && (d.isMarked(s, at+1) || d.Setting == Plain) {
		d.seeOr(s, word)
	}
	if !s.isOneOf(at-1, ",;") || !d.isMarked(s, at) && d.Setting > FirstWord {
		return
	}
	mark := literal(s.spelling(at - 1))
	isJoined := s.token(at-1).Style()&d.headStyle != 0 || d.Setting == Alone
	d.see("form after "+mark+when(isJoined, " within the head"), s, func() []habit {
		variant := habit{rule: otherForm, zones: detail, about: "Another form, after " + mark}
		switch d.Setting {
		case Styled:
			variant.expr = seq("after("+mark+")", "&"+in(d.Style, `word | "-" | "'"`), "variant:form")
		case Capitals:
			variant.expr = seq("after("+mark+")", "&capitals variant:form")
		case Alone:
			variant.expr = seq("after("+mark+")", "!italic variant:form &(pause (para | bracketed | italic | word))")
		default:
			variant.expr = seq("after("+mark+")", not(d.ifAny(partOfSpeech)),
				`variant:(mark* form) &(`+choice(`bracketed | "}" | ":"`, when(d.has(partOfSpeech), "pause part_of_speech"))+`)`)
		}
		if !isJoined || mark != `","` || d.Setting == Alone && !d.book.IsShared(s.headword) {
			return []habit{variant}
		}
		return []habit{variant, {rule: formGoesOn, zones: inForm, expr: seq(`","`, "&"+in(d.Style, "word")), about: "A comma within the headword"}}
	})
}

// isMarked reports whether a token is set as headwords are.
func (d *detector) isMarked(s *stretch, at int) bool {
	word := s.spelling(at)
	switch d.Setting {
	case Styled:
		return s.token(at).Style()&d.headStyle != 0 && !s.is(at, entry.Number)
	case Capitals:
		return utf8.RuneCountInString(word) > 1 && word == strings.ToUpper(word) && s.is(at, entry.Capital)
	case Alone:
		return !strings.Contains(s.text[:s.token(at).Start], entry.ParagraphBreak)
	default:
		return false
	}
}
