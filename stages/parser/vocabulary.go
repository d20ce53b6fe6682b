package parser

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// symbol numbers a spelling that the grammar names. All others are 0.
type symbol int32

type vocabulary struct {
	symbols   map[string]symbol
	spellings []string // by symbol, less one
	single    [utf8.RuneSelf]symbol
	// maybe rules out most words before the map has to hash them.
	maybe [1 << 14 / 64]uint64
}

func sketch(word string) uint32 {
	last := len(word) - 1
	mixed := uint32(word[0]) | uint32(word[last/2])<<8 | uint32(word[last])<<16 | uint32(last)<<24
	return mixed * 0x9E3779B1 >> (32 - 14)
}

func (v *vocabulary) add(word string) symbol {
	if v.symbols[word] == 0 {
		v.spellings = append(v.spellings, word)
		v.symbols[word] = symbol(len(v.spellings))
		bit := sketch(word)
		v.maybe[bit/64] |= 1 << (bit % 64)
		if len(word) == 1 && word[0] < utf8.RuneSelf {
			v.single[word[0]] = v.symbols[word]
		}
	}
	return v.symbols[word]
}

func (v *vocabulary) lookUp(word string) symbol {
	if len(word) == 1 {
		return v.single[word[0]%utf8.RuneSelf]
	}
	if bit := sketch(word); v.maybe[bit/64]&(1<<(bit%64)) == 0 {
		return 0
	}
	return v.symbols[word]
}

// mark returns the symbol's spelling if it is punctuation.
func (v *vocabulary) mark(s symbol) string {
	spelling := v.spellings[s-1]
	if r, _ := utf8.DecodeRuneInString(spelling); unicode.IsPunct(r) || unicode.IsSymbol(r) {
		return spelling
	}
	return ""
}

// phrases is a set of token sequences, sorted by first symbol and then longest first.
type phrases [][]symbol

func (c *compiler) phrasesOf(texts []string) phrases {
	var all phrases
	for _, text := range texts {
		var phrase []symbol
		for _, word := range c.Split(text) {
			phrase = append(phrase, c.grammar.vocabulary.add(word))
		}
		if phrase != nil {
			all = append(all, phrase)
		}
	}
	slices.SortStableFunc(all, func(a, b []symbol) int {
		if a[0] != b[0] {
			return int(a[0] - b[0])
		}
		return len(b) - len(a)
	})
	return all
}

// from returns the phrases from the first that could start with a symbol.
func (p phrases) from(first symbol) phrases {
	low, high := 0, len(p)
	for low < high {
		if middle := (low + high) / 2; p[middle][0] < first {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return p[low:]
}
