package infer

import (
	"slices"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// findNavigation leaves out the text that most pages repeat, with the element around it if that holds no entry.
func (b *bounds) findNavigation(s *sample, o *opening) {
	pagesWith, lastPage, holdsEntries, within := counter{}, map[string]*source.Page{}, map[string]bool{}, counter{}
	ancestors := func(one *passage) (selectors []string) {
		for n := one.container(); n.Parent != nil && n.Name != "body"; n = n.Parent {
			if selector := selectorOf(n); selector != n.Name || slices.Contains([]string{"nav", "header", "footer", "aside", "table", "ul", "form"}, n.Name) {
				selectors = append(selectors, selector)
			}
		}
		return selectors
	}
	known := map[*block.Element][]string{}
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
	repeated := func(one *passage) bool { return len(s.pages) >= 3 && pagesWith[one.text.Plain]*10 >= len(s.pages)*8 }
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
				one.outside = true
				if !slices.Contains(b.remove, selector) {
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
		if drop := (ingest.Rule{Match: startOf(one), Comment: "stands on most pages"}); !slices.Contains(b.drop, drop) && len(b.drop) < 24 {
			b.drop = append(b.drop, drop)
		}
	}
}
