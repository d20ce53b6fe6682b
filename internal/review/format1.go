package review

import (
	"slices"

	"github.com/dictproc/dictproc/internal/review/apply"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// carryOverFormat1 has an amendment keep the effect of the other patches of format 1. One of those finds its entry
// as that format's splits and joins have left it. If it would lose its place with one that goes, it is made anew.
func (t *transaction) carryOverFormat1(change *Amendment) error {
	removed, err := t.db.PatchesByID(change.Remove)
	if err != nil || t.engine == nil || !slices.ContainsFunc(removed, func(p patch.Patch) bool { return p.IsFormat1() && p.Structural() }) {
		return err
	}
	rest, err := t.db.Patches()
	for err == nil {
		rest = slices.DeleteFunc(rest, func(p patch.Patch) bool { return !p.IsFormat1() || slices.Contains(change.Remove, p.ID()) })
		var moved []patch.Addition
		if moved, err = t.wouldMove(rest); moved == nil {
			break
		}
		var anew []patch.Patch
		anew, err = t.anchor(moved)
		change.Add = append(change.Add, anew...)
		for _, m := range moved {
			change.Remove = append(change.Remove, m.Patch)
		}
	}
	return err
}

// wouldMove returns the stored marks of those patches that would lose one, if they were the only ones of their format.
func (t *transaction) wouldMove(patches []patch.Patch) ([]patch.Addition, error) {
	located, err := apply.Locate(t.db.Reader, patches, t.engine.Layout.Classes)
	if err != nil {
		return nil, err
	}
	marks, err := t.marksOf(patch.IDs(patches))
	moved := map[string]bool{}
	for _, m := range marks {
		isSame := func(now *patch.Mark) bool { return now.Patch == m.Patch && now.At == m.At && now.Old == m.Old }
		moved[m.Patch] = moved[m.Patch] || !slices.ContainsFunc(located.Marks[m.On.Key()], isSame)
	}
	if marks = slices.DeleteFunc(marks, func(m patch.Addition) bool { return !moved[m.Patch] }); len(marks) == 0 {
		return nil, err
	}
	return marks, err
}
