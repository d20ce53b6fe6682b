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
	isBare         bool // nothing sets them off, not even a stop
}

// shortForm is the few words at the start of a stretch.
type shortForm struct {
	*stretch
	words  []string // each with its stop
	joiner string   // a word such as "and" between two of them
	apart  bool     // they fill their style, bracket or block
}

// shortForms proposes the parts of speech and labels that recur at the start of free text.
func (d *detector) shortForms() {
	found := map[place][]shortForm{}
	for i := range d.loose {
		s := &d.loose[i]
		if s.inHead && s.isOneOf(s.from-1, "-") && d.Typed && terms.Is(s.spelling(s.from), terms.POS) {
			d.see("typed pos", s, only(habit{rule: partOfSpeech, zones: detail, about: "A part of speech between hyphens",
				expr: `after("-") pos:typed_pos`}))
			continue
		}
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
		d.wordsBeforePOS(s)
	}
	for _, where := range slices.SortedFunc(maps.Keys(found), func(a, b place) int { return strings.Compare(a.name(d), b.name(d)) }) {
		d.listPOS(where, found[where])
	}
	d.labelsAmongPOS()
}

// labelsAmongPOS proposes the known labels that have been taken for parts of speech, since they have that style.
func (d *detector) labelsAmongPOS() {
	labels := map[entry.Style][]string{}
	for i := range d.enclosed {
		s := &d.enclosed[i]
		word, style := s.span(s.from, s.to), d.styleAt(s, s.from)
		if s.member != entry.MemberPOS || style == 0 || !terms.Is(word, terms.Label) || terms.Is(word, terms.POS|terms.Grammar) {
			continue
		}
		labels[style] = append(labels[style], word)
		d.see("label among pos"+d.inStyle(style), s, func() []habit { return d.labelHabits(place{style: style}, "label among pos", labels[style]) })
	}
}

func (d *detector) labelHabits(where place, slot string, labels []string) []habit {
	return []habit{{
		rule: usage, zones: opening, about: "A label" + where.name(d),
		expr:  "label:" + in(d.nameOf(where.style), "label_word") + " &(pause any)",
		words: slices.Concat(d.inSlot(slot+where.name(d)).words, typed(labels, tally.Of[string]{})),
	}}
}

func (p place) name(d *detector) string {
	return when(p.opener != "", " in "+p.opener+" "+p.closer) + d.inStyle(p.style) + when(p.isBare, " with no stop")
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
		if len(form.words) > 0 && (s.is(at, entry.Line) ||
			!strings.HasSuffix(word, ".") && (where.style == 0 && !isBracket || !terms.Is(word, terms.POS|terms.Grammar))) {
			break
		}
		form.words, at = append(form.words, word), next
		after := s.skip(at, "&,/")
		if joiner, next := s.word(after); s.is(after, entry.Word) && terms.Is(joiner, terms.And|terms.Or) && joiner != "of" && !terms.Is(joiner, terms.POS|terms.Grammar) &&
			terms.Is(s.spelling(next), terms.POS) && s.spelling(next) != "a" {
			form.joiner, after = joiner, next
		}
		if s.is(after, entry.Word) && d.styleAt(s, after) == where.style && (where.style != 0 || isBracket || form.joiner != "") &&
			terms.Is(s.spelling(after), terms.POS|terms.Grammar) {
			at = after
		}
	}
	end := s.skip(at, punctuation)
	form.apart = isBracket && end >= b.to || !isBracket && (s.endsParagraph(end) && !s.is(end, entry.End) || where.style != 0 && d.styleAt(s, end) != where.style)
	where.isBare = where.style == 0 && !isBracket && !form.apart && len(form.words) > 0 && !isDotted(form.words[0])
	return where, form, len(form.words) > 0 && (form.apart || !isBracket)
}

func isDotted(word string) bool { return strings.HasSuffix(word, ".") }

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func isLanguage(word string) bool { return isCapitalised(word) && terms.Is(word, terms.Language) }

// census counts the words of one place.
type census struct {
	*detector
	place
	all, first, inHead, apart, joiners tally.Of[string]
}

func (d *detector) censusOf(where place, forms []shortForm) *census {
	c := &census{d, where, tally.Of[string]{}, tally.Of[string]{}, tally.Of[string]{}, tally.Of[string]{}, tally.Of[string]{}}
	for _, form := range forms {
		c.first[form.words[0]]++
		if form.joiner != "" {
			c.joiners[form.joiner]++
		}
		for _, word := range form.words {
			c.all[word]++
			if form.apart {
				c.apart[word]++
			}
			if form.inHead {
				c.inHead[word]++
			}
		}
	}
	return c
}

