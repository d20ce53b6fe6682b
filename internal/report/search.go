package report

import (
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
)

// Hit prints a search's hit on one line, with its matches marked «so».
func Hit(p *output.Printer, hit lexicon.Hit) {
	p.Printf("%s  ", hit.ID)
	for _, part := range hit.Snippet {
		if part.Match {
			p.Printf("«%s»", part.Text)
		} else {
			p.Printf("%s", part.Text)
		}
	}
	p.Printf("\n")
}
