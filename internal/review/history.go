package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// maxSteps bounds a history.
const maxSteps = 100

// History is the saves that can be undone and redone. It is not safe for concurrent use.
type History struct {
	done, undone []*Step
	count        int
}

// Step is a save, or the undoing of one.
type Step struct {
	*Saved
	Number int // no other step has it, not even the same save when it is redone
}

// Record takes a new save.
func (h *History) Record(saved *Saved) *Step {
	h.undone = nil
	return h.push(&h.done, saved)
}

func (h *History) push(steps *[]*Step, saved *Saved) *Step {
	h.count++
	step := &Step{saved, h.count}
	*steps = append((*steps)[max(0, len(*steps)-maxSteps+1):], step)
	return step
}

// Find returns a step that can still be reversed, or nil, and whether it is an undoing.
func (h *History) Find(number int) (step *Step, isUndoing bool) {
	for i, one := range slices.Concat(h.done, h.undone) {
		if one.Number == number {
			return one, i >= len(h.done)
		}
	}
	return nil, false
}

// Latest returns the steps that Undo and Redo would reverse, or nil. It passes over those that have been reversed elsewhere, as in a shell.
func (h *History) Latest(db *corpus.Reader) (undo, redo *Step, err error) {
	if undo, err = latest(db, h.done); err == nil {
		redo, err = latest(db, h.undone)
	}
	return undo, redo, err
}

func latest(db *corpus.Reader, steps []*Step) (*Step, error) {
	for _, step := range slices.Backward(steps) {
		added, errAdded := db.PatchesByID(patch.IDs(step.Added))
		removed, errRemoved := db.PatchesByID(patch.IDs(step.Removed))
		if err := errors.Join(errAdded, errRemoved); err != nil || len(added) > 0 || len(removed) < len(step.Removed) {
			return step, err
		}
	}
	return nil, nil
}

// Refusals of Reverse. After either, the history no longer has the step.
var (
	errReversed  = errors.New("that has been undone or redone elsewhere already, so nothing was changed")
	errOverruled = errors.New("the same text has been corrected elsewhere since, so nothing was changed")
)

// Reverse undoes a save, or redoes one that was undone. It needn't be the latest, if no later one has touched its entries.
func (h *History) Reverse(ctx context.Context, d *Desk, number int) (*Step, error) {
	step, isUndoing := h.Find(number)
	if step == nil {
		return nil, errReversed
	}
	from, to := &h.done, &h.undone
	if isUndoing {
		from, to = to, from
	}
	saved, err := d.transact(ctx, false, func(t *transaction) error {
		later := slices.DeleteFunc(slices.Clone((*from)[slices.Index(*from, step)+1:]), func(other *Step) bool {
			return !slices.ContainsFunc(other.touched, func(key patch.Key) bool { return slices.Contains(step.touched, key) })
		})
		if inTheWay, err := latest(t.db.Reader, later); err != nil {
			return err
		} else if inTheWay != nil {
			return fmt.Errorf("“%s” is about the same entry and comes first, so nothing was changed", inTheWay.Did)
		}
		return t.reverse(step.Saved)
	})
	if err == nil || errors.Is(err, errReversed) || errors.Is(err, errOverruled) {
		*from = slices.DeleteFunc(*from, func(one *Step) bool { return one == step })
	}
	if err != nil {
		return nil, err
	}
	return h.push(to, saved), nil
}

func (t *transaction) reverse(saved *Saved) error {
	own := slices.Concat(saved.Added, saved.Removed)
	known := slices.Concat(saved.beside, patch.IDs(own))
	beside, err := t.db.PatchesBeside(own)
	if err != nil {
		return err
	}
	// A later correction of the same words was made on the text as this one left it.
	for _, other := range beside {
		if !slices.Contains(known, other.ID()) && slices.ContainsFunc(own, func(p patch.Patch) bool { return p.Touches(other) }) {
			return errOverruled
		}
	}
	before, err := t.db.PatchesIn(patch.Overlapped)
	if err != nil {
		return err
	}
	if err := t.amend(Amendment{Add: saved.Removed, Remove: patch.IDs(saved.Added)}); err != nil {
		return err
	} else if len(t.Added)+len(t.Removed) == 0 {
		return errReversed
	}
	after, err := t.db.PatchesIn(patch.Overlapped)
	if err != nil {
		return err
	}
	// Nor may a patch of format 1, which has no place to compare, push one aside.
	if slices.ContainsFunc(after, func(id string) bool { return !slices.Contains(before, id) && !slices.Contains(patch.IDs(t.Added), id) }) {
		return errOverruled
	}
	t.Did = saved.Did
	return t.showChanged()
}
