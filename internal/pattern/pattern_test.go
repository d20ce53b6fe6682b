package pattern_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/dictproc/dictproc/internal/pattern"
)

var (
	atoms = strings.Fields(`a b k é 語 . (?s:.) \n \s \d \w \W \pL \p{Lu} [^a] [a-é] \x{fffd} ^ $ (?m:^) (?m:$) \b \B \A \z (?:) [^\s\S]`)
	chars = []string{"a", "a", "b", "A", "k", "\u212a", "é", "É", "語", "1", "_", " ", "\n", "\xff"}
)

func expression(r *rand.Rand, depth int) string {
	if depth == 0 {
		return atoms[r.IntN(len(atoms))]
	}
	a, b := expression(r, r.IntN(depth)), expression(r, depth-1)
	forms := []string{a + b, b + a, a + "|" + b, "(" + b + ")*", "(" + b + ")+?", "(?:" + b + ")?" + a, "(?:" + b + "){2,3}", "(?i:" + b + ")", "^(?:" + b + ")$"}
	return forms[r.IntN(len(forms))]
}

func text(r *rand.Rand, alphabet []string, size int) string {
	var s strings.Builder
	for range size {
		s.WriteString(alphabet[r.IntN(len(alphabet))])
	}
	return s.String()
}

// agree shares one pattern among goroutines, which build its states as they go.
func agree(t *testing.T, expr string, texts []string) {
	t.Helper()
	p, err := pattern.Compile(expr)
	if err != nil {
		t.Fatal(err)
	}
	re := regexp.MustCompile(expr)
	var running sync.WaitGroup
	for range 2 {
		running.Go(func() {
			for _, s := range texts {
				if want := re.MatchString(s); p.MatchString(s) != want || p.Match([]byte(s)) != want {
					t.Errorf("%s on %q: want %v", expr, s, want)
					return
				}
			}
		})
	}
	running.Wait()
}

func TestAgreesWithRegexp(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for i := 0; i < 1500 && !t.Failed(); i++ {
		texts := make([]string, 24)
		for j := range texts {
			texts[j] = text(r, chars, j%8)
		}
		agree(t, expression(r, i%5), texts)
	}
}

func TestAgreesPastItsMemoryBounds(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	var binary, wide []string
	for i := range rune(600) {
		binary = append(binary, text(r, []string{"a", "b"}, 40))
		wide = append(wide, string('一'+i)+text(r, []string{"a", "b"}, 1))
	}
	agree(t, `a[ab]{13}$`, binary) // needs 2¹⁴ states
	agree(t, `\p{Han}a`, wide)
}

func TestRefusesWhatRegexpRefuses(t *testing.T) {
	for _, expr := range []string{`(`, `a**`, `[z-a]`, `(?=a)`, `\1`, `a{1001}`} {
		if _, err := pattern.Compile(expr); err == nil {
			t.Errorf("%s compiled", expr)
		}
	}
}
