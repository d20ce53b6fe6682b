package grammar

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
)

// brackets proposes a field for each kind of bracket at the start or the end of free text.
func (d *detector) brackets() {
	contents := map[string]tally.Of[string]{}
	note := func(slot, content string) tally.Of[string] {
		if contents[slot] == nil {
			contents[slot] = tally.Of[string]{}
		}
		contents[slot][content]++
		return contents[slot]
	}
	// A label may have been taken for something else that stands in its bracket.
	for i := range d.enclosed {
		if b, found := d.enclosed[i].bracketAt(d.enclosed[i].from - 1); found {
			d.labelIn(&d.enclosed[i], b, opening, note)
		}
	}
	for i := range d.loose {
		s := &d.loose[i]
		if !s.isOpen() {
			continue
		}
		if b, found := s.bracketAt(s.from); found {
			d.leadingBracket(s, b, note)
		} else if s.inHead {
			d.bareHeadPart(s)
		}
		last := s.to - 1
		for last > s.from && s.isOneOf(last, punctuation) {
			last--
		}
		// A source or the like may stand after it.
		for style := d.styleAt(s, last); style != 0 && last > s.from && !s.is(last, entry.Closer) && (d.styleAt(s, last) == style || s.isOneOf(last, punctuation)); {
			last--
		}
		if closer := s.spelling(last); closer == ">" || closer == "}" {
			d.lastAside(s, last)
		}
		if opener := int(s.token(last).Mate); s.is(last, entry.Closer) && opener > s.from {
			if b, found := s.bracketAt(opener); found {
				d.trailingBracket(s, b, note)
			}
		}
	}
}

var beforePOS = habit{rule: aside, zones: detail, slot: "aside", expr: "note:bracketed &(gap (bracketed gap)* part_of_speech)",
	about: "Other brackets before the part of speech"}

// noter counts what stands in a slot, and returns all that has so far.
type noter func(slot, content string) tally.Of[string]

func (d *detector) leadingBracket(s *stretch, b bracket, note noter) {
	first, _ := s.word(b.from)
	style := d.styleAt(s, b.from) & d.styleAt(s, b.to-1)
	styled := "!(" + literal(b.opener) + " italic(text) " + literal(b.closer) + ") "
	if style != 0 {
		styled = "&(" + literal(b.opener) + " " + d.nameOf(style) + ") "
	}
	where := b.String() + d.inStyle(style)
	content := s.span(b.from, b.to)
	if s.inHead {
		d.see("head "+where, s, func() []habit {
			options := []habit{
				{rule: spoken, zones: detail, expr: styled + seq(not(d.ifAny(senseLetter)), b.around("pronunciation", false)), about: "A pronunciation in " + where},
				{rule: inflected, zones: detail, expr: styled + b.around("inflection", false), about: "An inflected form in " + where},
				{rule: otherForm, zones: detail, expr: styled + seq(literal(b.opener), `(variant:text(until "," | `+literal(b.closer)+`) ","?)+`,
					literal(b.closer)), about: "Other forms in " + where},
			}
			if b.opener == "[" {
				options = append(options, habit{rule: origin, zones: detail, expr: styled + b.around("etymology", true), about: "An etymology in " + where,
					prior: bitsIf(d.inSlot("origin "+b.String()).expr != "", 2)})
			}
			return options
		})
		if next := s.skip(b.to+1, punctuation); d.has(partOfSpeech) && terms.Is(s.spelling(next), terms.POS) {
			d.see("aside", s, only(beforePOS))
		}
	}
	if b.to-b.from > 2 && terms.Is(first, terms.Inflection) && d.styleAt(s, b.from) != d.styleAt(s, b.to-1) {
		firsts := note("inflection "+b.String(), first)
		d.see("inflection "+b.String(), s, func() []habit {
			return []habit{{rule: inflected, zones: detail, expr: "&(" + literal(b.opener) + " @inflection) " + b.around("inflection", false),
				about: "Inflected forms in " + b.String(), words: d.grown("inflection "+b.String(), "inflection", firsts.Ranked(1))}}
		})
	}
	d.originIn(s, b, origin, detail|opening, note)
	d.labelIn(s, b, opening, note)
	if (style != 0 && s.is(b.from, entry.Word) && len(content) > 2 || b.opener == "[" && !s.inHead) && d.inSlot("any label "+where).expr == "" {
		labels := note("any label "+where, content)
		d.see("any label "+where, s, func() []habit {
			for _, known := range wordsOf(d.inSlot("label " + b.String()).words) {
				labels[known]++
			}
			return []habit{{rule: anyUsage, zones: opening, expr: styled + b.around(labelOfType(labels), false), about: "Any other label in " + where}}
		})
	}
}

func (d *detector) trailingBracket(s *stretch, b bracket, note noter) {
	if b.opener == "(" && !s.isFresh(b.from-1) {
		return
	}
	d.originIn(s, b, lastOrigin, own, note)
	d.labelIn(s, b, closing, note)
	if b.opener == "[" && s.isFresh(b.from-1) {
		d.see("last "+b.String(), s, func() []habit {
			origin := habit{rule: lastOrigin, zones: own, expr: seq("fresh", b.around("etymology", true), `&(pause (end | boundary))`), about: "An etymology at the end"}
			// Where the bracket often holds an etymology that shows by its first word, the rest are such too.
			if known := d.slots["last_origin "+b.String()]; known != nil && 3*len(known.witnesses) > len(d.slots["last "+b.String()].witnesses) ||
				10*len(d.inSlot("last_origin "+b.String()).witnesses) > d.specimens {
				origin.prior = 4
				return []habit{origin}
			}
			return []habit{origin, {rule: aside, zones: closing, expr: seq("fresh", b.around("note", true)), about: "A note at the end of a sense", prior: 1}}
		})
	}
}

