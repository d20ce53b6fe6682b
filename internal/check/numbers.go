package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

var romans = strings.Fields("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx")

// ordinals reads a number as arabic, roman and a letter, with 0 where it is none: "i" is two of them.
func ordinals(number string) (values [3]int) {
	number = spell.Fold(number)
	values[0], _ = strconv.Atoi(number)
	values[1] = slices.Index(romans, number) + 1
	if len(number) == 1 {
		values[2] = strings.Index("abcdefghijklmnopqrstuvwxyz", number) + 1
	}
	return values
}

// skips reports whether two numbers of one series fail to follow each other. A series may start again.
func skips(last, next string) (sameSeries bool) {
	x, y := ordinals(last), ordinals(next)
	for i := range x {
		if y[i] == 1 || x[i] > 0 && y[i] == x[i]+1 {
			return false
		}
		sameSeries = sameSeries || x[i] > 0 && y[i] > 0
	}
	return sameSeries && (last != "i" || next != "k") // many books have no j
}

func (b *book) checkSenses(at int, r *entry.Record) {
	if r.Status == entry.Partial || r.Status == entry.Failed {
		return // the missing sense may be in the unparsed text
	}
	r.Walk(func(n *entry.Node) {
		last := ""
		for _, sense := range n.Senses {
			if sense.N == "" {
				continue
			}
			if skips(last, sense.N) {
				b.report(Sense, at, "in %q, sense %s follows sense %s", r.Headword, sense.N, last)
			} else if last == "" && n.Senses[0].N != "" && ordinals(sense.N)[0] > 2 {
				b.report(Sense, at, "in %q, the senses start at %s", r.Headword, sense.N)
			}
			last = sense.N
		}
	})
}

func (b *book) checkHomographs() {
	last := map[string]int{}
	for at, h := range b.heads {
		fold := spell.Fold(h.word)
		// An entry without a number may be the first of its series.
		if want := last[fold] + 1; h.homograph > 1 && h.homograph != want {
			b.report(Homograph, at, "%q is homograph %d, where %d is due", h.word, h.homograph, want)
		}
		if h.homograph > 0 || last[fold] == 0 {
			last[fold] = max(h.homograph, 1)
		}
	}
}
