package pipeline

import (
	"sync/atomic"
	"time"
)

// Meter adds up where a runner's time goes. A nil Meter measures nothing.
type Meter struct {
	busy, waited, batches [Finished + 1]atomic.Int64
}

// Busy is the time that a stage, or the sink, has worked.
func (m *Meter) Busy(stage Stage) time.Duration { return time.Duration(m.busy[stage].Load()) }

// Wait is the mean time that a batch lay in one of a stage's mailboxes.
func (m *Meter) Wait(stage Stage) time.Duration {
	return time.Duration(m.waited[stage].Load() / max(m.batches[stage].Load(), 1))
}

// Now is the time to pass to Worked.
func (m *Meter) Now() time.Time {
	if m == nil {
		return time.Time{}
	}
	return time.Now()
}

// Worked counts the time since a start as a stage's, and returns the time.
func (m *Meter) Worked(stage Stage, start time.Time) time.Time {
	now := m.Now()
	if m != nil {
		m.busy[stage].Add(int64(now.Sub(start)))
	}
	return now
}

// received counts a batch's wait, which began when the last stage let go of it.
func (m *Meter) received(stage Stage, b *batch) time.Time {
	now := m.Now()
	if m != nil {
		m.waited[stage].Add(int64(now.Sub(b.sent)))
		m.batches[stage].Add(1)
	}
	return now
}
