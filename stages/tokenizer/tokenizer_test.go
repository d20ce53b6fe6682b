package tokenizer_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/tokenizer"
)

func build(t *testing.T) *tokenizer.Tokenizer {
	t.Helper()
	settings := tokenizer.Defaults()
	settings.Marks, settings.Abbreviations, settings.Quotes = `"*`, "cf. é.", []string{`""`, "‘’"}
	tk, err := tokenizer.New(settings, []string{"v. t.", "See"})
	if err != nil {
		t.Fatal(err)
	}
	return tk
}

// spell parts the tokens by spaces, and puts a ! before each stray.
func spell(text string, tokens []entry.Token) string {
	var words []string
	for _, token := range tokens[:len(tokens)-1] {
		word := strings.ReplaceAll(token.In(text), entry.ParagraphBreak, "¶")
		if token.Is(entry.Stray) {
			word = "!" + word
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestCuts(t *testing.T) {
	tk := build(t)
	for _, c := range [][2]string{
		{"", ""},
		{"A lamp, lit.", "A lamp , lit ."},
		{"λόγος слово 言葉。", "λόγος слово 言葉 。"},
		{"①一②二 ❶a", "① 一 ② 二 ❶ a"},
		{"o'clock well-lit re- -ed a--b", "o'clock well-lit re - - ed a - - b"},
		{`Lu"men a*bout" far"-off`, `Lu"men a*bout" far"-off`},
		{`"a lamp" lit`, `" a lamp " lit`},
		{`("a")`, `( " a " )`},
		{"cf. Cf. É. v.t. J. See. j. 1.", "cf. Cf. É. v. t. J. See . j . 1 ."},
		{"a\nb\n\nc", "a b ¶ c"},
		{"(a [b] c)", "( a [ b ] c )"},
		{"(a [b c)", "( a ![ b c )"},
		{"a) (b", "a !) !( b"},
		{"(a\n\nb)", "!( a ¶ b !)"},
		{"‘it’s (dogs’) lit’", "‘ it’s ( dogs !’ ) lit ’"},
	} {
		if got := spell(c[0], tk.Tokenize(nil, entry.Text{Plain: c[0]}, nil)); got != c[1] {
			t.Errorf("%q: got %s, want %s", c[0], got, c[1])
		}
	}
}

func TestTraits(t *testing.T) {
	text := entry.Text{Plain: "Lux2\n(cf. 3d).\n\n", Runs: []entry.Run{{At: 0, Style: entry.Bold}, {At: 3}}}
	want := []entry.Traits{
		entry.Word | entry.Capital | entry.Spaced | entry.Traits(entry.Bold),
		entry.Number,
		entry.Mark | entry.Opener | entry.Spaced | entry.Line,
		entry.Word | entry.Abbreviation,
		entry.Word | entry.Spaced,
		entry.Mark | entry.Closer,
		entry.Mark | entry.Stop,
		entry.Paragraph,
		entry.End | entry.Spaced,
	}
	tokens := build(t).Tokenize(nil, text, nil)
	if len(tokens) != len(want) {
		t.Fatalf("got %s", spell(text.Plain, tokens))
	}
	for i, token := range tokens {
		if token.Traits != want[i] {
			t.Errorf("%q has traits %b, want %b", token.In(text.Plain), token.Traits, want[i])
		}
	}
}

func TestEditsOverruleTheTokenizer(t *testing.T) {
	reading := func(at int, r entry.Reading) entry.Edit { return entry.Edit{Kind: entry.TokenEdit, At: at, Reading: r} }
	for _, c := range []struct {
		text  string
		edits entry.Edits
		want  string
	}{
		{"obs. cf.", entry.Edits{reading(3, entry.EndsAbbreviation), reading(7, entry.EndsSentence)}, "obs. cf ."},
		{"dogs’ ‘a", entry.Edits{reading(4, entry.NoQuote)}, "dogs ’ !‘ a"},
		{"() obs.", entry.Edits{{Kind: entry.TextEdit, At: 1, New: ")"}, reading(5, entry.EndsAbbreviation)}, "( ) obs."},
		{"lamplit", entry.Edits{{Kind: entry.StyleEdit, Old: "lamp", New: "lamp", On: entry.Bold}}, "lamp lit"},
	} {
		if got := spell(c.text, build(t).Tokenize(nil, entry.Text{Plain: c.text}, c.edits)); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestTokensCoverAnyTextAndBracketsNest(t *testing.T) {
	tk, r := build(t), rand.New(rand.NewPCG(9, 10))
	pieces := append(strings.Fields(`a É cf 1 語 . - ' * " " ( ) [ ] ‘ ’`), " ", " ", "\n", "\n\n")
	for range 3000 {
		var text entry.Text
		for range r.IntN(24) {
			if r.IntN(6) == 0 {
				text.Runs = append(text.Runs, entry.Run{At: int32(len(text.Plain)), Style: entry.Style(r.IntN(4))})
			}
			text.Plain += pieces[r.IntN(len(pieces))]
		}
		tokens := tk.Tokenize(nil, text, nil)
		var at int32
		var open []int32
		for i, token := range tokens {
			ok := token.Start >= at && strings.TrimSpace(text.Plain[at:token.Start]) == "" && (token.End > token.Start) != token.Is(entry.End)
			switch last := len(open) - 1; {
			case token.Is(entry.Opener):
				open = append(open, int32(i))
			case token.Is(entry.Closer):
				ok = ok && last >= 0 && token.Mate == open[last] && tokens[token.Mate].Mate == int32(i)
				open = open[:max(last, 0)]
			case token.Is(entry.Paragraph | entry.End):
				ok = ok && last < 0
			}
			at = token.End
			if !ok {
				t.Fatalf("%q: token %d of %+v", text.Plain, i, tokens)
			}
		}
		if int(at) != len(text.Plain) {
			t.Fatalf("%q: the tokens end at %d", text.Plain, at)
		}
	}
}

func TestInitialsCanBeTurnedOff(t *testing.T) {
	tk, err := tokenizer.New(tokenizer.Settings{}, []string{"L."})
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(tk.Split("L. J. a-b"), " "); got != "L. J . a - b" {
		t.Errorf("got %s", got)
	}
}

func TestBadPairs(t *testing.T) {
	for _, pair := range []string{"(", "(-)", "||", "a)", "( "} {
		_, err := tokenizer.New(tokenizer.Settings{Brackets: []string{pair}}, nil)
		if bad, ok := errors.AsType[*entry.SettingError](err); !ok || bad.Key != "tokenizer.brackets" || bad.Value != pair {
			t.Errorf("%q: got %v", pair, err)
		}
	}
}
