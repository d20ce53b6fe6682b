package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/source"
)

var (
	damages = flag.Int("damages", 200, "how many characters TestALostCharacterCostsLittle deletes, one at a time")
	seed    = flag.Uint64("seed", 1, "of the tests that damage or cut pages")
)

var markup = regexp.MustCompile(`(?s)<!--.*?-->|<[!?/a-zA-Z][^<>]*>`)

// victim is a page to damage.
type victim struct {
	name    string
	engine  *engine.Engine
	page    *source.Page
	html    string
	entries []entry.Source
	targets []int // the offsets of the quotes and angle brackets in its markup
}

func (v *victim) load(t *testing.T) {
	t.Helper()
	if v.html != "" {
		return
	}
	v.html = textOf(t, v.page)
	v.entries, _ = cutPage(t, v.engine, source.Snippet(v.page.Name, v.html))
	for _, tag := range markup.FindAllStringIndex(v.html, -1) {
		for at := tag[0]; at < tag[1]; at++ {
			if strings.IndexByte(`"<>`, v.html[at]) >= 0 {
				v.targets = append(v.targets, at)
			}
		}
	}
}

func textOf(t *testing.T, page *source.Page) string {
	t.Helper()
	text, err := page.Text()
	if err != nil {
		t.Fatal(err)
	}
	defer text.Close()
	all, err := io.ReadAll(text)
	if err != nil {
		t.Fatal(err)
	}
	return string(all)
}

func TestALostCharacterCostsLittle(t *testing.T) {
	t.Parallel()
	var dictionaries [][]*victim
	for _, d := range knownDictionaries(t) {
		if d.name == "awkward" {
			continue // a snippet has no linked files
		}
		var victims []*victim
		for _, page := range inspectedPages(t, d.engine, d.folder) {
			victims = append(victims, &victim{name: d.name, engine: d.engine, page: page})
		}
		dictionaries = append(dictionaries, victims)
	}
	random, changed := rand.New(rand.NewPCG(*seed, 0)), map[int]int{}
	for range *damages {
		victims := dictionaries[random.IntN(len(dictionaries))]
		v := victims[random.IntN(len(victims))]
		v.load(t)
		at := v.targets[random.IntN(len(v.targets))]
		damaged, _ := cutPage(t, v.engine, source.Snippet(v.page.Name, v.html[:at]+v.html[at+1:]))
		count, fault := judgeDamage(v.entries, damaged)
		changed[count]++
		if fault != "" {
			t.Errorf("%s/%s without the middle of %q: %s", v.name, v.page.Name, v.html[max(0, at-40):min(len(v.html), at+41)], fault)
		}
	}
	t.Logf("damages, by the entries that they changed: %v", changed)
	if changed[0] == *damages {
		t.Error("no damage was noticed")
	}
}

// judgeDamage counts the entries that differ, be it only by a doubt.
func judgeDamage(before, after []entry.Source) (changed int, fault string) {
	same := func(a, b entry.Source) bool {
		return a.Text.Plain == b.Text.Plain && a.Page == b.Page && slices.Equal(a.Text.Runs, b.Text.Runs) && slices.Equal(a.Annotations, b.Annotations)
	}
	for len(before) > 0 && len(after) > 0 && same(before[0], after[0]) {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && same(before[len(before)-1], after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	// The copies of a shared block are one place.
	isShared := len(after) > 0 && len(after) == len(before) && after[0].Text.StyleAt(len(after[0].Text.Plain)-1)&entry.Shared != 0
	if changed = max(len(before), len(after)); changed > 2 && !isShared {
		return changed, fmt.Sprintf("%d entries became %d", len(before), len(after))
	}
	var letters []string
	for _, s := range before {
		letters = append(letters, lettersOf(s.Text.Plain))
	}
	doubted := false
	for _, s := range after {
		hasDoubts := s.Annotations.Doubts() != nil
		if !hasDoubts && !slices.Contains(letters, lettersOf(s.Text.Plain)) {
			return changed, fmt.Sprintf("no doubt about %q", s.Text.Plain)
		}
		doubted = doubted || hasDoubts
	}
	if len(after) < len(before) && !doubted {
		return changed, "an entry is gone, with no doubt"
	}
	return changed, ""
}
