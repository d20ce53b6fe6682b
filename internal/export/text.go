package export

import "strings"

// texts spells each item, without white space at its ends.
func texts[T any](items []T, text func(T) string) (all []string) {
	for _, item := range items {
		all = append(all, strings.TrimSpace(text(item)))
	}
	return all
}
