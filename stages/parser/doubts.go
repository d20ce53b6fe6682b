package parser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Doubts returns the reasons to look at an entry that its own parse gives, under any grammar.
func (m *Machine) Doubts(a *entry.Attempt) (doubts []string) {
	at := slices.IndexFunc(a.Parse.Captures, func(c entry.Capture) bool { return c.Field == entry.FieldHeadword })
	if at < 0 {
		return nil
	}
	d := doubter{Machine: m, attempt: a, head: a.Parse.Captures[at]}
	for _, doubt := range [...]string{d.oddHeadword(), d.misplacedPOS(), d.innerHead()} {
		if doubt != "" {
			doubts = append(doubts, doubt)
		}
	}
	return doubts
}

type doubter struct {
	*Machine
	attempt  *entry.Attempt
	head     entry.Capture
	isLoaded bool
}

func (d *doubter) spelled(from, to int32) string {
	tokens := d.attempt.Tokens
	return entry.OneLine(d.attempt.Text.Plain[tokens[from].Start:tokens[to-1].End])
}

func (d *doubter) quoted(from, to int32) string {
	const longest = 60
	return strconv.Quote(entry.Prefix(d.spelled(from, to), longest))
}

func (d *doubter) oddHeadword() string {
	const mostWords = 12
	tokens, words := d.attempt.Tokens, 0
	for _, t := range tokens[d.head.From:d.head.To] {
		if t.Is(entry.Stray) && d.head.To-d.head.From > 1 {
			return "odd headword: it has a bracket with no mate"
		} else if t.Is(entry.Word) && t.Is(entry.Spaced) {
			words++
		}
	}
	switch last, next := tokens[d.head.To-1], tokens[d.head.To]; {
	case words > mostWords:
		return "odd headword: it is as long as a sentence"
	case !last.Is(entry.Word) || last.Is(entry.Abbreviation) || !next.Is(entry.Word) || next.Is(entry.Spaced|entry.Capital):
	case next.Style()&^last.Style() >= entry.FirstClass: // a style sheet parts such fields
	case d.isFree(d.head.To) && entry.InWord([]rune(d.spelled(d.head.To, d.head.To+1))[0]):
		return "odd headword: it ends within the word " + d.quoted(d.head.To-1, d.head.To+1)
	}
	return ""
}

// isFree reports whether the grammar took a token as the start of free text.
func (d *doubter) isFree(at int32) bool {
	return slices.ContainsFunc(d.attempt.Parse.Captures, func(c entry.Capture) bool { return c.Field == entry.FieldFree && c.From == at })
}

// misplacedPOS looks for an abbreviation from the profile's parts of speech that is a whole form, or starts the definition of an entry that has none.
func (d *doubter) misplacedPOS() string {
	if len(d.partsOfSpeech) == 0 {
		return ""
	}
	tokens, hasPOS := d.attempt.Tokens, false
	for _, c := range d.attempt.Parse.Captures {
		switch c.Field {
		case entry.FieldPOS:
			hasPOS = true
		case entry.FieldHeadword, entry.FieldVariant, entry.FieldPronunciation, entry.FieldDefinition:
			if c.From == d.head.From || !tokens[c.From].Is(entry.Abbreviation) || !d.partsOfSpeech[d.spelled(c.From, c.From+1)] {
				continue
			}
			isWhole := !slices.ContainsFunc(tokens[c.From:c.To], func(t entry.Token) bool { return t.Is(entry.Word) && !t.Is(entry.Abbreviation) })
			isBold := tokens[c.From].Style()&entry.Bold != 0
			if c.Field != entry.FieldDefinition && (isWhole || isBold) ||
				c.Field == entry.FieldDefinition && (!hasPOS || isBold) && d.isFree(c.From) && !d.pointsBack(c) {
				return "a value may belong to another field: the " + c.Field.String() + " starts with the part of speech " + d.quoted(c.From, c.From+1)
			}
		default:
		}
	}
	return ""
}

// pointsBack reports whether a definition only says whose form the headword is, as "pl. of mouse" does.
func (d *doubter) pointsBack(definition entry.Capture) bool {
	return d.attempt.Tokens[definition.From].Style()&entry.Bold == 0 &&
		slices.ContainsFunc(d.attempt.Parse.Captures, func(c entry.Capture) bool {
			return c.Field == entry.FieldXref && definition.From <= c.From && c.From < definition.To
		})
}

// maxInnerHeads bounds how many places of one entry are tried as the start of another.
const maxInnerHeads = 8

// innerHead looks in free text for a stretch that the grammar would take for the start of an entry.
func (d *doubter) innerHead() string {
	tokens, tried := d.attempt.Tokens, 0
	style := tokens[d.head.From].Style() &^ entry.Link
	for _, c := range d.attempt.Parse.Captures {
		if c.Field != entry.FieldFree && c.Field != entry.FieldUnparsed || c.From < d.head.To {
			continue
		}
		for at := c.From; at < c.To && tried < maxInnerHeads; at++ {
			t := tokens[at]
			if t.Style()&^entry.Link != style || !t.Is(entry.Word) {
				continue
			}
			before := tokens[at-1]
			startsLine := t.Is(entry.Line) || before.Is(entry.Paragraph)
			if at == d.head.To+1 && before.Is(entry.Paragraph) || !startsLine && (style == 0 || !before.Is(entry.Stop|entry.Abbreviation) || before.Style() == style) {
				continue
			}
			tried++
			if d.opensEntry(at, startsLine && style != 0) {
				return "another entry may start within it: at " + d.quoted(at, min(at+6, int32(len(tokens)-1)))
			}
		}
	}
	return ""
}

// opensEntry runs the grammar from a token. A headword there must have what this entry's has after it, or else stand out and come next in the alphabet.
func (d *doubter) opensEntry(at int32, standsOut bool) bool {
	if !d.isLoaded {
		d.load(d.attempt)
		d.isLoaded = true
	}
	d.captures, d.steps, d.aside = nil, baseSteps/10, 1
	end := d.match(d.entry.kids[0], at)
	d.aside = 0
	first := slices.IndexFunc(d.captures, func(c entry.Capture) bool { return c.Field == entry.FieldHeadword })
	if end == failed || first < 0 {
		return false
	}
	head, own := d.captures[first], describedBy(d.attempt.Parse.Captures)
	if inner := describedBy(d.captures); own != 0 {
		return inner&own != 0 && (inner&(1<<entry.FieldPOS) != 0 || standsOut)
	}
	key, ownKey := spell.Fold(d.spelled(head.From, head.To)), spell.Fold(d.spelled(d.head.From, d.head.To))
	return standsOut && key > ownKey && entry.Prefix(key, 2) == entry.Prefix(ownKey, 2) && !strings.HasPrefix(key, ownKey)
}

// describedBy is the set of the fields that stand between a headword and its first sense.
func describedBy(captures []entry.Capture) (fields uint32) {
	for _, c := range captures {
		if c.Field == entry.FieldPOS || c.Field == entry.FieldPronunciation {
			fields |= 1 << c.Field
		} else if c.Field == entry.FieldDefinition || c.Field == entry.FieldTranslation {
			break
		}
	}
	return fields
}
