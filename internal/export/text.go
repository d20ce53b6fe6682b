package export

import "strings"

// texts spells each item, without white space at its ends.
func texts[T any](items []T, text func(T) string) (all []string) {
	for _, item := range items {
		all = append(all, strings.TrimSpace(text(item)))
	}
	return all
}

// joinGiven joins the parts that aren't empty.
func joinGiven(separator string, parts ...string) string {
	var joined strings.Builder
	for _, part := range parts {
		if part != "" && joined.Len() > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(part)
	}
	return joined.String()
}
