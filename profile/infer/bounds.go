package infer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
)

// rule is an ingest rule with the evidence for it.
type rule struct {
	ingest.Rule
	why string
}

// bounds is what on the pages is not dictionary.
type bounds struct {
	start, end, drop, closes []rule
	remove                   []string
	removedStyles            entry.Style
}

func isHeading(n *html.Node) bool {
	return len(n.Data) == 2 && n.Data[0] == 'h' && unicode.IsDigit(rune(n.Data[1]))
}

func (s *sample) findBounds(o *opening) *bounds {
	b := &bounds{}
	b.findPageNumbers(s, o)
	b.findNavigation(s, o)
	headings := counter{}
	for _, one := range o.blocks {
		if n := one.container(); isHeading(n) && !one.opens {
			headings[n.Data]++
		}
	}
	// Headings that are rare part the dictionary; common ones belong to its entries.
	rare := slices.DeleteFunc(headings.top(6), func(name string) bool { return headings[name] > o.count/2 && headings[name] > 30 })
	if slices.Sort(rare); len(rare) > 0 {
		b.closes = []rule{{ingest.Rule{In: strings.Join(rare, ", ")}, "a heading ends an entry"}}
	}
	continuing := counter{}
	byPage := map[*ingest.Page][]*block{}
	for _, one := range o.blocks {
		byPage[one.page] = append(byPage[one.page], one)
	}
	spans := map[*ingest.Page][2]int{}
	for page, blocks := range byPage {
		first, last := properSpan(blocks, o)
		spans[page] = [2]int{first, last}
		for _, one := range blocks[first : last+1] {
			if !one.opens && !isHeading(one.container()) {
				continuing[selectorOf(one.container())]++
			}
		}
	}
	for _, page := range s.pages {
		if blocks := byPage[page]; blocks != nil {
			b.findEnds(blocks, spans[page][0], spans[page][1], o, continuing, page != s.cutShort, len(s.pages))
		}
	}
	return b
}

// properSpan finds the first and last of a page's openers that belong to its longest
// alphabetical stretches. Those before and after are a preface's or an appendix's.
func properSpan(blocks []*block, o *opening) (first, last int) {
	var openers []int
	for i, b := range blocks {
		if b.opens {
			openers = append(openers, i)
		}
	}
	if openers == nil {
		return 0, -1
	}
	const agree = 3
	key := func(n int) string { return o.main().keyOf(blocks[openers[n]]) }
	// leads reports whether an opener sorts with most of the next few, as seen from one end.
	leads := func(n, step int) bool {
		votes := 0
		for k := 1; k <= agree; k++ {
			if this, next := key(n), key(n+k*step); this == next || this < next == (step > 0) || this != "" && strings.HasPrefix(next, this[:1]) && k == 1 {
				votes++
			}
		}
		// A long way to the next opener means that other matter stands between them.
		typical := (openers[len(openers)-1] - openers[0]) / len(openers)
		return votes == agree && (openers[n+step]-openers[n])*step <= 20+10*typical
	}
	from, to := 0, len(openers)-1
	if o.ordered() && len(openers) > 2*agree {
		for from < len(openers)/3 && !leads(from, 1) {
			from++
		}
		for to > len(openers)*2/3 && !leads(to, -1) {
			to--
		}
	}
	// Entries out of order are no preface: something must part them from the rest.
	parted := func(a, b int) bool {
		return slices.ContainsFunc(blocks[a:b], func(one *block) bool { return !one.opens && isHeading(one.container()) }) || b-a > 20+len(blocks)/len(openers)*10
	}
	for from > 0 && !parted(openers[from-1], openers[from]) {
		from--
	}
	for to < len(openers)-1 && !parted(openers[to], openers[to+1]) {
		to++
	}
	if from >= len(openers)/3 {
		from = 0
	}
	if to <= len(openers)*2/3 {
		to = len(openers) - 1
	}
	return openers[from], openers[to]
}

