package judge

// Place says how a key stands among its neighbours.
type Place int8

// The places.
const (
	Astray Place = iota - 1
	Moot         // they are all the same, or too few
	InOrder
)

// Reach is how many neighbours on each side have a say. One of them may be astray itself.
const Reach = 3

// PlaceOf compares a key with the middle ones of the keys just before and just after it. So it needs no
// alphabet: in any, most neighbours share their first letters, and a book's own order seldom parts from ours.
func PlaceOf(key string, before, after []string) Place {
	low, high := key, key
	if len(before) > 0 {
		low = middle(before[max(len(before)-Reach, 0):], false)
	}
	if len(after) > 0 {
		high = middle(after[:min(len(after), Reach)], true)
	}
	switch {
	case key < low || key > high:
		return Astray
	case low == high:
		return Moot
	}
	return InOrder
}

// middle returns the median of up to three keys. Of two it returns the lower, or the higher.
func middle(keys []string, higher bool) string {
	first, last := keys[0], keys[len(keys)-1]
	switch {
	case len(keys) == Reach:
		return max(min(first, last), min(max(first, last), keys[1]))
	case higher:
		return max(first, last)
	}
	return min(first, last)
}

// Places returns the place of each key in a series.
func Places(keys []string) []Place {
	places := make([]Place, len(keys))
	for i, key := range keys {
		places[i] = PlaceOf(key, keys[:i], keys[i+1:])
	}
	return places
}

// inOrderByChance is how often a key is InOrder in a shuffled series.
const inOrderByChance = 0.13

// Order is what a place weighs in one book, which depends on how strictly that is sorted.
type Order struct{ inOrder, astray Bits }

// OrderOf learns it from the places of a book's headwords.
func OrderOf(places []Place) Order {
	const imagined = 4 // shuffled keys are added, so that a few in order prove little
	inOrder, all := imagined*inOrderByChance, float64(imagined)
	for _, place := range places {
		if place != Moot {
			all++
		}
		if place == InOrder {
			inOrder++
		}
	}
	// No book is sorted so well that one word astray proves it to be no headword.
	share := min(max(inOrder/all, inOrderByChance), 0.93)
	return Order{odds(share, inOrderByChance), odds(1-share, 1-inOrderByChance)}
}

// Weigh returns the weight of a place.
func (o Order) Weigh(place Place) Bits {
	return when(place == InOrder, o.inOrder) + when(place == Astray, o.astray)
}

// IsSorted reports whether a headword astray is any news.
func (o Order) IsSorted() bool { return o.astray < 0 && o.inOrder > 1 }
