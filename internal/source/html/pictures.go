package html

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source/block"
)

// initial is a picture of a letter at the start of a block. What follows tells whether it is text or an ornament.
type initial struct {
	letters string
	element *element
	starts  block.Selection
	picture int  // its annotation
	spaced  bool // white space follows it
	apart   bool // it floated in a block of its own
}

// addPicture takes the img element in hand.
func (r *reader) addPicture(e *element) {
	source, alt := strings.TrimSpace(r.attribute("src")), norm.NFC.String(strings.Join(strings.Fields(r.attribute("alt")), " "))
	if e.leftOut != "" {
		r.leftOut.text.BreakLine()
		r.leaveOut(e, block.Picture, []byte(block.DescribePicture(source, alt)), r.line)
		return
	}
	r.addPoint(entry.Picture, source)
	picture := len(r.text.Annotations) - 1
	r.text.Annotations[picture].Alt = alt
	if r.picturesFrom == 0 && !e.floats {
		r.picturesFrom = picture + 1
	}

	next, _ := utf8.DecodeRune(r.ahead())
	letters := lettersFor(alt, r.text.Len() > 0, r.text.InWord(e.style) || unicode.IsLower(next))
	standsApart := unicode.IsSpace(next) || next == '&'
	// An icon's alt may be a plain letter too: "o" is an old way to show a bullet.
	if len(letters) == 1 && e.style&^entry.Link == 0 && r.text.Len() == 0 && standsApart && letters != strings.ToUpper(letters) {
		letters = ""
	}
	switch {
	case letters != "" && r.text.Len() == 0 && r.initial == nil:
		r.initial = &initial{letters: letters, element: e, starts: r.pending, picture: picture, spaced: standsApart}
	case letters != "":
		r.write([]byte(letters), e.style, r.line)
		r.cover(picture, letters)
	case unicode.IsLower(next) && !e.floats || r.text.InWord(e.style) && unicode.IsLetter(next):
		r.addDoubt(fmt.Sprintf("a picture stands within a word: %s on line %d may be a letter", block.DescribePicture(source, alt), r.line))
	}
}

// lettersFor returns the text that a picture stands for, if its description is that and no more.
func lettersFor(alt string, afterText, inWord bool) string {
	if inner := strings.Trim(alt, "[]"); inner != "" {
		alt = inner
	}
	letters, signs := 0, 0
	for _, c := range alt {
		if unicode.IsLetter(c) {
			letters++
		} else if !unicode.IsMark(c) {
			signs++
		}
	}
	const ligature = 2
	// A sign before all text is a bullet.
	isSign := letters == 0 && signs == 1 && afterText && alt[0] >= utf8.RuneSelf
	if isSign || signs == 0 && (letters == 1 || letters == ligature && inWord && alt != strings.ToUpper(alt)) {
		return alt
	}
	return ""
}

// cover makes a picture's annotation that of the letters just written.
func (r *reader) cover(picture int, letters string) {
	a := &r.text.Annotations[picture]
	a.From, a.To = int32(max(0, r.text.Len()-len(letters))), int32(r.text.Len())
}

// writeInitial puts a pictured initial before a block's first text, unless that has its own.
func (r *reader) writeInitial(text []byte, style entry.Style) {
	i := r.initial
	if i == nil {
		return
	}
	r.initial = nil
	words := strings.TrimSpace(string(text[:min(len(text), 100)]))
	first, size := utf8.DecodeRuneInString(words)
	second, _ := utf8.DecodeRuneInString(words[size:])
	startsWord := unicode.IsUpper(first) && (strings.HasPrefix(words, i.letters) || !unicode.IsUpper(second))
	spaced := !i.apart && (i.spaced || isSpace(text[0]))
	if startsWord && (!spaced || strings.HasPrefix(words, i.letters)) {
		return
	}
	// A link around it leads to a larger picture.
	own, ownWord := i.element.style&^entry.Link, spaced || i.apart && style == 0 && unicode.IsLower(first)
	if !ownWord && unicode.IsLetter(first) {
		own |= style
	}
	r.text.Add([]byte(i.letters), own, false)
	r.cover(i.picture, i.letters)
	if ownWord {
		r.text.Add([]byte(" "), 0, false)
	}
}

// settleInitial decides on a pictured letter that is all of its block. It is text where
// a headword would stand, waits for the next block if it floats, and is else an ornament.
func (r *reader) settleInitial() {
	i := r.initial
	if i == nil || i.apart {
		return
	}
	container := i.element.Container()
	switch {
	case i.element.floats:
		i.apart = true
	case i.element.style&^entry.Link != 0 || container.Name != "p" && traitsByName[container.Name].has(holdsText):
		r.initial, r.current = nil, block.Block{Line: r.line, Element: &i.element.Element, Starts: i.starts, Within: i.element.in}
		r.text.Add([]byte(i.letters), i.element.style, false)
		r.cover(i.picture, i.letters)
	default:
		r.initial = nil
	}
}

// emitPictures sends the pictures that stand between blocks, for the entry before them. Those that
// float stand beside the text that follows, and so wait for it, as do those in an element that starts an entry.
func (r *reader) emitPictures() {
	if r.picturesFrom > 0 && r.pending == 0 && r.initial == nil {
		r.emitAnnotationsAlone(r.picturesFrom-1, entry.Picture)
		r.picturesFrom = 0
	}
}
