package html

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/internal/source/css"
)

// generator is what the reader knows of the text that a browser adds: list numbers, and what style sheets write.
type generator struct {
	counters counters
	number   string // of the list items that have had no text yet
}

// counters is the CSS counters in scope, outermost first.
type counters []counter

type counter struct {
	name        string
	value, step int
	depth       int // of the element that made it, whose later siblings see it too
}

const listItem = "list-item"

func (c *counters) reset(made counter) {
	if i := c.innermost(made.name); i >= 0 && (*c)[i].depth == made.depth {
		(*c)[i] = made
	} else {
		*c = append(*c, made)
	}
}

func (c counters) innermost(name string) int {
	for i, one := range slices.Backward(c) {
		if one.name == name {
			return i
		}
	}
	return -1
}

// get makes the counter, for an element at a depth, if there is none.
func (c *counters) get(name string, depth int) *counter {
	if c.innermost(name) < 0 {
		c.reset(counter{name: name, step: 1, depth: depth})
	}
	return &(*c)[c.innermost(name)]
}

// leave drops the counters that were made within the element at a depth.
func (c *counters) leave(depth int) {
	for len(*c) > 0 && (*c)[len(*c)-1].depth > depth {
		*c = (*c)[:len(*c)-1]
	}
}

func (c *counters) apply(look *css.Look, depth int) {
	for _, one := range look.Resets {
		c.reset(counter{name: one.Name, value: one.Value, step: 1, depth: depth})
	}
	for _, one := range look.Increments {
		c.get(one.Name, depth).value += one.Value
	}
}

var listTypes = map[string]string{"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}

// ownListStyle is the list style that an element has by its name and its type attribute.
func ownListStyle(e *element) string {
	switch own := listTypes[e.Attribute("type")]; {
	case own != "" && (e.Name == "ol" || e.Name == "li"):
		return own
	case e.Name == "ol":
		return "decimal"
	case e.Name == "ul" || e.Name == "menu" || e.Name == "dir":
		return "disc"
	}
	return ""
}

func writes(look *css.Look) bool {
	return look.Content != nil && look.Display != css.None && look.Visibility != css.Hidden
}

// generate counts and writes for the element that has just been opened.
func (r *reader) generate(e *element) {
	depth := len(r.stack) - 1
	if e.tag.has(isGroup) {
		r.startList(depth)
	}
	if e.numbered && e.leftOut != "" || !e.numbered && e.looks == nil {
		return
	}
	if e.numbered {
		r.numberItem(e, depth)
	}
	if e.looks == nil {
		return
	}
	r.counters.apply(&e.looks.Self, depth)
	if before := &e.looks.Before; writes(before) {
		r.counters.apply(before, depth+1)
		r.writeBefore(e, before)
	}
	if after := &e.looks.After; writes(after) {
		r.counters.apply(after, depth+1)
		r.top().after = r.spell(after.Content)
	}
}

// bullets are no more text than a list's are.
const bullets = " \u00A0•·▪▫■□●○◆◇►▶▸‣¶"

func (r *reader) writeBefore(e *element, before *css.Look) {
	text := r.spell(before.Content)
	counts := slices.ContainsFunc(before.Content, func(piece css.Piece) bool { return piece.Counter != "" })
	if counts && r.text.Len() == 0 && e.leftOut == "" {
		r.number = strings.TrimSpace(r.number + " " + text) // it does a list number's job
		return
	}
	if r.text.Len() == 0 && strings.Trim(text, bullets) == "" {
		return
	}
	r.writeGenerated(e, before, text)
	if before.Display == css.Block {
		r.text.BreakLine()
	}
}

func (r *reader) startList(depth int) {
	first, step := 1, 1
	if slices.ContainsFunc(r.attributes, func(a attribute) bool { return string(a.name) == "reversed" }) {
		first, step = countItems(r.ahead()), -1
	}
	if start, err := strconv.Atoi(strings.TrimSpace(r.attribute("start"))); err == nil {
		first = start
	}
	r.counters.reset(counter{name: listItem, value: first - step, step: step, depth: depth + 1})
}

// countItems counts a list's own items in what follows its start tag.
func countItems(after []byte) (count int) {
	depth := 0
	for s := range tagsIn(after) {
		switch {
		case s.traits().has(isGroup) && s.isEnd:
			depth--
		case s.traits().has(isGroup):
			depth++
		case depth == 0 && s.is("li") && !s.isEnd:
			count++
		}
		if depth < 0 {
			break
		}
	}
	return count
}

func (r *reader) numberItem(e *element, depth int) {
	c := r.counters.get(listItem, depth)
	c.value += c.step
	if value, err := strconv.Atoi(strings.TrimSpace(r.attribute("value"))); err == nil {
		c.value = value
	}
	r.number = strings.TrimSpace(r.number + " " + css.Numeral(c.value, e.listStyle) + ".")
}

// endGenerated ends what generate began for the innermost element.
func (r *reader) endGenerated(f *frame) {
	if f.after != "" && f.looks != nil {
		r.writeGenerated(f.element, &f.looks.After, f.after)
	}
	if f.numbered || f.looks != nil && f.looks.Before.Content != nil && f.IsBlock {
		r.number = ""
	}
}

// writeGenerated writes nothing for an element that is left out, so that the skipped text is all the page's own.
func (r *reader) writeGenerated(e *element, look *css.Look, text string) {
	if e.leftOut != "" {
		return
	}
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			r.text.BreakLine()
		}
		r.write([]byte(line), look.Style(e.style, true), r.line)
	}
}

func (r *reader) spell(content []css.Piece) string {
	var text strings.Builder
	for _, piece := range content {
		switch {
		case piece.Attribute != "":
			text.WriteString(r.attribute(piece.Attribute))
		case piece.Nested:
			var numerals []string
			for _, c := range r.counters {
				if c.name == piece.Counter {
					numerals = append(numerals, css.Numeral(c.value, piece.ListStyle))
				}
			}
			text.WriteString(strings.Join(numerals, piece.Text))
		case piece.Counter != "":
			text.WriteString(css.Numeral(r.counters.get(piece.Counter, len(r.stack)).value, piece.ListStyle))
		default:
			text.WriteString(piece.Text)
		}
	}
	return text.String()
}
