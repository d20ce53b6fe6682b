package patch

import (
	"cmp"
	"slices"
)

// seeker is a patch with the places that it may mean.
type seeker struct {
	*ready
	candidates []candidate
	twins      int // how many of them have its very text
	seen       int // the position of the last changed original that it has considered
}

type candidate struct {
	Key
	position int // in the dictionary
	mark     *Mark
	isParted bool // a join's other half no longer stands before it

	// What is as it was when the patch was made.
	page, text, file, previous, next, line bool
	fit                                    int // of the text around it, unless all the text is
}

func (c candidate) isCertain() bool { return c.page || c.file && c.previous && c.next }

func (c candidate) hasNeighbour() bool { return c.previous || c.next }

// hasAllTwins reports whether the patch's text still stands as often as it did.
func (s *seeker) hasAllTwins() bool { return s.twins > s.Place.Twins }

// outranks compares the evidence for two candidates.
func (c candidate) outranks(other candidate) int {
	weight := func(c candidate) (sum int) {
		for _, holds := range [...]bool{c.file, c.file, c.text, c.previous, c.next, c.line} {
			if holds {
				sum++
			}
		}
		return sum
	}
	// Of an entry that has been doubled, the first is taken for the old one.
	isFirst := func(c candidate) int {
		if c.text && c.previous {
			return 1
		}
		return 0
	}
	return cmp.Or(weight(c)-weight(other), c.fit-other.fit, isFirst(c)-isFirst(other))
}

// best returns the one candidate that outranks all others.
func best(candidates []candidate) (candidate, State) {
	if len(candidates) == 0 {
		return candidate{}, NotFound
	}
	top := slices.MaxFunc(candidates, candidate.outranks)
	if slices.ContainsFunc(candidates, func(c candidate) bool { return c.Key != top.Key && c.outranks(top) == 0 }) {
		return top, Ambiguous
	}
	return top, Applied
}

// choose picks among the originals that may be the patch's own. If that had twins, one may stand in for it, so it takes more evidence.
func (s *seeker) choose() (candidate, State) {
	all, were := s.candidates, s.Place.Twins+1
	if at := slices.IndexFunc(all, func(c candidate) bool { return c.page }); at >= 0 {
		return all[at], Applied
	}
	top, state := best(all)
	hasNeighbour := state == Applied && top.hasNeighbour()
	switch {
	case were == 1 || state == NotFound:
		return top, state
	case len(all) == were && !hasNeighbour && s.Place.Twin < were:
		slices.SortFunc(all, func(a, b candidate) int { return a.position - b.position })
		return all[s.Place.Twin], Applied
	case !hasNeighbour || len(all) < were && !top.isCertain():
		return top, Ambiguous
	}
	return top, Applied
}