func (c *census) isSetOff(word string) bool { return 2*c.apart[word] > c.all[word] }

// isAbbreviation tells one that no list knows from a gloss of one word, which has a stop and stands apart too.
func (c *census) isAbbreviation(word string) bool {
	const longest = 5 // with its stop
	return isDotted(word) && c.isSetOff(word) && utf8.RuneCountInString(word) <= longest && c.all[word] > 1
}

// recurs reports whether a word is a habit of the place. One of running text also stands in many others.
func (c *census) recurs(word string) bool {
	return c.all[word] >= c.book.Often() && 2*c.all[word] > c.book.Uses(word)
}

// isKnown reports whether a word is a part of speech in many dictionaries, and stands as one here.
func (c *census) isKnown(word string) bool {
	return terms.Is(word, terms.POS) && c.inHead[word] > 0 && (c.isSetOff(word) || isDotted(word) || c.recurs(word))
}

// usualPOS lists the words that make the place that of parts of speech, if it is, and says whether most entries use it.
func (c *census) usualPOS(slot string) (usual []string, isEstablished bool) {
	usual = slices.DeleteFunc(c.inHead.Ranked(1), func(word string) bool {
		isHabit := c.recurs(word) && (isDotted(word) || c.isSetOff(word) || c.isBare) && !terms.Is(word, terms.Label|terms.See|terms.Compare) && !isLanguage(word)
		return c.first[word] == 0 || !c.isKnown(word) && !isHabit
	})
	entries, known := len(c.inSlot(slot).witnesses), 0
	for _, word := range usual {
		entries += c.inHead[word]
		if c.isKnown(word) {
			known++
		}
	}
	isFirst := !c.has(partOfSpeech) || c.inSlot(slot).expr != ""
	isEstablished = 4*entries >= c.specimens && isFirst
	// Neither an article nor the commonest first words of definitions are parts of speech.
	if c.isBare && c.inSlot(slot).expr == "" && (known < 2 || 2*entries < c.specimens) {
		return nil, false
	}
	// In any book a few words are by chance spelled as parts of speech are.
	if !c.has(partOfSpeech) && 50*entries < c.specimens {
		return nil, false
	}
	// Some initials and languages are spelled as parts of speech are, but with a capital.
	if !isEstablished {
		usual = slices.DeleteFunc(usual, func(word string) bool {
			return !c.isKnown(word) || isCapitalised(word) && (!isFirst || utf8.RuneCountInString(word) < 3 || terms.Is(word, terms.Language))
		})
	}
	return slices.Concat(wordsOf(slices.DeleteFunc(slices.Clone(c.inSlot(slot).words), func(one listed) bool { return one.list != "pos" })), usual), isEstablished
}

