package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
)

// part is a series of blocks that look like entries and have one order: a dictionary, a supplement, a bibliography, a preface.
type part struct {
	from, to int    // among the entries
	heading  string // that it stands under
	isApart  bool   // a heading, a rule or a file's start does, and not only a break in the order
	isParted bool   // more than a letter's heading stands before it
	isOther  bool   // its heading calls it no dictionary
}

// isPaged reports whether the files are the pages of one book, many of which start in
// mid-sentence. A file's end then ends nothing: neither a part nor the dictionary.
func (e *entries) isPaged() bool {
	runOn, atTop := 0, false
	for i, l := range e.view.lines {
		atTop = !l.opens && (atTop || i > 0 && l.page != e.view.lines[i-1].page)
		if first, _ := utf8.DecodeRuneInString(l.text.Plain); atTop && !l.furniture && unicode.IsLower(first) {
			runOn, atTop = runOn+1, false
		}
	}
	return 4*runOn >= len(e.Pages) && len(e.lines) >= 2*len(e.Pages)
}

// headingLevel is 1 to 6 for a heading, 7 for a line that only looks and reads like one, and else 0.
func (e *entries) headingLevel(i int) int {
	l := e.view.lines[i]
	switch text := l.text.Plain; {
	case l.furniture && len(text) > 12:
		return 0
	case l.container.IsHeading() && (!l.opens || e.series.Order.IsSorted() && e.belongs(i) < 0 && terms.Mentions(text, terms.OtherPart|terms.Supplement)):
		return int(l.container.Name[1] - '0')
	case len(text) < 40 && text == strings.ToUpper(text) && !l.explains && (endsDictionary(text) || terms.Mentions(text, terms.Supplement)) &&
		(!l.opens || e.belongs(i) < 0):
		return 7
	}
	return 0
}

// endsDictionary reports whether a heading says that what follows is no entries.
func endsDictionary(heading string) bool {
	return terms.Mentions(heading, terms.OtherPart) && !terms.Mentions(heading, terms.Supplement) || terms.Is(heading, terms.Closing)
}

// sections cuts the entries at headings, rules, files and wherever the alphabet starts again.
func (e *entries) sections() (sections []part) {
	rules := tally.Count(e.view.lines, func(l *line) bool { return l.ruled })
	cutsAtRules := 10*rules <= len(e.lines)+20
	cutsAtPages := len(e.lines) > 3*len(e.Pages) && !e.isPaged()
	headings := tally.Count(e.view.lines, func(l *line) bool { return !l.opens && !l.furniture && l.container.IsHeading() })
	var next part
	isCut, otherLevel, n := true, 0, 0
	for i, l := range e.view.lines {
		if i > 0 && l.page != e.view.lines[i-1].page {
			isCut, next.isOther, otherLevel = isCut || cutsAtPages, false, 0
		}
		if level := e.headingLevel(i); level > 0 && (2*headings <= len(e.lines) || headings <= 30) {
			isCut, next.heading, next.isParted = true, l.text.Plain, next.isParted || len(l.text.Plain) > 5
			if isOther := endsDictionary(next.heading); isOther ||
				level <= otherLevel || otherLevel == 7 {
				next.isOther, otherLevel = isOther, level
			}
		}
		isCut = isCut || l.ruled && cutsAtRules
		if !l.opens {
			continue
		}
		if isCut || e.startsAgain(n) {
			next.from, next.isApart = n, isCut
			sections, isCut, next.isParted = append(sections, next), false, false
		}
		n++
		sections[len(sections)-1].to = n
	}
	return sections
}

// startsAgain reports whether the next few entries from one on all sort before the last few, and with another initial.
func (e *entries) startsAgain(n int) bool {
	if !e.series.Order.IsSorted() || e.isOneToAPage || n == 0 || n+judge.Reach > len(e.keys) {
		return false
	}
	highest, lowest := slices.Max(e.keys[n:n+judge.Reach]), slices.Min(e.keys[max(n-judge.Reach, 0):n])
	return highest < lowest && (highest == "" || highest[0] != lowest[0])
}

// parts joins the sections that go on with the order of the one before.
func (e *entries) parts() (parts []part) {
	for _, s := range e.sections() {
		if last := len(parts) - 1; last >= 0 && (!s.isOther || parts[last].isOther) && (e.goesOn(parts[last], s) || !s.isApart && e.areAlike(parts[last], s)) {
			parts[last].to, parts[last].isOther = s.to, s.isOther
		} else {
			parts = append(parts, s)
		}
	}
	return parts
}

// areAlike reports whether the heads of two parts weigh about the same, as they do where a book's alphabet is not ours.
func (e *entries) areAlike(a, b part) bool {
	first, second := e.weighPart(a)*judge.Bits(b.to-b.from), e.weighPart(b)*judge.Bits(a.to-a.from)
	return min(first, second) > 0 && 2*min(first, second) > max(first, second)
}

