package entry

import (
	"encoding/binary"
	"sort"
)

// Traits is a token's Style, in the low bits, and all else that is known of it.
// One word holds both so that a grammar can rule out a token in one test.
type Traits uint32

// A token is exactly one of Word, Number, Mark, Paragraph and End.
const (
	Word Traits = Traits(FirstClass) << MaxClasses << iota
	Number
	Mark
	Paragraph
	End
	Abbreviation // a word that includes its full stop
	Capital      // a word whose first letter is upper case
	Stop         // a mark that ends a sentence
	Opener       // a bracket or quote that its Mate closes
	Closer
	Stray  // a bracket or quote with no mate
	Spaced // white space or nothing stands before it
	Line   // a line break stands before it
)

// Token is a byte range of a text.
type Token struct {
	Start, End int32
	Mate       int32 // index of the other bracket of an Opener or Closer
	Traits     Traits
}

// Is reports whether the token has any of the traits.
func (t Token) Is(traits Traits) bool { return t.Traits&traits != 0 }

// Style returns the token's styles.
func (t Token) Style() Style { return Style(t.Traits & (Word - 1)) }

// In returns the token's spelling.
func (t Token) In(text string) string { return text[t.Start:t.End] }

// TokenAt returns the index of the first token from a byte offset on.
func TokenAt(tokens []Token, offset int32) int {
	return sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= offset })
}

// PackTokens appends the tokens' ranges: for each a uvarint of twice its length,
// plus one if a single byte of white space precedes it. A zero skips one more byte.
func PackTokens(dst []byte, tokens []Token) []byte {
	var at int32
	for _, token := range tokens {
		if token.Is(End) {
			break
		}
		for ; token.Start-at > 1; at++ {
			dst = append(dst, 0)
		}
		dst = binary.AppendUvarint(dst, uint64((token.End-token.Start)<<1|(token.Start-at)))
		at = token.End
	}
	return dst
}

// UnpackTokens returns the ranges that PackTokens wrote.
func UnpackTokens(packed []byte) []Token {
	var tokens []Token
	var at int32
	for {
		code, size := binary.Uvarint(packed)
		if size <= 0 {
			return tokens
		}
		packed = packed[size:]
		if code == 0 {
			at++
			continue
		}
		start := at + int32(code&1)
		at = start + int32(code>>1)
		tokens = append(tokens, Token{Start: start, End: at})
	}
}

// Pair is a kind of bracket or quote.
type Pair struct {
	Open, Close string
	Quote       bool
}

// Unclosed is the Mate of a Stray token that opens.
const Unclosed = -1
