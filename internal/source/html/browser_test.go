package html_test

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/chromedp"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/browsertest"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// typeset spells text without its white space, and names each change of type.
type typeset struct {
	strings.Builder
	style entry.Style
}

func (s *typeset) add(text string, style entry.Style) {
	for _, r := range text {
		if unicode.IsSpace(r) {
			continue
		}
		if style &= entry.Bold | entry.Italic | entry.SmallCaps; style != s.style {
			s.style = style
			s.WriteString("\n{" + entry.Classes{}.Name(style) + "}")
		}
		s.WriteRune(r)
	}
}

func asRead(t *testing.T, path string) string {
	t.Helper()
	in, err := source.Find(path)
	must(t, err)
	must(t, in.Pages[0].Inspect(""))
	var all typeset
	must(t, source.NewReader(block.Options{}).Blocks(in.Pages[0], func(b *block.Block) error {
		if b.LeftOut == "" {
			all.add(b.Number, 0)
			for at, r := range b.Text.Plain {
				all.add(string(r), b.Text.StyleAt(at))
			}
		}
		return nil
	}))
	return all.String()
}

// asLaidOut has what Chromium lays out, which includes list numbers and what style sheets write.
func asLaidOut(t *testing.T, path string) string {
	t.Helper()
	ctx := browsertest.Open(t)
	must(t, chromedp.Do(ctx, chromedp.Navigate("file://"+path)))
	properties := []string{"font-weight", "font-style", "font-variant-caps", "visibility"}
	snapshot, err := chromedp.Call(ctx, domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{ComputedStyles: properties})
	must(t, err)
	var all typeset
	layout := snapshot.Documents[0].Layout
	for _, box := range inTreeOrder(snapshot) {
		value := func(property int) string { return snapshot.Strings[layout.Styles[box][property]] }
		if layout.Text[box] < 0 || value(3) != "visible" {
			continue
		}
		weight, _ := strconv.Atoi(value(0))
		var style entry.Style
		for one, has := range map[entry.Style]bool{entry.Bold: weight >= 600, entry.Italic: value(1) != "normal", entry.SmallCaps: value(2) != "normal"} {
			if has {
				style |= one
			}
		}
		all.add(snapshot.Strings[layout.Text[box]], style)
	}
	return all.String()
}

// inTreeOrder orders the boxes as they show. A snapshot lists an element's ::after before its children.
func inTreeOrder(snapshot domsnapshot.CaptureSnapshotResult) (boxes []int) {
	document := snapshot.Documents[0]
	boxesOf, children, isAfter := map[int64][]int{}, map[int64][]int64{}, map[int64]bool{}
	for box, node := range document.Layout.NodeIndex {
		boxesOf[node] = append(boxesOf[node], box)
	}
	for node, parent := range document.Nodes.ParentIndex {
		children[parent] = append(children[parent], int64(node))
	}
	for i, node := range document.Nodes.PseudoType.Index {
		isAfter[node] = snapshot.Strings[document.Nodes.PseudoType.Value[i]] == "after"
	}
	var visit func(node int64)
	visit = func(node int64) {
		boxes = append(boxes, boxesOf[node]...)
		for _, last := range []bool{false, true} {
			for _, child := range children[node] {
				if isAfter[child] == last {
					visit(child)
				}
			}
		}
	}
	visit(0)
	return boxes
}

func TestAPageReadsAsABrowserShowsIt(t *testing.T) {
	path, err := filepath.Abs("testdata/styled.html")
	must(t, err)
	if got, want := asRead(t, path), asLaidOut(t, path); got != want || strings.Count(want, "\n") < 10 {
		t.Errorf("got\n%s\n\nChromium shows\n%s", got, want)
	}
}
