package revision

import (
	"hash/maphash"
	"sync"
	"unicode"

	"github.com/dictproc/dictproc/entry"
)

// Costs stand for how unlikely a slip is. Only their order and rough size matter.
const (
	doubledCost      = 3 // the same mark twice
	wrongBracketCost = 4 // a bracket of another kind
	knownWordCost    = 5 // a listed word lacks its stop or its style
	lostBracketCost  = 6 // plus the implausibility of its place
	expectedMarkCost = 7 // the grammar asks for this very mark
	readingCost      = 8 // the tokenizer misread a stop or an apostrophe
	anyStyleCost     = 9 // words that nothing identifies are in the wrong style
	extraMarkCost    = 11
	extraBracketCost = 14

	oddCost    = 8   // of leaving what the grammar merely tolerates
	brokenCost = 100 // of leaving a stretch unparsed

	looseToken    = 1
	looseBracket  = 2
	looseSentence = 3

	slack  = 3 // how much dearer than the cheapest a repair may be, to be tried with it
	margin = 0 // repairs this close are equally good
)

func problemCost(a *entry.Attempt) int {
	cost := 0
	for _, p := range a.Parse.Problems {
		if p.Odd {
			cost += oddCost
		} else {
			cost += brokenCost
		}
	}
	return cost
}

// unparsedWords tells a repair from an edit that only merges two broken stretches.
func unparsedWords(a *entry.Attempt) (count int) {
	for _, p := range a.Parse.Problems {
		for at := p.From; at < p.To && !p.Odd; at++ {
			if a.Tokens[at].Is(entry.Word | entry.Number) {
				count++
			}
		}
	}
	return count
}

// looseness measures what a parse leaves unexplained: the tokens that it takes as
// free text, and above all those that look like structure. A sentence that starts
// there might have started a field, and more so in brackets, which seldom hold several.
func looseness(a *entry.Attempt) int {
	cost, depth, at := 0, 0, int32(0)
	for i, c := range a.Parse.Captures {
		if c.Field != entry.FieldFree && c.Field != entry.FieldUnparsed {
			continue
		}
		opensField := i > 0 && a.Parse.Captures[i-1].From == c.From || c.From > 0 && a.Tokens[c.From-1].Is(entry.Opener)
		for ; at < c.To; at++ {
			t := a.Tokens[at]
			if at >= c.From {
				cost += looseToken
				if t.Is(entry.Opener) {
					cost += looseBracket * (1 + min(depth, 1))
				}
				if startsSentence(a, at) && (at > c.From || !opensField) {
					cost += looseSentence * (1 + min(depth, 1))
				}
			}
			if t.Is(entry.Opener) {
				depth++
			} else if t.Is(entry.Closer) {
				depth--
			}
		}
	}
	return cost
}

func startsSentence(a *entry.Attempt, at int32) bool {
	t := a.Tokens[at]
	if at == 0 || !t.Is(entry.Spaced) || !t.Is(entry.Capital|entry.Opener|entry.Traits(entry.Bold)) {
		return false
	}
	before := a.Tokens[at-1]
	return before.Is(entry.Stop) || before.Is(entry.Closer) && a.Tokens[at-2].Is(entry.Stop|entry.Abbreviation)
}

var seed = maphash.MakeSeed()

// fingerprint is equal for parses that put the same letters into the same fields.
func fingerprint(a *entry.Attempt) uint64 {
	// Letters never change, so a field is known by the words before its two ends.
	letters := make([]int32, len(a.Tokens))
	for i, t := range a.Tokens[:len(a.Tokens)-1] {
		letters[i+1] = letters[i]
		if t.Is(entry.Word | entry.Number) {
			for _, r := range t.In(a.Text.Plain) {
				if unicode.IsLetter(r) || unicode.IsNumber(r) {
					letters[i+1]++
				}
			}
		}
	}
	var hash maphash.Hash
	hash.SetSeed(seed)
	for _, c := range a.Parse.Captures {
		if c.Field != entry.FieldFree && c.Field != entry.FieldOdd && letters[c.From] < letters[c.To] {
			maphash.WriteComparable(&hash, [4]int32{int32(c.Field), int32(c.Qualifier), letters[c.From], letters[c.To]})
		}
	}
	return hash.Sum64()
}

// Most attempts are dead ends, and their buffers serve the next.
var attempts = sync.Pool{New: func() any { return new(entry.Attempt) }}

func newAttempt() *entry.Attempt { return attempts.Get().(*entry.Attempt) }

func recycle(a *entry.Attempt) { attempts.Put(a) }
