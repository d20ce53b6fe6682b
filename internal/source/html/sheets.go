package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/internal/source/css"
)

// styling is a sequence of style sheets, with the elements that have been met under it.
// The pages of a site have the same sheets, and so share one.
type styling struct {
	sheets  []*css.Sheet
	cascade *css.Cascade
	needs   css.Needs
	root    *element
	next    map[*css.Sheet]*styling
}

// Bounds on what a reader remembers of style sheets, and on what one page may have.
const (
	maxSheetBytes = 32 << 20
	maxStylings   = 500
	maxSheets     = 200
	maxImports    = 4 // in depth
)

func (r *reader) newStyling(sheets []*css.Sheet) *styling {
	r.stylings++
	s := &styling{sheets: sheets, needs: needsOf(r.Options), next: map[*css.Sheet]*styling{}}
	s.cascade = css.NewCascade(sheets, &s.needs)
	s.root = &element{node: &html.Node{Type: html.DocumentNode}, tag: &tag{traits: isBlock | isGroup}}
	return s
}

// linkSheet applies the style sheet that the link element in hand names, if it is one.
func (r *reader) linkSheet() {
	relations := strings.Fields(strings.ToLower(r.attribute("rel")))
	if !r.NoSheets && slices.Contains(relations, "stylesheet") && !slices.Contains(relations, "alternate") && css.ForScreen(r.attribute("media")) {
		address := relativeTo(r.base, r.attribute("href"))
		r.addSheet(r.page.Linked(address), address, 0)
	}
}

func relativeTo(base, address string) string {
	if strings.HasPrefix(address, "/") || strings.Contains(address, ":") {
		return address
	}
	return base[:strings.LastIndexAny(base, `/\`)+1] + address
}

// addSheet applies a sheet to the open elements and all later ones. Its imports are relative to its address.
func (r *reader) addSheet(text, address string, depth int) {
	r.sheetsOfPage++
	if text == "" || r.sheetsOfPage > maxSheets {
		return
	}
	sheet := r.sheets[text]
	if sheet == nil {
		sheet = css.Parse(text)
		r.sheets[text], r.sheetBytes = sheet, r.sheetBytes+len(text)
	}
	for _, imported := range sheet.Imports {
		imported = relativeTo(address, imported)
		if depth < maxImports {
			r.addSheet(r.page.Linked(imported), imported, depth+1)
		}
	}
	if sheet.IsEmpty() {
		return
	}
	if r.styling.next[sheet] == nil {
		r.styling.next[sheet] = r.newStyling(append(slices.Clip(r.styling.sheets), sheet))
	}
	r.styling = r.styling.next[sheet]
	r.stack[0].element = r.styling.root
	r.rebuildFrom(1)
}