// listPOS sorts the words of one place into parts of speech, labels and the first words of definitions.
func (d *detector) listPOS(where place, forms []shortForm) {
	c, name := d.censusOf(where, forms), "pos"+where.name(d)
	usual, isEstablished := c.usualPOS(name)
	if d.named(entry.FieldPOS) != "" && 4*len(d.inSlot("style "+d.named(entry.FieldPOS)).witnesses) > d.specimens {
		usual = nil
	}
	var pos, labels []string
	for _, word := range c.all.Ranked(1) {
		isLike := len(usual) > 0 && isCapitalised(word) == isCapitalised(usual[0]) && (isDotted(word) == isDotted(usual[0]) || where.style != 0 || where.opener != "")
		isLabel := terms.Is(word, terms.Label) && (isDotted(word) || c.isSetOff(word))
		switch {
		case slices.Contains(usual, word) && c.isKnown(word) && isDotted(word) && len(word) > 3 && !terms.Is(word, terms.Language):
			pos = append(pos, word)
		case isLike && (slices.Contains(usual, word) || terms.Is(word, terms.POS|terms.Grammar) && (c.first[word] == 0 || c.isSetOff(word))):
			pos = append(pos, word)
		case isLike && isEstablished && !isLabel && c.inHead[word] > 0 && !terms.Is(word, terms.See|terms.Compare) &&
			(c.recurs(word) && c.first[word] == 0 || c.isAbbreviation(word)):
			pos = append(pos, word)
		case c.first[word] > 0 && where.opener == "" && !terms.Is(word, terms.See|terms.Compare|terms.Inflection) &&
			(isLabel && len(word) > 2 || c.recurs(word) && where.style != 0 && c.isSetOff(word)):
			labels = append(labels, word)
		}
	}
	for _, form := range forms {
		if slices.Contains(pos, form.words[0]) {
			d.see(name, form.stretch, func() []habit {
				return d.posHabits(where, name, pos, c.joiners.Ranked(1), isEstablished && 10*c.apart.Total() > 9*c.all.Total())
			})
		} else if slices.Contains(labels, form.words[0]) && form.skip(form.from+2*len(form.words), punctuation) < form.to {
			d.see("label"+where.name(d), form.stretch, func() []habit {
				return d.labelHabits(where, "label", labels)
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

func (d *detector) posHabits(where place, slot string, words, joiners []string, ownsStyle bool) []habit {
	lists := d.grown(slot, "pos", words)
	style := d.nameOf(where.style)
	for _, one := range joiners {
		if and := (listed{"and", one}); !slices.Contains(lists, and) {
			lists = append(lists, and)
		}
	}
	and := when(slices.ContainsFunc(lists, func(one listed) bool { return one.list == "and" }), " | @and")
	word, joiner := in(style, "@pos"), `("&" | "," | "/"`+and+`)* !line`
	switch isAbbreviated := isDotted(lists[0].word); {
	case style == "" && where.opener == "":
		word = "plain(@pos)"
		joiner = when(isAbbreviated, `("&" | "," &(@pos any) | "/"`+and+`)* !line &(abbreviation gap any)`)
	case style != "" && isAbbreviated && ownsStyle && where.opener == "":
		// The sample can't have every rare one.
		word = style + "_pos"
	}
	expr := "pos:" + group(seq(word, star(when(joiner != "", seq(joiner, word)))))
	if where.opener != "" {
		expr = seq(literal(where.opener), expr, literal(where.closer))
		if style != "" && ownsStyle && where.opener == "(" {
			expr = choice(`after(`+d.headMark()+`) "(" pos:`+in(style, "text")+`? ")"`, expr)
		}
	}
	if 2*d.witnessesOf(partOfSpeech) > d.specimens && 2*len(d.inSlot(slot).witnesses) < d.specimens {
		// A rarer place stands in for the usual one.
		ends := []string{"@pos"}
		for _, h := range d.habits {
			ends = append(ends, when(h.rule == partOfSpeech && h.ends != "" && h.slot != slot, literal(h.ends)))
		}
		expr = seq("!after("+choice(ends...)+")", group(expr))
	}
	direct := habit{rule: partOfSpeech, zones: detail | opening, expr: expr, about: "A part of speech" + where.name(d), ends: where.closer, words: lists}
	if d.has(partOfSpeech) {
		return []habit{direct}
	}
	behind := direct
	behind.needs = &beforePOS
	return []habit{direct, behind}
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
			const start = `after_pause &(part_of_speech gap any)`
			d.see("later pos", s, only(habit{rule: newSense, zones: divider, expr: start, about: "Another part of speech, with senses of its own"}))
		}
	}
}

// wordsBeforePOS proposes that a few words between a headword and a styled part of speech are no definition.
func (d *detector) wordsBeforePOS(s *stretch) {
	const most = 4
	if !s.inHead || s.member != entry.MemberDefinition || 2*d.witnessesOf(partOfSpeech) < d.specimens {
		return
	}
	words := 0
	for at := range s.outside {
		words++
		if words > most+1 || !s.is(at, entry.Word|entry.Opener) && !s.isOneOf(at, "-") {
			return
		} else if at > s.from && d.styleAt(s, at) == entry.Italic && terms.Is(s.spelling(at), terms.POS) {
			d.seeWordsBeforePOS(s, "italic")
		}
	}
	if next := s.token(s.to); s.to-s.from <= most && next.Style()&d.book.Named[entry.FieldPOS] != 0 {
		d.seeWordsBeforePOS(s, d.named(entry.FieldPOS))
	}
}

func (d *detector) seeWordsBeforePOS(s *stretch, style string) {
	piece := "(!" + style + ` (bracketed | word | "-"))`
	d.see("words before pos", s, only(habit{rule: aside, zones: detail, about: "A few words before the part of speech", prior: 2,
		expr: `!after(` + style + ` | ")" | mark) note:(` + piece + strings.Repeat(" "+piece+"?", 3) + ") &" + style + " &part_of_speech"}))
}
