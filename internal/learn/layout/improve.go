package layout

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/pattern"
	"github.com/dictproc/dictproc/internal/source/block"
)

// maxOpeners bounds the rules for what opens an entry.
const maxOpeners = 10

// entries is the lines that open entries so far, against which any other is weighed.
type entries struct {
	*reading
	lines   []int
	keys    []string
	series  *judge.Series
	shapes  tally.Of[string]
	weights []judge.Bits // of each, once they are settled

	isOneToAPage bool
	areDescribed bool // most have a part of speech or a pronunciation
}

func (r *reading) entries() *entries {
	e := &entries{reading: r, lines: r.openers(), shapes: tally.Of[string]{}}
	if r.latest != nil && slices.Equal(r.latest.lines, e.lines) {
		return r.latest
	}
	r.latest, e.keys = e, make([]string, 0, len(e.lines))
	e.series = r.weigh(e.lines)
	for _, i := range e.lines {
		e.keys = append(e.keys, r.head(i).Key)
		e.shapes[r.lines[i].shape]++
	}
	e.isOneToAPage = r.areOneToAPage(e.lines)
	e.areDescribed = tally.Most(e.lines, func(i int) bool { return r.head(i).Described })
	return e
}

func (e *entries) isUsual(i int) bool { return 50*e.shapes[e.view.lines[i].shape] > len(e.lines)+50 }

// belongs weighs a line as one more entry among the others.
func (e *entries) belongs(i int) judge.Bits {
	h, l := e.head(i), e.view.lines[i]
	at := sort.SearchInts(e.lines, i)
	after, weight := at, h.Faults
	if l.opens {
		after, weight = at+1, e.series.Each[at]
	} else if next := e.next(i); !l.explains && (next < 0 || e.view.lines[next].opens) {
		weight += judge.Unexplained
	}
	place := judge.PlaceOf(h.Key, e.keys[:at], e.keys[after:])
	if h.Key == "" {
		place = judge.Moot
	}
	if at > 0 {
		before := e.view.lines[e.lines[at-1]]
		if !l.opens && !before.explains && e.next(e.lines[at-1]) == i {
			weight += 2 * judge.Unexplained
		}
		// A phrase, an example or a definition often starts with the headword before it.
		if strings.HasPrefix(h.Key, e.keys[at-1]) && (strings.Contains(h.Word, " ") || h.Key == e.keys[at-1] && !h.Described && !h.SetOff) && place != judge.Astray {
			place, weight = judge.Moot, weight-2
		}
	}
	return weight + e.series.Order.Weigh(place) + judge.Likeness(e.isUsual(i), h.Described, e.areDescribed)
}

// open marks the lines of a rule that the reading has proposed. It returns nil if they are too few.
func (r *reading) open(rule ingest.Rule) *opener {
	starts := r.markedStarts()
	at := slices.IndexFunc(starts, func(s *start) bool { return s.expr == cmp.Or(rule.Match, "^") })
	if at < 0 {
		return nil
	}
	o := &opener{start: starts[at], kind: slices.Index(r.kinds, kind{rule.At, rule.In})}
	o.lines = r.ofKind(o.start.lines, o.kind)
	if len(o.lines) < fewest {
		return nil
	}
	for _, i := range o.lines {
		r.lines[i].opens = true
	}
	return o
}

// improve starts from one rule, leaves out the pages' furniture, and adds rules and exceptions while that gains.
func (r *reading) improve(rule ingest.Rule) []*opener {
	first, starts := r.open(rule), r.markedStarts()
	if first == nil {
		return nil
	}
	r.except(first)
	r.leaveOutFurniture()
	rules := []*opener{first}
	isAlone := r.marking.Setting == grammar.Alone && !tally.Most(first.lines, func(i int) bool { return r.lines[i].explains && !r.head(i).SetOff })
	if r.marking.Setting >= grammar.Capitals && !isAlone {
		starts = append(starts, r.starts(r.plainForms(), false)...)
	}
	for len(rules) < maxOpeners {
		next := r.entries().nextOpener(first, starts)
		if next == nil {
			break
		}
		for _, i := range next.lines {
			r.lines[i].opens = true
		}
		r.except(next)
		rules = append(rules, next)
	}
	return rules
}

