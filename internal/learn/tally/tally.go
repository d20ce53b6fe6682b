// Package tally counts things, and ranks them in an order that never varies.
package tally

import (
	"cmp"
	"maps"
	"slices"
)

// Of counts how often each thing was seen.
type Of[T cmp.Ordered] map[T]int

// Ranked lists what was seen at least some times, commonest first.
func (t Of[T]) Ranked(atLeast int) []T {
	things := slices.DeleteFunc(slices.Collect(maps.Keys(t)), func(thing T) bool { return t[thing] < atLeast })
	slices.SortFunc(things, func(a, b T) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) })
	return things
}

// Top is the first few of Ranked.
func (t Of[T]) Top(count, atLeast int) []T {
	ranked := t.Ranked(atLeast)
	return ranked[:min(len(ranked), count)]
}

// Commonest returns the zero value if nothing was seen.
func (t Of[T]) Commonest() (commonest T) {
	most := 0
	for thing, count := range t {
		if count > most || count == most && thing < commonest {
			commonest, most = thing, count
		}
	}
	return commonest
}

// Total adds up the counts.
func (t Of[T]) Total() (total int) {
	for _, count := range t {
		total += count
	}
	return total
}

// Count returns how many of some items something holds for.
func Count[T any](items []T, holds func(T) bool) (count int) {
	for _, item := range items {
		if holds(item) {
			count++
		}
	}
	return count
}

// Most reports whether something holds for more than half of some items.
func Most[T any](items []T, holds func(T) bool) bool { return 2*Count(items, holds) > len(items) }

// Spread picks at most some of the items, evenly.
func Spread[T any](items []T, count int) []T {
	if len(items) <= count {
		return items
	}
	picked := make([]T, count)
	for i := range picked {
		picked[i] = items[i*len(items)/count]
	}
	return picked
}
