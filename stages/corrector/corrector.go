// Package corrector is the first stage. It finds the slips that a profile's rules
// describe, and rewrites an entry's text with those edits, the patches' and revision's.
package corrector

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/pattern"
)

// Rule replaces what Find matches. Replace may name Find's groups as $1.
type Rule struct {
	Find    string `toml:"find"`
	Replace string `toml:"replace"`
	Reason  string `toml:"reason"`
	Comment string `toml:"-"`
}

// Settings is the [corrector] table of a profile.
type Settings struct {
	Rules []Rule `toml:"rules,omitempty"`
}

// Corrector is safe for concurrent use.
type Corrector struct {
	rules    []Rule
	patterns []*pattern.Pattern
	any      *pattern.Pattern // spares most entries a pass for each rule
}

// New compiles the rules.
func New(settings Settings) (*Corrector, error) {
	c := &Corrector{rules: settings.Rules}
	var all []string
	for _, rule := range settings.Rules {
		p, err := pattern.Compile(rule.Find)
		switch {
		case err != nil:
		case p.MatchString(""):
			err = errors.New("find matches empty text; make it match the slip itself")
		case rule.Reason == "":
			err = errors.New(`a rule needs a reason, such as reason = "OCR reads l as 1"`)
		}
		if err != nil {
			return nil, &entry.SettingError{Key: "corrector.rules", Value: rule.Find, Err: err}
		}
		c.patterns = append(c.patterns, p)
		all = append(all, "(?:"+rule.Find+")")
	}
	if len(all) > 0 {
		var err error
		if c.any, err = pattern.Compile(strings.Join(all, "|")); err != nil {
			return nil, fmt.Errorf("corrector.rules: %w", err)
		}
	}
	return c, nil
}

// Plan returns what the patches and the rules do to an entry. A patch outranks a rule.
func (c *Corrector) Plan(source *entry.Source) entry.Plan {
	plan, found := source.Plan(), c.Find(source.Text.Plain)
	if plan.Edits == nil && plan.Forbidden == nil {
		plan.Edits = found
		return plan
	}
	for _, edit := range found {
		if edits, fits := plan.Edits.With(edit); fits && !slices.ContainsFunc(slices.Concat(plan.Forbidden, plan.Edits), edit.Same) {
			plan.Edits = edits
		}
	}
	return plan
}

// Find returns the edits that the rules call for. Every rule sees the source
// text, and where two overlap, the one that starts first wins.
func (c *Corrector) Find(text string) entry.Edits {
	if c.any == nil || !c.any.MatchString(text) {
		return nil
	}
	var found entry.Edits
	for i, p := range c.patterns {
		if !p.MatchString(text) {
			continue
		}
		for _, match := range p.Regexp().FindAllStringSubmatchIndex(text, -1) {
			replacement := string(p.Regexp().ExpandString(nil, c.rules[i].Replace, text, match))
			if edit := narrowed(match[0], text[match[0]:match[1]], replacement); edit.Old != edit.New {
				edit.Reason = c.rules[i].Reason
				found = append(found, edit)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b entry.Edit) int { return a.At - b.At })
	edits := found[:0]
	for _, edit := range found {
		if len(edits) == 0 || edit.At >= edits[len(edits)-1].End() {
			edits = append(edits, edit)
		}
	}
	return edits
}

// narrowed leaves out the context that a rule matched and kept, so that its styles survive.
func narrowed(at int, before, after string) entry.Edit {
	was, is := []rune(before), []rune(after)
	for len(was) > 0 && len(is) > 0 && was[0] == is[0] {
		at += len(string(was[0]))
		was, is = was[1:], is[1:]
	}
	for len(was) > 0 && len(is) > 0 && was[len(was)-1] == is[len(is)-1] {
		was, is = was[:len(was)-1], is[:len(is)-1]
	}
	return entry.Edit{By: entry.ByProfile, Kind: entry.TextEdit, At: at, Old: string(was), New: string(is)}
}

// Apply carries out the text edits. New text takes the style of what it
// replaces, or of what it follows.
func Apply(source entry.Text, edits entry.Edits) entry.Text {
	if !slices.ContainsFunc(edits, func(e entry.Edit) bool { return e.Kind == entry.TextEdit }) {
		return source
	}
	var plain strings.Builder
	plain.Grow(len(source.Plain) + 8)
	runs, pending := make([]entry.Run, 0, len(source.Runs)), source.Runs
	done := 0
	// keepRuns moves over the runs that start before a source offset.
	keepRuns := func(before int) {
		for ; len(pending) > 0 && int(pending[0].At) < before; pending = pending[1:] {
			run := entry.Run{At: int32(plain.Len() + max(int(pending[0].At)-done, 0)), Style: pending[0].Style}
			if last := len(runs) - 1; last >= 0 && runs[last].At == run.At {
				runs = runs[:last]
			}
			runs = append(runs, run)
		}
	}
	for _, edit := range edits {
		if edit.Kind == entry.TextEdit {
			keepRuns(edit.At + min(len(edit.Old), 1))
			plain.WriteString(source.Plain[done:edit.At])
			plain.WriteString(edit.New)
			done = edit.End()
		}
	}
	keepRuns(len(source.Plain))
	plain.WriteString(source.Plain[done:])
	return withOwnStyles(entry.Text{Plain: plain.String(), Runs: runs}, edits)
}

// withOwnStyles gives the text that edits have written the styles that they brought, if they did.
func withOwnStyles(text entry.Text, edits entry.Edits) entry.Text {
	var styled []entry.Replacement
	shift := 0
	for _, edit := range edits {
		if edit.Styled != nil {
			at := edit.At + shift
			styled = append(styled, entry.Replacement{From: at, To: at + len(edit.New), Text: *edit.Styled})
		}
		shift += len(edit.New) - len(edit.Old)
	}
	if styled == nil {
		return text
	}
	return text.Replace(styled)
}
