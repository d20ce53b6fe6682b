package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
)

// bounds is what on the pages is not dictionary.
type bounds struct {
	start, end, drop, closes, pageHeads []ingest.Rule
	remove, pageNumbers                 []string
	removedStyles                       entry.Style
}

func (s *sample) findBounds(o *opening) *bounds {
	b := &bounds{}
	b.findPageNumbers(s, o)
	b.findNavigation(s, o)
	paged := s.isPaged(o)
	markParatext(o, paged)
	headings := counter{}
	for _, one := range o.blocks {
		if n := one.container(); n.IsHeading() && !one.opens {
			headings[n.Name]++
		}
	}
	// Headings that are rare part the dictionary; common ones belong to its entries.
	rare := slices.DeleteFunc(headings.top(6), func(name string) bool { return headings[name] > o.count/2 && headings[name] > 30 })
	slices.Sort(rare)
	if len(rare) > 0 {
		b.closes = []ingest.Rule{{In: strings.Join(rare, ", "), Comment: "a heading ends an entry"}}
	}
	continuing := counter{}
	byPage := map[*source.Page][]*passage{}
	for _, one := range o.blocks {
		byPage[one.page] = append(byPage[one.page], one)
	}
	spans := map[*source.Page][2]int{}
	for page, blocks := range byPage {
		first, last := slices.IndexFunc(blocks, func(one *passage) bool { return one.opens }), len(blocks)-1
		for last >= 0 && !blocks[last].opens {
			last--
		}
		first = max(first, 0)
		spans[page] = [2]int{first, last}
		for _, one := range blocks[first : last+1] {
			if !one.opens && !one.container().IsHeading() {
				continuing[selectorOf(one.container())]++
				if one.ruled {
					continuing[ruled]++
				}
			}
		}
	}
	for _, page := range s.pages {
		if blocks := byPage[page]; blocks != nil {
			whole := page != s.cutShort && (!paged || page == s.pages[len(s.pages)-1])
			b.findEnds(blocks, spans[page][0], spans[page][1], o, continuing, whole, s.total)
		}
	}
	return b
}

func startOf(b *passage) string {
	const length = 40
	start := []rune(string(b.markup))
	// Styles that only the sample has are left out of the profile, so the pattern must allow any.
	words := regexp.MustCompile(`</?\w*>?`).Split(string(start[:min(len(start), length)]), -1)
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	expr := `^(<\w+>)*` + strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), `(</?\w+>)*`)
	if len(start) <= length {
		expr += `(</\w+>)*$`
	}
	return expr
}

func (b *bounds) findEnds(blocks []*passage, first, last int, o *opening, continuing counter, whole bool, pages int) {
	file := ""
	if pages > 1 {
		file = "(^|/)" + regexp.QuoteMeta(blocks[0].page.Name) + "$"
	}
	isParatext := func(one *passage) bool { return one.paratext }
	if last < 0 {
		if slices.ContainsFunc(blocks, isParatext) {
			b.drop = append(b.drop, ingest.Rule{File: file, Comment: "what looks like entries on this page is unlike the others, and out of order"})
		}
		return
	}
	// A start rule would lose the page if its entry were ever edited, so a few are dropped one by one.
	if preface := slices.DeleteFunc(slices.Clone(blocks[:first]), func(one *passage) bool { return !one.paratext }); len(preface) <= maxEnds {
		for _, one := range preface {
			b.drop = append(b.drop, ingest.Rule{File: file, Match: startOf(one), Comment: "stands before the entries, unlike them and out of order"})
		}
	} else {
		b.start = append(b.start, ingest.Rule{File: file, Match: startOf(blocks[first]), Comment: "the first entry; what looks like one before it is out of order"})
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
		if usual && !one.container().IsHeading() && !one.paratext && (!one.ruled || continuing[ruled] > 0) {
			continue
		}
		end := ingest.Rule{Match: startOf(one), Comment: "what follows the last entry"}
		matcher := regexp.MustCompile(end.Match)
		if slices.ContainsFunc(blocks[:i], func(other *passage) bool { return matcher.Match(other.markup) }) {
			continue
		}
		if len(one.text.Plain) < 30 {
			end.File = file
		}
		if !slices.Contains(b.end, end) && len(b.end) < maxEnds {
			b.end = append(b.end, end)
		}
		for _, rest := range blocks[i:] {
			rest.opens, rest.outside = false, true
		}
		return
	}
}

const maxEnds = 12

// ruled counts, among the kinds of block that continue entries, those after a horizontal rule.
const ruled = "hr"
