package judge

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/terms"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// value is a stretch that a reading calls a field.
type value struct {
	*Book
	text, before    string      // before is the entry's text up to it
	style, anyStyle entry.Style // the second includes those that most of the text has
	words           int
	head            head
}

// head is the headword of a value's entry.
type head struct {
	word, key string
	style     entry.Style
}

// weights says, for each member of a record, what its values look like. A definition may look like anything.
var weights = map[entry.Member]func(v *value) Bits{
	entry.MemberPOS: func(v *value) Bits {
		return -4 + when(terms.IsPOS(v.text), 7) + when(v.recurs(v.text), 3) + when(v.isAbbreviated(), 1) + when(v.isSetOff(), 2) + when(v.words > 4, -4)
	},
	entry.MemberLabel: func(v *value) Bits {
		return -4 + when(v.recurs(v.text), 3) + when(v.words <= 4 && terms.Mentions(v.text, terms.Label), 3) + when(v.isAbbreviated(), 1) + when(v.isSetOff(), 1) +
			when(v.style != 0, 1) + when(v.words > 6, -4) + when(!HasLetter(v.text), 4)
	},
	entry.MemberInflectionLabel: func(v *value) Bits { return when(terms.Is(v.text, terms.Inflection), 9) },
	entry.MemberPronunciation: func(v *value) Bits {
		if !HasLetter(v.text) {
			return when(!strings.ContainsFunc(v.text, unicode.IsDigit), 1) // a sign that there is none
		}
		return -3 + when(v.resemblesHead(), 3) + when(IsPhonetic(v.text), 1) + when(v.addsSounds(), 2) + when(v.isTranscribed(), 3) +
			when(v.words <= CountWords(v.head.word), 1) + when(v.opensWith("[/("), 1) +
			when(v.recurs(v.text) && !v.resemblesHead(), -4) + when(v.isAffix(), -3) + when(v.words > 4, -3) + when(v.repeatsHead(), -2)
	},
	entry.MemberVariant: func(v *value) Bits {
		return -2 + when(v.resemblesHead() || v.isAffix(), 4) + when(v.repeatsHead(), 2) + when(v.startsLikeHead(), 1) + when(v.words > 4, -4) +
			when(terms.IsPOS(v.text), -5) +
			when(IsPhonetic(v.text) && !IsPhonetic(v.head.word), -2) + when(v.opensWith("([/"), -2) + when(v.isIntroduced(terms.Or), 1)
	},
	entry.MemberHomograph: func(v *value) Bits {
		return -3 + when(v.headwords[v.head.key] > 1, 6) + when(v.style&entry.Superscript != 0, 4)
	},
	entry.MemberInflection: func(v *value) Bits {
		return -4 + when(v.resemblesHead() || v.echoesHead(), 3) + when(v.isAffix(), 4) +
			when(v.isIntroduced(terms.Inflection) || v.words > 1 && v.startsWith(terms.Inflection), 5)
	},
	entry.MemberEtymology: func(v *value) Bits {
		return -3 + when(v.namesOrigin(), 6) + when(v.opensWith("["), 1) + when(v.recurs(v.text), -3) + when(v.words == 1, -2)
	},
	entry.MemberExample: func(v *value) Bits {
		return -4 + when(v.echoesHead(), 3) + when(v.words > 2 && v.isCapitalised(), 2) + when(v.isForeign(v.text), 2) + when(v.isSetOff(), 1) +
			when(v.words > 5, 1) + when(v.words < 2, -3)
	},
	entry.MemberExampleTranslation: func(v *value) Bits { return when(v.isCapitalised(), 1) + when(!v.isForeign(v.text), 1) - 1 },
	entry.MemberExampleSource:      (*value).weighSource,
	entry.MemberSource:             (*value).weighSource,
	entry.MemberTranslation:        func(v *value) Bits { return when(v.style&v.Languages != 0, 2) },
	entry.MemberXrefTarget: func(v *value) Bits {
		return -2 + when(v.IsHeadword(v.text), v.refers) +
			when(v.isIntroduced(terms.See|terms.Compare), 3+when(v.style != 0 || v.words == 1 && v.isCapitalised(), 1)) +
			when(v.words == 1 && v.isCapitalised() && v.resemblesHead(), 3) + when(keyOf(v.text) == v.head.key && !v.IsShared(v.text), -8) +
			when(v.words > 5, -3) + when(v.recurs(v.text) && v.style == 0 && !v.IsHeadword(v.text), -3) + when(!HasLetter(v.text), -3)
	},
	entry.MemberNote: func(v *value) Bits { return when(strings.HasPrefix(v.text, "[") || v.opensWith("[<{"), 1) },
}

func (v *value) weighSource() Bits {
	first, _, _ := strings.Cut(v.text, " ")
	return -3 + when(v.Uses(strings.TrimRight(first, ",.")) >= v.often, 2) + when(v.isCapitalised(), 2) + when(v.isSetOff() || v.opensWith("—–-"), 1) +
		when(strings.ContainsFunc(v.text, unicode.IsDigit), 1) + when(v.words > 10, -4) + when(terms.IsPOS(v.text), -4) + when(v.echoesHead(), -2)
}

func (v *value) weighSubentry() Bits {
	return -2 + when(v.echoesHead() || v.resemblesHead() || v.isAffix(), 4) + when(v.style&(v.head.style|entry.Bold) != 0, 1) + when(v.IsHeadword(v.text), -2) +
		when(v.words > 8, -4) + when(!HasLetter(v.text), -4) + when(v.recurs(v.text) && !v.isAffix() && !v.echoesHead(), -3) +
		when(v.isIntroduced(terms.See|terms.Compare), -5)
}

