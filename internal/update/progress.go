package update

import "sync/atomic"

// progress counts a run's work in bytes of input. Several goroutines use it.
type progress struct {
	report      func(share float64) // may be nil
	total, done atomic.Int64
}

func (p *progress) expect(bytes int64) { p.total.Add(bytes) }

func (p *progress) advance(bytes int) {
	const step = 32 << 10
	if p.report == nil {
		return
	}
	if done := p.done.Add(int64(bytes)); done/step != (done-int64(bytes))/step {
		p.report(min(1, float64(done)/float64(p.total.Load())))
	}
}
