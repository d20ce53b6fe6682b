package layout

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/learn/terms"
	"github.com/dictproc/dictproc/internal/source/block"
)

// view is a sample's blocks as some settings cut and style them.
type view struct {
	*sample.Sample
	settings ingest.Settings
	classes  entry.Classes
	lines    []*line
	kinds    []kind

	isOutside map[int]bool // the lines at which the dictionary ends
}

// line is a block that has text, with what the search makes of it.
type line struct {
	page      int
	text      entry.Text
	markup    []byte // of its start
	element   *block.Element
	container *block.Element
	begins    *block.Element
	parts     []block.Part // of the whole block, before any split
	kinds     kindSet
	heading   string // the last before it that is more than a letter
	ruled     bool
	afterGap  bool // the sample lacks what stands before it
	isPiece   bool // a split has cut it from the line before

	head      *judge.Head // once it has been read
	shape     string      // of its head, and of what follows that
	headParts grammar.HeadParts
	explains  bool // more follows its headword
	opens     bool
	furniture bool // it is a running head, a menu or the like
}

// markupBytes is how much of a block the patterns that inference writes look at.
const markupBytes = 100

// newView runs the real ingest as far as the blocks. It knows the commonest kinds of them, and any that are needed.
func newView(s *sample.Sample, settings ingest.Settings, needed ...kind) (*view, error) {
	layout, err := ingest.Compile(settings)
	if err != nil {
		return nil, err
	}
	v := &view{Sample: s, settings: settings, classes: layout.Classes, isOutside: map[int]bool{}}
	reader := s.Reader(layout)
	var markup []byte
	afterGap, heading := false, ""
	var last *block.Block // the pieces of one block come in one place
	for i, page := range s.Pages {
		err := reader.Blocks(page.Page, func(b *block.Block) error {
			if b.LeftOut == "" && b.Text.Plain != "" {
				if cap(markup)-len(markup) < 4*markupBytes {
					markup = make([]byte, 0, 64<<10)
				}
				markup = v.classes.AppendMarkup(markup[len(markup):], b.Text, markupBytes)
				v.lines = append(v.lines, &line{page: i, text: b.Text, markup: markup, element: b.Element, container: b.Element.Container(), isPiece: b == last,
					afterGap: afterGap, heading: heading, begins: b.Begins, parts: b.Parts, ruled: b.Ruled})
			}
			if b.LeftOut == "" && len(b.Text.Plain) > len("Aa.") && b.Element.Container().IsHeading() {
				heading = b.Text.Plain
			}
			last, afterGap = b, b.LeftOut == sample.Unread || afterGap && (b.LeftOut != "" || b.Text.Plain == "")
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	v.findKinds(needed)
	return v, nil
}

// next returns the line after one on its page, furniture aside, or -1.
func (v *view) next(i int) int {
	for j := i + 1; j < len(v.lines) && v.lines[j].page == v.lines[i].page; j++ {
		if !v.lines[j].furniture {
			return j
		}
	}
	return -1
}

// sizes returns the bytes from each of some lines to the next.
func (v *view) sizes(lines []int) []int {
	sizes := make([]int, max(len(lines)-1, 0))
	for n := range sizes {
		for _, l := range v.lines[lines[n]:lines[n+1]] {
			if !l.furniture {
				sizes[n] += len(l.text.Plain)
			}
		}
	}
	return sizes
}

// openers lists the lines that open entries.
func (v *view) openers() (indices []int) {
	for i, l := range v.lines {
		if l.opens {
			indices = append(indices, i)
		}
	}
	return indices
}

// reading is a view with a way of finding the headword in a block.
type reading struct {
	*view
	marking grammar.Marking
	reader  *grammar.HeadReader
	style   entry.Style
	latest  *entries // that were weighed
	marked  []*start // once they have been found
	isPOS   map[string]bool
	namings map[*block.Element]naming

	surroundings map[*block.Element][]string // what around has returned
}

// newReading copies the view's lines, since a marking has its own heads.
func newReading(v *view, m grammar.Marking) (*reading, error) {
	reader, err := grammar.NewHeadReader(m, v.classes)
	copied, lines := *v, make([]line, len(v.lines))
	copied.lines = make([]*line, len(v.lines))
	for i, l := range v.lines {
		lines[i], copied.lines[i] = *l, &lines[i]
	}
	return &reading{view: &copied, marking: m, reader: reader, style: v.classes.Style(m.Style), isPOS: map[string]bool{},
		namings: map[*block.Element]naming{}, surroundings: map[*block.Element][]string{}}, err
}

// head reads a line's start as an entry's.
func (r *reading) head(i int) *judge.Head {
	l := r.lines[i]
	if l.head != nil {
		return l.head
	}
	tokens, from, to := r.reader.Read(l.text)
	text, next := l.text.Plain, r.next(i)
	start, end := int(tokens[from].Start), int(tokens[max(to-1, from)].End)
	if to == 0 {
		start, end = 0, 0
	}
	h := judge.NewHead(strings.TrimRight(text[start:end], ".,;: "))
	rest := text[end:]
	l.head, l.explains = &h, strings.ContainsFunc(rest, isAlphanumeric)
	switch r.marking.Setting {
	case grammar.Styled:
		h.SetOff = tokens[from].Style()&r.style != 0 && r.style != entry.Link
		h.Parted = tokens[from].Style()&r.style != 0
	case grammar.Capitals:
		h.SetOff = h.Word == strings.ToUpper(h.Word) && h.Word != strings.ToLower(h.Word)
	case grammar.Alone:
		h.SetOff = !l.explains || next >= 0 && r.lines[next].container != l.container && !isParagraph(l.container) && len(text) < 200
	default:
		h.SetOff = strings.HasPrefix(text, "【")
	}
	if r.marking.Setting == grammar.FirstWord {
		h.Faults-- // it is one word whatever the block has
	}
	h.Parted = h.Parted || tokens[to].Is(entry.Mark) || tokens[to].Style() != tokens[from].Style()
	name := r.nameOf(l.element)
	h.Named = name.isHead && (h.SetOff || r.marking.Setting == grammar.Alone)
	if name.isOther {
		h.Faults += judge.NamedOtherwise
	}
	h.StartsRow = l.container.Name == "td" && (i == 0 || l.begins != nil && l.begins != l.container ||
		r.lines[i-1].container.Attribute(block.Column) >= l.container.Attribute(block.Column) || !judge.HasLetter(r.lines[i-1].text.Plain))
	h.Titled = (h.Key != "" || h.Named) && r.isTitled(l, h.Word)
	h.Described = strings.ContainsAny(h.Word, r.marking.Marks) || r.isDescribed(text, tokens[to:], tokens[from].Style())
	// A number or a sign may be a term, unless it could count senses.
	if couldCount := len(h.Word) < 3 && strings.ContainsFunc(h.Word, unicode.IsDigit); h.Key == "" && !name.isOther &&
		(h.Titled || h.SetOff && (h.Described || h.Named) && !couldCount && h.Word != "") {
		h.Faults = 0
	}
	// A glossary to a text gives line numbers.
	h.Indexed = endsInPageNumbers(rest) && !h.Described && (!terms.Mentions(l.heading, terms.Dictionary) || endsDictionary(l.heading) || !judge.HasLetter(rest)) || isCitation(text)
	if !l.explains && next >= 0 {
		rest = r.lines[next].text.Plain
		first, _, _ := strings.Cut(entry.Prefix(rest, 20), " ")
		h.Described = h.Described || terms.IsPOS(first) && (len(first) == len(rest) || strings.HasSuffix(first, ".") || r.lines[next].text.StyleAt(0) != 0)
	}
	const glossBytes = 80
	h.Brief = len(rest) <= glossBytes
	l.headParts = grammar.PartsOf(tokens, from, to, r.style)
	l.shape = shapeOf(text, tokens, from, to)
	return l.head
}

func isParagraph(e *block.Element) bool { return sample.Kind(e) == "p" }

// naming is what the names of the elements around a block's start say of it.
type naming struct{ isHead, isOther bool }

func (r *reading) nameOf(e *block.Element) naming {
	n, known := r.namings[e]
	if known {
		return n
	}
	const reach = 2 // block elements
	for around, blocks := e, 0; sample.IsWithinPage(around) && blocks < reach; around = around.Parent {
		n.isHead = n.isHead || around.Name == "dt" && blocks == 0
		for _, name := range append(sample.Classes(around), around.Name, around.Attribute("id")) {
			field, found := terms.FieldIn(name)
			n.isHead = n.isHead || found && field == entry.FieldHeadword && blocks == 0
			n.isOther = n.isOther || blocks == 0 && (found && field == entry.FieldSubentry || name == "sub" && around.IsBlock) ||
				terms.Mentions(name, terms.Navigation|terms.Caption) && around.Name != "table"
		}
		if around.IsBlock {
			blocks++
		}
	}
	r.namings[e] = n
	return n
}

// isTitled reports whether one of many pages is called after a word.
func (r *reading) isTitled(l *line, word string) bool {
	title := r.Pages[l.page].Title
	return len(r.Pages) >= manyPages && strings.Contains(title, word) && !strings.Contains(r.Pages[(l.page+len(r.Pages)/2)%len(r.Pages)].Title, word)
}

// isDescribed looks for a part of speech or a pronunciation in the first tokens after a headword.
func (r *reading) isDescribed(text string, after []entry.Token, headStyle entry.Style) bool {
	const reach = 3 // words
	words := 0
	for at := 0; at+1 < len(after) && words < reach; at++ {
		t := after[at]
		word, isEnclosed := t.In(text), at > 0 && after[at-1].Is(entry.Mark) && after[at+1].Is(entry.Mark) && !after[at+1].Is(entry.Spaced) && !t.Is(entry.Spaced)
		if !t.Is(entry.Word) {
			continue
		}
		isPOS, known := r.isPOS[word]
		if !known {
			isPOS = len(word) <= 12 && terms.Is(word, terms.POS)
			r.isPOS[word] = isPOS
		}
		isDotted := t.Is(entry.Abbreviation) || after[at+1].In(text) == "." && !t.Is(entry.Capital)
		if isPOS && (isDotted || isEnclosed || t.Style()&^headStyle != 0 && after[at+1].Style() != t.Style()) ||
			at > 0 && !t.Is(entry.Spaced) && words == 0 && judge.IsPhonetic(word) {
			return true
		}
		if t.Is(entry.Spaced) && t.Style() != headStyle || headStyle == 0 {
			words++
		}
	}
	return false
}

// endsInPageNumbers reports whether a line ends as those of an index do: in numbers that no abbreviation introduces.
func endsInPageNumbers(text string) bool {
	text, _, _ = strings.Cut(text, "\n")
	before := strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune(" .,;-–", r) })
	numbers := text[len(before):]
	return strings.ContainsFunc(numbers, unicode.IsDigit) && (before == "" || strings.HasPrefix(numbers, ",") || strings.HasPrefix(numbers, " "))
}

var citation = regexp.MustCompile(`^\p{Lu}[^(),]{1,30},[^()]{0,40}\p{Lu}\.,? \(?(1[5-9]|20)\d\d[a-z]?\)?[.,:] `)

// isCitation reports whether a line starts as those of a bibliography do: with a name, initials and a year.
func isCitation(text string) bool {
	const reach = 90
	start := entry.Prefix(text, reach)
	return (strings.Contains(start, "1") || strings.Contains(start, "20")) && citation.MatchString(start)
}

// shapeOf describes how a head is set: the style and case of its headword, and the marks and the style that follow.
func shapeOf(text string, tokens []entry.Token, from, to int) string {
	shape := []byte{byte(tokens[from].Style()), 'a'}
	if word := tokens[from].In(text); tokens[from].Is(entry.Capital) {
		shape[1] = 'A'
		if len(word) > 2 && word == strings.ToUpper(word) {
			shape[1] = 'U'
		}
	}
	if tokens[to].Is(entry.Mark) {
		return string(shape) + tokens[to].In(text)
	} else if tokens[to].Is(entry.End) {
		return string(shape)
	}
	return string(append(shape, ' ', byte(tokens[to].Style())))
}
