package infer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// fields is what the entries hold after their headwords. A share of 0 means no clear evidence.
type fields struct {
	entries      int
	marks        string // stress and syllable marks
	shortHeads   float64
	oneWordHeads float64

	pos         []string
	posStyle    entry.Style
	posEnclosed bool
	posShare    float64
	typedPOS    float64 // it stands between hyphens, in an entry that lost its styles
	labels      []string

	spoken       []string // the marks that open a pronunciation; "," for a bare respelling
	spokenShare  float64
	origin       string // the bracket that opens an etymology
	originShare  float64
	languages    []string
	numberedBold bool
	numbered     float64
	runOns       float64
	references   []string
	links        float64
	strays       float64
}

func findFields(o *opening, removed entry.Style, classes entry.Classes) *fields {
	f := &fields{}
	inner := counter{}
	for _, b := range o.blocks {
		if b.opens {
			for _, mark := range innerMarks(b.text.Plain) {
				inner[mark]++
			}
		}
	}
	f.marks = strings.Join(inner.atLeast(max(3, o.count/50), 4), "")
	all := specimens(o, removed, f.marks)
	f.entries = len(all)
	f.shortHeads = f.shareOf(all, func(s *specimen) bool { return s.headword != "" && s.headEnd <= 6 })
	f.oneWordHeads = f.shareOf(all, func(s *specimen) bool { return s.headEnd == 1 })
	styles := []entry.Style{entry.Italic, entry.SmallCaps, entry.Bold}
	for i := range classes {
		styles = append(styles, entry.FirstClass<<i)
	}
	f.findPOS(all, slices.DeleteFunc(styles, func(style entry.Style) bool { return style&(o.main().style|removed) != 0 }))
	f.typedPOS = f.shareOf(all, func(s *specimen) bool {
		start, _, _ := strings.Cut(s.text, " ")
		parts := strings.Split(strings.ReplaceAll(start, ".", ""), "-")
		return len(parts) > 1 && slices.ContainsFunc(parts[1:], func(part string) bool { return slices.Contains(f.pos, part) })
	})
	f.findLabels(all)
	f.findSpoken(all)
	f.findOrigins(all)
	f.findNumbers(all)
	f.findRunOns(all, o.main().style)
	f.findReferences(all, o)
	f.strays = f.shareOf(all, func(s *specimen) bool {
		return slices.ContainsFunc(s.tokens, func(t entry.Token) bool { return t.Is(entry.Stray) })
	})
	return f
}

func (f *fields) shareOf(all []*specimen, holds func(*specimen) bool) float64 {
	count := 0
	for _, s := range all {
		if holds(s) {
			count++
		}
	}
	return share(count, len(all))
}

// enough is how often something must occur to be the dictionary's habit.
func (f *fields) enough() int { return max(2, f.entries/200) }

// findLabels collects the short forms that recur after the head, alone in parentheses or with a stop.
func (f *fields) findLabels(all []*specimen) {
	labels := counter{}
	for _, s := range all {
		at := s.skipGaps(s.posEnd)
		if end := s.group(at); end > 0 && s.word(at) != "(" {
			at = s.skipGaps(end)
		}
		if end := s.group(at); s.word(at) == "(" && end > at+2 && end <= at+6 && s.is(at+1, entry.Word) {
			labels[s.span(at+1, end-1)]++
		} else if s.isShortForm(at) && (!s.is(at, entry.Capital) || s.has(at, entry.Italic)) {
			labels[s.word(at)+"."]++
		}
	}
	f.labels = slices.DeleteFunc(labels.atLeast(max(2, f.entries/1000), 60), func(label string) bool { return slices.Contains(f.pos, label) })
}

// findSpoken looks in the head for brackets that hold one word, seldom the same, which resembles the headword.
func (f *fields) findSpoken(all []*specimen) {
	found, likely := counter{}, counter{}
	for _, s := range all {
		seen := map[string]bool{}
		for _, at := range []int{s.skipGaps(s.headEnd), s.skipGaps(s.posEnd)} {
			kind, end := s.word(at), s.group(at)
			text := s.span(at+1, end-1)
			if end == 0 && at < s.posAt && s.word(at-1) == "," {
				kind, text = ",", strings.TrimRight(s.span(at, s.posAt), ",; ")
			}
			if text == "" || seen[kind] || at == s.posAt && s.posAt < s.posEnd || slices.Contains(f.labels, text) {
				continue
			}
			seen[kind] = true
			found[kind]++
			phonetic := strings.ContainsFunc(text, func(r rune) bool { return 0x250 <= r && r <= 0x2ff })
			if s.resembles(text) || phonetic || kind != "," && (at < s.posAt || kind == "/") && !strings.Contains(text, " ") && !strings.HasPrefix(text, "-") {
				likely[kind]++
			}
		}
	}
	for _, kind := range likely.atLeast(max(3, f.entries/20), 2) {
		if share(likely[kind], found[kind]) >= 0.5 {
			f.spoken, f.spokenShare = append(f.spoken, kind), min(1, f.spokenShare+share(found[kind], f.entries))
		}
	}
}

