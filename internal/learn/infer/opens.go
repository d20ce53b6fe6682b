package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

const (
	minEntries = 5
	maxOpeners = 8
	// Two words taken at random are in order half the time; in a dictionary nearly
	// always, even if its alphabet is not the one that we sort by.
	convincingOrder = 0.8
)

// opening is what opens an entry.
type opening struct {
	blocks    []*passage
	lines     bool
	captions  bool   // some look like entries
	container string // a selector
	rules     []opener
	count     int     // of the first rule's blocks
	order     float64 // the share of them that follow the one before
	distinct  float64
	score     float64
}

type opener struct {
	*head
	count int
}

func (o *opening) main() *head { return o.rules[0].head }

func (o *opening) ordered() bool { return o.order >= convincingOrder }

// styleFillsBlocks reports whether the head's style mostly goes on to the end of its block.
func (o *opening) styleFillsBlocks() bool {
	filled := 0
	for _, b := range o.blocks {
		if b.opens && b.text.StyleAt(len(b.text.Plain)-1)&o.main().style != 0 {
			filled++
		}
	}
	return share(filled, o.count) > 0.9
}

// containers lists the selectors that describe a block's element, plainest first.
func containers(n *block.Element) []string {
	if n.Parent == nil {
		return []string{""}
	}
	if isCaption(n) {
		return []string{}
	}
	own, plain := selectorOf(n), n.Name
	all := []string{plain, own}
	if own == plain {
		all[1] = plain + ":not([class])"
	}
	if n.Parent.IsBlock {
		plain = selectorOf(n.Parent) + " > " + plain
		all = append(all, plain)
	}
	if n.Name == "td" || n.Name == "th" {
		all = append(all, fmt.Sprintf("%s:nth-child(%d)", n.Name, n.Place))
	} else if n.Place == 1 {
		all = append(all, plain+":first-child")
	}
	return all
}

// captionSelector picks what isCaption is true of.
const captionSelector = "figcaption, [class*=caption i]"

// isCaption is true of a picture's caption, which often repeats a headword in its style.
func isCaption(n *block.Element) bool {
	return n.Name == "figcaption" || strings.Contains(strings.ToLower(n.Attribute("class")), "caption")
}

// findOpening tries each kind of head in each kind of element, and marks the blocks that the best opens.
func findOpening(blocks []*passage, classes entry.Classes) *opening {
	prepare(blocks, classes)
	heads := possibleHeads(blocks, classes)
	selectorsOf, uses := map[*block.Element][]string{}, counter{}
	var kinds []string
	for _, b := range blocks {
		if selectorsOf[b.element] == nil {
			selectorsOf[b.element] = containers(b.container())
		}
		for _, selector := range selectorsOf[b.element] {
			uses[selector]++
			if uses[selector] == minEntries {
				kinds = append(kinds, selector)
			}
		}
	}
	common := uses.top(24)
	kinds = slices.DeleteFunc(kinds, func(kind string) bool { return !slices.Contains(common, kind) })
	kindsOf, masks := make([]uint32, len(blocks)), map[*block.Element]uint32{}
	for element, selectors := range selectorsOf {
		for bit, kind := range kinds {
			if slices.Contains(selectors, kind) {
				masks[element] |= 1 << bit
			}
		}
	}
	matching := make([][]int, len(heads))
	for i, b := range blocks {
		kindsOf[i] = masks[b.element]
		for h, head := range heads {
			if head.matcher.Match(b.markup) {
				matching[h] = append(matching[h], i)
			}
		}
	}
	within := func(h, bit int) []int {
		return slices.DeleteFunc(slices.Clone(matching[h]), func(i int) bool { return kindsOf[i]&(1<<bit) == 0 })
	}

	best, bestBit := &opening{}, 0
	for h, head := range heads {
		for bit, kind := range kinds {
			// Among equals the plainest rule comes first, and stays.
			if o := rate(blocks, within(h, bit), head, kind, best.score); o.score > best.score*1.01 {
				best, bestBit = o, bit
			}
		}
	}
	if best.rules == nil {
		return best
	}
	best.captions = slices.ContainsFunc(blocks, func(b *passage) bool { return isCaption(b.container()) && best.main().matcher.Match(b.markup) })
	keys := make([]string, len(blocks))
	accept := func(h *head, indices []int) {
		for _, i := range indices {
			blocks[i].opens, keys[i] = true, h.keyOf(blocks[i])
		}
	}
	accept(best.main(), within(slices.Index(heads, best.main()), bestBit))
	for best.ordered() && len(best.rules) < maxOpeners {
		// Another kind of head joins if the blocks that it adds fall into the alphabet where they stand.
		before, after := neighbours(keys)
		var next opener
		var added []int
		for h, head := range heads {
			fresh := slices.DeleteFunc(within(h, bestBit), func(i int) bool { return blocks[i].opens })
			fitting := 0
			for _, i := range fresh {
				// An example or a phrase in its own style often starts with the headword before it.
				key := head.keyOf(blocks[i])
				if between(before[i], key, after[i]) && (head.style == 0 || head.style == best.main().style || !strings.HasPrefix(key, before[i])) {
					fitting++
				}
			}
			if gain := 3*fitting - 2*len(fresh); gain > max(next.count, 2, best.count/2000) {
				next, added = opener{head, gain}, fresh
			}
		}
		if added == nil {
			break
		}
		accept(next.head, added)
		best.rules = append(best.rules, opener{next.head, len(added)})
	}
	return best
}