// named is the weight of a name that the page itself gives a value: its element's, its column's, or the word before it.
const named Bits = 5

// withName adds that to a value's weight. After a word that names its field, a value may look like anything.
func (v *value) withName(field entry.Field, weight Bits) Bits {
	if called, isCalled := terms.FieldCalled(v.wordBefore()); isCalled && called == field {
		return max(weight+named, 2)
	}
	return weight + when(v.anyStyle&v.Named[field] != 0, named)
}

// wordBefore is the last word or sign before the value, if only punctuation stands between them.
func (v *value) wordBefore() string {
	before := strings.TrimRight(v.before[max(len(v.before)-40, 0):], " \n:.—–-")
	if word := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]; word != "" {
		return word
	}
	_, size := utf8.DecodeLastRuneInString(before)
	return before[len(before)-size:]
}

func (v *value) isIntroduced(by terms.Kind) bool {
	words := terms.Words(v.before[max(len(v.before)-24, 0):])
	return terms.Is(v.wordBefore(), by) || len(words) > 1 && words[len(words)-1] == v.wordBefore() && terms.Is(words[len(words)-2]+words[len(words)-1], by)
}

func (v *value) opensWith(marks string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(v.before, " "))
	return strings.ContainsRune(marks, last)
}

func (v *value) isSetOff() bool {
	last, _ := utf8.DecodeLastRuneInString(v.before)
	return v.style != 0 || last == '\n' || last == '"' || unicode.In(last, unicode.Ps, unicode.Pi)
}

func (v *value) isAbbreviated() bool { return strings.Contains(v.text, ".") }

func (v *value) isAffix() bool {
	return HasLetter(v.text) && (strings.HasSuffix(v.text, "-") || strings.HasPrefix(v.text, "-") && !strings.HasPrefix(v.text, "--"))
}

func (v *value) isCapitalised() bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(v.text, func(r rune) bool { return !unicode.IsLetter(r) }))
	return unicode.IsUpper(first)
}

func (v *value) startsWith(kinds terms.Kind) bool {
	words := terms.Words(entry.Prefix(v.text, 24))
	return len(words) > 0 && terms.Is(words[0], kinds)
}

// namesOrigin looks for a word such as "from" at the start, or for a language among the first words.
func (v *value) namesOrigin() bool {
	words := terms.Words(entry.Prefix(v.text, 24))
	for _, word := range words[:min(len(words), 2)] {
		if terms.Is(word, terms.Language) && (len(word) > 3 || strings.Contains(v.text, word+".")) && v.words > 1 {
			return true
		}
	}
	return v.startsWith(terms.Origin) && v.words > 1 || strings.Contains(v.text, "<") ||
		v.opensWith("[") && (strings.Contains(v.text, "+") || v.startsWith(terms.See|terms.Compare))
}

// startsLikeHead reports whether the value is set as the headword is, and apart from it.
func (v *value) startsLikeHead() bool {
	return v.style != 0 && v.style == v.head.style || v.words == 1 && v.text == strings.ToUpper(v.text) && v.text != strings.ToLower(v.text)
}

// isTranscribed reports whether the value is in Latin letters or kana, and the headword in another script.
func (v *value) isTranscribed() bool {
	spells := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Hiragana, unicode.Katakana) }
	return v.words <= 3 && strings.ContainsFunc(v.text, spells) && HasLetter(v.head.word) &&
		!strings.ContainsFunc(v.head.word, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) &&
		!strings.ContainsFunc(v.text, func(r rune) bool { return unicode.IsLetter(r) && !spells(r) }) && (v.isSetOff() || IsPhonetic(v.text))
}

// addsSounds reports whether the value has phonetic signs or parts its syllables, and the headword doesn't.
func (v *value) addsSounds() bool {
	return IsPhonetic(v.text) && (!IsPhonetic(v.head.word) || v.opensWith("[/")) ||
		strings.Count(strings.Trim(v.text, "-"), "-") > strings.Count(v.head.word, "-") && !v.isAffix()
}

// repeatsHead reports whether the value is some of the headword's words, as they are.
func (v *value) repeatsHead() bool {
	return v.text != v.head.word && strings.Contains(" "+v.head.word+" ", " "+v.text+" ")
}

// resemblesHead reports whether the value could be the headword, spelled otherwise.
func (v *value) resemblesHead() bool {
	const longest = 60
	first, _, _ := strings.Cut(v.text, ",")
	if len(first) > longest || len(v.head.key) > longest {
		return false
	}
	key := spell.Fold(first)
	longer := max(utf8.RuneCountInString(key), utf8.RuneCountInString(v.head.key))
	return 10*spell.Distance(key, v.head.key) <= 6*longer || v.repeatsHead()
}

// echoesHead reports whether the value holds the headword's stem, or a sign that stands for it.
func (v *value) echoesHead() bool {
	stem := []rune(v.head.key)
	stem = stem[:min(len(stem), max(3, len(stem)*2/3), 6)]
	return strings.Contains(spell.Fold(entry.Prefix(v.text, 400)), string(stem)) || strings.Contains(v.text, "~") ||
		v.words < 6 && strings.Contains(" "+v.text+" ", " — ")
}
