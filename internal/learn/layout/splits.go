package layout

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/ordered"
)

// splitPatterns lists the places within a block where a headword in the candidate's marking could start an entry.
func (c *candidate) splitPatterns() (patterns []string) {
	var head string
	switch {
	case c.Setting == grammar.Capitals:
		head = `\p{Lu}[\p{Lu}\pM'’-]{2,}[,.:]? `
	case c.Setting != grammar.Styled || c.Style == "link":
		return nil
	case c.Style == "bold":
		head = `<b>(?:<\w+>)*\pL[^.)<]`
	default:
		classes := entry.Classes{HeadStyle}
		head = `(?:<\w+>)*<` + classes.Tag(classes.Style(c.Style)) + `>(?:<\w+>)*\pL[^.)<]`
	}
	if !c.settings.Lines {
		patterns = append(patterns, `\n((?:[*†] ?)?`+head+`)`)
	}
	return append(patterns, `[.!?。] (`+head+`)`, `[.!?。] ?[—–] ?(`+head+`)`)
}

// withSplits has entries start within blocks too, where those that would belong with the others.
func (c *candidate) withSplits() (*candidate, error) {
	patterns := c.splitPatterns()
	alone, err := ordered.Each(patterns, c.withSplit)
	best := c
	for i := 0; i < len(alone) && err == nil; i++ {
		if best == c {
			best = alone[i]
		} else {
			best, err = best.withSplit(patterns[i])
		}
	}
	return best, err
}

// withSplit returns the candidate with one more pattern if that gains, and else as it is.
func (c *candidate) withSplit(expr string) (*candidate, error) {
	split := *c
	split.settings.Split = append(slices.Clip(c.settings.Split), expr)
	v, err := newView(c.probe, split.settings)
	if err != nil || len(v.lines) == c.lines {
		return c, err
	}
	r, err := split.weigh(v)
	if err != nil || split.merit <= c.merit || !r.piecesBelong(&split) {
		return c, err
	}
	return &split, nil
}

// piecesBelong weighs the entries that start within a block. A word made from the headword before it is rather a run-on.
func (r *reading) piecesBelong(c *candidate) bool {
	if r.open(c.firsts[0]) == nil {
		return false
	}
	e, total, pieces := r.entries(), judge.Bits(0), 0
	for n, i := range e.lines {
		if n > 0 && r.lines[i].isPiece {
			stem := []rune(e.keys[n-1])
			isDerived := strings.HasPrefix(e.keys[n], string(stem[:min(len(stem), max(3, len(stem)-2))]))
			total, pieces = total+e.belongs(i)+judge.Piece(isDerived), pieces+1
		}
	}
	areMost := pieces > 2*(len(e.lines)-pieces)
	return areMost && total >= 0 || total > 2*judge.Bits(pieces) && (e.series.Order.IsSorted() || e.areDescribed)
}
