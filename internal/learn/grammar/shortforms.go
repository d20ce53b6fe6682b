package grammar

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
)

// place is where short forms stand: in a style or none, and in a bracket or none.
type place struct {
	style          entry.Style
	opener, closer string
}

// shortForm is the few words at the start of a stretch.
type shortForm struct {
	*stretch
	words []string // each with its stop
	apart bool     // they fill their style, bracket or block
}

// shortForms proposes the parts of speech and labels that recur at the start of free text.
func (d *detector) shortForms() {
	found := map[place][]shortForm{}
	for i := range d.loose {
		s := &d.loose[i]
		if !s.isOpen() {
			continue
		}
		// Brackets that are not yet understood may stand before a part of speech.
		for at, skipped := s.from, 0; skipped < 3; skipped++ {
			b, isBracket := s.bracketAt(at)
			if where, form, ok := d.shortFormAt(s, at); ok && (skipped == 0 || s.inHead && terms.IsPOS(form.words[0])) {
				found[where] = append(found[where], form)
			}
			if !isBracket {
				break
			}
			at = s.skip(b.to+1, punctuation)
		}
		d.laterPOS(s)
	}
	for _, where := range slices.SortedFunc(maps.Keys(found), func(a, b place) int { return strings.Compare(a.name(d), b.name(d)) }) {
		d.listPOS(where, found[where])
	}
}

func (p place) name(d *detector) string {
	return when(p.opener != "", " in "+p.opener+" "+p.closer) + d.inStyle(p.style)
}

func (d *detector) shortFormAt(s *stretch, at int) (where place, form shortForm, found bool) {
	const longest, most = 14, 6
	b, isBracket := s.bracketAt(at)
	if isBracket {
		where.opener, where.closer, at = b.opener, b.closer, b.from
	}
	where.style, form.stretch = d.styleAt(s, at), s
	for len(form.words) < most && s.is(at, entry.Word) && d.styleAt(s, at) == where.style && utf8.RuneCountInString(s.spelling(at)) <= longest {
		word, next := s.word(at)
		if len(form.words) > 0 && (s.is(at, entry.Line) || !strings.HasSuffix(word, ".") && (where.style == 0 && !isBracket || !terms.Is(word, terms.POS|terms.Grammar))) {
			break
		}
		form.words, at = append(form.words, word), next
		if after := s.skip(at, "&,/"); s.is(after, entry.Word) && d.styleAt(s, after) == where.style && (where.style != 0 || isBracket) && terms.Is(s.spelling(after), terms.POS|terms.Grammar) {
			at = after
		}
	}
	end := s.skip(at, punctuation)
	form.apart = isBracket && end >= b.to || !isBracket && (s.endsParagraph(end) && !s.is(end, entry.End) || where.style != 0 && d.styleAt(s, end) != where.style)
	return where, form, len(form.words) > 0 && (form.apart || !isBracket)
}

