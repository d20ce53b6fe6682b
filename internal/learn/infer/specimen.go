package infer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/stages/tokenizer"
)

const (
	maxSpecimens  = 3000
	specimenBytes = 1500
)

// specimen is a sampled entry, in tokens.
type specimen struct {
	text     string
	tokens   []entry.Token
	headword string // folded
	headEnd  int
	posAt    int // where its part of speech starts and ends, or both at headEnd
	posEnd   int
}

func (s *specimen) word(at int) string { return s.tokens[min(at, len(s.tokens)-1)].In(s.text) }

func (s *specimen) is(at int, traits entry.Traits) bool {
	return at >= 0 && s.tokens[min(at, len(s.tokens)-1)].Is(traits)
}

func (s *specimen) has(at int, style entry.Style) bool { return s.is(at, entry.Traits(style)) }

func (s *specimen) span(from, to int) string {
	if from >= to {
		return ""
	}
	return s.text[s.tokens[from].Start:s.tokens[to-1].End]
}

// isGap reports whether a token only parts two fields.
func (s *specimen) isGap(at int) bool {
	return s.is(at, entry.Paragraph) || s.is(at, entry.Mark) && strings.Contains(gapMarks, s.word(at))
}

const gapMarks = ",;:.—–-}·•"

func (s *specimen) skipGaps(at int) int {
	for s.isGap(at) {
		at++
	}
	return at
}

// group returns the end of the bracket or pair of slashes that opens at a token, or 0.
func (s *specimen) group(at int) int {
	if s.is(at, entry.Opener) {
		return int(s.tokens[at].Mate) + 1
	}
	for end := at + 2; s.word(at) == "/" && end < at+24 && !s.is(end, entry.Paragraph|entry.End); end++ {
		if s.word(end) == "/" {
			return end + 1
		}
	}
	return 0
}

// specimens takes entries from all over the sample.
func specimens(o *opening, removed entry.Style, marks string) []*specimen {
	settings := tokenizer.Defaults()
	settings.Marks, settings.Initials = marks, false
	cutter, _ := tokenizer.New(settings, nil) // the default brackets are valid
	var all []*specimen
	step, seen := 1+o.count/maxSpecimens, 0
	for i, b := range o.blocks {
		if !b.opens {
			continue
		}
		seen++
		if seen%step != 0 {
			continue
		}
		text := entry.Text{Plain: b.text.Plain, Runs: slices.Clone(b.text.Runs)}
		for _, next := range o.blocks[i+1:] {
			if next.opens || next.page != b.page || len(text.Plain) > specimenBytes || next.container().IsHeading() {
				break
			} else if next.outside {
				continue
			}
			text.Plain += entry.ParagraphBreak
			text.Runs = append(text.Runs, entry.Run{At: int32(len(text.Plain))})
			if next.number != "" {
				text.Plain += next.number + " "
			}
			for _, run := range next.text.Runs {
				text.Runs = append(text.Runs, entry.Run{At: run.At + int32(len(text.Plain)), Style: run.Style})
			}
			text.Plain += next.text.Plain
		}
		s := &specimen{text: blankOut(text, removed)}
		s.tokens = cutter.Tokenize(nil, entry.Text{Plain: s.text, Runs: text.Runs}, nil)
		s.findHead(o.main())
		all = append(all, s)
	}
	return all
}

// blankOut puts spaces for the text in some styles, so that offsets hold.
func blankOut(text entry.Text, styles entry.Style) string {
	plain := []byte(text.Plain)
	for at := 0; styles != 0 && at < len(plain); at++ {
		if plain[at] != '\n' && text.StyleAt(at)&styles != 0 {
			plain[at] = ' '
		}
	}
	return string(plain)
}

func (s *specimen) findHead(h *head) {
	at := 0
	for at < 4 && (s.is(at, entry.Mark) || h.style != 0 && !s.has(at, h.style) && s.has(at+1, h.style)) {
		at++
	}
	start := min(at, len(s.tokens)-1)
	for at = start; s.is(at, entry.Word|entry.Number|entry.Mark); at++ {
		word := s.word(at)
		if h.style != 0 && s.has(start, h.style) {
			if !s.has(at, h.style) || word == "," || word == ":" || at > start && strings.Trim(word, "IVX") == "" && s.word(at+1) == "." {
				break
			}
		} else if at > start && (s.is(at, entry.Mark) && (word != "-" || s.is(at, entry.Spaced)) || s.tokens[at].Style() != s.tokens[start].Style() ||
			h.capitals && strings.ContainsFunc(word, unicode.IsLower) || s.isShortForm(at) && s.is(at, entry.Spaced)) {
			break
		}
	}
	s.headword, s.headEnd, s.posAt, s.posEnd = spell.Fold(s.span(start, at)), at, at, at
}

// isShortForm reports whether a token is a short word with a stop, and more follows.
func (s *specimen) isShortForm(at int) bool {
	return s.is(at, entry.Word) && len([]rune(s.word(at))) <= 6 && s.word(at+1) == "." && !s.is(at+1, entry.Spaced) && !s.is(at+2, entry.End)
}

// isDerived reports whether some words hold the start of the headword.
func (s *specimen) isDerived(words string) bool {
	stem := []rune(s.headword)
	return strings.Contains(spell.Fold(words), string(stem[:min(len(stem), 4)]))
}

// resembles reports whether some text could be the headword, spelled as it sounds.
func (s *specimen) resembles(text string) bool {
	folded := spell.Fold(text)
	longer := max(len([]rune(folded)), len([]rune(s.headword)))
	return longer < 40 && spell.Distance(folded, s.headword)*10 <= 6*longer
}
