package layout

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/pattern"
)

var tagOrItsStart = regexp.MustCompile(`</?\w*>?`)

// startOf is a pattern for a line's first words, in any styles.
func startOf(l *line) string {
	const length = 40
	start := []rune(string(l.markup))
	words := tagOrItsStart.Split(strings.ReplaceAll(string(start[:min(len(start), length)]), "\n", "<>"), -1)
	for i, word := range words {
		words[i] = regexp.QuoteMeta(strings.TrimSpace(word))
	}
	expr := "^" + anyTags + strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), `(\s|<.*?>)*`)
	if len(start) <= length {
		expr += endTags + "$"
	}
	return expr
}

// matching yields the lines that a rule's pattern and element pick.
func (v *view) matching(rule ingest.Rule) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		matcher, err := pattern.Compile(rule.Match)
		for _, l := range v.lines {
			if err == nil && matcher.Match(l.markup) && (rule.In == "" || sample.Kind(l.container) == rule.In) && !yield(l) {
				return
			}
		}
	}
}

// bounder writes the rules for where the dictionary starts and ends.
type bounder struct {
	*entries
	isOther    map[int]bool     // the lines that look like entries, and are none
	continuing tally.Of[string] // the kinds of block that stand between entries
	closers    []string         // the headings that end an entry
	count      int
}

// maxBounds bounds the rules that each name one block.
const maxBounds = 32

// afterRule counts, among the kinds of block that continue entries, those after a horizontal rule.
const afterRule = "hr"

func (e *entries) writeBounds(others []int) {
	b := &bounder{entries: e, isOther: map[int]bool{}, continuing: tally.Of[string]{}, count: len(e.lines) - len(others)}
	for _, i := range others {
		b.isOther[i] = true
	}
	b.closeAtHeadings()
	b.countContinuing()
	isPaged := e.isPaged()
	for from := 0; from < len(e.view.lines); {
		to := from
		for to < len(e.view.lines) && e.view.lines[to].page == e.view.lines[from].page {
			to++
		}
		b.boundPage(from, to, !isPaged || to == len(e.view.lines))
		from = to
	}
}

// closeAtHeadings has those end an entry that are rare. Common ones belong to the entries.
func (b *bounder) closeAtHeadings() {
	headings := tally.Of[string]{}
	for _, l := range b.view.lines {
		if l.container.IsHeading() && !l.opens && !l.furniture {
			headings[l.container.Name]++
		}
	}
	b.closers = slices.DeleteFunc(headings.Ranked(1), func(name string) bool { return b.isOneToAPage || 3*headings[name] > b.count && headings[name] > 30 })
	slices.Sort(b.closers)
	if len(b.closers) > 0 {
		b.settings.Closes = append(b.settings.Closes, ingest.Rule{In: strings.Join(b.closers, ", "), Comment: "a heading ends an entry"})
	}
}

func (b *bounder) closes(l *line) bool {
	return slices.Contains(b.closers, l.container.Name) && !l.opens
}

// countContinuing counts each kind once for each entry that has it before the next entry.
func (b *bounder) countContinuing() {
	var kinds []string
	inEntry := false
	for i, l := range b.view.lines {
		isNewPage := i > 0 && l.page != b.view.lines[i-1].page
		if l.opens && !isNewPage {
			for _, kind := range kinds {
				b.continuing[kind]++
			}
		}
		if l.opens || isNewPage || b.closes(l) || b.isOther[i] {
			kinds, inEntry = kinds[:0], l.opens
		} else if inEntry && !l.furniture {
			for _, kind := range []string{sample.Kind(l.container), afterRule} {
				if !slices.Contains(kinds, kind) && (kind != afterRule || l.ruled) {
					kinds = append(kinds, kind)
				}
			}
		}
	}
}

// tailEnd returns the first line after an entry's own, among some.
func (b *bounder) tailEnd(opener, limit int) int {
	for i := opener + 1; i < limit; i++ {
		l := b.view.lines[i]
		isUsual := 33*b.continuing[sample.Kind(l.container)] > b.count && (!l.ruled || b.continuing[afterRule] > 0) && b.headingLevel(i) != 7
		isGloss := !b.view.lines[opener].explains && b.next(opener) == i
		if b.isOther[i] || b.closes(l) || !l.furniture && !isUsual && !isGloss && !b.isOneToAPage {
			return i
		}
	}
	return limit
}

