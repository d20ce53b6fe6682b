package patch

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

// Located is where some patches have fallen.
type Located struct {
	Marks map[Key][]*Mark
	Lost  map[string]State // by id: those that found no place
}

// Search is what Locate needs.
type Search struct {
	Patches   []Patch
	Classes   entry.Classes
	Originals iter.Seq2[*Original, error] // in source order; it may be ranged over twice
}

// Locate finds each patch's place. That depends on the patch and the originals alone.
func Locate(s Search) (Located, error) {
	located := Located{Marks: map[Key][]*Mark{}, Lost: map[string]State{}}
	var seekers []*seeker
	seeksOld := false
	for _, p := range s.Patches {
		located.Lost[p.ID()] = NotFound
		if p.IsFormat1() {
			seeksOld = seeksOld || !p.Structural()
		} else if r := prepare(p, s.Classes); r != nil {
			seekers = append(seekers, &seeker{ready: r})
		}
	}
	put := func(o Key, m *Mark) {
		located.Marks[o] = append(located.Marks[o], m)
		delete(located.Lost, m.Patch)
	}
	// settle returns the seekers that choose leaves without a place.
	settle := func(choose func(*seeker) (candidate, State)) []*seeker {
		return slices.DeleteFunc(seekers, func(one *seeker) bool {
			chosen, state := choose(one)
			switch state {
			case Applied:
				put(chosen.Key, chosen.mark)
			case Ambiguous:
				located.Lost[one.id] = state
			}
			one.candidates = nil
			return state == Applied
		})
	}
	if seekers == nil && !seeksOld {
		return located, nil
	}
	seeTwins, oldMarks := gatherTwins(seekers), Format1Marks(s.Patches, s.Classes)
	err := visitAll(s.Originals, func(v visit) {
		seeTwins(v)
		for _, m := range oldMarks(v.Text) {
			put(v.Key(), m)
		}
	})
	if err != nil {
		return located, err
	}
	seekers = slices.DeleteFunc(settle((*seeker).chooseTwin), func(one *seeker) bool { return one.IsConfirmation() }) // which was of that very text
	if len(seekers) == 0 {
		return located, nil
	}
	err = visitAll(s.Originals, gatherChanged(seekers))
	settle(func(one *seeker) (candidate, State) { return best(one.candidates) })
	return located, err
}

// seeker is a patch with the places that it may mean, in source order.
type seeker struct {
	*ready
	candidates []candidate
}

type candidate struct {
	Key
	mark *Mark
	// What is as it was when the patch was made.
	exact, file, previous, next, head, line bool
	context                                 int // in bytes
}

