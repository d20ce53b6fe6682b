package infer

import (
	"slices"
	"unicode"
)

// shapeLength is how much of an entry's start its shape describes.
const shapeLength = 14

// shapeOf describes how the blocks from an opener on are set: their tags and marks,
// with a letter for the case of each stretch of words.
func shapeOf(blocks []*passage) string {
	var shape []rune
	for _, b := range blocks[:min(len(blocks), 2)] {
		inTag, inWords := false, false
		for _, r := range string(b.markup) {
			inTag = inTag || r == '<'
			switch {
			case len(shape) >= shapeLength:
				return string(shape)
			case inTag || !unicode.In(r, unicode.L, unicode.M, unicode.Z):
				shape, inWords, inTag = append(shape, r), false, inTag && r != '>'
			case !inWords && unicode.IsUpper(r):
				shape, inWords = append(shape, 'A'), true
			case !inWords && r != ' ':
				shape, inWords = append(shape, 'a'), true
			}
		}
		shape = append(shape, '¶')
	}
	return string(shape)
}

// markParatext finds the openers that belong to a preface, a licence or a table's
// header. They stand in a small section of their own, are set unlike the
// dictionary's entries, and break its order.
func markParatext(o *opening, paged bool) {
	var sections [][]int // of openers
	shapes, total, parted := counter{}, 0, true
	shapeAt := make([]string, len(o.blocks))
	for i, b := range o.blocks {
		if paged && b.outside {
			continue
		}
		parted = parted || b.ruled || !paged && b.page != o.blocks[max(i-1, 0)].page || !b.opens && b.container().IsHeading()
		if !b.opens {
			continue
		}
		if parted {
			sections = append(sections, nil)
		}
		last := len(sections) - 1
		sections[last], shapeAt[i], total = append(sections[last], i), shapeOf(o.blocks[i:]), total+1
		shapes[shapeAt[i]]++
		// A table's first row may be its header, so it is judged alone.
		parted = parted && b.container().Name == "td" && (last == 0 || len(sections[last-1]) != 1)
	}
	isUsual := func(i int) bool { return shapes[shapeAt[i]] > min(total/7, 10) }
	if len(sections) > 0 {
		// At the two ends of the dictionary, nothing but their shape may part them from the entries.
		if cut := slices.IndexFunc(sections[0], isUsual); cut > 1 {
			sections = slices.Replace(sections, 0, 1, sections[0][:cut], sections[0][cut:])
		}
		last := sections[len(sections)-1]
		cut := len(last)
		for cut > 0 && !isUsual(last[cut-1]) {
			cut--
		}
		if cut > 0 && cut < len(last)-1 {
			sections = append(sections[:len(sections)-1], last[:cut], last[cut:])
		}
	}
	key := func(i int) string { return o.main().keyOf(o.blocks[i]) }
	var paratext []int
	for n, section := range sections {
		if len(section) > max(6, total/50) || 3*len(section) > total {
			continue
		}
		usual := slices.ContainsFunc(section, func(i int) bool { return isUsual(i) && shapes[shapeAt[i]] > len(section) })
		var keys []string
		if n > 0 {
			keys = append(keys, key(sections[n-1][len(sections[n-1])-1]))
		}
		for _, i := range section {
			keys = append(keys, key(i))
		}
		if n+1 < len(sections) {
			keys = append(keys, key(sections[n+1][0]))
		}
		// Where each entry has a page or a rule to itself, an odd one is still an entry.
		alone := len(section) == 1 && 2*len(sections) > total
		if !usual && !alone && o.ordered() && !slices.IsSorted(keys) {
			paratext = append(paratext, section...)
		}
	}
	for _, i := range paratext {
		o.blocks[i].opens, o.blocks[i].paratext = false, true
	}
}
