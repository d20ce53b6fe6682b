package layout

import (
	"slices"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/source/block"
)

// kind is a condition on the elements of a block, as a rule has it. The empty one holds for all.
type kind struct{ at, in string }

func (k kind) rule() ingest.Rule { return ingest.Rule{At: k.at, In: k.in} }

// kindSet has a bit for each of a view's kinds.
type kindSet uint64

const maxKinds = 64

// selectorsOf lists ways to name a block element, plainest first.
func selectorsOf(e *block.Element) []string {
	tag := sample.Tag(e)
	all := append([]string{tag}, sample.Marks(e)...)
	if e.Attribute("class") == "" {
		all = append(all, tag+":not([class])")
	}
	if sample.IsWithinPage(e.Parent) {
		within := sample.Kind(e.Parent) + " > " + tag
		all = append(all, within)
		if e.Place == 1 {
			all = append(all, within+":first-child")
		}
	}
	return all
}

// findKinds lists the commonest kinds of the view's lines, and says of each line which it is of.
func (v *view) findKinds(needed []kind) {
	type setting struct{ container, begins *block.Element }
	ofSetting, lines := map[setting][]kind{}, map[setting]int{}
	var settings []setting
	for _, l := range v.lines {
		s := setting{l.container, l.begins}
		lines[s]++
		if lines[s] == 1 {
			settings = append(settings, s)
		}
	}
	uses, spelled := tally.Of[string]{}, map[string]kind{}
	var seen []string
	for _, s := range settings {
		ofSetting[s] = kindsOf(s.container, s.begins, v.settings.Lines || v.settings.Split != nil)
		for _, k := range ofSetting[s] {
			name := k.at + "\x00" + k.in
			uses[name] += lines[s]
			if uses[name] == lines[s] {
				seen, spelled[name] = append(seen, name), k
			}
		}
	}
	common := uses.Top(maxKinds-1-len(needed), 1)
	v.kinds = []kind{{}}
	for _, name := range seen {
		if slices.Contains(common, name) {
			v.kinds = append(v.kinds, spelled[name])
		}
	}
	v.kinds = append(v.kinds, slices.DeleteFunc(needed, func(k kind) bool { return slices.Contains(v.kinds, k) })...)
	slices.SortStableFunc(v.kinds[1:], func(a, b kind) int { return a.length() - b.length() })
	sets := map[setting]kindSet{}
	for _, s := range settings {
		sets[s] = 1
		for _, k := range ofSetting[s] {
			if bit := slices.Index(v.kinds, k); bit >= 0 {
				sets[s] |= 1 << bit
			}
		}
	}
	for _, l := range v.lines {
		l.kinds = sets[setting{l.container, l.begins}]
	}
}

func (k kind) length() int { return len(k.at) + len(k.in) }

func kindsOf(container, begins *block.Element, hasLines bool) (kinds []kind) {
	add := func(k kind) {
		if !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	const reach = 3 // elements around the block
	isBegun, depth := false, 0
	for e := container; begins != nil && e != nil && !isBegun; e = e.Parent {
		isBegun = e == begins
	}
	for e := container; sample.IsWithinPage(e) && depth < reach; e, depth = e.Parent, depth+1 {
		for _, selector := range selectorsOf(e) {
			if isBegun {
				add(kind{at: selector})
			}
			if hasLines && depth == 0 {
				add(kind{in: selector})
			}
		}
		isBegun = isBegun && e != begins
	}
	return kinds
}

// around lists the selectors of the elements that a line stands in, as far as they tell it from others.
func (r *reading) around(l *line) []string {
	selectors, known := r.surroundings[l.container]
	if known {
		return selectors
	}
	for e := l.container; sample.IsWithinPage(e); e = e.Parent {
		for _, class := range sample.Classes(e) {
			selectors = append(selectors, sample.WithClass(e, class))
		}
		if id := sample.WithID(e); id != "" {
			selectors = append(selectors, id)
		}
		if e.IsHeading() || slices.Contains([]string{"nav", "header", "footer", "aside", "table", "thead", "th", "ul", "ol", "form", "blockquote", "dd",
			"pre", "figcaption"}, e.Name) {
			selectors = append(selectors, e.Name)
		}
	}
	r.surroundings[l.container] = selectors
	return selectors
}
