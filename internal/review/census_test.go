package review_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/review"
)

// shelf has entries in order, but for a few that stray.
func shelf() string {
	var page strings.Builder
	for i := range 60 {
		headword := fmt.Sprintf("ba%c%c", 'a'+i/26, 'a'+i%26)
		if i%15 == 7 {
			headword = fmt.Sprintf("zy%c", 'a'+i/15)
		}
		fmt.Fprintf(&page, "<p class=e><b>%s</b> n. thing %d\n", headword, i)
	}
	return page.String()
}

func (b *book) doubted() (headwords []string, trust lexicon.Trust) {
	b.read(func(db *lexicon.Lexicon) {
		omissions, err := db.Omissions()
		b.check(err)
		trust, err = db.Trust(omissions)
		b.check(err)
		for _, record := range b.records(db) {
			if record.Doubts != nil {
				headwords = append(headwords, record.Headword)
			}
		}
	})
	return headwords, trust
}

func TestHeadwordsFarOutOfOrderAreDoubted(t *testing.T) {
	b := newBook(t, shelf())
	if got, trust := b.doubted(); !slices.Equal(got, []string{"zya", "zyb", "zyc", "zyd"}) || trust.Doubted() != 4 {
		t.Errorf("got %q, counted as %d", got, trust.Doubted())
	}
}

func TestACensusChangedInPlaceEqualsANewOne(t *testing.T) {
	for seed := range uint64(4) {
		dice, b := rand.New(rand.NewPCG(seed, 16)), newBook(t, shelf())
		b.derived()
		for step := range 12 {
			at := dice.IntN(len(b.shown()))
			headword := fmt.Sprintf([]string{"qu%c", "bab%c"}[dice.IntN(2)], 'a'+step)
			text := entry.Text{Plain: headword + " n. a thing", Runs: []entry.Run{{Style: entry.Bold}, {At: int32(len(headword))}}}
			_, err := b.desk.Edit(t.Context(), func(db *lexicon.Lexicon, e *engine.Engine) (*review.Editor, error) {
				return b.editor(db, e, at, func(e *review.Editor) error {
					if step%4 == 3 {
						e.Ignore()
						return nil
					}
					return e.Replace(text)
				})
			})
			b.check(err)
		}
		_, trust := b.doubted()
		want := fmt.Sprint(b.derived(), trust)
		b.run(true)
		_, trust = b.doubted()
		if got := fmt.Sprint(b.derived(), trust); got != want {
			t.Fatalf("seed %d: a forced run gave\n%s\nwant\n%s", seed, got, want)
		}
	}
}

func TestACensusInWindowsEqualsOneOfTheWhole(t *testing.T) {
	spelled := func(b *book) string {
		headwords, trust := b.doubted()
		return fmt.Sprint(headwords, trust)
	}
	// A second page makes the later run count from the database.
	twice := func() string {
		b := newBook(t, shelf())
		first := spelled(b)
		b.write("b.html", shelf())
		b.run(false)
		return first + spelled(b)
	}
	want, most := twice(), lexicon.MaxGlances
	defer func() { lexicon.MaxGlances = most }()
	for lexicon.MaxGlances = 13; lexicon.MaxGlances < 24; lexicon.MaxGlances++ {
		if got := twice(); got != want {
			t.Fatalf("windows of %d gave\n%s\nwant\n%s", lexicon.MaxGlances, got, want)
		}
	}
}

func TestARepairThatRecursIsDoubted(t *testing.T) {
	b := newBook(t, strings.Replace(shelf(), " n. thing 1", " n thing 1", 10))
	if _, trust := b.doubted(); trust.Doubts[0] != (lexicon.Count{Name: "a repair recurs so often that the grammar may be at fault", Entries: 10}) {
		t.Errorf("got %v", trust.Doubts)
	}
}
