package review

import (
	"slices"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// amendmentOf makes patches of what an editor has done.
func (t *transaction) amendmentOf(editor *Editor) (change Amendment, err error) {
	additions, withdrawn := editor.draft.Changes()
	// A patch of format 1 may hold in other entries too, and they keep it.
	elsewhere, err := t.marksOf(withdrawn)
	if err != nil {
		return change, err
	}
	elsewhere = slices.DeleteFunc(elsewhere, func(a patch.Addition) bool {
		return slices.ContainsFunc(editor.originals, func(o *patch.Original) bool { return o.Key() == a.On.Key() })
	})
	change.Remove = withdrawn
	change.Add, err = t.anchor(append(additions, elsewhere...))
	return change, err
}

// marksOf returns the stored marks of some patches.
func (t *transaction) marksOf(ids []string) (marks []patch.Addition, err error) {
	keys, err := t.db.MarkedBy(ids...)
	for _, key := range keys {
		o, err := t.db.Original(key)
		if err != nil {
			return nil, err
		}
		for _, m := range o.Marks {
			if slices.Contains(ids, m.Patch) {
				marks = append(marks, patch.Addition{Mark: m, On: o})
			}
		}
	}
	return marks, err
}

// anchor makes a patch of each mark.
func (t *transaction) anchor(marks []patch.Addition) (patches []patch.Patch, err error) {
	known := map[patch.Key]patch.Surroundings{}
	for _, m := range marks {
		around, found := known[m.On.Key()]
		if !found {
			if around, err = t.surroundings(m.On); err != nil {
				return nil, err
			}
			known[m.On.Key()] = around
		}
		patches = append(patches, patch.New(m.Mark, m.On, around, t.engine.Layout.Classes))
	}
	return patches, nil
}

// surroundings seeks an original's twins among its homographs, which the index has at hand.
func (t *transaction) surroundings(o *patch.Original) (around patch.Surroundings, err error) {
	if around.Before, err = t.db.Before(o); err != nil {
		return around, err
	}
	if around.Neighbours, err = t.neighbours(o, around.Before); err != nil {
		return around, err
	}
	unpatched, err := t.engine.Parse(t.ctx, []entry.Source{o.Source})
	if err != nil {
		return around, err
	}
	homographs, err := t.db.Homographs(&unpatched[0].Record)
	if err != nil {
		return around, err
	}
	seen := map[string]bool{}
	for other, err := range t.db.OriginalsLike(homographs, patch.FirstWord(o.Text.Plain)) {
		switch {
		case err != nil:
			return around, err
		case other.Key() == o.Key():
			around.Twin = around.Twins
		case other.Text.Plain == o.Text.Plain:
			around.Twins++
		case !seen[other.Text.Plain]:
			around.Homographs, seen[other.Text.Plain] = append(around.Homographs, other), true
		}
	}
	return around, nil
}

func (t *transaction) neighbours(o, previous *patch.Original) (n patch.Neighbours, err error) {
	next, err := t.db.After(o)
	if err != nil {
		return n, err
	}
	for ; previous != nil && previous.Text.Plain == o.Text.Plain; n.Repeats++ {
		previous, err = t.db.Before(previous)
	}
	n.Previous, n.Next = previous.Fingerprint(), next.Fingerprint()
	return n, err
}
