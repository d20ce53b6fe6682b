package infer

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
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
	ofOthers        int // those that are raised, are links, or name a figure or the like
}

func (r *rises) add(text string, style entry.Style) {
	r.count++
	if _, alone := block.PageNumberIn(text); !alone || style&(entry.Superscript|entry.Link) != 0 {
		r.ofOthers++
	}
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

// areOfPages tells pages' numbers from those of entries, notes and figures.
func (r *rises) areOfPages(o *opening) bool { return 2*r.ofOthers < r.count && 2*r.count <= o.count }

func (b *bounds) findPageNumbers(s *sample, o *opening) {
	inline := make([]rises, len(s.selectors))
	shapes, ofShape, letters := map[string]*rises{}, map[string][]*passage{}, []*passage(nil)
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
						inline[class].add(text, run.Style)
					} else {
						inline[class].count++
					}
				}
			}
		}
		if len(one.text.Plain) > 24 {
			continue
		}
		if pageNumber.MatchString(one.text.Plain) && one.container().Name != "td" {
			shape := digits.ReplaceAllLiteralString(regexp.QuoteMeta(strings.ReplaceAll(one.text.Plain, "<", "&lt;")), `\d+`)
			if shapes[shape] == nil {
				shapes[shape] = &rises{}
			}
			shapes[shape].add(one.text.Plain, one.text.StyleAt(0))
			ofShape[shape] = append(ofShape[shape], one)
		} else if letterAlone.Match(one.markup) && !o.main().alone && !one.container().IsHeading() {
			letters = append(letters, one)
		}
	}
	for class, numbers := range inline {
		if !numbers.steadily() {
			continue
		}
		b.removedStyles |= entry.FirstClass << class
		if !s.numbersPages && numbers.areOfPages(o) {
			b.pageNumbers = append(b.pageNumbers, s.selectors[class])
		} else {
			b.remove = append(b.remove, s.selectors[class])
		}
	}
	leaveOut := func(by *[]ingest.Rule, blocks []*passage, match, why string) {
		*by = append(*by, ingest.Rule{Match: match, Comment: why})
		for _, one := range blocks {
			one.opens, one.outside = false, true
		}
	}
	for _, shape := range sortedKeys(shapes) {
		numbers, match := shapes[shape], `^(<\w+>)*`+shape+`(</\w+>)*$`
		switch {
		case !numbers.steadily() || numbers.count < 4 && len(shape) > 16 || len(b.drop)+len(b.pageHeads) >= 4:
		case !s.numbersPages && numbers.areOfPages(o):
			leaveOut(&b.pageHeads, ofShape[shape], match, "page numbers")
		default:
			leaveOut(&b.drop, ofShape[shape], match, "running numbers")
		}
	}
	if len(letters) > 0 && len(letters) < 40*len(s.pages) && len(letters) < o.count {
		leaveOut(&b.drop, letters, letterAlone.String(), "letter headings")
	}
}
