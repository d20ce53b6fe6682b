package review_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
)

// word is one of the page. The copies of a shared block have the same words.
type word struct {
	text, before string // before is the white space
	shared       bool
}

// cell is a word in one of the entries that the page gives.
type cell struct {
	*word
	opens bool
}

// correction is about one word or one cell.
type correction struct {
	kind string // "edit", "split", "join" or "ignore"
	word *word
	cell *cell
}

// corrections has each one's text, and the ids of the patches that it became.
type corrections map[correction]struct{ text, patches string }

// model is a dictionary as a row of words. It knows nothing of anchors, offsets or diffs.
type model struct {
	blocks       []string // of the page
	cells        []*cell
	corrections  corrections
	done, undone []corrections
}

// newModel makes a page with identical entries, side by side and apart, and with identical shared blocks.
func newModel(dice *rand.Rand) *model {
	m := &model{corrections: corrections{}}
	words := func(shared bool, texts ...string) (all []*word) {
		for _, text := range texts {
			all = append(all, &word{text, " ", shared})
		}
		all[0].before = "\n\n"
		return all
	}
	// Their first eighty characters are alike, too.
	long := "of a long and winding line that runs on beyond eighty characters, before it ends with"
	texts := []string{"ant n. a small worker", "bee n a striped insect", "bee n. " + long + " honey", "bee n. " + long + " wax", "cat n. [from old words", "? no headword"}
	for range 4 {
		var family [][]*word
		for text := ""; len(family) == 0 || dice.IntN(3) > 0 && len(family) < 3; {
			if text == "" || dice.IntN(3) > 0 {
				text = texts[dice.IntN(len(texts))]
			}
			head, rest, _ := strings.Cut(text, " ")
			m.blocks = append(m.blocks, fmt.Sprintf("<p class=e><b>%s</b> %s", head, rest))
			family = append(family, words(false, strings.Fields(text)...))
		}
		m.blocks = append(m.blocks, "<p>From Latn sol")
		shared := words(true, "From", "Latn", "sol")
		for _, own := range family {
			for i, w := range append(own, shared...) {
				m.cells = append(m.cells, &cell{w, i == 0})
			}
		}
	}
	return m
}

func (m *model) has(kind string, c *cell) bool {
	_, found := m.corrections[correction{kind: kind, cell: c}]
	return found
}

// isCut is true of a cell that starts a stretch: by the page, by a split, or at the edge of ignored words.
func (m *model) isCut(i int) bool {
	c := m.cells[i]
	if c.opens || m.has("split", c) {
		return true
	}
	ignoredBy := func(c *cell) string { return m.corrections[correction{kind: "ignore", cell: c}].patches }
	return ignoredBy(c) != ignoredBy(m.cells[i-1])
}

// entries returns the indexes of each entry's cells.
func (m *model) entries() (entries [][]int) {
	for i, c := range m.cells {
		if m.has("ignore", c) {
			continue
		}
		if entries == nil || m.isCut(i) && !m.has("join", c) {
			entries = append(entries, nil)
		}
		entries[len(entries)-1] = append(entries[len(entries)-1], i)
	}
	return entries
}

// text returns an entry's, and where each of its words starts and ends.
func (m *model) text(cells []int) (text string, ranges [][2]int) {
	for n, i := range cells {
		c := m.cells[i]
		if n > 0 && m.isCut(i) {
			text += "\n\n"
		} else if n > 0 {
			text += c.before
		}
		start := len(text)
		text += cmp.Or(m.corrections[correction{kind: "edit", word: c.word}].text, c.text)
		ranges = append(ranges, [2]int{start, len(text)})
	}
	return text, ranges
}

func (m *model) texts() (texts []string) {
	for _, cells := range m.entries() {
		text, _ := m.text(cells)
		texts = append(texts, text)
	}
	return texts
}

// save starts a step that can be undone.
func (m *model) save() { m.done, m.undone = append(m.done, maps.Clone(m.corrections)), nil }

func (m *model) set(c correction, text, patches string) {
	m.corrections[c] = struct{ text, patches string }{text, patches}
}

func (m *model) reverse(from, to *[]corrections) {
	last := len(*from) - 1
	*to, m.corrections, *from = append(*to, m.corrections), (*from)[last], (*from)[:last]
}