// boundPage writes the rules for one page. Those of a book's page say nothing of its foot.
func (b *bounder) boundPage(from, to int, hasEnd bool) {
	file := ""
	if b.Total > 1 {
		file = "(^|/)" + regexp.QuoteMeta(b.Pages[b.view.lines[from].page].Name) + "$"
	}
	var starts, ends, drops []ingest.Rule
	first, last := -1, -1
	var others []int // since the last entry
	for i := from; i <= to; i++ {
		if i < to && !b.view.lines[i].opens {
			if b.isOther[i] {
				others = append(others, i)
			}
			continue
		}
		switch isLast := i == to; {
		case first < 0 && isLast && others != nil:
			drops = append(drops, ingest.Rule{File: file, Comment: "what looks like entries on this page is unlike the others"})
		// A start rule would lose the page if its entry were ever edited, so a few are dropped one by one.
		case first < 0 && len(others) <= 3 && b.areSingular(others):
			for _, other := range others {
				drops = append(drops, ingest.Rule{File: file, Match: startOf(b.view.lines[other]), Comment: "stands before the entries, and is unlike them"})
			}
		case first < 0 && !isLast:
			starts = append(starts, b.startRule(file, b.beforeGap(others[len(others)-1], i), "the first entry"))
		// What the sample lacks may be entries.
		case first >= 0 && !isLast && b.beforeGap(last, i) < i && (others == nil || b.beforeGap(last, i) < others[len(others)-1]):
		case first >= 0 && (others != nil || isLast && hasEnd):
			if end, found := b.endRule(file, first, b.tailEnd(last, i), i, others != nil, isLast); found {
				ends = append(ends, end)
				if !isLast && starts == nil {
					starts = append(starts, b.startRule(file, first, "the first entry"))
				}
				if !isLast {
					starts = append(starts, b.startRule(file, b.beforeGap(others[len(others)-1], i), "the dictionary goes on"))
				}
			}
		}
		if first < 0 {
			first = i
		}
		last, others = i, nil
	}
	if len(b.settings.Start)+len(b.settings.End)+len(b.settings.Drop) < 3*maxBounds {
		b.settings.Start, b.settings.Drop = append(b.settings.Start, starts...), append(b.settings.Drop, drops...)
		for _, end := range ends {
			if !slices.Contains(b.settings.End, end) {
				b.settings.End = append(b.settings.End, end)
			}
		}
	}
}

// areSingular reports whether no entry starts as one of some lines does.
func (b *bounder) areSingular(lines []int) bool {
	for _, i := range lines {
		for l := range b.matching(ingest.Rule{Match: startOf(b.view.lines[i])}) {
			if l.opens {
				return false
			}
		}
	}
	return true
}

// beforeGap returns the last line from one on before the sample lacks some, or a limit if it lacks none up to that.
func (b *bounder) beforeGap(from, limit int) int {
	if gap := slices.IndexFunc(b.view.lines[from+1:limit+1], func(l *line) bool { return l.afterGap }); gap >= 0 {
		return from + gap
	}
	return limit
}

func (b *bounder) startRule(file string, at int, why string) ingest.Rule {
	l := b.view.lines[at]
	rule := ingest.Rule{File: file, Match: startOf(l), Comment: why}
	// A table of contents may have the same words.
	if len(l.text.Plain) < 30 && sample.IsWithinPage(l.container) {
		rule.In = sample.Kind(l.container)
	}
	return rule
}

// endRule names the first block from one on that no block of an entry starts like.
func (b *bounder) endRule(file string, first, at, limit int, hasOthers, isLast bool) (rule ingest.Rule, found bool) {
	for ; at < limit; at++ {
		l := b.view.lines[at]
		if l.furniture {
			continue
		} else if b.closes(l) && !hasOthers && !isLast {
			break
		}
		rule = ingest.Rule{Match: startOf(l), Comment: "what follows the last entry"}
		if len(l.text.Plain) < 30 || !isLast {
			rule.File = file
		}
		matcher, err := pattern.Compile(rule.Match)
		isEarlier := func(other *line) bool { return matcher.Match(other.markup) }
		if err == nil && !slices.ContainsFunc(b.view.lines[first:at], isEarlier) &&
			(isLast || !slices.ContainsFunc(b.view.lines[limit:], func(other *line) bool { return other.page == l.page && isEarlier(other) })) {
			// At a page's top it would end what has yet to start.
			if slices.ContainsFunc(b.view.lines[:first], func(other *line) bool {
				return (rule.File == "" || other.page == l.page) && isEarlier(other) && b.hasEntryAfter(other)
			}) {
				continue
			}
			b.isOutside[at] = true
			return rule, true
		}
	}
	return rule, false
}

func (b *bounder) hasEntryAfter(l *line) bool {
	return slices.ContainsFunc(b.view.lines[slices.Index(b.view.lines, l):], func(other *line) bool { return other.page == l.page && other.opens })
}
