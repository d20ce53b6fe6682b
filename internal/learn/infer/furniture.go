package infer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
)

var (
	digits      = regexp.MustCompile(`\d+`)
	pageNumber  = regexp.MustCompile(`^[^\d]{0,10}(\d{1,4})[^\d]{0,4}$`)
	letterAlone = regexp.MustCompile(`^(<\w+>)*(\p{Lu}\p{Ll}?|\p{Lu},? \p{Ll})\.?(</\w+>)*$`)
)

// rises tallies a series of numbers, to tell pages' from senses'.
type rises struct {
	count, up, last int
	lastText        string
}

func (r *rises) add(text string) {
	r.count++
	if found := pageNumber.FindStringSubmatch(text); found != nil {
		number, _ := strconv.Atoi(found[1]) // at most four digits
		if step := number - r.last; r.count == 1 || 0 < step && step <= 4 || step == 0 && text != r.lastText {
			r.up++
		}
		r.lastText = text
		r.last = number
	}
}

func (r *rises) steadily() bool { return r.count >= 2 && share(r.up, r.count) >= 0.8 }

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
						end = len(one.text.Plain)
						if j+1 < len(one.text.Runs) {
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
		if shapes[shape].steadily() && (shapes[shape].count >= 4 || len(shape) <= 16) && len(b.drop) < 4 {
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
		if drop := (rule{ingest.Rule{Match: startOf(one)}, "stands on most pages"}); !slices.Contains(b.drop, drop) && len(b.drop) < 24 {
			b.drop = append(b.drop, drop)
		}
	}
}