// rate scores some blocks as the openers of entries: by how many are in alphabetical
// order, or, for less, by being marked alike. It returns early if they can't beat a score.
func rate(blocks []*passage, indices []int, h *head, container string, toBeat float64) *opening {
	o := &opening{blocks: blocks, container: container, count: len(indices)}
	weight := 1.0
	switch {
	case h.style == entry.Link:
		weight = 0.7
	case h.style != 0:
		weight = 1.3
	case h.marked():
		weight = 1.1
	}
	if len(indices) < minEntries || float64(len(indices))*weight <= toBeat {
		return o
	}
	var rising, falling, explained int
	last, seen := "", map[string]bool{}
	for n, i := range indices {
		key := h.keyOf(blocks[i])
		if key > last && n > 0 {
			rising++
		} else if key < last {
			falling++
		}
		last = key
		if n < 2000 {
			seen[key] = true
		}
		// A list of bare words, such as an index, explains nothing.
		next := i + 1
		if len(blocks[i].text.Plain) > 2*len(key)+4 && !h.alone || next < len(blocks) && blocks[next].page == blocks[i].page && (n+1 == len(indices) || indices[n+1] > next) {
			explained++
		} else if !h.alone && len(blocks[i].text.Runs) > 1 {
			explained++
		}
	}
	o.order, o.distinct = share(rising, rising+falling), share(len(seen), min(len(indices), 2000))
	if o.distinct < 0.3 || share(explained, len(indices)) < 0.4 {
		return o
	}
	o.score = float64(len(indices)) * (3*o.order - 2)
	if h.marked() {
		o.score = max(o.score, 0.25*float64(len(indices))*o.distinct)
	}
	o.score *= weight
	o.rules = []opener{{h, len(indices)}}
	return o
}

// neighbours gives, for each block, the keys of the nearest openers before and after it.
func neighbours(keys []string) (before, after []string) {
	before, after = make([]string, len(keys)), make([]string, len(keys))
	for i := 1; i < len(keys); i++ {
		before[i] = keys[i-1]
		if before[i] == "" {
			before[i] = before[i-1]
		}
		j := len(keys) - 1 - i
		after[j] = keys[j+1]
		if after[j] == "" {
			after[j] = after[j+1]
		}
	}
	return before, after
}

// between reports whether a key belongs between two others.
func between(before, key, after string) bool {
	sameStart := func(other string) bool { return len(key) >= 4 && strings.HasPrefix(other, entry.Prefix(key, 4)) }
	return key != "" && (before <= key && key <= after && before != "" || sameStart(before) && sameStart(after))
}
