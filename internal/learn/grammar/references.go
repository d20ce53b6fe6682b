package grammar

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
)

// references proposes the styles that point to other entries, and the words that do.
func (d *detector) references() {
	cues, pointed := map[string]tally.Of[string]{}, map[[2]string]bool{}
	for i := range d.loose {
		s := &d.loose[i]
		for at := s.from; at < s.to; at++ {
			d.styledReference(s, at)
			cue, next, list := d.referenceCue(s, at)
			if list == "" {
				continue
			}
			target, style := d.targetAt(s, next)
			if target == "" {
				continue
			}
			// A cue in a style of its own is a field's label, and no part of a sentence.
			isApart := list != "base" && s.isOpen() && (d.styleAt(s, at) != 0 && d.styleAt(s, at) != style || s.endsParagraph(next)) && s.isFresh(at) ||
				s.is(at, entry.Mark) && at == s.from
			name := seq(list, target, when(isApart, "apart"))
			if cues[name] == nil {
				cues[name] = tally.Of[string]{}
			}
			// An unknown word that stands before one headword again and again only makes a phrase with it.
			pair := [2]string{cue, s.spelling(next)}
			if list != "points" || !pointed[pair] {
				cues[name][cue]++
			}
			pointed[pair] = true
			d.see(name, s, func() []habit { return d.cuedHabits(name, list, target, cues[name], isApart) })
		}
	}
}

// styledReference proposes a style, wherever it stands within free text.
func (d *detector) styledReference(s *stretch, at int) {
	begun := s.token(at).Style() &^ s.token(at-1).Style() &^ (entry.Italic | entry.Superscript | entry.Subscript | d.book.Languages)
	for _, own := range d.book.Named {
		begun &^= own &^ d.book.Named[entry.FieldXref] &^ d.book.Named[entry.FieldHeadword]
	}
	for ; begun != 0 && s.is(at, entry.Word|entry.Number) && (at > s.from || !s.inHead || begun&entry.Link != 0); begun &= begun - 1 {
		style := begun & -begun
		if style&(entry.Bold|d.headStyle) != 0 && s.isFresh(at) && style != entry.Link {
			continue
		}
		slot := "reference in " + d.nameOf(style)
		if style == entry.Link || style >= entry.FirstClass && s.token(at).Style()&entry.Link != 0 {
			slot = "reference in a link"
		}
		d.see(slot, s, func() (options []habit) {
			styles := []string{d.nameOf(style)}
			if slot == "reference in a link" {
				styles = append([]string{"link"}, d.linkStyles()...)
			}
			for i, name := range styles {
				options = append(options, habit{rule: reference, zones: inner, expr: "xref:{ " + styledTarget(name) + " }", about: "A reference in " + name})
				if i > 0 {
					options = append(options, habit{rule: reference, zones: inner, expr: "!" + name + " xref:{ " + styledTarget("link") + " }",
						about: "A reference in a link that is not in " + name})
				}
			}
			return options
		})
	}
}

func (d *detector) linkStyles() (names []string) {
	for _, style := range d.Styles {
		if strings.HasPrefix(style.CSS, "a.") || strings.HasPrefix(style.CSS, "a[") {
			names = append(names, style.Name)
		}
	}
	return names
}

func styledTarget(style string) string { return style + "_target" }

// referenceCue returns the words at a token if they may introduce a reference, with the token after them and the name of their list.
func (d *detector) referenceCue(s *stretch, at int) (cue string, next int, list string) {
	if s.is(at-1, entry.Word) && !s.is(at-1, entry.Abbreviation) && at > s.from && !s.is(at, entry.Capital|entry.Mark) && d.styleAt(s, at) == d.styleAt(s, at-1) {
		return "", 0, ""
	}
	cue, next = s.word(at)
	if second, after := s.word(next); (s.is(at, entry.Word) && s.is(next, entry.Word) || cue+second == "==") && terms.Is(cue+second, terms.See) {
		cue, next = s.span(at, after), after
	}
	switch {
	case len(cue) == 1 && s.is(at, entry.Word):
		return "", 0, ""
	case terms.Is(cue, terms.See):
		return cue, next, "see"
	case terms.Is(cue, terms.Compare):
		return cue, next, "compare"
	case (terms.Is(cue, terms.Origin) || cue == "of") && !isDotted(cue) && (s.is(at-1, entry.Abbreviation) || s.isOneOf(at-1, "([")) &&
		(s.is(next, entry.Capital) || d.styleAt(s, next)&^entry.Italic != 0) && !terms.Is(s.spelling(next), terms.Language):
		return cue, next, "base"
	case s.is(at, entry.Word) && (s.isFresh(at) || s.isOneOf(at-1, "([")) && d.pointsToHeadword(s, at, next):
		return cue, next, "points"
	}
	return "", 0, ""
}

// pointsToHeadword reports whether an unknown word is followed by nothing but another entry's headword.
func (d *detector) pointsToHeadword(s *stretch, at, next int) bool {
	standsOut := s.token(next).Style() != s.token(at).Style() || s.is(next, entry.Capital) || s.is(next-1, entry.Stop|entry.Abbreviation)
	return standsOut && s.is(next, entry.Word) && !s.is(next+1, entry.Word|entry.Number) && d.book.IsHeadword(s.spelling(next)) &&
		!terms.Is(s.spelling(at), terms.POS|terms.Language) && d.book.Uses(s.spelling(at)) >= 2*d.book.Often()
}

const capitalisedTarget = "target:capitalised"

// targetAt spells the kind of target that stands at a token.
func (d *detector) targetAt(s *stretch, at int) (expr string, style entry.Style) {
	at = s.skip(at, ":：")
	if s.is(at, entry.Paragraph) {
		at++
	}
	style = d.styleAt(s, at)
	if s.token(at).Style()&entry.Link != 0 {
		style = entry.Link
	}
	word := s.spelling(at)
	switch {
	case !s.is(at, entry.Word) && (style == 0 || !s.is(at, entry.Number) && word != "-"):
		return "", 0
	case style != 0:
		return styledTarget(d.nameOf(style)), style
	case d.Setting == Capitals && d.isMarked(s, at):
		return "capitals_target", 0
	case s.isShortForm(at):
		return "", 0
	case s.is(at, entry.Capital):
		return capitalisedTarget, 0
	}
	return "plain_target", 0
}

func (d *detector) cuedHabits(slot, list, target string, cues tally.Of[string], isApart bool) []habit {
	words := cues.Ranked(1)
	if list == "points" {
		words = slices.DeleteFunc(cues.Top(3, d.book.Often()), func(cue string) bool { return 2*cues[cue] < d.book.Uses(cue) })
		list = "see"
	}
	if len(words) == 0 {
		return nil
	}
	one := "xref" + when(list == "compare", ".compare") + ":{ " + target + " }"
	expr := seq("@"+list, `":"?`, when(isApart, "para?"), one, "(joiner "+one+")*")
	switch {
	case list == "base":
		expr = seq(`after(abbreviation | "[" | "(" | ".") @base`, one, "!italic")
	case target == capitalisedTarget && !isApart:
		// Its capital shows a target, also after some other words.
		expr = seq("@"+list, `":"?`, "(on_the_way*", one+")+")
	}
	h := habit{rule: reference, zones: inner, expr: expr, about: "A reference after a word such as " + words[0], words: d.grown(slot, list, words)}
	if isApart {
		h.rule, h.zones, h.expr, h.prior = pointer, detail|addition, seq("set_off", expr), 1
	}
	return []habit{h}
}
