package layout

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
	"github.com/dictproc/dictproc/internal/source/block"
)

// series tallies the texts of one kind of element or block, to tell running numbers from any others.
type series struct {
	count, rising int
	first, last   int
	stride        int // the longest step that counts as rising
	lastText      string
	ofOthers      int // those that are raised, are links, or name a figure or the like
}

var (
	digits    = regexp.MustCompile(`\d+`)
	oneNumber = regexp.MustCompile(`^\D{0,60}(\d{1,5})\D{0,60}$`)
)

func (s *series) add(text string, style entry.Style) {
	s.count++
	if _, alone := block.PageNumberIn(text); !alone || style&(entry.Superscript|entry.Link) != 0 {
		s.ofOthers++
	}
	if found := oneNumber.FindStringSubmatch(text); found != nil {
		number, _ := strconv.Atoi(found[1]) // at most five digits
		if step := number - s.last; s.count == 1 || step > 0 && step <= s.stride || step == 0 && text != s.lastText {
			s.rising++
		}
		s.first, s.last, s.lastText = cmp.Or(s.first, number), number, text
	}
}

// rises asks more of a series with long steps, which chance makes more often.
func (s *series) rises() bool {
	return s.count >= 2 && 5*s.rising >= 4*s.count && (s.count >= 2*fewest || s.last-s.first <= 4*s.count)
}

// inlineFurniture returns selectors for the elements that hold running numbers, and for the links that only repeat one sign or word.
func inlineFurniture(s *sample.Sample) (pages, others []string) {
	const longest = 20
	numbers, texts := map[string]*series{}, map[string]tally.Of[string]{}
	selectors := map[*block.Element][]string{}
	blocks, numbersPages := 0, hasPageNumbers(s)
	for _, b := range s.Shown() {
		blocks++
		for selector, stretch := range sample.Stretches(b, furnitureSelectors, selectors) {
			if numbers[selector] == nil {
				numbers[selector], texts[selector] = &series{stride: 99}, tally.Of[string]{}
			}
			text := strings.TrimSpace(stretch.Plain)
			if len(text) > longest || !strings.ContainsFunc(text, unicode.IsDigit) {
				numbers[selector].count++
			} else {
				numbers[selector].add(text, stretch.StyleAt(0))
			}
			if len(text) <= longest && hasLink(stretch) {
				texts[selector][text]++
			}
		}
	}
	for _, selector := range slices.Sorted(maps.Keys(numbers)) {
		n, commonest := numbers[selector], texts[selector].Commonest()
		switch {
		case n.count < fewest && n.ofOthers > 0 || n.count < fewest && n.first < 10:
		case n.rises() && !numbersPages && 2*n.ofOthers < n.count && 3*n.count <= blocks && !strings.Contains(selector, block.Column):
			pages = append(pages, selector)
		case n.rises(), texts[selector][commonest] == n.count && n.count > 2*fewest && !terms.IsPOS(commonest) && !strings.Contains(selector, block.Column):
			others = append(others, selector)
		}
	}
	return pages, others
}

// hasPageNumbers reports whether the reader finds some with no rule.
func hasPageNumbers(s *sample.Sample) bool {
	for _, b := range s.Shown() {
		if b.Annotations.PageAt(len(b.Text.Plain), "") != "" {
			return true
		}
	}
	return false
}

func hasLink(text entry.Text) bool {
	return slices.ContainsFunc(text.Runs, func(run entry.Run) bool { return run.Style&entry.Link != 0 })
}

// furnitureSelectors names the inline elements around some text, and its column.
func furnitureSelectors(e *block.Element) (selectors []string) {
	for ; sample.IsWithinPage(e); e = e.Parent {
		if e.IsBlock {
			if column := sample.With(e, block.Column); column != "" && e.Name == "td" {
				selectors = append(selectors, sample.Kind(tableOf(e))+" "+column)
			}
			break
		} else if kind := sample.Kind(e); kind != sample.Tag(e) {
			selectors = append(selectors, kind)
		}
	}
	return selectors
}

func tableOf(e *block.Element) *block.Element {
	for e.Name != "table" && sample.IsWithinPage(e.Parent) {
		e = e.Parent
	}
	return e
}

