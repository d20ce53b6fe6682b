package infer

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// counter counts how often strings occur.
type counter map[string]int

// top returns up to n of the strings, commonest first.
func (c counter) top(n int) []string {
	all := slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], strings.Compare(a, b)) })
	return all[:min(n, len(all))]
}

// atLeast returns up to n of the strings that occur that often, commonest first.
func (c counter) atLeast(count, n int) []string {
	frequent := maps.Clone(c)
	maps.DeleteFunc(frequent, func(_ string, occurs int) bool { return occurs < count })
	return frequent.top(n)
}

func (c counter) sum(keys []string) int {
	total := 0
	for _, key := range keys {
		total += c[key]
	}
	return total
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
