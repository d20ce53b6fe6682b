package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
	"github.com/dictproc/dictproc/internal/source/block"
)

// HeadStyle is the name of the style that headwords have, if it is none of the built-in ones.
const HeadStyle = "headword"

// marked is a way in which headwords may be printed, with the selector of its style if that isn't built in.
type marked struct {
	grammar.Marking
	css string
}

// possibleMarkings lists those that the starts of a sample's blocks give a reason to try, plainest first.
func possibleMarkings(v *view) (all []marked) {
	for _, name := range []string{"bold", "smallcaps", "italic", "link"} {
		style := v.classes.Style(name)
		if tally.Count(v.lines, func(l *line) bool { return styleStart(l.text, style) >= 0 }) >= min(fewest, 1+len(v.lines)/100) {
			all = append(all, marked{Marking: grammar.Marking{Setting: grammar.Styled, Style: name}})
		}
	}
	starts, marks := tally.Of[string]{}, map[*block.Element][]string{}
	for _, b := range v.Shown() {
		var selectors []string
		for i := 0; i < len(b.Parts) && b.Parts[i].At <= leadBytes; i++ {
			e := b.Parts[i].Element
			if _, found := marks[e]; !found {
				marks[e] = sample.InlineMarks(e)
			}
			selectors = append(selectors, marks[e]...)
		}
		for _, selector := range slices.Compact(slices.Sorted(slices.Values(selectors))) {
			starts[selector]++
		}
	}
	const classes = 6
	if named := namedHeads(starts); named != "" {
		all = slices.Insert(all, 0, marked{grammar.Marking{Setting: grammar.Styled, Style: HeadStyle}, named})
	}
	for _, selector := range starts.Top(classes, max(fewest, len(v.lines)/100)) {
		all = append(all, marked{grammar.Marking{Setting: grammar.Styled, Style: HeadStyle}, selector})
	}
	for _, m := range []grammar.Marking{{Setting: grammar.Capitals}, {Setting: grammar.Plain}, {Setting: grammar.Alone},
		{Setting: grammar.Alone, Numbered: true}, {Setting: grammar.FirstWord}} {
		all = append(all, marked{Marking: m})
	}
	return all
}

// namedHeads joins the selectors that call their text a headword.
func namedHeads(starts tally.Of[string]) string {
	return strings.Join(slices.DeleteFunc(starts.Ranked(1), func(selector string) bool {
		field, found := terms.FieldIn(selector[strings.LastIndexByte(selector, '.')+1:])
		return !found || field != entry.FieldHeadword || strings.Contains(selector, "[")
	}), ", ")
}

// leadBytes is the most that stands before a headword.
const leadBytes = 10

// styleStart returns where a style starts in a block, if it does so where a headword could, or -1.
func styleStart(text entry.Text, style entry.Style) int {
	for _, run := range text.Runs {
		if run.At > leadBytes {
			break
		} else if run.Style&style != 0 {
			return int(run.At)
		}
	}
	return -1
}

// complete adds what a marking's headwords have in and around them, as the view shows it.
func complete(m grammar.Marking, v *view) grammar.Marking {
	style := v.classes.Style(m.Style)
	particles, marks, stops, typed := tally.Of[string]{}, tally.Of[string]{}, tally.Of[string]{}, tally.Of[string]{}
	marked, glued := 0, 0
	for _, l := range v.lines {
		text, start := l.text.Plain, 0
		if found := typedPOS(text); found != "" {
			typed[found]++
		}
		if m.Setting == grammar.Styled {
			start = styleStart(l.text, style)
			if start < 0 {
				continue
			}
			marked++
			if isGlued(l.text, style) {
				glued++
			}
		} else if first, rest, _ := strings.Cut(entry.Prefix(text, 20), " "); m.Setting == grammar.Capitals && startsInCapitals(rest) && !startsInCapitals(first) {
			start = len(first)
		}
		if word := strings.TrimRightFunc(text[:start], func(r rune) bool {
			return r != '.' && r != '\'' && r != '’' &&
				!unicode.IsLetter(r)
		}); judge.HasLetter(word) && !strings.Contains(word, " ") && strings.Trim(word, "IVX.") != "" {
			particles[word]++
		}
		words := strings.Fields(entry.Prefix(text[start:], 40))
		for i, word := range words {
			if i == 0 {
				countInnerMarks(word, marks)
			} else if m.Setting < grammar.Styled && strings.HasSuffix(word, ".") && len(word) < 8 && word == strings.ToLower(word) {
				stops[word]++
			}
		}
	}
	m.Particles = slices.DeleteFunc(particles.Top(12, 1), func(word string) bool {
		return particles[word] < max(fewest, len(v.lines)/100) && !terms.Is(word, terms.Particle) ||
			strings.HasSuffix(word, ".") && 2*particles[word] < min(marked, len(v.Pages))
	})
	m.Marks = strings.Join(marks.Top(4, max(3, len(v.lines)/100)), "")
	m.Stops = slices.DeleteFunc(stops.Top(40, 2), func(word string) bool { return !terms.Is(word, terms.POS|terms.See) && 20*stops[word] < len(v.lines) })
	m.Typed = 100*typed.Total() > len(v.lines) && len(typed) > 1 && typed[typed.Commonest()] >= fewest
	// A few are slips. Where many are, the page leaves its spaces to a style sheet.
	m.Glued = 100*glued <= marked
	return m
}

// isGlued reports whether another word may follow a block's first stretch of a style with no space. The rest of a
// word whose initial alone has the style is none, and nor is a raised letter.
func isGlued(text entry.Text, style entry.Style) bool {
	for from, to := range text.Stretches(style) {
		before, _ := utf8.DecodeLastRuneInString(text.Plain[:to])
		after, _ := utf8.DecodeRuneInString(text.Plain[to:])
		isInitial := utf8.RuneCountInString(text.Plain[from:to]) == 1 && entry.InWord(before)
		return before != ' ' && unicode.IsLetter(after) && !isInitial && text.StyleAt(to)&entry.Superscript == 0
	}
	return false
}

// typedPOS returns the part of speech in a block that starts as word-pos-Gloss does, or "".
func typedPOS(text string) string {
	parts := strings.Split(entry.Prefix(text, 40), "-")
	for i := 1; i+1 < len(parts); i++ {
		next, _ := utf8.DecodeRuneInString(parts[i+1])
		if word := parts[i]; unicode.IsUpper(next) && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) && terms.Is(word, terms.POS) {
			return word
		}
	}
	return ""
}

func startsInCapitals(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return unicode.IsUpper(first) && unicode.IsUpper(second)
}

// countInnerMarks counts the marks that stand between two letters of a word, and may be of stress or syllables.
func countInnerMarks(word string, marks tally.Of[string]) {
	var before rune
	for at, r := range word {
		if unicode.IsLetter(before) && strings.ContainsRune("*\"`´′″·•‧|¦~^", r) {
			if after, _ := utf8.DecodeRuneInString(word[at+utf8.RuneLen(r):]); unicode.IsLetter(after) {
				marks[string(r)]++
			}
		}
		before = r
	}
}