var (
	wordsInHead = regexp.MustCompile(`\pL[\pL\pM'’ -]*\pL|\pL`)
	guideWords  = regexp.MustCompile(`^(\pL[\pL\pM'’-]*[ —–.\[(-]+\d+[ —–.\])-]+\pL[\pL\pM'’-]*\.?|[^\p{Ll}\d]*\p{Lu}{3}[^\p{Ll}\d]* \d+[^\p{Ll}\d]*|\d+ [^\p{Ll}\d]*\p{Lu}{3}[^\p{Ll}\d]*)$`)
	letterAlone = regexp.MustCompile(`^(<\w+>)*[\[—-]? ?(\p{Lu}\p{Ll}?|\p{Lu},? ?\p{Ll})\.? ?[\]—-]?(</\w+>)*$`)
)

func (r *reading) leaveOutFurniture() {
	count := len(r.openers())
	r.latest = nil // what explains each entry may change
	r.runningHeads(count)
	r.letterHeadings()
	removed := append([]string{r.settings.Remove}, r.navigation(count)...)
	r.settings.Remove = strings.Join(slices.DeleteFunc(removed, func(selector string) bool { return selector == "" }), ", ")
}

// runningHeads leaves out the short blocks of one shape whose numbers rise.
func (r *reading) runningHeads(count int) {
	const longest = 90
	shapes, lines := map[string]*series{}, map[string][]int{}
	for i, l := range r.lines {
		text := l.text.Plain
		if len(text) > longest || l.container.Name == "td" && !r.settings.Lines || !strings.ContainsFunc(text, unicode.IsDigit) || !oneNumber.MatchString(text) {
			continue
		}
		quoted := digits.ReplaceAllLiteralString(regexp.QuoteMeta(strings.ReplaceAll(text, "<", "&lt;")), `\d+`)
		all := []string{quoted}
		// Guide words differ from page to page, but are in capitals, or on both sides of the number.
		if parts := digits.Split(text, 2); guideWords.MatchString(text) {
			letters := `\pL[\pL\pM'’ -]*`
			if text == strings.ToUpper(text) {
				letters = `\p{Lu}[\p{Lu}\pM'’ -]*`
			}
			for i, part := range parts {
				parts[i] = wordsInHead.ReplaceAllLiteralString(regexp.QuoteMeta(part), letters)
			}
			all = append(all, parts[0]+`\d+`+parts[1])
		}
		for _, shape := range all {
			if shapes[shape] == nil {
				shapes[shape] = &series{stride: 4}
			}
			shapes[shape].add(text, l.text.StyleAt(0))
			lines[shape] = append(lines[shape], i)
		}
	}
	numbersPages := r.settings.PageNumber != "" || hasPageNumbers(r.Sample)
	counts := tally.Of[string]{}
	for shape, s := range shapes {
		// They stand all through the book, and if there are few, they are no more than numbers.
		at := lines[shape]
		if s.rises() && (s.count >= 2*fewest || s.ofOthers == 0 || s.count >= fewest && s.last-s.first < s.count) &&
			5*(at[len(at)-1]-at[0]) > len(r.lines)/len(r.Pages) {
			counts[shape] = s.count
		}
	}
	for _, shape := range counts.Top(6, 1) {
		fresh := slices.DeleteFunc(lines[shape], func(i int) bool { return r.lines[i].furniture })
		s, isTitle := shapes[shape], judge.CountWords(shape) > 2
		if len(fresh) < 2 || tally.Most(fresh, func(i int) bool { return r.lines[i].opens }) && (2*len(fresh) > count || r.marking.Setting == grammar.Alone) {
			continue
		}
		rule := ingest.Rule{Match: "^" + anyTags + strings.ReplaceAll(shape, `\d+`, `(</?\w+>)*\d+(</?\w+>)*`) + endTags + "$"}
		if !slices.ContainsFunc(fresh, func(i int) bool { return len(r.lines[i].text.Runs) > 1 }) {
			rule.Match = "^" + anyTags + shape + endTags + "$"
		}
		if !numbersPages && (isTitle || 2*s.ofOthers < s.count) && 2*s.count <= count {
			rule.Comment = "running heads and page numbers"
			r.leaveOut(&r.settings.PageHead, rule)
		} else {
			rule.Comment = "running numbers"
			r.leaveOut(&r.settings.Drop, rule)
		}
	}
}

// leaveOut adds a rule that has only a pattern to a list, and marks its lines.
func (r *reading) leaveOut(list *[]ingest.Rule, rule ingest.Rule) {
	*list = append(*list, rule)
	for l := range r.matching(rule) {
		l.opens, l.furniture = false, true
	}
}

