package tokenizer

import (
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

func (t *Tokenizer) scan(tokens []entry.Token, text entry.Text, readings map[int]entry.Reading) []entry.Token {
	s, runs := text.Plain, text.Runs
	var room [16]opener
	p := pairing{Tokenizer: t, open: room[:0]}
	var style entry.Traits
	limit := 0 // where the style changes next; no word crosses it
	gap := entry.Spaced
	for at := 0; at < len(s); {
		if s[at] == ' ' {
			at, gap = at+1, gap|entry.Spaced
			continue
		}
		if s[at] == '\n' {
			if at+1 < len(s) && s[at+1] == '\n' {
				p.open = p.abandon(tokens, s, 0)
				tokens = append(tokens, entry.Token{Start: int32(at), End: int32(at + 2), Traits: entry.Paragraph})
				at, gap = at+2, entry.Spaced
			} else {
				at, gap = at+1, entry.Spaced|entry.Line
			}
			continue
		}
		if at >= limit {
			for len(runs) > 0 && int(runs[0].At) <= at {
				style, runs = entry.Traits(runs[0].Style), runs[1:]
			}
			limit = len(s)
			if len(runs) > 0 {
				limit = min(limit, int(runs[0].At))
			}
		}
		c, size := t.classAt(s, at)
		token := entry.Token{Start: int32(at), End: int32(at + size), Traits: style | gap}
		if c&alnum == 0 {
			switch {
			case c&circled != 0:
				token.Traits |= entry.Number
			case c&stop != 0:
				token.Traits |= entry.Mark | entry.Stop
			default:
				token.Traits |= entry.Mark
			}
			tokens = append(tokens, token)
			if c&paired != 0 && readings[at] != entry.NoQuote {
				p.open = p.pair(tokens, s)
			}
			at, gap = at+size, 0
			continue
		}

		end, seen := at+size, c
		for word := s[:max(limit, end)]; ; {
			for ; end < len(word) && word[end] < utf8.RuneSelf && t.table[word[end]]&alnum != 0; end++ {
				seen |= t.table[word[end]]
			}
			if end == len(word) || word[end] == ' ' {
				break
			}
			next, size := t.classAt(word, end)
			if next&alnum == 0 && (next&(joiner|stress) == 0 || !p.staysInWord(word, end, next, size)) {
				break
			}
			end, seen = end+size, seen|next
		}
		switch {
		case seen&letter == 0:
			token.Traits |= entry.Number
		case c&upper != 0:
			token.Traits |= entry.Word | entry.Capital
		default:
			token.Traits |= entry.Word
		}
		if end < len(s) && s[end] == '.' && token.Is(entry.Word) {
			known := t.initials && c&upper != 0 && end == at+size || t.IsAbbreviation(s[at:end])
			if reading := readings[end]; reading == entry.EndsAbbreviation || known && reading != entry.EndsSentence {
				token.Traits |= entry.Abbreviation
				end++
			}
		}
		token.End = int32(end)
		tokens = append(tokens, token)
		at, gap = end, 0
	}
	p.abandon(tokens, s, 0)
	return append(tokens, entry.Token{Start: int32(len(s)), End: int32(len(s)), Traits: entry.End | entry.Spaced})
}

// staysInWord decides on a joiner or stress mark that follows part of a word.
func (p *pairing) staysInWord(word string, at int, c class, size int) bool {
	next, nextSize := p.classAt(word, at+size)
	if next&alnum != 0 {
		return true
	}
	if next&(joiner|stress) != 0 && (c|next)&stress != 0 {
		if beyond, _ := p.classAt(word, at+size+nextSize); beyond&alnum != 0 {
			return true
		}
	}
	return c&stress != 0 && (c&paired == 0 || p.closes(word[at:at+size]) < 0)
}
