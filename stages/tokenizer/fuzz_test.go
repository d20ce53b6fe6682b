package tokenizer_test

import (
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/stages/tokenizer"
)

// FuzzTokenize checks that tokens tile any text, and that brackets pair both ways.
func FuzzTokenize(f *testing.F) {
	f.Add(`Lu"men (lū"men), n. [L. ‘d'art’ "x"]¶2. e.g. a-b`, uint8(3))
	settings := tokenizer.Defaults()
	settings.Marks, settings.Quotes, settings.Abbreviations = `"*′`, []string{`""`, "‘’", "''"}, "n. e.g."
	cutter, err := tokenizer.New(settings, nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, raw string, every uint8) {
		text := entry.Text{Plain: strings.ReplaceAll(strings.Join(strings.Fields(strings.ToValidUTF8(raw, "")), " "), "¶", entry.ParagraphBreak)}
		for at := range text.Plain {
			if at%(1+int(every)) == 0 {
				text.Runs = append(text.Runs, entry.Run{At: int32(at), Style: entry.Style(at % 4)})
			}
		}
		tokens, done := cutter.Tokenize(nil, text, nil), int32(0)
		for i, token := range tokens {
			if token.Start < done || strings.TrimSpace(text.Plain[done:token.Start]) != "" || token.End == token.Start != token.Is(entry.End) {
				t.Fatalf("token %d of %q is at %d–%d, after %d", i, text.Plain, token.Start, token.End, done)
			}
			done = token.End
			if token.Is(entry.Opener|entry.Closer) && tokens[token.Mate].Mate != int32(i) {
				t.Fatalf("token %d of %q is not its mate's mate", i, text.Plain)
			}
		}
	})
}
