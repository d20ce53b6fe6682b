// Package layout finds where a dictionary's entries start, and what on its pages is no entry.
//
// It proposes ways to cut the pages into blocks, to mark a headword and to name the blocks that open entries. The real ingest cuts the
// sample, the grammar's rules read each headword, and the judge weighs the series. The best is improved until nothing gains.
package layout

import (
	"errors"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
	"github.com/dictproc/dictproc/internal/ordered"
)

// Layout is how a dictionary's pages are set.
type Layout struct {
	Sample   *sample.Sample // as the settings read it
	Settings ingest.Settings
	Marking  grammar.Marking
	Styles   []grammar.Style // that the grammar may use, in the order of their bits
	Keys     []string        // of the sample's headwords
}

// The reasons to find no layout.
var (
	ErrNoHeads   = errors.New("fewer than four blocks on them start as entries do")
	ErrWeakHeads = errors.New("no series of blocks on them is more like entries than the headings, index or bibliography of any text")
)

// probeBlocks is how many blocks serve to compare the candidates. Only the best sees the whole sample.
const probeBlocks = 3000

// candidate is a way to cut the pages and to mark headwords, with its merit on the probe.
type candidate struct {
	sample   *sample.Sample
	probe    *sample.Sample
	settings ingest.Settings
	marked
	merit          judge.Bits
	lines, entries int           // of the probe
	firsts         []ingest.Rule // for what opens an entry, to build on
}

// Find searches for the layout of a sample.
func Find(s *sample.Sample) (*Layout, error) {
	best, err := bestMarking(s, nil)
	if err != nil {
		return nil, err
	}
	// Entries may also be parted by line breaks.
	breaks, typed := countBreaks(s)
	if !s.Reading.Lines && breaks >= fewest && 2*breaks > best.scaled(best.entries) {
		var lines *candidate
		if 2*typed > breaks {
			lines, err = bestMarking(s, []string{eachLine})
		} else {
			lines, err = bestMarking(s.ByLines(), nil)
		}
		if err != nil {
			return nil, err
		}
		if 4*lines.scaled(int(lines.merit)) > 5*best.scaled(int(best.merit)) {
			best = lines
		}
	}
	if best.lines < fewest {
		return nil, ErrNoHeads
	} else if best.merit <= 0 {
		return nil, ErrWeakHeads
	}
	if best.settings.Split == nil {
		if best, err = best.withSplits(); err != nil {
			return nil, err
		}
	}
	return best.complete()
}

// eachLine splits a block whose lines were typed as they stand.
const eachLine = `\n(.)`

// countBreaks counts the line breaks within blocks, and those among them that were typed.
func countBreaks(s *sample.Sample) (breaks, typed int) {
	for _, b := range s.Shown() {
		count := strings.Count(b.Text.Plain, "\n")
		breaks += count
		if b.Element.Container().Name == "pre" {
			typed += count
		}
	}
	return breaks, typed
}

// scaled is what a figure of the probe would be for the whole sample.
func (c *candidate) scaled(figure int) int {
	return figure * bytesOf(c.sample) / (bytesOf(c.probe) + 1)
}

func bytesOf(s *sample.Sample) (bytes int) {
	for _, b := range s.Shown() {
		bytes += len(b.Text.Plain)
	}
	return bytes
}

func bestMarking(s *sample.Sample, split []string) (best *candidate, err error) {
	pages, others := inlineFurniture(s)
	settings := ingest.Settings{Encoding: s.Reading.Encoding, Lines: s.Reading.Lines, Split: split, Show: s.Reading.Show, PageNumber: strings.Join(pages, ", "),
		Remove: strings.Join(others, ", ")}
	probe := s.Probe(probeBlocks)
	plain, err := newView(probe, settings)
	if err != nil {
		return nil, err
	}
	all, err := ordered.Each(possibleMarkings(plain), func(m marked) (c *candidate, err error) {
		c = &candidate{sample: s, probe: probe, settings: settings, marked: m}
		v := plain
		if m.css != "" {
			c.settings.Styles, v = map[string]string{HeadStyle: m.css}, nil
		}
		if _, err = c.weigh(v); err != nil || bytesOf(probe) < longEntry*c.entries {
			return c, err
		}
		return c.withSplits()
	})
	for _, c := range all {
		if best == nil || c.merit > best.merit+best.merit/50 {
			best = c
		}
	}
	return best, err
}

