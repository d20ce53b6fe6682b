package update

import (
	"sync/atomic"

	"github.com/dictproc/dictproc/corpus"
)

// commitRule decides whether a run's changes last. They do from the moment that an entry
// shows that the pages and the profile belong together. So a wrong path or profile
// changes nothing, and a long run can be interrupted.
type commitRule struct {
	store     *corpus.Writer
	witnesses map[int64]bool // the files whose entries would show it
	met       atomic.Bool
}

// newCommitRule takes only the inputs' pages as witnesses, or any page if the user named none.
func newCommitRule(store *corpus.Writer, p *plan, hasInputs bool) *commitRule {
	c := &commitRule{store: store, witnesses: map[int64]bool{}}
	hasEntries, readsAny := false, false
	for _, f := range p.files {
		if f.named == hasInputs {
			c.witnesses[f.file.ID], hasEntries = f.isRead(), hasEntries || f.action == keep && f.file.Entries > 0
		}
		readsAny = readsAny || f.isRead()
	}
	if hasEntries || !readsAny {
		c.meet()
	}
	return c
}

// sawEntry hears that a file has an entry. Several goroutines call it.
func (c *commitRule) sawEntry(file int64) {
	if !c.isMet() && c.witnesses[file] {
		c.meet()
	}
}

func (c *commitRule) meet() {
	c.met.Store(true)
	c.store.Confirm()
}

func (c *commitRule) isMet() bool { return c.met.Load() }
