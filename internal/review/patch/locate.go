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
	// settle drops the seekers whose choice is good enough.
	settle := func(isEnough func(*seeker, candidate) bool) {
		seekers = slices.DeleteFunc(seekers, func(one *seeker) bool {
			chosen, state := one.choose()
			located.Lost[one.id] = state
			if state != Applied || !isEnough(one, chosen) {
				return false
			}
			if chosen.isParted {
				located.Lost[one.id] = Detached
			} else {
				put(chosen.Key, chosen.mark)
			}
			return true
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
	settle(func(s *seeker, c candidate) bool { return c.isCertain() || c.hasNeighbour() && s.hasAllTwins() })
	if len(seekers) > 0 {
		err = visitAll(s.Originals, gatherChanged(seekers))
		settle(func(*seeker, candidate) bool { return true })
	}
	return located, err
}

// visit is an original among its neighbours.
type visit struct {
	*Original
	position int
	text     string // its fingerprint
	Neighbours
	before *Original // may be nil
	isCopy bool      // of the next one's shared block
}

func visitAll(originals iter.Seq2[*Original, error], see func(visit)) error {
	var v visit
	for o, err := range originals {
		if err != nil {
			return err
		}
		next := visit{Original: o, position: v.position + 1, text: o.Fingerprint(), Neighbours: Neighbours{Previous: v.text}, before: v.Original}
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

// isUnedited is true of a page that is as it was, though a profile may cut it otherwise.
func (p *Place) isUnedited(o *Original) bool { return firstCharacters(o.Hash, hashLength) == p.Hash }

func (s *seeker) candidate(v visit, m *Mark) candidate {
	p := s.Place
	c := candidate{
		Key: v.Key(), position: v.position, mark: m, page: p.isAt(v.Original), text: v.text == p.Text, file: v.Path == p.File,
		previous: v.Previous == p.Previous && v.Repeats == p.Repeats, next: v.Next == p.Next, line: p.isUnedited(v.Original) && v.LineAt(m.At) == p.Line,
	}
	c.isParted = p.Onto != "" && m.At == 0 && v.before.opening() != p.Onto && (v.Ordinal == 0 || !p.isUnedited(v.Original))
	return c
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
				s.candidates, s.twins = append(s.candidates, s.candidate(v, m)), s.twins+1
			}
		}
	}
}

// gatherChanged gives each seeker the originals of another text that have its place, and are like its own in one more way.
func gatherChanged(seekers []*seeker) func(visit) {
	type sign struct {
		kind, text string
		line       int
	}
	bySign := map[sign][]*seeker{}
	for _, s := range seekers {
		if s.IsConfirmation() { // which was of that very text
			continue
		}
		for _, one := range []sign{{"word", FirstWord(s.Entry), 0}, {"previous", s.Place.Previous, 0}, {"next", s.Place.Next, 0}, {"line", s.Place.Hash, s.Place.Line}} {
			bySign[one] = append(bySign[one], s)
		}
	}
	return func(v visit) {
		alike := slices.Concat(bySign[sign{"word", FirstWord(v.Text.Plain), 0}], bySign[sign{"previous", v.Previous, 0}], bySign[sign{"next", v.Next, 0}])
		for _, line := range append([]int32{int32(v.Line)}, v.Lines...) {
			alike = append(alike, bySign[sign{"line", firstCharacters(v.Hash, hashLength), int(line)}]...)
		}
		for _, s := range alike {
			if s.seen != v.position {
				s.seen = v.position
				s.considerChanged(v)
			}
		}
	}
}

func (s *seeker) considerChanged(v visit) {
	p := s.Place
	// What stood there beside the patch's own entry is not that entry, changed.
	if v.text == p.Text || p.Shared && v.isCopy || !p.Shared && (v.text == p.Previous || v.text == p.Next) {
		return
	}
	at, fit := p.find(v.Original, s.quoted())
	// On an edited page, another first word may well mean another entry.
	isRenamed := !p.isUnedited(v.Original) && !p.Shared && FirstWord(v.Text.Plain) != FirstWord(s.Entry)
	if at < 0 || !fit.isEnough(p) || isRenamed && fit.same < len(p.Before)+len(p.After) {
		return
	}
	m := s.markAt(v.Original, at)
	if m == nil {
		return
	}
	if m.changesText() && m.New != m.Old {
		if _, corrected := p.find(v.Original, m.New); corrected.same >= fit.same { // on the page too
			return
		}
	}
	if m.Action == Ignore {
		if m.Old = p.ignored(v, at); m.Old == "" {
			return
		}
	}
	c := s.candidate(v, m)
	c.fit = fit.same
	if c.hasNeighbour() || !s.hasAllTwins() {
		s.candidates = append(s.candidates, c)
	}
}

// FirstWord is what homographs have in common, as far as their text tells.
func FirstWord(text string) string {
	word, _, _ := strings.Cut(entry.OneLine(head(text)), " ")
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