// findOrigins looks, after the head or at the end, for brackets that start with one of a few short forms and go on.
func (f *fields) findOrigins(all []*specimen) {
	for _, kind := range []string{"[", "("} {
		starts, texts, found := counter{}, counter{}, 0
		for _, s := range all {
			last := len(s.tokens) - 2
			for last > 0 && s.isGap(last) {
				last--
			}
			places := []int{s.skipGaps(s.posEnd)}
			if next := s.group(places[0]); next > 0 {
				places = append(places, s.skipGaps(next))
			}
			if s.is(last, entry.Closer) {
				places = append(places, int(s.tokens[last].Mate))
			}
			for _, at := range places {
				end := s.group(at)
				if s.word(at) != kind || end < at+4 || !strings.Contains(s.span(at, end), " ") {
					continue
				}
				found++
				if s.isShortForm(at + 1) {
					starts[s.word(at+1)+"."]++
				} else {
					starts[s.word(at+1)]++
				}
				texts[s.span(at, end)]++
				break
			}
		}
		common := starts.atLeast(f.enough(), 30)
		if found >= max(3, f.entries/20) && share(starts.sum(common), found) >= 0.5 && share(len(texts), found) >= 0.6 {
			f.origin, f.originShare = kind, share(found, f.entries)
			f.languages = slices.DeleteFunc(starts.top(30), func(word string) bool {
				return !strings.HasSuffix(word, ".") || slices.Contains(f.pos, word) || starts[word] <= f.entries/1000
			})
			return
		}
	}
}

// findNumbers looks for a 2 that is set like a sense's number.
func (f *fields) findNumbers(all []*specimen) {
	found, bold := 0, 0
	for _, s := range all {
		for at := s.posEnd; at < len(s.tokens); at++ {
			after := s.word(at + 1)
			if s.word(at) == "2" && s.is(at, entry.Spaced) && (s.has(at, entry.Bold) || (after == "." || after == ")") && s.is(at-1, entry.Paragraph|entry.Mark) && !s.is(at+2, entry.End)) {
				found++
				if s.has(at, entry.Bold) {
					bold++
				}
				break
			}
		}
	}
	if found >= f.enough() {
		f.numbered, f.numberedBold = share(found, f.entries), 2*bold > found
	}
}

// findRunOns looks for later words that are marked as headwords are, and made from the headword.
func (f *fields) findRunOns(all []*specimen, style entry.Style) {
	if style == 0 {
		style = entry.Bold
	}
	found, related := 0, 0
	for _, s := range all {
		for at := s.posEnd + 1; at < len(s.tokens); at++ {
			if s.has(at, style) && s.is(at, entry.Word) && !s.has(at-1, style) && s.is(at-1, entry.Mark|entry.Paragraph) {
				end := at
				for s.has(end, style) {
					end++
				}
				found++
				if s.isDerived(s.span(at, end)) || s.word(at-1) == "~" {
					related++
				}
				break
			}
		}
	}
	if related >= f.enough() && share(related, found) >= 0.5 {
		f.runOns = share(found, f.entries)
	}
}

// findReferences looks for words that are mostly followed by a headword which stands out, or ends the sentence.
func (f *fields) findReferences(all []*specimen, o *opening) {
	headwords := map[string]bool{}
	for _, b := range o.blocks {
		if b.opens {
			headwords[o.main().keyOf(b)] = true
		}
	}
	uses, pointing, hits, sure := counter{}, counter{}, counter{}, counter{}
	for _, s := range all {
		for at := s.posEnd; at < len(s.tokens)-2; at++ {
			if !s.is(at, entry.Word) && !strings.Contains("→⇒☞=", s.word(at)) {
				continue
			}
			word, next := s.word(at), at+1
			if s.isShortForm(at) {
				word, next = word+".", at+2
			}
			uses[word]++
			standsOut := s.tokens[next].Style()&^s.tokens[at].Style() != 0 || s.is(next, entry.Capital)
			if s.is(at-1, entry.Mark|entry.Paragraph) && s.is(next, entry.Word) && (standsOut || !s.is(next+1, entry.Word)) && !s.has(at, f.posStyle&^entry.Italic) {
				pointing[word]++
				if headwords[spell.Fold(s.word(next))] && !s.isDerived(s.word(next)) {
					hits[word]++
					if standsOut || s.is(next+1, entry.Stop|entry.End|entry.Paragraph) {
						sure[word]++
					}
				}
			}
		}
	}
	for _, word := range hits.atLeast(f.enough(), 40) {
		known := slices.Contains(f.pos, word) || slices.Contains(f.labels, word) && share(hits[word], uses[word]) < 0.7 || slices.Contains(f.languages, word) && !unicode.IsLower([]rune(word)[0])
		if share(pointing[word], uses[word]) >= 0.6 && share(sure[word], pointing[word]) >= 0.25 && share(sure[word], hits[word]) >= 0.7 && !known && len(f.references) < 6 {
			f.references = append(f.references, word)
		}
	}
	f.labels = slices.DeleteFunc(f.labels, func(label string) bool { return slices.Contains(f.references, label) })
	if o.main().style != entry.Link {
		f.links = f.shareOf(all, func(s *specimen) bool {
			for at := s.headEnd; at < len(s.tokens); at++ {
				if s.has(at, entry.Link) && s.is(at, entry.Word) && headwords[spell.Fold(s.word(at))] {
					return true
				}
			}
			return false
		})
	}
}
