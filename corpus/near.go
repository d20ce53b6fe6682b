package corpus

import (
	"slices"

	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Near returns up to five forms that a word may be a slip for, the likeliest first.
func (r *Reader) Near(word string) ([]string, error) {
	folded := spell.Fold(word)
	letters := []rune(folded)
	if err := r.need(names); err != nil || len(letters) == 0 || len(letters) > 60 {
		return nil, err
	}
	slips := min(2, (len(letters)+1)/3)
	var ranked [6][]string
	var fold, form string
	err := r.each(`SELECT fold, min(form) FROM derived_forms WHERE length(fold) BETWEEN ? AND ? GROUP BY fold`,
		list(max(1, len(letters)-slips), len(letters)+slips), list(&fold, &form), func() error {
			if d := spell.Distance(fold, folded); d <= slips {
				rank := 2 * d
				if []rune(fold)[0] != letters[0] { // people seldom get the first letter wrong
					rank++
				}
				ranked[rank] = append(ranked[rank], form)
			}
			return nil
		})
	near := slices.Concat(ranked[:]...)
	return near[:min(len(near), 5)], err
}
