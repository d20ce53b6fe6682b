package judge

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
)

// The weights of what is wrong with an entry as a whole.
const (
	meaningless Bits = -12 // it explains nothing
	unparsed    Bits = -6
	leftOver    Bits = -3 // a definition starts with a part of the head, or with the rest of an example
)

// Weigh judges the parse of an entry.
func (b *Book) Weigh(p *entry.Parsed) Bits {
	text := p.Edited()
	total := when(p.Status == entry.Partial || p.Status == entry.Failed, unparsed) + weighNumbers(&p.Node)
	h, hasMeaning := head{word: p.Headword, key: keyOf(p.Headword)}, false
	var last entry.Placement
	for _, place := range p.Placements {
		if place.Member.IsNode() || place.Member == last.Member && place.From == last.From {
			continue
		}
		v := value{Book: b, text: text[place.From:place.To], before: text[:place.From], anyStyle: styleAt(p.Tokens, place), head: h}
		v.words, v.style = CountWords(v.text), v.anyStyle&^b.Ambient
		field := place.Member.Info().Field
		switch weigh := weights[place.Member]; {
		case place.Member == entry.MemberHeadword && place.Node == 0:
			h.style = v.style
		case place.Member == entry.MemberHeadword:
			total, hasMeaning = total+v.withName(entry.FieldSubentry, v.weighSubentry()), true
		case place.Member == entry.MemberDefinition:
			followsHead := last.Member == entry.MemberHeadword || last.Member == entry.MemberVariant
			total += when(followsHead && (v.style != 0 && v.style == h.style || b.HeadsAlone) &&
				!strings.Contains(text[min(last.To, place.From):place.From], "\n"), leftOver)
			total += when(v.text[0] == '[', leftOver)
			total += when(last.Member == entry.MemberExample && place.From == last.To+1 && !v.isCapitalised(), leftOver)
			hasMeaning = hasMeaning || HasLetter(v.text)
		case place.Member == entry.MemberXrefTarget:
			total, hasMeaning = total+v.withName(entry.FieldXref, weigh(&v)+weighLink(&v, p.Original.Annotations, place)), true
		case place.Member == entry.MemberExample:
			total += v.withName(entry.FieldExample, weigh(&v))
		case weigh != nil:
			total, hasMeaning = total+v.withName(field, weigh(&v)), hasMeaning || place.Member == entry.MemberTranslation
		}
		last = place
	}
	return total + when(!hasMeaning, meaningless)
}

// weighLink asks where the link under a reference leads: within the page or beside it, or away from the site.
func weighLink(v *value, annotations entry.Annotations, place entry.Placement) Bits {
	for _, a := range annotations {
		if a.Kind == entry.LinkTarget && a.From <= place.From && place.From < a.To {
			isAway, isRooted := strings.Contains(a.Value, "://") || strings.HasPrefix(a.Value, "mailto:"), strings.HasPrefix(a.Value, "/")
			return when(isAway, -2) + when(!isAway && !isRooted || strings.HasSuffix(keyOf(strings.TrimSuffix(a.Value, ".html")), keyOf(v.text)), 4)
		}
	}
	return 0
}

// styleAt is the style of a value's first word, or else of its first token.
func styleAt(tokens []entry.Token, place entry.Placement) entry.Style {
	first := entry.TokenAt(tokens, place.From)
	for at := first; at < len(tokens) && tokens[at].Start < place.To; at++ {
		if tokens[at].Is(entry.Word) {
			return tokens[at].Style()
		}
	}
	return tokens[min(first, len(tokens)-1)].Style()
}

// weighNumbers asks of each sense's number whether it starts a count, or goes on with one.
func weighNumbers(n *entry.Node) (total Bits) {
	last := 0
	for i := range n.Senses {
		if number := ordinal(n.Senses[i].N, last); number > 0 {
			switch {
			case number == last+1 && last > 0:
				total += 7
			case n.Senses[i].N == "1" && i > 0 && n.Senses[i-1].N == "" && n.Senses[i-1].Definition != "" && !strings.HasSuffix(n.Senses[i-1].Definition, "."):
				total -= 12 // a list within a sentence
			case number == 1:
				total-- // until a second bears it out
			case number == 2 && last == 0 && i > 0:
				total += 2
			default:
				total -= 4
			}
			last = number
		}
		total += weighNumbers(&n.Senses[i])
	}
	for i := range n.Subentries {
		total += weighNumbers(&n.Subentries[i])
	}
	return total
}

// ordinal reads "2", "②", "b" or "II". It needs the one before, since "i" may be the first or the ninth.
func ordinal(n string, last int) int {
	n = strings.Map(asciiDigit, strings.ToLower(norm.NFKC.String(n)))
	if number, err := strconv.Atoi(n); err == nil || n == "" {
		return number
	}
	for i, roman := range strings.Fields("i ii iii iv v vi vii viii ix x") {
		if n == roman && (len(n) > 1 || i == 0 && last != 8 || i == last) {
			return i + 1
		}
	}
	letter, _ := utf8.DecodeRuneInString(n)
	for _, first := range "аαa" {
		if letter >= first {
			return int(letter-first) + 1
		}
	}
	return 0
}

// asciiDigit maps a digit of any script. Unicode has those of each in a row, from 0 to 9.
func asciiDigit(r rune) rune {
	if !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}
