package infer

import (
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/profile"
)

// explanation is a line that may be of the book's list of abbreviations.
type explanation struct {
	line            int
	word, expansion string
}

// addExpansions looks the words of a profile's lists up in the book's own list of abbreviations, which is among the text that is in no entry.
func addExpansions(p *profile.Profile, skipped []string) {
	listed := map[string]bool{}
	for _, list := range p.Words {
		for _, word := range list.Words {
			listed[keyOf(word.Text)] = true
		}
	}
	lines := strings.FieldsFunc(strings.Join(skipped, "\n"), func(r rune) bool { return r == '\n' || r == ';' })
	found := explanations(lines, listed)
	// A list of abbreviations shows by several that are spelled out close together. Their neighbours may be from another language.
	const near, several = 60, 3
	expansions := map[string]string{}
	for _, one := range found {
		spelledOut := 0
		for _, other := range found {
			if max(other.line-one.line, one.line-other.line) <= near && entry.Prefix(spell.Fold(other.word), 1) == entry.Prefix(spell.Fold(other.expansion), 1) {
				spelledOut++
			}
		}
		if spelledOut >= several && expansions[one.word] == "" {
			expansions[one.word] = one.expansion
		}
	}
	for i := range p.Words {
		for j := range p.Words[i].Words {
			word := &p.Words[i].Words[j]
			word.Expansion = expansions[keyOf(word.Text)]
		}
	}
}

func keyOf(word string) string { return strings.TrimSuffix(strings.ReplaceAll(word, " ", ""), ".") }

// explanations finds the lines that are a listed word and a few more, or such a word alone and the few in the next cell.
func explanations(lines []string, listed map[string]bool) (found []explanation) {
	const longestLine, mostWords, most = 80, 6, 2000
	const marks = " .,:=—–-…\u00a0\""
	for i := 0; i < len(lines) && len(found) < most; i++ {
		words := strings.Fields(strings.ReplaceAll(entry.Prefix(lines[i], longestLine), ".,", ". "))
		// The longest abbreviation counts, as in "v. t.".
		for count := min(len(words), 3); count > 0; count-- {
			word, expansion := keyOf(strings.TrimRight(strings.Join(words[:count], ""), ",:=")), strings.Trim(strings.Join(words[count:], " "), marks)
			if !listed[word] {
				continue
			}
			if expansion == "" && i+1 < len(lines) {
				expansion = strings.Trim(lines[i+1], marks)
			}
			isAbbreviated := strings.Contains(expansion, ".") || listed[keyOf(expansion)]
			if judge.HasLetter(expansion) && len(expansion) > len(word) && judge.CountWords(expansion) <= mostWords && !isAbbreviated {
				found = append(found, explanation{i, word, expansion})
			}
			break
		}
	}
	return found
}
