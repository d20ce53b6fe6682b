package web

import (
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
)

// button undoes or redoes a step.
type button struct {
	Value, Did string
}

// notice says what a save has done. Only the tab that made the save is sent to it, so its key undoes no other tab's.
type notice struct {
	button
	IsUndoing      bool
	Added, Removed []patch.Brief
	More           int // patches
	Entries        []*entry.Parsed
	Others         int
}

// maxBriefs bounds each of a notice's lists.
const maxBriefs = 5

// addHistory gives a frame its buttons, and its notice if the address names a step.
func (s *Server) addHistory(v visit, f *frame) error {
	undo, redo, err := s.history.Latest(v.db.Reader)
	f.Undo, f.Redo = s.button(undo), s.button(redo)
	step, isUndoing := s.history.Find(s.numberOf(v.URL.Query().Get("did")))
	if step == nil {
		return err
	}
	n := &notice{button: *s.button(step), IsUndoing: isUndoing, Added: briefs(step.Added), Removed: briefs(step.Removed), Entries: step.Entries, Others: step.Others}
	n.More = len(step.Added) + len(step.Removed) - len(n.Added) - len(n.Removed)
	if len(n.Entries) == 1 && n.Entries[0].ID == f.entry {
		n.Entries = nil // the page shows it
	}
	f.Notice = n
	return err
}

func (s *Server) button(step *review.Step) *button {
	if step == nil {
		return nil
	}
	return &button{s.nameOf(step), step.Did}
}

func briefs(patches []patch.Patch) (all []patch.Brief) {
	for _, p := range patches[:min(len(patches), maxBriefs)] {
		all = append(all, p.Brief())
	}
	return all
}