// outranks compares the evidence for two candidates.
func (c candidate) outranks(other candidate) int {
	weight := func(c candidate) (sum int) {
		for _, holds := range [...]bool{c.file, c.file, c.previous, c.next, c.head, c.line} {
			if holds {
				sum++
			}
		}
		return sum
	}
	if lead := weight(c) - weight(other); lead != 0 {
		return lead
	}
	return c.context - other.context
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

// visit is an original among its neighbours.
type visit struct {
	*Original
	text string // its fingerprint
	Neighbours
	isCopy bool // of the next one's shared block
}

func visitAll(originals iter.Seq2[*Original, error], see func(visit)) error {
	var v visit
	for o, err := range originals {
		if err != nil {
			return err
		}
		next := visit{Original: o, text: o.Fingerprint(), Neighbours: Neighbours{Previous: v.text}}
		if next.text == v.text {
			next.Previous, next.Repeats = v.Previous, v.Repeats+1
		}
		if v.Original != nil {
			v.Next, v.isCopy = next.text, v.sharesWith(o)
			see(v)
		}
		v = next
	}
	if v.Original != nil {
		see(v)
	}
	return nil
}

func (s *seeker) candidate(v visit, m *Mark) candidate {
	p := s.Place
	return candidate{Key: v.Key(), mark: m, file: v.Path == p.File, previous: v.Previous == p.Previous && v.Repeats == p.Repeats, next: v.Next == p.Next}
}

// gatherTwins gives each seeker the originals that have the very text that it was made on.
func gatherTwins(seekers []*seeker) func(visit) {
	byText := map[string][]*seeker{}
	for _, s := range seekers {
		byText[s.Place.Text] = append(byText[s.Place.Text], s)
	}
	return func(v visit) {
		for _, s := range byText[v.text] {
			if m := s.markOn(v.Original); m != nil {
				c := s.candidate(v, m)
				c.exact = s.Place.isAt(v.Original)
				s.candidates = append(s.candidates, c)
			}
		}
	}
}

// chooseTwin picks among originals of the same text. If some have gone, the patch's own may have, so it takes more evidence.
func (s *seeker) chooseTwin() (candidate, State) {
	twins, were := s.candidates, s.Place.Twins+1
	if at := slices.IndexFunc(twins, func(c candidate) bool { return c.exact }); at >= 0 {
		return twins[at], Applied
	}
	top, state := best(twins)
	switch {
	case len(twins) == were && 0 <= s.Place.Twin && s.Place.Twin < were && (state == Ambiguous || !top.previous && !top.next):
		return twins[s.Place.Twin], Applied
	case state == Applied && len(twins) < were && (!top.file || !top.previous || !top.next):
		return top, Ambiguous
	}
	return top, state
}

// gatherChanged gives each seeker the originals of another text that have its place, and are like its own in one more way.
func gatherChanged(seekers []*seeker) func(visit) {
	type sign struct {
		kind, text string
		line       int
	}
	bySign := map[sign][]*seeker{}
	for _, s := range seekers {
		for _, one := range []sign{{"head", s.Entry, 0}, {"previous", s.Place.Previous, 0}, {"next", s.Place.Next, 0}, {"line", s.Place.File, s.Place.Line}} {
			bySign[one] = append(bySign[one], s)
		}
	}
	return func(v visit) {
		alike := slices.Concat(bySign[sign{"head", Head(v.Text.Plain), 0}], bySign[sign{"previous", v.Previous, 0}], bySign[sign{"next", v.Next, 0}], bySign[sign{"line", v.Path, v.Line}])
		for _, line := range v.Lines {
			alike = append(alike, bySign[sign{"line", v.Path, int(line)}]...)
		}
		for _, s := range alike {
			if seen := len(s.candidates) > 0 && s.candidates[len(s.candidates)-1].Key == v.Key(); !seen {
				s.considerChanged(v)
			}
		}
	}
}

func (s *seeker) considerChanged(v visit) {
	p := s.Place
	// What stood there beside the patch's own entry is not that entry, changed.
	wasThere := v.text == p.Text || v.text == p.Previous || v.text == p.Next || slices.Contains(p.Others, v.text)
	if p.Shared && v.isCopy || !p.Shared && wasThere {
		return
	}
	at, context := p.find(v.Original, s.quoted())
	// On an edited page, another first word may well mean another entry.
	isRenamed := firstCharacters(v.Hash, hashLength) != p.Hash && !p.Shared && firstWord(v.Text.Plain) != firstWord(s.Entry)
	if at < 0 || isRenamed && context < len(p.Before)+len(p.After) {
		return
	}
	m := s.markAt(v.Original, at)
	if m == nil || m.changesText() && strings.Contains(v.Text.Plain, p.Before+m.New+p.After) { // the page has been corrected too
		return
	}
	if m.Action == Ignore {
		if m.Old = p.ignored(v, at); m.Old == "" {
			return
		}
	}
	c := s.candidate(v, m)
	c.head, c.line, c.context = Head(v.Text.Plain) == s.Entry, c.file && v.LineAt(at) == p.Line, context
	s.candidates = append(s.candidates, c)
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(entry.OneLine(Head(text)), " ")
	return word
}

// ignored returns the text that a patch leaves out of a changed original, from an offset on. It is empty if its end is gone.
func (p *Place) ignored(v visit, at int) string {
	rest := v.Text.Plain[at:]
	usual := firstCharacters(rest, p.Length)
	switch end := strings.Index(rest, p.Until); {
	case strings.HasSuffix(usual, p.Until):
		return usual
	case end >= 0 && end == strings.LastIndex(rest, p.Until):
		return rest[:end+len(p.Until)]
	case end < 0 && v.Next == p.Next && utf8.RuneCountInString(rest) <= p.Length+contextLength:
		return rest
	}
	return ""
}
