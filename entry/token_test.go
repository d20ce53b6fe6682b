package entry_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dictproc/dictproc/entry"
)

func TestPackedTokensRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var tokens []entry.Token
		var at int32
		for range r.IntN(12) {
			start := at + r.Int32N(4)
			at = start + 1 + r.Int32N(1<<r.IntN(16))
			tokens = append(tokens, entry.Token{Start: start, End: at})
		}
		packed := entry.PackTokens(nil, append(tokens, entry.Token{Start: at + 1, End: at + 1, Traits: entry.End}))
		if got := entry.UnpackTokens(packed); !slices.Equal(got, tokens) {
			t.Fatalf("got %v, want %v", got, tokens)
		}
	}
}

func TestLastClassFitsInAToken(t *testing.T) {
	last := entry.FirstClass << (entry.MaxClasses - 1)
	token := entry.Token{Traits: entry.Traits(last) | entry.Line}
	if token.Style() != last || token.Is(entry.Word) {
		t.Errorf("styles and traits overlap in %b", token.Traits)
	}
}
