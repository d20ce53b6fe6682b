package ordered_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/dictproc/dictproc/internal/ordered"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var errBad = errors.New("bad")

func TestMap(t *testing.T) {
	const count, never = 5000, -1
	for name, c := range map[string]struct {
		badItem, badWork, panicAt, stopAt int
		least, most                       int // results
		want                              string
	}{
		"all, in order":    {never, never, never, never, count, count, ""},
		"a bad item":       {1000, never, never, never, 1000, 1000, "bad"},
		"bad work":         {never, 1000, never, never, 500, 1000, "bad"},
		"a panic":          {never, never, 1000, never, 500, 1000, "a fault in dictproc: no such number"},
		"a loop that ends": {never, never, never, 10, 10, 10, ""},
	} {
		items := func(yield func(int, error) bool) {
			for i := range count {
				var err error
				if i == c.badItem {
					err = errBad
				}
				if !yield(i, err) {
					return
				}
			}
		}
		spell := func(batch []int) (texts []string, err error) {
			for _, i := range batch {
				switch i {
				case c.badWork:
					return nil, errBad
				case c.panicAt:
					panic("no such number")
				}
				texts = append(texts, strconv.Itoa(i))
			}
			return texts, nil
		}
		got, failure := 0, ""
		for text, err := range ordered.Map(items, func(*int) int { return 1 }, spell) {
			if err != nil {
				failure += err.Error()
				continue
			}
			if *text != strconv.Itoa(got) {
				t.Fatalf("%s: result %d is %s", name, got, *text)
			}
			got++
			if got == c.stopAt {
				break
			}
		}
		if got < c.least || got > c.most || !strings.HasPrefix(failure, c.want) || (failure == "") != (c.want == "") {
			t.Errorf("%s: %d results, and the error %q", name, got, failure)
		}
	}
}
