package review_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review"
	"github.com/dictproc/dictproc/internal/review/patch"
)

var seeds = flag.Int("seeds", 12, "how many sequences of changes to try")

// trial does the same to a database and to a model.
type trial struct {
	*book
	*model
	dice    *rand.Rand
	history review.History
	typed   int
}

func TestRandomCorrectionsAgreeWithAModel(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			dice := rand.New(rand.NewPCG(uint64(seed), 15))
			m := newModel(dice)
			r := &trial{book: newBook(t, strings.Join(m.blocks, "\n")), model: m, dice: dice}
			r.derived() // from here on the indexes are changed in place
			for step := range 40 {
				r.step()
				r.agree("that")
				if step%20 == 19 {
					r.survive()
				}
			}
		})
	}
}

func (r *trial) agree(after string) {
	r.Helper()
	if got, want := r.shown(), r.texts(); !slices.Equal(got, want) {
		r.Fatalf("after %s the entries are\n%q, want\n%q", after, got, want)
	}
}

// survive checks that the result is the same in a new database, after a forced run, and after an edit of the page elsewhere.
func (r *trial) survive() {
	want := r.derived()
	fresh := newBook(r.T, strings.Join(r.blocks, "\n"))
	patches := r.patchFile()
	r.dice.Shuffle(len(patches), func(i, j int) { patches[i], patches[j] = patches[j], patches[i] })
	_, err := fresh.desk.Amend(r.Context(), review.Amendment{Add: patches})
	r.check(err)
	if got := fresh.derived(); got != want {
		r.Fatalf("an import gave\n%s\nwant\n%s", got, want)
	}
	r.run(true)
	if got := r.derived(); got != want {
		r.Fatalf("a forced run gave\n%s\nwant\n%s", got, want)
	}

	// The new entry shifts every line and ordinal. No join reaches back to it.
	if first := r.entries()[0][0]; r.has("join", r.cells[first]) {
		return
	}
	added := []*cell{{&word{"ant", "", false}, true}}
	for text := range strings.FieldsSeq(fmt.Sprint("n. number ", len(r.blocks))) {
		added = append(added, &cell{&word{text, " ", false}, false})
	}
	added = append(added, &cell{&word{"From", "\n\n", true}, false}, &cell{&word{"nowhere", " ", true}, false})
	r.cells = append(added, r.cells...)
	r.blocks = append([]string{fmt.Sprint("<p class=e><b>ant</b> n. number ", len(r.blocks)), "<p>From nowhere"}, r.blocks...)
	r.write("a.html", strings.Join(r.blocks, "\n"))
	r.run(false)
	r.agree("an edit of the page")
	r.derived()
}

func (r *trial) step() {
	entries := r.entries()
	index := r.dice.IntN(len(entries))
	cells := entries[index]
	switch at := r.dice.IntN(len(cells)); r.dice.IntN(12) {
	case 0, 1, 2:
		r.editWord(index, cells, at)
	case 3, 4:
		r.split(index, cells, at)
	case 5, 6:
		r.join(index, entries)
	case 7:
		r.ignore(index, entries)
	case 8:
		r.remove()
	case 9, 10:
		r.reverseLatest(true)
	default:
		r.reverseLatest(false)
	}
}

// change returns the ids of the patches that it adds.
func (r *trial) change(index int, what string, edit func(*review.Editor) error) []string {
	r.Logf("%s in entry %d", what, index)
	saved := r.edit(index, edit)
	r.history.Record(saved)
	r.save()
	return patch.IDs(saved.Added)
}

func (r *trial) editWord(index int, cells []int, at int) {
	_, ranges := r.text(cells)
	w := r.cells[cells[at]].word
	r.typed++
	typed := fmt.Sprintf("X%dX", r.typed)
	ids := r.change(index, "put "+typed+" for "+w.text, func(e *review.Editor) error {
		text, from := e.Text(), ranges[at][0]
		styled := entry.Text{Plain: typed, Runs: []entry.Run{{Style: text.StyleAt(from)}}}
		return e.Replace(entry.Concat(text.Slice(0, from), styled, text.Slice(ranges[at][1], len(text.Plain))))
	})
	r.set(correction{kind: "edit", word: w}, typed, strings.Join(ids, " "))
}

func (r *trial) split(index int, cells []int, at int) {
	if at == 0 {
		return
	}
	_, ranges := r.text(cells)
	c, wasCut := r.cells[cells[at]], r.isCut(cells[at])
	ids := r.change(index, "split before "+c.text, func(e *review.Editor) error { return e.Split(ranges[at][0]) })
	delete(r.corrections, correction{kind: "join", cell: c})
	if !wasCut {
		r.set(correction{kind: "split", cell: c}, "", strings.Join(ids, " "))
	}
}

func (r *trial) join(index int, entries [][]int) {
	if index == 0 {
		return
	}
	first := entries[index][0]
	c := r.cells[first]
	ids := r.change(index, "join", (*review.Editor).Join)
	if !c.opens && slices.Contains(entries[index-1], first-1) {
		delete(r.corrections, correction{kind: "split", cell: c})
	} else {
		r.set(correction{kind: "join", cell: c}, "", strings.Join(ids, " "))
	}
}

func (r *trial) ignore(index int, entries [][]int) {
	if len(entries) < 4 {
		return
	}
	ids := r.change(index, "ignore", func(e *review.Editor) error { e.Ignore(); return nil })
	// Each stretch is a patch.
	var stretches []int
	for _, i := range entries[index] {
		stretches = append(stretches, 0)
		if n := len(stretches) - 1; n > 0 && r.isCut(i) {
			stretches[n] = stretches[n-1] + 1
		} else if n > 0 {
			stretches[n] = stretches[n-1]
		}
	}
	for n, i := range entries[index] {
		r.set(correction{kind: "ignore", cell: r.cells[i]}, "", ids[stretches[n]])
	}
}

func (r *trial) remove() {
	var held []string
	for _, c := range r.corrections {
		held = append(held, c.patches)
	}
	if held == nil {
		return
	}
	slices.Sort(held)
	ids := held[r.dice.IntN(len(held))]
	r.Log("remove", ids)
	saved, err := r.desk.Amend(r.Context(), review.Amendment{Remove: strings.Fields(ids)})
	r.check(err)
	r.history.Record(saved)
	r.save()
	maps.DeleteFunc(r.corrections, func(_ correction, c struct{ text, patches string }) bool { return c.patches == ids })
}

func (r *trial) reverseLatest(undo bool) {
	step, redo := r.latest(&r.history)
	from, to := &r.done, &r.undone
	if !undo {
		step, from, to = redo, to, from
	}
	if (step == nil) != (len(*from) == 0) {
		r.Fatalf("the history offers %v, and the model has %d steps", step, len(*from))
	} else if step == nil {
		return
	}
	r.Log("reverse", step.Did)
	_, err := r.history.Reverse(r.Context(), r.desk, step.Number)
	r.check(err)
	r.reverse(from, to)
}
