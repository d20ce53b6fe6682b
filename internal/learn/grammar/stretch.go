package grammar

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// stretch is a value of a specimen, in tokens.
type stretch struct {
	specimen int
	text     string
	tokens   []entry.Token // of the whole specimen
	from, to int
	member   entry.Member
	inHead   bool // no sense has started before it
	headword string
}

// stretches returns the specimens' headwords, the values that the draft takes as free text, and those that it knows only by their brackets or style.
func (s *search) stretches() (heads, loose, enclosed []stretch) {
	for i := range s.parsed {
		p, inHead := &s.parsed[i], true
		text, lastFrom := p.Edited(), int32(-1)
		for _, place := range p.Placements {
			if place.Member.IsNode() || place.From == lastFrom {
				continue
			}
			one := stretch{i, text, p.Tokens, entry.TokenAt(p.Tokens, place.From), entry.TokenAt(p.Tokens, place.To), place.Member, inHead, p.Headword}
			switch place.Member {
			case entry.MemberHeadword:
				if place.Node == 0 {
					heads = append(heads, one)
				}
				inHead = place.Node == 0
			case entry.MemberDefinition:
				loose, inHead = append(loose, one), false
			case entry.MemberNote, entry.MemberEtymology, entry.MemberExampleTranslation:
				loose = append(loose, one)
			case entry.MemberPronunciation, entry.MemberInflection, entry.MemberPOS:
				enclosed = append(enclosed, one)
			case entry.MemberN:
				inHead = false
			default:
			}
			lastFrom = place.From
		}
	}
	return heads, loose, enclosed
}

// isOpen reports whether the stretch may yet hold fields of any kind. The others hold only references.
func (s *stretch) isOpen() bool { return s.member != entry.MemberEtymology }

// token returns one that starts a paragraph before the first, and one that ends the text after the last.
func (s *stretch) token(at int) entry.Token {
	switch {
	case at < 0:
		return entry.Token{Traits: entry.Paragraph}
	case at >= len(s.tokens):
		return entry.Token{Start: int32(len(s.text)), End: int32(len(s.text)), Traits: entry.End | entry.Spaced}
	}
	return s.tokens[at]
}

func (s *stretch) is(at int, traits entry.Traits) bool { return s.token(at).Is(traits) }

func (s *stretch) spelling(at int) string { return s.token(at).In(s.text) }

func (s *stretch) isOneOf(at int, marks string) bool {
	return s.is(at, entry.Mark) && strings.Contains(marks, s.spelling(at))
}

func (s *stretch) span(from, to int) string {
	if from >= to {
		return ""
	}
	return entry.OneLine(s.text[s.token(from).Start:s.token(to-1).End])
}

// word returns the word at a token with the stop that follows it, if any, and the token after those.
func (s *stretch) word(at int) (word string, next int) {
	if s.spelling(at+1) == "." && !s.is(at+1, entry.Spaced) && !s.is(at, entry.Abbreviation) {
		return s.spelling(at) + ".", at + 2
	}
	return s.spelling(at), at + 1
}

// isShortForm reports whether a sentence goes on after a word and its stop.
func (s *stretch) isShortForm(at int) bool {
	word, next := s.word(at)
	return isDotted(word) && (s.is(next, entry.Word) && !s.is(next, entry.Capital) || s.token(next).Style()&entry.Italic != 0)
}

func (s *stretch) endsParagraph(at int) bool { return s.is(at, entry.Paragraph|entry.End) }

// skip returns the first token from one on that is none of some marks.
func (s *stretch) skip(at int, marks string) int {
	for s.isOneOf(at, marks) {
		at++
	}
	return at
}

const (
	dashes      = "—–-"
	punctuation = ",;:.：，；。" + dashes
)

// isFresh reports whether a sentence could start at a token.
func (s *stretch) isFresh(at int) bool {
	return at == s.from || s.is(at-1, entry.Paragraph|entry.Stop|entry.Abbreviation) || s.isOneOf(at-1, "]—–•◊♦|") ||
		s.spelling(at-1) == "-" && (s.is(at, entry.Spaced) || s.spelling(at-2) == "-")
}

// outside yields the stretch's tokens that no bracket within it holds.
func (s *stretch) outside(yield func(int) bool) {
	for at := s.from; at < s.to && yield(at); at++ {
		if s.is(at, entry.Opener) {
			at = max(at, int(s.tokens[at].Mate))
		}
	}
}

// bracket is a pair of marks around some tokens.
type bracket struct {
	opener, closer string
	from, to       int // what it holds
}

// bracketAt returns the bracket, pair of slashes or the like that opens at a token.
func (s *stretch) bracketAt(at int) (b bracket, found bool) {
	opener := s.spelling(at)
	if s.is(at, entry.Opener) {
		mate := int(s.tokens[at].Mate)
		return bracket{opener, s.spelling(mate), at + 1, mate}, mate > at+1
	}
	first, _ := utf8.DecodeRuneInString(opener)
	closer := map[string]string{"/": "/", "<": ">", "‹": "›", "{": "}", `\`: `\`, "|": "|"}[opener]
	if first > 0x2000 && unicode.Is(unicode.Ps, first) {
		closer = string(first + 1)
	}
	const reach = 24
	for end := at + 2; closer != "" && s.spelling(at+1) != closer && end < at+reach && !s.endsParagraph(end); end++ {
		if s.spelling(end) == closer {
			return bracket{opener, closer, at + 1, end}, true
		}
	}
	return b, false
}

// around spells a capture of all that a bracket holds. Free text in it is searched for references if isProse.
func (b bracket) around(field string, isProse bool) string {
	content := "text(until " + literal(b.closer) + ")"
	if b.opener == "(" || b.opener == "[" {
		content = "text"
		if isProse {
			content = "enclosed"
		}
	}
	return seq(literal(b.opener), field+":"+content, literal(b.closer))
}

func (b bracket) String() string { return b.opener + " " + b.closer }

// runEnd returns the end of the tokens from one on that have a style. Punctuation between them needn't.
func (s *stretch) runEnd(at int, style entry.Style) int {
	has := func(at int) bool { return at < s.to && s.token(at).Style()&style != 0 }
	for has(at) || s.isOneOf(at, punctuation) && has(at+1) && !s.is(at+1, entry.Line) {
		at++
	}
	return at
}