// letterHeadings leaves out the kinds of block that hold only a letter, and stand before the entries that start with it.
func (r *reading) letterHeadings() {
	letters, headings := tally.Of[string]{}, tally.Of[string]{}
	for i, l := range r.lines {
		if len(l.text.Plain) < 12 && !l.container.IsHeading() && letterAlone.Match(l.markup) {
			kind, next := sample.Kind(l.container), r.next(i)
			letters[kind]++
			if next >= 0 && r.lines[next].opens && entry.Prefix(r.head(next).Key, 1) == entry.Prefix(r.head(i).Key, 1) {
				headings[kind]++
			}
		}
	}
	for _, kind := range headings.Top(3, 1) {
		if 2*headings[kind] > letters[kind] {
			r.leaveOut(&r.settings.Drop, ingest.Rule{In: when(kind != "*" && kind != "body", kind), Match: letterAlone.String(), Comment: "letter headings"})
		}
	}
}

// navigation leaves out the text that most pages or entries repeat, with the element around it if that holds no entry.
func (r *reading) navigation(count int) (selectors []string) {
	pagesWith, uses, lastPage := tally.Of[string]{}, tally.Of[string]{}, map[string]int{}
	const longest = 300
	for _, l := range r.lines {
		if text := l.text.Plain; !l.opens && len(text) < longest {
			uses[text]++
			if uses[text] == 1 || lastPage[text] != l.page {
				pagesWith[text], lastPage[text] = pagesWith[text]+1, l.page
			}
		}
	}
	isAmongEntries := map[*line]bool{}
	openers := r.openers()
	for n, i := range openers[min(1, len(openers)):] {
		for j := openers[n]; j < i && r.lines[openers[n]].page == r.lines[i].page; j++ {
			isAmongEntries[r.lines[j]] = true
		}
	}
	isRepeated := func(l *line) bool {
		text := l.text.Plain
		if uses[text] < 3 || len(r.Pages) < 3 || 10*pagesWith[text] < 8*len(r.Pages) {
			return hasLink(l.text) && uses[text] > 2*fewest && 2*uses[text] > count && !isLabel(text)
		}
		return !isLabel(text) && !isAmongEntries[l]
	}
	holdsEntries, within, repeats := map[string]bool{}, tally.Of[string]{}, tally.Of[string]{}
	for _, l := range r.lines {
		for _, selector := range r.around(l) {
			holdsEntries[selector] = holdsEntries[selector] || l.opens
			within[selector]++
			if isRepeated(l) && (len(r.Pages) > 2 || len(l.text.Runs) > 0) {
				repeats[selector]++
			}
		}
	}
	isNavigation := map[string]bool{}
	for selector, lines := range within {
		isNavigation[selector] = !holdsEntries[selector] &&
			(10*repeats[selector] >= 3*lines && (strings.ContainsAny(selector, ".#") || 10*repeats[selector] >= 8*lines || selector == "table") ||
				terms.Mentions(selector, terms.Navigation) && !strings.HasPrefix(selector, "h"))
	}
	for i, l := range r.lines {
		for _, selector := range slices.Backward(r.around(l)) {
			if isNavigation[selector] && !l.furniture {
				l.furniture = true
				if !slices.Contains(selectors, selector) {
					selectors = append(selectors, selector)
				}
			}
		}
		// A short text that a large page has once may be an author's name, and one right after a headword its gloss.
		const mostRules = 24
		isGloss := i > 0 && r.lines[i-1].opens && !r.lines[i-1].explains && r.lines[i-1].page == l.page
		if !l.furniture && !isGloss && isRepeated(l) && len(r.settings.Drop) < mostRules &&
			(len(l.text.Plain) >= 25 || l.text.StyleAt(0) == entry.Link || 4*uses[l.text.Plain] > count) {
			r.leaveOut(&r.settings.Drop, ingest.Rule{Match: startOf(l), Comment: "stands on most pages, or in many entries"})
		}
	}
	return selectors
}

// isLabel reports whether a text that recurs is a field, or the name of one.
func isLabel(text string) bool {
	_, isName := terms.FieldCalled(text)
	return isName || terms.IsPOS(text) || terms.Is(text, terms.See|terms.Compare|terms.Label)
}