func (e *entries) goesOn(before, next part) bool {
	first := min(next.from+1, next.to-1)
	return e.series.Order.IsSorted() && judge.PlaceOf(e.keys[first], e.keys[before.from:before.to], nil) != judge.Astray && e.weight(before.from, before.to) > 0
}

func (e *entries) weight(from, to int) (total judge.Bits) {
	for _, weight := range e.weights[from:to] {
		total += weight
	}
	return total
}

// weighPart is milder than weight on a head astray, as a supplement needn't be sorted, and asks instead whether it is as short as the others.
func (e *entries) weighPart(p part) (total judge.Bits) {
	isOneWord := func(i int) bool { return !strings.Contains(e.head(i).Word, " ") }
	areOneWord := tally.Most(tally.Spread(e.lines, 200), isOneWord)
	for n := p.from; n < p.to; n++ {
		total += e.weights[n]
		if e.series.Places[n] == judge.Astray {
			total += judge.Unsorted(isOneWord(e.lines[n]) == areOneWord) - e.series.Order.Weigh(judge.Astray)
		}
	}
	return total
}

// keepDictionary takes back the openers of the parts that are no dictionary, and of those that stray at the two ends of one.
// It returns the lines that it has taken back.
func (e *entries) keepDictionary() (others []int) {
	e.weights = make([]judge.Bits, len(e.lines))
	for n, i := range e.lines {
		e.weights[n] = e.belongs(i)
	}
	parts := e.parts()
	largest := slices.MaxFunc(parts, func(a, b part) int { return (a.to - a.from) - (b.to - b.from) })
	isLarge := func(p part) bool { return p == largest || 7*(p.to-p.from) > len(e.lines) && e.weight(p.from, p.to) > 0 }
	pageOf := func(n int) int { return e.view.lines[e.lines[n]].page }
	for i, p := range parts {
		onPage := func(other part) bool {
			return isLarge(other) && (pageOf(other.from) <= pageOf(p.from) && pageOf(p.from) <= pageOf(other.to-1))
		}
		main := slices.IndexFunc(parts, onPage)
		isFront := e.series.Order.IsSorted() && main > i && slices.ContainsFunc(parts[i+1:main+1], func(later part) bool { return later.isParted })
		from, to := p.from, p.from
		if isLarge(p) || e.weighPart(p)+judge.Bits(p.to-p.from)*judge.Part(p.isOther, isFront) >= 0 {
			from, to = e.trimmed(p)
		}
		others = slices.Concat(others, e.lines[p.from:from], e.lines[to:p.to])
	}
	for _, i := range others {
		e.view.lines[i].opens = false
	}
	return others
}

// trimmed leaves out what weighs least at each end of a part.
func (e *entries) trimmed(p part) (from, to int) {
	from, to = p.from, p.to
	counts := func(n int) judge.Bits {
		isExplained := e.series.Each[n] > e.head(e.lines[n]).Faults+judge.Unexplained
		isInOrder := e.series.Order.IsSorted() && judge.PlaceOf(e.keys[n], e.keys[p.from:n], e.keys[n+1:p.to]) != judge.Astray && p.to-p.from > judge.Reach
		if n == p.from && e.isHeaderRow(e.lines[n], isInOrder) {
			return judge.NamedOtherwise
		} else if isExplained && (e.isUsual(e.lines[n]) || isInOrder || !e.series.Order.IsSorted() && e.hasUsualStyle(e.lines[n])) {
			return max(e.weights[n], 0)
		}
		return e.weights[n]
	}
	var sum, least judge.Bits = 0, -judge.RuleCost
	for n := p.from; n < p.to; n++ {
		sum += counts(n)
		if sum < least {
			from, least = n+1, sum
		}
	}
	sum, least = 0, -judge.RuleCost
	for n := p.to - 1; n >= from; n-- {
		sum += counts(n)
		if sum < least {
			to, least = n, sum
		}
	}
	return from, to
}

// isHeaderRow reports whether a table's first cell names its column. One that is in order must have another such beside it.
func (e *entries) isHeaderRow(i int, isInOrder bool) bool {
	isFirst := !slices.ContainsFunc(e.view.lines[max(i-3, 0):i], func(l *line) bool { return l.container.Name == "td" && l.page == e.view.lines[i].page })
	if !isFirst || !e.head(i).StartsRow {
		return false
	}
	isNamed, next := namesColumn(e.head(i).Word), e.next(i)
	if isInOrder {
		return isNamed && next >= 0 && namesColumn(e.view.lines[next].text.Plain)
	}
	return isNamed || e.series.Order.IsSorted()
}

func namesColumn(text string) bool {
	_, isField := terms.FieldIn(text)
	return isField || len(text) > 3 && terms.Is(text, terms.Language)
}

// hasUsualStyle reports whether a line's headword has the style of most, links aside.
func (e *entries) hasUsualStyle(i int) bool {
	return entry.Style(e.view.lines[i].shape[0]^e.shapes.Commonest()[0])&^entry.Link == 0
}