// nextOpener returns a further rule that gains, or nil.
func (e *entries) nextOpener(first *opener, starts []*start) *opener {
	if next := e.otherColumn(first); next != nil {
		return next
	}
	if next := e.bestAddition(first, starts); next != nil {
		return next
	}
	return e.laterPart(first, starts)
}

func (e *entries) bestAddition(first *opener, starts []*start) (best *opener) {
	most := judge.RuleCost
	known := map[int]judge.Bits{}
	isPlain := e.marking.Setting < grammar.Capitals
	for _, s := range starts {
		gains := make([]judge.Bits, len(e.kinds))
		for _, i := range s.lines {
			l := e.view.lines[i]
			if l.opens || l.furniture || first.excepts(l) {
				continue
			}
			weight, found := known[i]
			if !found {
				weight = e.belongs(i)
				known[i] = weight
			}
			if e.isOneToAPage && e.hasEntryOnPage(i) {
				weight -= 3 * judge.OneToAPage
			}
			weight += judge.Marking(s.isMarked && !isPlain && e.head(i).SetOff, l.kinds&(1<<first.kind) != 0, s.isDashed && !first.isDashed)
			for kind := range e.kinds {
				if l.kinds&(1<<kind) != 0 {
					gains[kind] += weight
				}
			}
		}
		for n := range e.kinds {
			kind := (n + first.kind) % len(e.kinds)
			if !s.isMarked || isPlain {
				gains[kind] -= 3 * judge.RuleCost // there are many such patterns for chance to pick from
			}
			if gains[kind] > most && (kind != 0 || s.expr != "^") {
				best, most = &opener{start: s, kind: kind, not: slices.Clone(first.not), notIn: slices.Clone(first.notIn)}, gains[kind]
			}
		}
	}
	if best != nil {
		best.lines = slices.DeleteFunc(e.ofKind(best.start.lines, best.kind),
			func(i int) bool { l := e.view.lines[i]; return l.opens || l.furniture || first.excepts(l) })
	}
	return best
}

// otherColumn finds a further column of headwords in a table: it is sorted by itself, and each of its cells has one beside it that explains it.
func (e *entries) otherColumn(first *opener) *opener {
	isFree := func(i int) bool { return !e.view.lines[i].opens && !e.view.lines[i].furniture }
	for kind, k := range e.kinds {
		if !strings.Contains(k.at, block.Column) {
			continue
		}
		lines := e.ofKind(first.start.lines, kind)
		lines = slices.DeleteFunc(lines, func(i int) bool { return !isFree(i) || i == 0 || !isFree(i-1) || e.next(i) < 0 || !isFree(e.next(i)) })
		if len(lines) < 2*fewest || 4*len(lines) < 3*len(first.lines) {
			continue
		}
		// A column of pronunciations or cognates is in order too, but among the headwords.
		isApart := tally.Most(lines, func(i int) bool { return e.placeOf(i) == judge.Astray })
		if isApart && isSorted(e.weigh(lines)) {
			return &opener{start: first.start, kind: kind, lines: lines}
		}
	}
	return nil
}

func isSorted(s *judge.Series) bool {
	return 4*tally.Count(s.Places, func(p judge.Place) bool { return p == judge.InOrder }) > 3*len(s.Places)
}

// laterPart finds a series after the entries that is set otherwise and sorted by itself, as the second half of a two-way dictionary is.
func (e *entries) laterPart(first *opener, starts []*start) (best *opener) {
	if len(e.lines) == 0 {
		return nil
	}
	var most judge.Bits
	for _, s := range starts {
		lines := slices.DeleteFunc(e.ofKind(s.lines, first.kind), func(i int) bool { return e.view.lines[i].opens || e.view.lines[i].furniture })
		later := lines[sort.SearchInts(lines, e.lines[len(e.lines)-1]):]
		if len(later) < max(2*fewest, len(e.lines)/4) {
			continue
		}
		isEntry := func(i int) bool {
			return !e.head(i).Indexed && e.view.lines[i].explains && !endsDictionary(e.view.lines[i].heading)
		}
		isTitled := e.view.lines[later[len(later)/2]].heading != e.view.lines[e.lines[len(e.lines)-1]].heading
		if !isTitled || 2*len(later) < len(lines) || !tally.Most(later, isEntry) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(later), func(i int) bool { return e.view.lines[i].heading == e.view.lines[e.lines[len(e.lines)-1]].heading })
		// The rule must take next to nothing from within the entries so far.
		within := len(lines) - len(later) - sort.SearchInts(lines, e.lines[0])
		if series := e.weigh(own); 20*within <= len(own) && isSorted(series) && series.Total > most {
			best, most = &opener{start: s, kind: first.kind, lines: lines}, series.Total
		}
	}
	return best
}

