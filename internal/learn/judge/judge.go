// Package judge scores a reading of a dictionary without knowing the right one.
//
// Its one measure is the weight of evidence, in bits: how much likelier a stretch of text is to look as it does
// if it is what the reading calls it than if it is running text. Weights add up, so the better of two
// readings is the one with the greater sum, and a rule is worth having if what it picks out weighs more than nothing.
package judge

import (
	"math"
	"math/bits"
	"strings"
	"unicode"
)

// Bits is a weight of evidence.
type Bits int

// RuleCost is what a rule must gain, lest chance alone earn it a place in a profile.
const RuleCost Bits = 2

// HabitCost is what a rule for a field must gain on some entries, among all of a sample. The more there are, the
// more kinds of rule chance suggests; and on each it must be likelier right than wrong.
func HabitCost(tried, all int) Bits { return Bits(bits.Len(uint(all))-2) + Bits(tried)/2 }

// odds is the weight of something that is seen with one probability if the reading is right, and another if not.
func odds(ifRight, ifWrong float64) Bits { return Bits(math.Round(math.Log2(ifRight / ifWrong))) }

// when counts a weight if its trait is there.
func when(found bool, weight Bits) Bits {
	if found {
		return weight
	}
	return 0
}

// HasLetter reports whether a text has one.
func HasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// CountWords counts what spaces part. In a script without spaces, two characters count as a word.
func CountWords(text string) int {
	words, unspaced := 0, 0
	for word := range strings.FieldsSeq(text) {
		words++
		for _, r := range word {
			if r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
				unspaced++
			}
		}
	}
	return max(words, unspaced/3)
}

// IsPhonetic reports whether a text has signs that ordinary spelling seldom has: phonetic letters, or marks of stress, length and tone.
func IsPhonetic(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return 0x250 <= r && r <= 0x36f || 0x1cd <= r && r <= 0x1dc || strings.ContainsRune("′´`·āēīōūăĕĭŏŭ", r)
	})
}
