package parser

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Forms is the [forms] table of a profile: how printed headwords become look-up forms.
type Forms struct {
	Strip    string              `toml:"strip,omitempty"`    // stress, syllable and other marks to leave out
	Optional string              `toml:"optional,omitempty"` // the brackets around optional letters
	Fullest  bool                `toml:"fullest,omitempty"`  // the form with them comes first
	Tilde    string              `toml:"tilde,omitempty"`    // stands for the headword, or its marked stem
	Stem     string              `toml:"stem,omitempty"`     // ends the stem in a headword
	Cut      string              `toml:"cut,omitempty"`      // starts a form of which only the end is printed
	Numbered bool                `toml:"numbered,omitempty"` // a digit that ends a headword is its homograph number
	Prefixes map[string][]string `toml:"prefixes,omitempty"` // a mark before a form, and what it stands for
}

// maxSpellings bounds what the optional letters of one form expand to.
const maxSpellings = 16

type formRules struct {
	Forms
	open, close   string
	prefixMarks   []string
	stripsAccents bool
	special       string // the characters that make a form need any work
}

func compileForms(forms Forms) formRules {
	f := formRules{Forms: forms, prefixMarks: sortedKeys(forms.Prefixes)}
	if ends := []rune(forms.Optional); len(ends) == 2 {
		f.open, f.close = string(ends[0]), string(ends[1])
	} else if len(ends) != 0 {
		panic(&entry.SettingError{Key: "forms.optional", Value: forms.Optional, Err: errors.New(`write the two brackets together, as in "()"`)})
	}
	f.stripsAccents = strings.ContainsFunc(f.Strip, unicode.IsMark)
	f.special = f.Strip + f.Optional + f.Tilde + f.Stem + f.Cut + strings.Join(f.prefixMarks, "")
	return f
}

// addForms gives a node its headword if it has none, and else variants.
func (b *Builder) addForms(n holder, v value, isHeadword bool) {
	if b.forms.Numbered && isHeadword && n.Headword == "" {
		v = b.takeHomograph(n, v)
	}
	printed := v.text
	add := func(form string) {
		if b.forms.stripsAccents {
			form = norm.NFC.String(form)
		}
		spelling := value{form, v.from, v.to}
		if isHeadword && n.Headword == "" {
			n.Headword = b.put(n, entry.MemberHeadword, 0, spelling)
		} else if form != n.Headword && !slices.Contains(n.Variants, form) {
			n.Variants = b.push(n, entry.MemberVariant, n.Variants, spelling)
		}
	}
	f := &b.forms
	if f.stripsAccents {
		printed = norm.NFD.String(printed)
	}
	base := b.stem
	if n.Headword != "" && f.Cut != "" && strings.HasPrefix(printed, f.Cut) {
		base = b.lastWhole
	} else if f.Tilde == "" || !strings.Contains(printed, f.Tilde) {
		b.lastWhole = printed
	}
	if b.stem == "" {
		b.stem = printed
	}
	if !strings.ContainsAny(printed, f.special) {
		add(printed)
		return
	}
	prefixes, printed := f.cutPrefix(printed)
	if base != "" {
		_, base = f.cutPrefix(base)
		printed = f.complete(printed, base)
	}
	spellings := f.spellings(f.stripped(printed))
	if f.Fullest {
		slices.Reverse(spellings)
	}
	for _, form := range spellings {
		add(form)
		for _, prefix := range prefixes {
			add(prefix + form)
		}
	}
}

// takeHomograph gives a node the digit that ends its headword, and returns the rest of that.
func (b *Builder) takeHomograph(n holder, v value) value {
	digit, size := utf8.DecodeLastRuneInString(v.text)
	word := v.text[:len(v.text)-size]
	before, _ := utf8.DecodeLastRuneInString(word)
	if !unicode.IsNumber(digit) || word == "" || unicode.IsNumber(before) || before == ' ' || homograph(string(digit)) == 0 || !strings.HasSuffix(b.text[:v.to], string(digit)) {
		return v
	}
	end := v.to - int32(size)
	n.Homograph = b.putHomograph(n, entry.MemberHomograph, 0, value{string(digit), end, v.to})
	return value{word, v.from, end}
}

