// Package source finds the pages that a user names, decodes them, and has the
// reader of their format cut them into blocks. Each format is a package below it.
package source

import (
	"slices"

	"github.com/dictproc/dictproc/internal/source/block"
	"github.com/dictproc/dictproc/internal/source/html"
)

type format struct {
	extensions []string
	newReader  func(block.Options) block.Reader
}

// formats lists what can be read. A named file with no known extension is taken for the first.
var formats = [...]format{
	{[]string{".html", ".htm", ".xhtml", ".xht", ".shtml", ".shtm", ".php", ".phtml", ".asp", ".aspx", ".jsp", ".cfm"}, html.NewReader},
}

var pageExtensions = func() (all []string) {
	for _, f := range formats {
		all = append(all, f.extensions...)
	}
	return all
}()

// CheckSelector refuses CSS that the readers can't apply.
func CheckSelector(css string) error { return html.CheckSelector(css) }

// Reader reads pages of any format, one after another. It is not safe for concurrent use.
type Reader struct {
	options block.Options
	links   LinkCache
	readers [len(formats)]block.Reader // each made when first needed
}

// NewReader returns a reader. The options' selectors must have passed CheckSelector.
func NewReader(options block.Options) *Reader { return &Reader{options: options} }

// Blocks streams the blocks of an inspected page.
func (r *Reader) Blocks(page *Page, emit func(*block.Block) error) error {
	i := max(0, slices.IndexFunc(formats[:], func(f format) bool { return slices.Contains(f.extensions, extensionOf(page.Name)) }))
	if r.readers[i] == nil {
		r.readers[i] = formats[i].newReader(r.options)
	}
	return r.readers[i].Read(linkedPage{page, &r.links}, emit)
}

// linkedPage is a page as a format's reader takes it.
type linkedPage struct {
	*Page
	links *LinkCache
}

func (p linkedPage) Linked(address string) string {
	file := p.links.load(p.Page, address)
	if p.OnLink != nil {
		p.OnLink(Link{address, file.hash})
	}
	return file.text
}
