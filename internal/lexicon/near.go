package lexicon

import (
	"slices"

	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Near returns up to five forms that a word may be a slip for, the likeliest first.
func (l *Lexicon) Near(word string) ([]string, error) {
	folded := spell.Fold(word)
	letters := []rune(folded)
	if err := l.Index(); err != nil || len(letters) == 0 || len(letters) > 60 {
		return nil, err
	}
	slips := min(2, (len(letters)+1)/3)
	var ranked [6][]string
	for f, err := range l.Folds(max(1, len(letters)-slips), len(letters)+slips) {
		if err != nil {
			return nil, err
		}
		if d := spell.Distance(f.Fold, folded); d <= slips && !isHashStem(f.Text) {
			rank := 2 * d
			if []rune(f.Fold)[0] != letters[0] { // people seldom get the first letter wrong
				rank++
			}
			ranked[rank] = append(ranked[rank], f.Text)
		}
	}
	near := slices.Concat(ranked[:]...)
	return near[:min(len(near), 5)], nil
}