func startOf(b *block) string {
	const length = 40
	start := []rune(string(b.markup))
	// Styles that only the sample has are left out of the profile, so the pattern must allow any.
	words := regexp.MustCompile(`</?\w*>?`).Split(string(start[:min(len(start), length)]), -1)
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	return `^(<\w+>)*` + strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), `(</?\w+>)*`)
}

func (b *bounds) findEnds(blocks []*block, first, last int, o *opening, continuing counter, whole bool, pages int) {
	file := ""
	if pages > 1 {
		file = "(^|/)" + regexp.QuoteMeta(blocks[0].page.Name) + "$"
	}
	if last < 0 {
		return
	}
	if slices.ContainsFunc(blocks[:first], func(one *block) bool { return one.opens }) {
		b.start = append(b.start, rule{ingest.Rule{File: file, Match: startOf(blocks[first])}, "the first entry; what looks like one before it is out of order"})
		for _, one := range blocks[:first] {
			one.opens = false
		}
	}
	if !whole {
		return
	}
	// What follows the last entry continues it only if such blocks continue others.
	for i := last + 1; i < len(blocks); i++ {
		one := blocks[i]
		if one.outside {
			continue
		}
		kind := selectorOf(one.container())
		usual := share(continuing[kind], o.count) > 0.03 || last == first && pages > 1 || i == last+1 && o.main().alone
		if usual && !isHeading(one.container()) && !one.opens {
			continue
		}
		end := ingest.Rule{Match: startOf(one)}
		matcher := regexp.MustCompile(end.Match)
		if slices.ContainsFunc(blocks[:i], func(other *block) bool { return matcher.Match(other.markup) }) {
			continue
		}
		if len(one.text.Plain) < 30 {
			end.File = file
		}
		if known := slices.ContainsFunc(b.end, func(r rule) bool { return r.Rule == end }); !known && len(b.end) < maxEnds {
			b.end = append(b.end, rule{end, "what follows the last entry"})
		}
		for _, rest := range blocks[i:] {
			rest.opens, rest.outside = false, true
		}
		return
	}
}

const maxEnds = 12

var (
	digits      = regexp.MustCompile(`\d+`)
	pageNumber  = regexp.MustCompile(`^[^\d]{0,10}(\d{1,4})[^\d]{0,4}$`)
	letterAlone = regexp.MustCompile(`^(<\w+>)*(\p{Lu}\p{Ll}?|\p{Lu},? \p{Ll})\.?(</\w+>)*$`)
)

// rises tallies a series of numbers, to tell pages' from senses'.
type rises struct{ count, up, last int }

func (r *rises) add(text string) {
	r.count++
	if found := pageNumber.FindStringSubmatch(text); found != nil {
		number, _ := strconv.Atoi(found[1]) // at most four digits
		if number > r.last {
			r.up++
		}
		r.last = number
	}
}

func (r *rises) steadily() bool { return r.count >= 2 && share(r.up, r.count) >= 0.85 }