// placeOf says how a line that opens no entry stands among those that do.
func (e *entries) placeOf(i int) judge.Place {
	at := sort.SearchInts(e.lines, i)
	return judge.PlaceOf(e.head(i).Key, e.keys[:at], e.keys[at:])
}

func (e *entries) hasEntryOnPage(i int) bool {
	at := sort.SearchInts(e.lines, i)
	return slices.ContainsFunc(e.lines[max(at-1, 0):min(at+1, len(e.lines))], func(other int) bool { return e.view.lines[other].page == e.view.lines[i].page })
}

func (o *opener) excepts(l *line) bool {
	return o.exceptions != nil && slices.ContainsFunc(o.exceptions, func(holds func(*line) bool) bool { return holds(l) })
}

// exception is a kind of block that a rule takes, but perhaps shouldn't.
type exception struct {
	not, notIn string
	holds      func(*line) bool
}

// except gives a rule the exceptions that gain.
func (r *reading) except(o *opener) {
	const most = 6
	for range most {
		e := r.entries()
		var best *exception
		least := -2 * judge.RuleCost
		weights := make([]judge.Bits, len(o.lines))
		for n, i := range o.lines {
			if r.lines[i].opens {
				weights[n] = e.head(i).Kept(e.belongs(i) + judge.Marking(true, true, false))
			}
		}
		for _, x := range r.exceptions(o, weights) {
			total, count := judge.Bits(0), 0
			for n, i := range o.lines {
				if l := r.lines[i]; l.opens && x.holds(l) {
					total, count = total+weights[n], count+1
					if x.notIn == "th" {
						total += judge.Repeated
					}
				}
			}
			if total < least && 2*count < len(e.lines) {
				best, least = &x, total
			}
		}
		if best == nil {
			return
		}
		if best.not != "" {
			o.not = append(o.not, best.not)
		} else {
			o.notIn = append(o.notIn, best.notIn)
		}
		o.exceptions = append(o.exceptions, best.holds)
		for _, i := range o.lines {
			r.lines[i].opens = r.lines[i].opens && !best.holds(r.lines[i])
		}
	}
}

// exceptions lists the elements, looks and words of those of a rule's lines that weigh least.
func (r *reading) exceptions(o *opener, weights []judge.Bits) (all []exception) {
	elements, words := tally.Of[string]{}, tally.Of[string]{}
	for n, i := range o.lines {
		if l := r.lines[i]; l.opens && weights[n] < 0 {
			for _, selector := range r.around(l) {
				elements[selector]++
			}
			words[l.head.Word]++
		}
	}
	const tried = 8
	for _, selector := range elements.Top(tried, 1) {
		all = append(all, exception{notIn: selector, holds: func(l *line) bool { return slices.Contains(r.around(l), selector) }})
	}
	exprs := []string{anyTags + `\p{Ll}`, anyTags + `\p{Lu}\p{Ll}`, anyTags + `\p{Lu}{2}`, anyTags + `\pL[.)]`, anyTags + `[IVX]+[.)]`,
		anyTags + `\d`, `<b><i>`, `<i>`}
	if r.marking.Setting < grammar.Capitals {
		exprs = append(exprs, `\pL+ \pL+ \pL`, `\pL+ \pL+, \pL`, `\pL+, \pL+ \pL+ `) // as sentences start
	}
	for _, word := range words.Top(tried, max(judge.ManyPlaces, len(o.lines)/500)) {
		exprs = append(exprs, anyTags+regexp.QuoteMeta(strings.ReplaceAll(word, "<", "&lt;"))+`($|[^\pL])`)
	}
	for _, expr := range exprs {
		if matcher, err := pattern.Compile("^" + expr); err == nil && len(elements)+len(words) > 0 {
			all = append(all, exception{not: "^" + expr, holds: func(l *line) bool { return matcher.Match(l.markup) }})
		}
	}
	return all
}
