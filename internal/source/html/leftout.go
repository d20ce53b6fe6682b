package html

import "github.com/dictproc/dictproc/internal/source/block"

// leftOutText gathers what is left out of the block in hand, or since the last one.
type leftOutText struct {
	text    block.TextBuilder // of current
	current block.Block
	earlier []block.Block
}

func (l *leftOutText) reset() {
	l.text.Reset()
	l.earlier = l.earlier[:0]
}

func (r *reader) leaveOut(around *element, why block.Reason, text []byte, line int) {
	const piece = 64 << 10
	l := &r.leftOut
	if l.text.Len() > piece && r.text.Len() == 0 {
		r.emitLeftOut(true)
	} else if l.text.Len() > 0 && (l.current.LeftOut != why || l.text.Len() > piece) {
		l.current.Text = l.text.Finish()
		l.earlier = append(l.earlier, l.current.Clone())
		l.text.Reset()
	}
	if l.text.Len() == 0 {
		l.current = block.Block{Line: line, Element: &around.Element, LeftOut: why}
	}
	l.text.Add(text, 0, around.pre)
}

func (r *reader) emitLeftOut(alone bool) {
	l := &r.leftOut
	if l.text.Len() == 0 && len(l.earlier) == 0 {
		return
	}
	for i := range l.earlier {
		l.earlier[i].Alone = alone
		r.send(&l.earlier[i])
	}
	if l.text.Len() > 0 {
		l.current.Text, l.current.Alone = l.text.Finish(), alone
		r.send(&l.current)
	}
	l.reset()
}
