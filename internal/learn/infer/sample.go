package infer

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
)

// Bounds on the sample.
const (
	sampleBytes  = 6 << 20
	samplePages  = 400
	sampleBlocks = 60_000
	runOfPages   = 8 // neighbours are read together, since order shows only between them
)

// sample is the blocks of some pages.
type sample struct {
	pages    []*ingest.Page
	total    int // of the input's pages
	encoding string
	blocks   []*block
	cutShort *ingest.Page // the page whose end wasn't reached, if any

	selectors []string // the inline elements that are read as styles
	classes   entry.Classes
}

type block struct {
	page    *ingest.Page
	text    entry.Text
	element *ingest.Element
	markup  []byte // of its start
	key     string // its first words, as they would sort
	opens   bool
	ruled   bool // a horizontal rule stands before it
	matter  bool // it looks like an entry, but stands in a preface or the like
	outside bool // it is no part of the dictionary
}

// pick spreads the sample over the input, and includes both ends, where prefaces and licences are.
func pick(pages []*ingest.Page) []*ingest.Page {
	run := 1
	if len(pages) > samplePages {
		run = runOfPages
	}
	runs := (len(pages) + run - 1) / run
	taken, size := map[int]bool{}, int64(0)
	take := func(r int) {
		for i := r * run; i < min((r+1)*run, len(pages)); i++ {
			if !taken[i] && len(taken) < samplePages && (size == 0 || size+pages[i].Size() <= sampleBytes) {
				taken[i], size = true, size+pages[i].Size()
			}
		}
	}
	take(runs / 2)
	take(0)
	take(runs - 1)
	for parts := 4; parts < 2*runs && parts < 4*samplePages; parts *= 2 {
		for part := 1; part < parts; part += 2 {
			take(part * runs / parts)
		}
	}
	var picked []*ingest.Page
	for _, i := range slices.Sorted(maps.Keys(taken)) {
		page := *pages[i]
		picked = append(picked, &page)
	}
	return picked
}

func readSample(pages []*ingest.Page, encoding string) (*sample, error) {
	s := &sample{encoding: encoding, total: len(pages)}
	var unread error
	for _, page := range pick(pages) {
		err := page.Inspect(encoding, s.encoding)
		if errors.Is(err, ingest.ErrAmbiguous) && s.encoding == "" {
			s.encoding = prologEncoding(page)
			err = page.Inspect("", s.encoding)
		}
		if errors.Is(err, ingest.ErrAmbiguous) {
			return nil, err
		}
		unread = cmp.Or(unread, err)
		if err == nil {
			s.pages = append(s.pages, page)
		}
	}
	if s.pages == nil {
		return nil, unread
	}
	// The first reading finds the elements that the second takes as styles.
	uses := counter{}
	if err := s.read(nil, uses); err != nil {
		return nil, err
	}
	for _, selector := range uses.top(entry.MaxClasses) {
		if uses[selector] >= 3 {
			s.selectors = append(s.selectors, selector)
		}
	}
	if s.selectors == nil {
		return s, nil
	}
	return s, s.read(s.selectors, nil)
}

// prologEncoding returns what an XHTML page's prolog declares, for the profile to state.
func prologEncoding(page *ingest.Page) (label string) {
	head, _ := page.Head(256) // the page's own error is reported by the caller
	decoder := xml.NewDecoder(bytes.NewReader(head))
	decoder.CharsetReader = func(declared string, r io.Reader) (io.Reader, error) {
		if ingest.CheckEncoding(declared) == nil {
			label = declared
		}
		return r, nil
	}
	_, _ = decoder.Token()
	return label
}

var errFull = errors.New("the sample is full")

// className is the name of the style that a selector is read as.
func className(index int) string { return "style" + string(rune('A'+index)) }

