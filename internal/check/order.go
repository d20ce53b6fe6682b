package check

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// nearby is how many headwords on each side count as an entry's surroundings.
const nearby = 8

// filed is a headword with its sort keys.
type filed struct {
	at   int
	fold string
	keys [3]string // letter by letter, word by word, and by the first word alone
}

func (f filed) before(g filed) bool { return f.keys[0] < g.keys[0] }

// precedes reports whether f comes before g by every way of filing, since books mix them.
func (f filed) precedes(g filed) bool {
	return f.before(g) && f.keys[1] < g.keys[1] && f.keys[2] < g.keys[2]
}

func (b *book) checkOrder(tag string) {
	words := b.file(collate.New(language.Make(tag), collate.Loose))
	own := learnHabits(words)
	for _, alphabet := range alphabets(words) {
		kept := longestOrdered(alphabet)
		if len(kept)*3 < len(alphabet)*2 {
			continue // arranged in some other way
		}
		for i, w := range alphabet {
			next, isKept := slices.BinarySearch(kept, i)
			switch {
			case isKept:
			case next > 0 && own.breaks(alphabet[kept[next-1]], w):
				b.report(Order, w.at, "%q is out of order: it belongs before %q", b.heads[w.at].word, b.heads[alphabet[kept[next-1]].at].word)
			case next < len(kept) && own.breaks(w, alphabet[kept[next]]):
				b.report(Order, w.at, "%q is out of order: it belongs after %q", b.heads[w.at].word, b.heads[alphabet[kept[next]].at].word)
			}
		}
	}
}

// file lists the headwords that should be in order, each run of like ones once.
func (b *book) file(collator *collate.Collator) (words []filed) {
	var buffer collate.Buffer
	key := func(parts []string, joint string) string {
		buffer.Reset()
		return string(collator.KeyFromString(&buffer, strings.Join(parts, joint)))
	}
	folds := make([]string, len(b.heads))
	for at, h := range b.heads {
		folds[at] = spell.Fold(h.word)
	}
	for at, h := range b.heads {
		parts := strings.FieldsFunc(h.word, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
		// Books file digits and leading marks in too many ways to judge.
		if !unicode.IsLetter(initial(h.word)) || strings.ContainsFunc(h.word, unicode.IsDigit) || len(words) > 0 && b.heads[words[len(words)-1].at].word == h.word {
			continue
		}
		// An inflected form may be listed beside the word that it points to.
		if h.pointsTo != "" && slices.Contains(folds[max(at-nearby, 0):min(at+nearby+1, len(folds))], h.pointsTo) && h.pointsTo != folds[at] {
			continue
		}
		whole := key(parts, "")
		w := filed{at, folds[at], [3]string{whole, whole, whole}}
		if len(parts) > 1 {
			w.keys[1], w.keys[2] = key(parts, " "), key(parts[:1], "")
		}
		words = append(words, w)
	}
	return words
}

// pointsTo returns the folded last word of an entry that is brief enough to be a mere pointer.
func pointsTo(text string) string {
	if len(text) > 70 {
		return ""
	}
	return spell.Fold(text[strings.LastIndexByte(text, ' ')+1:])
}

// alphabets cuts the headwords wherever the order starts again for good.
func alphabets(words []filed) (runs [][]filed) {
	start := 0
	for i := nearby; i+nearby <= len(words); i++ {
		if !words[i].before(words[i-1]) {
			continue
		}
		falls := 0
		for j := range nearby {
			if words[i+j].before(words[i-nearby+j]) {
				falls++
			}
		}
		if falls >= nearby-1 {
			runs, start = append(runs, words[start:i]), i
		}
	}
	return append(runs, words[start:])
}

// longestOrdered returns the indices of the most words that are in order, so that the rest are the culprits.
func longestOrdered(words []filed) []int {
	var ends []int
	previous := make([]int, len(words))
	for i, w := range words {
		n := sort.Search(len(ends), func(j int) bool { return w.before(words[ends[j]]) })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = previous[ends[n]]
	}
	return ends
}

// habits counts how often one letter decides that a headword stands before its neighbour.
type habits map[[2]rune]int

func learnHabits(words []filed) habits {
	h := habits{}
	for i := 1; i < len(words); i++ {
		h[deciding(words[i-1].fold, words[i].fold)]++
	}
	return h
}

// breaks reports whether first should follow second, both for the collator and by the book's own alphabet.
func (h habits) breaks(first, second filed) bool {
	pair := deciding(first.fold, second.fold)
	habitual := h[pair] >= 4 && h[pair]*3 > h[[2]rune{pair[1], pair[0]}]
	return second.precedes(first) && !habitual
}

// deciding returns the first letters in which two words differ, with 0 for a word's end.
func deciding(a, b string) [2]rune {
	x, y := []rune(a+"\x00"), []rune(b+"\x00")
	i := 0
	for i < min(len(x), len(y))-1 && x[i] == y[i] {
		i++
	}
	return [2]rune{x[i], y[i]}
}
