package review

import (
	"strings"
	"testing"
)

func TestASplitIsNeverWithinAWord(t *testing.T) {
	for marked, want := range map[string]string{
		"a |fish": "", "a| fish": "", "fish.|elk": "", "fish|(elk)": "", "one—|two": "", "魚。|鹿": "", "魚|鹿": "", "a |-ful": "",
		"a fi|sh.": "fish", "well-|known": "well-known", "well|-known": "well-known", "o’|clock": "o’clock", `Ab*do"|men, n.`: `Ab*do"men`,
		"in 1.|5 l": "1.5", "(A.|D.)": "A.D.", "A.D.|elk": "", "👩\u200d|🔬": "👩\u200d🔬",
		"क|िताब": "किताब", "כ|תב": "כתב", "น|้ำ": "น้",
	} {
		if got := wordAround(strings.Replace(marked, "|", "", 1), strings.Index(marked, "|")); got != want {
			t.Errorf("%s is within %q, want %q", marked, got, want)
		}
	}
}

func TestFindWords(t *testing.T) {
	const text = "elk a deer; elkhound a dog.\n\nelk\nhorn"
	for words, want := range map[string]int{"elkh": 12, "elk horn": 29, "elk": 29, "dog. elk": 23} {
		if at, err := findWords(text, words); at != want || err != nil {
			t.Errorf("%q is at %d, %v; want %d", words, at, err, want)
		}
	}
}