func isDotted(word string) bool { return strings.HasSuffix(word, ".") }

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// listPOS sorts the words of one place into parts of speech, labels and the first words of definitions.
func (d *detector) listPOS(where place, forms []shortForm) {
	counts, firsts, apart := tally.Of[string]{}, tally.Of[string]{}, tally.Of[string]{}
	for _, form := range forms {
		firsts[form.words[0]]++
		for _, word := range form.words {
			counts[word]++
			if form.apart {
				apart[word]++
			}
		}
	}
	isSetOff := func(word string) bool { return 2*apart[word] > counts[word] }
	// A word of running text also stands in other places.
	belongsHere := func(word string) bool { return 2*counts[word] > d.book.Uses(word) }
	isKnown := func(word string) bool {
		return terms.Is(word, terms.POS) && (isSetOff(word) || isDotted(word) && (where.style != 0 || counts[word] > 1 || !isCapitalised(word)) || belongsHere(word) && counts[word] >= d.book.Often())
	}
	recurs := func(word string) bool {
		return counts[word] >= d.book.Often() && belongsHere(word) && (isDotted(word) || isSetOff(word))
	}
	name := "pos" + where.name(d)
	known := slices.DeleteFunc(firsts.Ranked(1), func(word string) bool { return !isKnown(word) })
	inPlace := len(d.inSlot(name).witnesses)
	usual := slices.DeleteFunc(firsts.Top(12, 1), func(word string) bool {
		return !isKnown(word) && (!recurs(word) || terms.Is(word, terms.Label|terms.See|terms.Compare))
	})
	for _, word := range usual {
		inPlace += firsts[word]
	}
	// An article is no evidence that a book has parts of speech without stops.
	if len(known) == 1 && !isDotted(known[0]) && !isSetOff(known[0]) && d.inSlot(name).expr == "" && (len(usual) < 2 || 2*inPlace < d.specimens) {
		known, usual = nil, nil
	}
	model := slices.Concat(wordsOf(d.inSlot(name).words), usual, known)
	isEstablished := 4*inPlace >= d.specimens && len(model) > 0 && (!d.has(partOfSpeech) || d.inSlot(name).expr != "")
	var pos, labels []string
	for _, word := range counts.Ranked(1) {
		isLike := len(model) > 0 && isCapitalised(word) == isCapitalised(model[0]) && (isDotted(word) == isDotted(model[0]) || where.style != 0)
		isLabel := terms.Is(word, terms.Label) && (isDotted(word) || isSetOff(word))
		switch {
		case isLike && (slices.Contains(known, word) || firsts[word] == 0 && terms.Is(word, terms.POS|terms.Grammar)):
			pos = append(pos, word)
		case isLike && isEstablished && !isLabel && !terms.Is(word, terms.See|terms.Compare) && (recurs(word) || where.style != 0 && isDotted(word) && isSetOff(word)):
			pos = append(pos, word)
		case firsts[word] > 0 && where.opener == "" && !terms.Is(word, terms.See|terms.Compare|terms.Inflection) && (isLabel && len(word) > 2 || recurs(word) && where.style != 0):
			labels = append(labels, word)
		}
	}
	for _, form := range forms {
		if slices.Contains(pos, form.words[0]) {
			d.see(name, form.stretch, func() []habit { return d.posHabits(where, name, pos, isEstablished) })
		} else if slices.Contains(labels, form.words[0]) {
			d.see("label"+where.name(d), form.stretch, func() []habit {
				return []habit{{rule: usage, zones: opening, expr: "label:" + in(d.nameOf(where.style), "label_word") + " &(gap any)", about: "A label" + where.name(d),
					words: slices.Concat(d.inSlot("label"+where.name(d)).words, typed(labels, tally.Of[string]{}))}}
			})
		}
	}
}

func wordsOf(lists []listed) (words []string) {
	for _, one := range lists {
		words = append(words, one.word)
	}
	return words
}

func (d *detector) posHabits(where place, slot string, words []string, isEstablished bool) []habit {
	lists := d.grown(slot, "pos", words)
	style := d.nameOf(where.style)
	word, joiner := in(style, "@pos"), `("&" | "," | "/")* !line`
	switch isAbbreviated := isDotted(lists[0].word); {
	case style == "" && where.opener == "":
		word = "plain(@pos)"
		joiner = when(isAbbreviated, `("&" | "," &(@pos any) | "/")* !line &(abbreviation gap any)`)
	case style != "" && isAbbreviated && isEstablished && where.opener == "":
		// The sample can't have every rare one.
		word = in(style, `@pos | !@inflection_or_label /\p{Ll}{1,6}/ glued "." &(spaced | mark)`)
		word = strings.Replace(word, "!@inflection_or_label ", "", 1)
	}
	expr := "pos:" + group(seq(word, star(when(joiner != "", seq(joiner, word)))))
	if where.opener != "" {
		expr = seq(literal(where.opener), expr, literal(where.closer))
		if style != "" && isEstablished && where.opener == "(" {
			expr = choice(expr, `!after(any) "(" ")"`, `after(`+d.headMark()+`) "(" pos:`+in(style, "text")+`? ")"`)
		}
	}
	return []habit{{rule: partOfSpeech, zones: detail | opening, expr: expr, about: "A part of speech" + where.name(d), words: lists}}
}

// headMark matches a token of a headword, as far as its looks tell.
func (d *detector) headMark() string {
	if d.Setting == Styled {
		return d.Style
	}
	return "word"
}

// laterPOS proposes that another part of speech within free text starts a sense.
func (d *detector) laterPOS(s *stretch) {
	if !d.has(partOfSpeech) {
		return
	}
	for at := range s.outside {
		word, _ := s.word(at)
		if at > s.from && (s.isFresh(at) || s.isOneOf(at-1, ":;")) && terms.Is(word, terms.POS) && (isDotted(word) || d.styleAt(s, at) != 0) {
			const start = `(fresh | after(":" | ";")) &(part_of_speech gap any)`
			d.see("later pos", s, only(habit{rule: newSense, zones: divider, expr: start, about: "Another part of speech, with senses of its own"}))
		}
	}
}