func (s *sample) read(selectors []string, uses counter) error {
	// The remove selector matches nothing; it makes ingest keep what selectors here may ask about.
	settings := ingest.Settings{Styles: map[string]string{}, Remove: "none:first-child[lang][color]"}
	for i, selector := range selectors {
		settings.Styles[className(i)] = selector
	}
	layout, err := ingest.Compile(settings)
	if err != nil {
		return err
	}
	s.classes, s.blocks = layout.Classes, s.blocks[:0]
	reader, size := layout.NewReader(), 0
	if uses != nil {
		selectorOf := map[*ingest.Element]string{}
		reader.OnText = func(e *ingest.Element) {
			selector, known := selectorOf[e]
			if !known {
				selector = inlineSelector(e.Node)
				selectorOf[e] = selector
			}
			if selector != "" {
				uses[selector]++
			}
		}
	}
	var failure error
	for _, page := range s.pages {
		err := reader.Blocks(page, func(b *ingest.Block) error {
			size += len(b.Text.Plain)
			if size > sampleBytes || len(s.blocks) == sampleBlocks {
				return errFull
			}
			if !b.Removed {
				text := entry.Text{Plain: strings.Clone(b.Text.Plain), Runs: slices.Clone(b.Text.Runs)}
				s.blocks = append(s.blocks, &block{page: page, text: text, element: b.Element, ruled: b.Ruled})
			}
			return nil
		})
		if errors.Is(err, errFull) {
			s.cutShort = page
			break
		}
		failure = cmp.Or(failure, err)
	}
	if len(s.blocks) == 0 {
		return cmp.Or(failure, errNoDictionary("they have no text"))
	}
	return nil
}

var identifier = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// selectorOf names an element by its tag and first class.
func selectorOf(n *html.Node) string {
	if !identifier.MatchString(n.Data) {
		return "*"
	}
	class, _, _ := strings.Cut(strings.TrimSpace(attribute(n, "class")), " ")
	switch {
	case class == "" || strings.ContainsFunc(class, unicode.IsControl):
		return n.Data
	case identifier.MatchString(class):
		return n.Data + "." + class
	}
	return n.Data + "[class~=" + strconv.Quote(class) + "]"
}

var colour = regexp.MustCompile(`(?:^|[; ])(color ?: ?[#\w]+)`)

// inlineSelector names the innermost inline element that stands out by more than a built-in style.
func inlineSelector(n *html.Node) string {
	for ; n != nil && n.Type == html.ElementNode && !ingest.IsBlock(n.Data); n = n.Parent {
		selector := selectorOf(n)
		if selector == "*" {
			continue
		}
		if selector != n.Data || slices.Contains([]string{"u", "tt", "code", "big", "small", "abbr"}, n.Data) {
			return selector
		}
		if found := colour.FindStringSubmatch(attribute(n, "style")); found != nil {
			return n.Data + `[style*="` + found[1] + `"]`
		}
		for _, name := range []string{"color", "lang"} {
			if value := attribute(n, name); identifier.MatchString(strings.Replace(value, "#", "x", 1)) {
				return n.Data + "[" + name + `="` + value + `"]`
			}
		}
	}
	return ""
}

// container returns the block element around a block's first character.
func (b *block) container() *html.Node {
	n := b.element.Node
	for n.Type == html.ElementNode && !ingest.IsBlock(n.Data) {
		n = n.Parent
	}
	return n
}

// byLines returns the blocks that there would be if line breaks ended them.
func byLines(blocks []*block) []*block {
	var lines []*block
	for _, b := range blocks {
		at := 0
		for line := range strings.SplitSeq(b.text.Plain, "\n") {
			lines = append(lines, &block{page: b.page, element: b.element, text: b.text.Slice(at, at+len(line)), ruled: b.ruled && at == 0})
			at += len(line) + 1
		}
	}
	return lines
}

// counter counts how often strings occur.
type counter map[string]int

// top returns up to n of the strings, commonest first.
func (c counter) top(n int) []string {
	all := slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], strings.Compare(a, b)) })
	return all[:min(n, len(all))]
}

// atLeast returns up to n of the strings that occur that often, commonest first.
func (c counter) atLeast(count, n int) []string {
	frequent := maps.Clone(c)
	maps.DeleteFunc(frequent, func(_ string, occurs int) bool { return occurs < count })
	return frequent.top(n)
}

func (c counter) sum(keys []string) int {
	total := 0
	for _, key := range keys {
		total += c[key]
	}
	return total
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
