package block

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	arabic   = regexp.MustCompile(`^\p{Nd}{1,5}\pL?$`) // a letter may name the column
	roman    = regexp.MustCompile(`^(?:c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})|C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3}))$`)
	pageWord = regexp.MustCompile(`(?i)^(p|pg|pp|p[aá]g\pL*|s|seite|sid[ae]|sivu|str\pL*|blz|old(al)?|col(umn)?|sp(alte)?|f|fol\pL*|с|стр\pL*|σ|σελ\pL*|ص|עמ|第|页|頁)$`)
	glued    = regexp.MustCompile(`(\pL)(\p{Nd})`)
)

// PageNumberIn returns the last number in a text, such as "[Pg 12]" or a running head. It also says
// whether the text is no more than that number, with a word such as "page".
func PageNumberIn(text string) (number string, alone bool) {
	isArabic, hasOtherWords := false, false
	for word := range strings.FieldsFuncSeq(glued.ReplaceAllString(text, "$1 $2"), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) }) {
		switch {
		case arabic.MatchString(word):
			number, isArabic = word, true
		case roman.MatchString(word) && !isArabic:
			number = word
		case !pageWord.MatchString(word):
			hasOtherWords = true
		}
	}
	alone = number != "" && !hasOtherWords
	// Among other words, a Roman numeral may be a guide word.
	if !isArabic && !alone {
		return "", false
	}
	return number, alone
}