// lastAside proposes the brackets that prose doesn't use, at the end of a definition.
func (d *detector) lastAside(s *stretch, closer int) {
	for at := s.from + 1; at < closer; at++ {
		if b, found := s.bracketAt(at); found && b.to == closer && s.is(at, entry.Spaced) {
			d.see("last "+b.String(), s, only(habit{rule: aside, zones: closing, expr: b.around("note", false), about: "A note at the end of a sense", prior: 1}))
		}
	}
}

// originIn proposes the brackets that start as etymologies do.
func (d *detector) originIn(s *stretch, b bracket, r rule, zones zone, note noter) {
	first, next := s.word(b.from)
	isOrigin := terms.Is(first, terms.Language) && (strings.HasSuffix(first, ".") || s.is(b.from, entry.Capital) && len(first) > 3) ||
		terms.Is(first, terms.Origin) && (b.opener == "[" || first == "<" || s.is(b.from, entry.Capital))
	if s.is(b.from, entry.Capital) && s.spelling(next) == "<" {
		isOrigin = true
	}
	if !isOrigin || next >= b.to || b.opener != "(" && b.opener != "[" {
		return
	}
	name := r.String() + " " + b.String()
	firsts := note(name, first)
	d.see(name, s, func() []habit {
		expr := "&(" + literal(b.opener) + " @language any) " + b.around("etymology", true)
		if r == lastOrigin {
			expr = seq("fresh", expr, `&(pause (end | boundary))`)
		}
		return []habit{{rule: r, zones: zones, expr: expr, about: "An etymology in " + b.String() + ", known by its first word",
			words: d.grown(name, "language", firsts.Ranked(1))}}
	})
}

// labelIn proposes the brackets that hold a known label, or one that recurs and is abbreviated.
func (d *detector) labelIn(s *stretch, b bracket, zones zone, note noter) {
	const longest = 6 // tokens
	content := s.span(b.from, b.to)
	if b.to-b.from > longest || len(content) < 2 || !s.is(b.from, entry.Word) || strings.ContainsAny(content, "()[]") {
		return
	}
	name := "label " + b.String()
	labels := note(name, content)
	d.see(name, s, func() []habit {
		words := slices.DeleteFunc(labels.Ranked(1), func(label string) bool {
			return !terms.Is(label, terms.Label) && (labels[label] < d.book.Often() || !strings.Contains(label, ".")) ||
				terms.IsPOS(label) && !terms.Is(label, terms.Label)
		})
		if len(words) == 0 {
			return nil
		}
		return []habit{{rule: usage, zones: zones | d.inSlot(name).zones, expr: seq(literal(b.opener), `(label:label_word ","?)+`, literal(b.closer)),
			about: "A label in " + b.String(), words: slices.Concat(d.inSlot(name).words, typed(words, labels))}}
	})
}

// grown is the words that a slot's habit has, and some more.
func (d *detector) grown(slot, list string, more []string) []listed {
	words := slices.Clone(d.inSlot(slot).words)
	for _, word := range more {
		if one := (listed{list, word}); !slices.Contains(words, one) {
			words = append(words, one)
		}
	}
	return words
}

// usualType is the type of most of a slot's labels that are known, or "hint".
func usualType(labels tally.Of[string]) string {
	types := tally.Of[string]{}
	for label := range labels {
		if labelType := terms.LabelType(label); labelType != "" {
			types[labelType]++
		}
	}
	if commonest := types.Commonest(); types[commonest] > 1 && 4*types[commonest] >= 3*types.Total() {
		return commonest
	}
	return "hint"
}

func labelOfType(labels tally.Of[string]) string {
	return strings.TrimSuffix("label."+usualType(labels), ".hint")
}

// typed puts labels in the lists of their types. One that isn't known has that of the others in its slot.
func typed(words []string, all tally.Of[string]) (lists []listed) {
	usual := usualType(all)
	for _, word := range words {
		if labelType := terms.LabelType(word); labelType != "" {
			lists = append(lists, listed{labelType, word})
		} else {
			lists = append(lists, listed{usual, word})
		}
	}
	return lists
}

// bareHeadPart proposes what follows the headword with no brackets: a respelling, or the rest of its block.
func (d *detector) bareHeadPart(s *stretch) {
	end := s.from + 1
	for end < s.to && !s.is(end, entry.Spaced) && (s.is(end, entry.Word) || s.isOneOf(end, "-′'’´`·:")) {
		end++
	}
	_, isBracket := s.bracketAt(end)
	if s.is(s.from, entry.Word) && d.styleAt(s, s.from) == 0 && s.isOneOf(s.from-1, ",】") && (s.spelling(end) == "," || isBracket) {
		d.see("respelling", s, only(habit{rule: spoken, zones: detail, about: "A pronunciation with no brackets",
			expr: seq("after("+literal(s.spelling(s.from-1))+")", `respelling (("," | "or")+ respelling)* &more_head`)}))
	}
}
