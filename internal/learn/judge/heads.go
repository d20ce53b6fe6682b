package judge

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/tally"
)

// Head is what the start of a block shows of being an entry's.
type Head struct {
	Word string // as the profile's grammar reads it
	Key  string // by which it sorts

	SetOff    bool // by a style or capitals, or in an element of its own
	Parted    bool // from what follows, by a mark or a change of style
	Named     bool // its element is called a headword, or is meant for a term
	StartsRow bool
	Titled    bool // its page is called after it
	Described bool // a part of speech or a pronunciation follows it
	Indexed   bool // its line is like one of an index or a bibliography
	Brief     bool // what follows it is no longer than a gloss

	Faults Bits // of the word itself and of its element; none is positive
}

// NewHead weighs a headword's shape.
func NewHead(word string) Head {
	h := Head{Word: word}
	if HasLetter(word) {
		h.Key = keyOf(word)
	}
	first, size := utf8.DecodeRuneInString(word)
	words := CountWords(word)
	h.Faults = when(h.Key == "", -5) + when(unicode.IsDigit(first), -2) + when(size == len(word) && unicode.ToLower(first) != unicode.ToUpper(first), -4) +
		when(isCode(word), -3) + when(words > 3, -1) + when(words > 6, -2) + when(words > 10, -3)
	return h
}

// isCode reports whether a word is written as the names in programs are.
func isCode(word string) bool {
	dot := strings.IndexAny(word, ".:")
	return strings.Contains(word, "_") || strings.HasPrefix(word, "--") || dot > 1 && dot+2 < len(word) && unicode.IsLower(rune(word[dot+1]))
}

// The weights of a head's traits.
const (
	anyBlock       Bits = -1
	SetOff         Bits = 2
	Described      Bits = 3
	Unexplained    Bits = -4  // nothing follows it but the next head
	Repeated       Bits = -4  // it stands in many places of the book
	NamedOtherwise Bits = -10 // its element is called a subentry, a caption, a menu or the like
	titled         Bits = 4
	alike          Bits = -8 // most of a series have the headword of another
	indexed        Bits = -8
)

// MostOfAHead is more than the mean weight of any series of heads.
const MostOfAHead Bits = 14

// Likeness weighs how a head is set, beside those that are known: whether it has a shape that is usual
// among them, and whether it has a part of speech or the like, as they may.
func Likeness(isUsual, isDescribed, areDescribed bool) Bits {
	return when(isUsual, 2) - 1 + when(isDescribed, Described) + when(areDescribed && !isDescribed, -2)
}

// Marking weighs what a further rule for entries asks of a block, beside what the first does.
func Marking(isMarked, inSameElement, afterDash bool) Bits {
	return when(isMarked, 3) - 2 + when(!inSameElement, -3) + when(afterDash, -9)
}

// Kept weighs a head that an exception would take away. To lose an entry that is described as one costs more than a false one, which a doubt may show.
func (h *Head) Kept(weight Bits) Bits { return weight + when(h.Described, max(weight, 0)) }

// OneToAPage is what each head of a series weighs more if it is the only one on its page, among many.
const OneToAPage Bits = 3

// Piece weighs that a head stands within a block, and perhaps is made from the one before.
func Piece(isDerived bool) Bits { return -2 + when(isDerived, -4) }

// Unsorted weighs a head that is astray in a part of its own, by whether it has as many words as most.
func Unsorted(isAsLong bool) Bits { return when(!isAsLong, -3) }

// Part weighs, for each of its heads, where a small part of a book stands. Supplements come after a dictionary, and lists of other kinds before.
func Part(isCalledOther, isFront bool) Bits { return when(isCalledOther, -8) + when(isFront, -5) }

// ManyPlaces is from how many a headword is Repeated.
const ManyPlaces = 4

func (h *Head) weigh() Bits {
	return anyBlock + h.Faults + max(when(h.SetOff, SetOff), when(h.Parted, 1)) + when(h.Named, 2) + when(h.StartsRow, 1) +
		when(h.Described, Described) + when(h.Key != "" && !strings.Contains(h.Word, " "), 1)
}

// Series is some blocks, taken for the starts of a book's entries.
type Series struct {
	Order  Order
	Places []Place
	Each   []Bits // what each head has against it, beside its place
	Total  Bits

	beyondLayout Bits // the total, as far as it tells a dictionary from any well-ordered site
}

// Weigh judges a series of heads. It asks whether each is explained by the text after it.
func Weigh(heads []*Head, isExplained func(i int) bool) *Series {
	keys, places, indexLines, code := make([]string, len(heads)), make(map[string]int, len(heads)), 0, 0
	for i, h := range heads {
		keys[i] = h.Key
		places[h.Word] += int(when(i == 0 || entry.Prefix(h.Key, 3) != entry.Prefix(keys[i-1], 3), 1))
		if h.Indexed {
			indexLines++
		}
		if isCode(h.Word) {
			code++
		}
	}
	s := &Series{Places: Places(keys), Each: make([]Bits, len(heads))}
	s.Order = OrderOf(s.Places)
	isIndex, areAlike := 3*indexLines > 2*len(heads), 4*len(places) < len(heads) || areCounted(heads)
	for i, h := range heads {
		against := when(!isExplained(i), Unexplained) + when(places[h.Word] >= ManyPlaces, Repeated) + when(isIndex, indexed) + when(areAlike, alike)
		weight := h.weigh() + against + s.Order.Weigh(s.Places[i])
		s.Each[i] = against + h.Faults
		s.Total += weight + when(h.Titled, titled)
		s.beyondLayout += weight + when(h.Brief, 1) + when(20*code > len(heads), -3)
	}
	return s
}

var counted = regexp.MustCompile(`^\pL+\.? (\d+|[IVXLC]+)\b`)

// areCounted reports whether most heads are one word and a number, as those of chapters are.
func areCounted(heads []*Head) bool {
	words, some := tally.Of[string]{}, tally.Spread(heads, 40)
	for _, h := range some {
		if counted.MatchString(h.Word) {
			word, _, _ := strings.Cut(h.Word, " ")
			words[word]++
		}
	}
	return 2*words[words.Commonest()] > len(some)
}

// Merit is the total times the mean. It compares two series, of which the longer may owe its total to many blocks that are little like heads.
func (s *Series) Merit() Bits { return max(s.Total, 0) * s.Total / Bits(len(s.Places)+1) }

// IsDictionary reports whether the heads weigh more, on average, than the headings of an ordinary text do.
// The sizes are those of the stretches into which the series divides the text, in bytes.
func (s *Series) IsDictionary(callsItselfOne bool, sizes []int) bool {
	const ordinary, fewest, few, chapterBytes = 3, 4, 12, 1000
	count, bytes := Bits(len(s.Places)), 0
	if count < fewest {
		return false
	}
	for _, size := range sizes {
		bytes += size
	}
	// The parts of a book are long, or few and of which one is most of it.
	areParts := bytes > chapterBytes*len(sizes) || count < few && bytes > chapterBytes && 2*slices.Max(sizes) > bytes
	return s.beyondLayout+count*(when(callsItselfOne, 2)+when(areParts && !s.Order.IsSorted(), -2)+when(areParts && count < few, -2)) >= ordinary*count
}