func (b *bounds) findPageNumbers(s *sample, o *opening) {
	inline := make([]rises, len(s.selectors))
	shapes, ofShape, letters := map[string]*rises{}, map[string][]*block{}, []*block(nil)
	for _, one := range o.blocks {
		for i, run := range one.text.Runs {
			end := len(one.text.Plain)
			if i+1 < len(one.text.Runs) {
				end = int(one.text.Runs[i+1].At)
			}
			for class := range inline {
				if style := entry.FirstClass << class; run.Style&style != 0 && (i == 0 || one.text.Runs[i-1].Style&style == 0) {
					for j := i + 1; j < len(one.text.Runs) && one.text.Runs[j].Style&style != 0; j++ {
						if end = len(one.text.Plain); j+1 < len(one.text.Runs) {
							end = int(one.text.Runs[j+1].At)
						}
					}
					if text := strings.TrimSpace(one.text.Plain[run.At:end]); len(text) < 20 {
						inline[class].add(text)
					} else {
						inline[class].count++
					}
				}
			}
		}
		if len(one.text.Plain) > 24 {
			continue
		}
		if pageNumber.MatchString(one.text.Plain) && one.container().Data != "td" {
			shape := digits.ReplaceAllLiteralString(regexp.QuoteMeta(strings.ReplaceAll(one.text.Plain, "<", "&lt;")), `\d+`)
			if shapes[shape] == nil {
				shapes[shape] = &rises{}
			}
			shapes[shape].add(one.text.Plain)
			ofShape[shape] = append(ofShape[shape], one)
		} else if letterAlone.Match(one.markup) && !o.main().alone && !isHeading(one.container()) {
			letters = append(letters, one)
		}
	}
	for class, numbers := range inline {
		if numbers.steadily() {
			b.remove, b.removedStyles = append(b.remove, s.selectors[class]), b.removedStyles|entry.FirstClass<<class
		}
	}
	leaveOut := func(blocks []*block, match, why string) {
		b.drop = append(b.drop, rule{ingest.Rule{Match: match}, why})
		for _, one := range blocks {
			one.opens, one.outside = false, true
		}
	}
	for _, shape := range sortedKeys(shapes) {
		if shapes[shape].steadily() && len(b.drop) < 4 {
			leaveOut(ofShape[shape], `^(<\w+>)*`+shape+`(</\w+>)*$`, "page numbers")
		}
	}
	if len(letters) > 0 && len(letters) < 40*len(s.pages) && len(letters) < o.count {
		leaveOut(letters, letterAlone.String(), "letter headings")
	}
}

// findNavigation leaves out the text that most pages repeat, with the element around it if that holds no entry.
func (b *bounds) findNavigation(s *sample, o *opening) {
	pagesWith, lastPage, holdsEntries, within := counter{}, map[string]*ingest.Page{}, map[string]bool{}, counter{}
	ancestors := func(one *block) (selectors []string) {
		for n := one.container(); n != nil && n.Type == html.ElementNode && n.Data != "body"; n = n.Parent {
			if selector := selectorOf(n); selector != n.Data || slices.Contains([]string{"nav", "header", "footer", "aside", "table", "ul", "form"}, n.Data) {
				selectors = append(selectors, selector)
			}
		}
		return selectors
	}
	known := map[*ingest.Element][]string{}
	for _, one := range o.blocks {
		if _, found := known[one.element]; !found {
			known[one.element] = ancestors(one)
		}
		for _, selector := range known[one.element] {
			holdsEntries[selector] = holdsEntries[selector] || one.opens
			within[selector]++
		}
		if text := one.text.Plain; !one.opens && lastPage[text] != one.page {
			pagesWith[text], lastPage[text] = pagesWith[text]+1, one.page
		}
	}
	repeated := func(one *block) bool { return len(s.pages) >= 3 && pagesWith[one.text.Plain]*10 >= len(s.pages)*8 }
	repeatsIn := counter{}
	for _, one := range o.blocks {
		for _, selector := range known[one.element] {
			if repeated(one) || selector == "nav" || selector == "footer" {
				repeatsIn[selector]++
			}
		}
	}
	for _, one := range o.blocks {
		for _, selector := range slices.Backward(known[one.element]) {
			if !holdsEntries[selector] && share(repeatsIn[selector], within[selector]) >= 0.3 {
				if one.outside = true; !slices.Contains(b.remove, selector) {
					b.remove = append(b.remove, selector)
				}
				break
			}
		}
		// Text that a large page has once may be an author's name, but not if it is a link or long.
		if one.outside || !repeated(one) || len(one.text.Plain) < 25 && len(one.text.Runs) == 0 || one.text.StyleAt(0)&^entry.Link != 0 && len(one.text.Plain) < 25 {
			continue
		}
		one.outside = true
		if drop := (rule{ingest.Rule{Match: startOf(one)}, "stands on most pages"}); !slices.Contains(b.drop, drop) && len(b.drop) < 24 {
			b.drop = append(b.drop, drop)
		}
	}
}
