package html

import (
	"slices"
	"strconv"

	"github.com/dictproc/dictproc/internal/source/block"
)

// maxColumns is the last column that can be told apart.
const maxColumns = 64

// columns follows the grid of a table.
type columns struct {
	next    int             // the first that the row in hand has yet to fill
	spanned [maxColumns]int // for how many more rows a cell fills each, this one included
}

// placeInTable gives the start tag in hand its block.Column, if it is a cell's and selectors ask.
func (r *reader) placeInTable(t *tag) {
	if t.name != "tr" && t.name != "td" && t.name != "th" || !slices.Contains(r.styling.needs.Attributes, block.Column) {
		return
	}
	depth := len(r.stack) - 1
	for depth > 0 && r.stack[depth].name.name != "table" {
		depth--
	}
	table := &r.stack[depth]
	if table.columns == nil {
		table.columns = &columns{}
	}
	if t.name == "tr" {
		table.columns.startRow()
		return
	}
	column := table.columns.addCell(r.span("colspan"), r.span("rowspan"))
	r.attributes = slices.DeleteFunc(r.attributes, func(a attribute) bool { return string(a.name) == block.Column })
	r.attributes = append(r.attributes, attribute{name: []byte(block.Column), value: strconv.AppendInt(nil, int64(column), 10)})
}

func (r *reader) span(name string) int {
	count, _ := strconv.Atoi(r.attribute(name)) // as in browsers, what is no number counts as 1
	return max(count, 1)
}

func (c *columns) startRow() {
	c.next = 0
	for i := range c.spanned {
		c.spanned[i] = max(c.spanned[i]-1, 0)
	}
}

func (c *columns) addCell(width, height int) (column int) {
	for c.next < maxColumns && c.spanned[c.next] > 0 {
		c.next++
	}
	column = c.next + 1
	for ; width > 0 && c.next < maxColumns; width, c.next = width-1, c.next+1 {
		c.spanned[c.next] = height
	}
	return column
}