func (f *formRules) cutPrefix(printed string) (prefixes []string, rest string) {
	for _, mark := range f.prefixMarks {
		if rest, found := strings.CutPrefix(printed, mark); found && rest != "" {
			return f.Prefixes[mark], rest
		}
	}
	return nil, printed
}

// cutStem parts a form at its stem mark. A hyphen at either end makes an affix, and marks no stem.
func (f *formRules) cutStem(form string) (stem, rest string, marked bool) {
	if f.Stem != "" && form != "" {
		_, first := utf8.DecodeRuneInString(form)
		if stem, rest, marked = strings.Cut(form[first:], f.Stem); marked && (rest != "" || f.Stem != "-") {
			return form[:first] + stem, rest, true
		}
	}
	return form, "", false
}

func (f *formRules) stripped(printed string) string {
	if stem, rest, marked := f.cutStem(printed); marked {
		printed = stem + rest
	}
	clean := strings.TrimSpace(strings.Map(func(r rune) rune {
		if strings.ContainsRune(f.Strip, r) {
			return -1
		}
		return r
	}, printed))
	if clean == "" {
		return printed
	}
	return clean
}

// complete writes out a form that is printed with a tilde or cut short.
func (f *formRules) complete(printed, headword string) string {
	stem, _, marked := f.cutStem(headword)
	stem = f.spellings(f.stripped(stem))[0]
	if f.Tilde != "" && strings.Contains(printed, f.Tilde) {
		return strings.ReplaceAll(printed, f.Tilde, stem)
	}
	ending, cut := strings.CutPrefix(printed, f.Cut)
	if f.Cut == "" || !cut || ending == "" || strings.HasPrefix(headword, f.Cut) {
		return printed
	}
	ending = f.stripped(ending)
	if !marked {
		stem = stem[:joint(stem, ending)]
	}
	return strings.TrimSuffix(stem, f.Cut) + ending
}

// joint finds where an ending takes over from a word that has no marked stem: where
// the word's own ending starts with the same letters ("civil|ise", "-ize"), or else at its end.
func joint(word, ending string) int {
	best, most := len(word), -1
	// A long ending takes the place of a compound's last part.
	if hyphen := strings.LastIndexByte(word, '-'); hyphen > 0 && len(ending) > 4 {
		best = hyphen + 1
	}
	ending = spell.Fold(ending)
	for at, r := range word {
		if at == 0 || !unicode.IsLetter(r) || len(word)-at > 3*len(ending)+6 {
			continue
		}
		tail, common := spell.Fold(word[at:]), 0
		for common < min(len(tail), len(ending)) && tail[common] == ending[common] {
			common++
		}
		// One letter in common is chance, unless the two are alike in length and last letter too.
		alike := len(tail) == len(ending) && tail[len(tail)-1] == ending[len(ending)-1] && len(ending) > 1 && (common > 0 || len(ending) == 2)
		if common > most && len(tail) <= len(ending)+2 && (common > 1 || alike) {
			best, most = at, common
		}
	}
	return best
}

// spellings expands optional letters, shortest form first.
func (f *formRules) spellings(form string) []string {
	forms := []string{""}
	for f.open != "" && len(forms) < maxSpellings {
		before, rest, _ := strings.Cut(form, f.open)
		letters, after, closed := strings.Cut(rest, f.close)
		if !closed {
			break
		}
		grown := make([]string, 0, 2*len(forms))
		for _, start := range forms {
			grown = append(grown, start+before, start+before+letters)
		}
		forms, form = grown, after
	}
	for i := range forms {
		forms[i] = strings.Join(strings.Fields(forms[i]+form), " ")
	}
	return forms
}

// homograph reads the number in "2", "²", "3d" or "II.".
func homograph(text string) int {
	arabic, roman, last := 0, 0, 0
	for _, r := range norm.NFKC.String(text) {
		if r < utf8.RuneSelf && unicode.IsDigit(r) {
			arabic = min(arabic*10+int(r-'0'), 1e6)
		} else if i := strings.IndexRune("IVX", unicode.ToUpper(r)); i >= 0 {
			value := []int{1, 5, 10}[i]
			roman += value
			if last < value {
				roman -= 2 * last
			}
			last = value
		}
	}
	if arabic != 0 {
		return arabic
	}
	return roman
}
