package choose

import (
	"bytes"

	"github.com/dictproc/dictproc/internal/pattern"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

// Recognition reads this much of this many pages.
const (
	sampleBytes = 32 << 10
	samplePages = 8
)

// Recognise returns the name of the built-in profile that knows the most of the pages, or "".
func Recognise(pages []*source.Page) string {
	heads := sampleHeads(pages)
	best, most := "", 0
	for _, name := range profile.BuiltInNames() {
		about, _ := profile.BuiltInAbout(name) // a test loads every built-in
		if count := countMatches(about.Recognise, heads); count > most {
			best, most = name, count
		}
	}
	return best
}

// Recognises reports whether the profile's recognise pattern matches some of the pages.
func (p Profile) Recognises(pages []*source.Page) bool {
	return countMatches(p.Recognise, sampleHeads(pages)) > 0
}

func countMatches(expr string, heads [][]byte) (count int) {
	p, err := pattern.Compile(expr)
	if expr == "" || err != nil {
		return 0
	}
	for _, head := range heads {
		if p.Match(head) {
			count++
		}
	}
	return count
}

// sampleHeads reads the starts of some pages, spread evenly. Signatures are
// ASCII, so leaving out zero bytes makes UTF-16 match too.
func sampleHeads(pages []*source.Page) [][]byte {
	var heads [][]byte
	count := min(len(pages), samplePages)
	for i := range count {
		if head, err := pages[i*len(pages)/count].Head(sampleBytes); err == nil {
			heads = append(heads, bytes.ReplaceAll(head, []byte{0}, nil))
		}
	}
	return heads
}
