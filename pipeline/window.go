package pipeline

import (
	"sync"
	"time"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline/actor"
)

const (
	// A batch is large enough to make a message's cost vanish, and small enough to stay in a core's cache.
	batchEntries = 64
	batchBytes   = 24 << 10
	// slotBytes is the least credit that an entry takes, so credit bounds both entries and bytes.
	slotBytes = 512
)

// batch is a message: the indices of some slots that are due at the same stage.
type batch struct {
	slots   []int32
	call    *call     // nil if the results go to the sink
	handled int       // by the current stage; what a restarted actor goes on from
	sent    time.Time // if there is a Meter
}

// window holds the entries in flight.
type window struct {
	items   []Item
	credits *actor.Credits
	meter   *Meter

	mu   sync.Mutex
	free []int32
}

func newWindow(batches int) *window {
	size := batches * batchEntries
	w := &window{items: make([]Item, size), credits: actor.NewCredits(int64(size) * slotBytes), free: make([]int32, size)}
	for i := range w.free {
		w.free[i] = int32(size - 1 - i)
	}
	return w
}

// credit is what an entry takes. The cap lets any batch in when the window is empty.
func (w *window) credit(source *entry.Source) int64 {
	return int64(min(max(len(source.Text.Plain), slotBytes), len(w.items)*slotBytes/4))
}

func (w *window) creditFor(sources []entry.Source) (credit int64) {
	for i := range sources {
		credit += w.credit(&sources[i])
	}
	return credit
}

// admit puts sources whose credit has been taken into slots.
func (w *window) admit(sources []entry.Source, c *call) *batch {
	b := &batch{slots: make([]int32, len(sources)), call: c}
	w.mu.Lock()
	rest := len(w.free) - len(sources)
	copy(b.slots, w.free[rest:])
	w.free = w.free[:rest]
	w.mu.Unlock()
	for i, slot := range b.slots {
		w.items[slot].start(sources[i], c.nextPlace())
	}
	b.sent = w.meter.Now()
	return b
}

func (w *window) release(b *batch) {
	var credit int64
	for _, slot := range b.slots {
		credit += w.credit(&w.items[slot].Result.Source)
	}
	w.mu.Lock()
	w.free = append(w.free, b.slots...)
	w.mu.Unlock()
	w.credits.Return(credit)
}

// behaviour makes a stage's actors. A panic costs the item in hand and no other.
func (w *window) behaviour(blueprint Blueprint, stage Stage) actor.Behaviour[*batch] {
	return actor.Behaviour[*batch]{
		Start: func() func(*batch) {
			var step Step
			return func(b *batch) {
				start := w.meter.received(stage, b)
				for ; b.handled < len(b.slots); b.handled++ {
					if step == nil {
						step = blueprint[stage]() // here, a panic has an item to blame
					}
					it := &w.items[b.slots[b.handled]]
					it.next = step(it)
				}
				b.sent = w.meter.Worked(stage, start)
			}
		},
		Crashed: func(b *batch, cause *actor.Panic) {
			w.items[b.slots[b.handled]].fail(stage, cause)
			b.handled++
		},
	}
}

// route splits a handled batch by where its items go next.
func (w *window) route(b *batch, send func(Stage, *batch)) {
	var others [Finished + 1]*batch
	main, kept := w.items[b.slots[0]].next, b.slots[:0]
	for _, slot := range b.slots {
		next := w.items[slot].next
		if next == main {
			kept = append(kept, slot)
			continue
		}
		if others[next] == nil {
			others[next] = &batch{call: b.call, sent: b.sent}
		}
		others[next].slots = append(others[next].slots, slot)
	}
	b.slots, b.handled, others[main] = kept, 0, b
	for stage, part := range others {
		if part != nil {
			send(Stage(stage), part)
		}
	}
}