// longEntry is the length, in bytes, from which an average one suggests that others stand within it.
const longEntry = 2000

// weigh finds the candidate's best rules for what opens an entry, on a view of its probe. That is made if there is none.
func (c *candidate) weigh(v *view) (r *reading, err error) {
	if v == nil {
		if v, err = newView(c.probe, c.settings); err != nil {
			return nil, err
		}
	}
	c.Marking, c.lines, c.merit, c.entries = complete(c.Marking, v), len(v.lines), 0, 0
	if r, err = newReading(v, c.Marking); err != nil {
		return nil, err
	}
	if best, widest, merit := r.bestOpeners(); best != nil {
		c.merit, c.entries, c.firsts = merit, len(best.lines), slices.Compact([]ingest.Rule{r.rule(best), r.rule(widest)})
	}
	return r, nil
}

// read cuts a sample as the candidate says, and improves on a first rule for what opens an entry.
func (c *candidate) read(s *sample.Sample, first ingest.Rule) (*reading, []*opener, error) {
	v, err := newView(s, c.settings, kind{first.At, first.In})
	if err != nil {
		return nil, nil, err
	}
	r, err := newReading(v, c.Marking)
	if err != nil {
		return nil, nil, err
	}
	rules := r.improve(first)
	if len(r.openers()) < fewest {
		return nil, nil, ErrNoHeads
	}
	return r, rules, nil
}

// bestFirst compares the candidate's first rules by what can be built on them.
func (c *candidate) bestFirst() (ingest.Rule, error) {
	if len(c.firsts) == 1 {
		return c.firsts[0], nil
	}
	weights, err := ordered.Each(c.firsts, func(first ingest.Rule) (judge.Bits, error) {
		r, rules, err := c.read(c.probe, first)
		if err != nil {
			return 0, nil //nolint:nilerr // the other may do
		}
		return r.entries().series.Merit() - judge.Bits(len(rules))*judge.RuleCost*judge.MostOfAHead, nil
	})
	if err != nil {
		return ingest.Rule{}, err
	}
	return c.firsts[slices.Index(weights, slices.Max(weights))], nil
}

// complete improves the candidate on the whole sample.
func (c *candidate) complete() (*Layout, error) {
	first, err := c.bestFirst()
	if err != nil {
		return nil, err
	}
	r, rules, err := c.read(c.sample, first)
	if err != nil {
		return nil, err
	}
	e := r.entries()
	e.writeBounds(e.keepDictionary())
	e = r.entries()
	if !e.series.IsDictionary(r.callsItselfDictionary(), r.sizes(e.lines)) {
		return nil, ErrWeakHeads
	}
	for _, o := range rules {
		if slices.ContainsFunc(o.lines, func(i int) bool { return r.lines[i].opens }) {
			r.settings.Opens = append(r.settings.Opens, r.rule(o))
		}
	}
	r.settings.Wrapped = (r.settings.Lines || slices.Contains(r.settings.Split, eachLine)) && tally.Count(r.lines, func(l *line) bool { return !l.opens }) > len(e.lines)
	if c.sample.IsWhole() {
		r.marking.SeenWhole, r.marking.Lacks = true, r.lacks(e.lines)
	}
	return &Layout{Sample: c.sample, Settings: r.settings, Marking: r.marking, Styles: e.styles(), Keys: e.keys}, nil
}

// callsItselfDictionary looks at the pages' titles and first headings.
func (r *reading) callsItselfDictionary() bool {
	titled := tally.Count(r.Pages, func(page *sample.Page) bool { return terms.Mentions(page.Title, terms.Dictionary) })
	return 3*titled >= len(r.Pages) || len(r.Pages) <= 3 && slices.ContainsFunc(r.lines, func(l *line) bool {
		return l.container.Name == "h1" && terms.Mentions(l.text.Plain, terms.Dictionary)
	})
}

// lacks lists what none of some lines has at its head.
func (r *reading) lacks(lines []int) grammar.HeadParts {
	lacks := ^grammar.HeadParts(0)
	for _, i := range lines {
		lacks &^= r.lines[i].headParts
	}
	return lacks
}
