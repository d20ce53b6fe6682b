package infer

import (
	"unicode"
	"unicode/utf8"
)

// isPaged reports whether the files are the pages of one book, many of which start in
// mid-sentence. A file's end then ends nothing: neither a section nor the dictionary.
func (s *sample) isPaged(o *opening) bool {
	runOn, atTop := 0, false
	for i, b := range o.blocks {
		atTop = !b.opens && (atTop || i > 0 && b.page != o.blocks[i-1].page)
		if first, _ := utf8.DecodeRuneInString(b.text.Plain); atTop && !b.outside && unicode.IsLower(first) {
			runOn, atTop = runOn+1, false
		}
	}
	return 4*runOn >= len(s.pages) && o.count >= 2*len(s.pages)
}
