package sample

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Snippet spells one of the sample's entries as HTML, within up to some number of the elements around each of its blocks.
// It is empty if the entry doesn't start a block.
func (s *Sample) Snippet(source *entry.Source, depth int) string {
	blocks := s.Pages[source.File].Blocks
	at := slices.IndexFunc(blocks, func(b block.Block) bool {
		return b.Line == source.Line && b.LeftOut == "" && b.Text.Plain != "" && strings.HasPrefix(source.Text.Plain, b.Text.Plain)
	})
	var w snippetWriter
	for left := len(source.Lines) + 1; at >= 0 && at < len(blocks) && left > 0; at++ {
		if b := &blocks[at]; b.LeftOut == "" && b.Text.Plain != "" {
			w.block(b, depth)
			left--
		}
	}
	w.moveTo(nil, nil)
	return w.String()
}

type snippetWriter struct {
	strings.Builder
	open   []*block.Element
	column int // the last that the row in hand has
}

// pathTo lists an element's line of ancestors, with no more than some number of block elements.
func pathTo(e *block.Element, depth int) (path []*block.Element) {
	for ; IsWithinPage(e) && (depth > 0 || e.Name == "tr" || e.Name == "table"); e = e.Parent {
		if e.IsBlock {
			depth--
		}
		if e.IsBlock || len(Marks(e)) > 0 {
			path = append(path, e)
		}
	}
	slices.Reverse(path)
	return path
}

func (w *snippetWriter) block(b *block.Block, depth int) {
	for i, part := range b.Parts {
		begins := b.Begins
		if i > 0 {
			begins = nil
		}
		w.moveTo(pathTo(part.Element, depth), begins)
		text := b.Text.Slice(int(part.At), PartEnd(b, i))
		for j := range text.Runs {
			text.Runs[j].Style &^= entry.Link
		}
		markup := string(entry.Classes(nil).AppendMarkup(nil, text, len(text.Plain)))
		w.WriteString(strings.NewReplacer("\n", "<br>", "<sc>", `<span style="font-variant: small-caps">`, "</sc>", "</span>").Replace(markup))
	}
}

// moveTo closes and opens elements. One that begins is opened anew, though the last was like it.
func (w *snippetWriter) moveTo(path []*block.Element, begins *block.Element) {
	kept := 0
	for kept < min(len(path), len(w.open)) && path[kept] == w.open[kept] && path[kept] != begins {
		kept++
	}
	for _, e := range slices.Backward(w.open[kept:]) {
		w.WriteString("</" + e.Name + ">")
	}
	for _, e := range path[kept:] {
		w.start(e)
	}
	w.open = path
}

func (w *snippetWriter) start(e *block.Element) {
	if column, err := strconv.Atoi(e.Attribute(block.Column)); err == nil {
		w.WriteString(strings.Repeat("<td></td>", max(column-w.column-1, 0)))
		w.column = column
	}
	w.WriteString("<" + e.Name)
	for _, a := range e.Attributes {
		if a.Name != block.Column {
			w.WriteString(" " + a.Name + `="` + html.EscapeString(a.Value) + `"`)
		}
	}
	w.WriteString(">")
}
