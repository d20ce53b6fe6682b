package patch_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
)

var seeds = flag.Int("seeds", 400, "how many sequences of changes to try")

var classes entry.Classes

func parse(t testing.TB, markup string) entry.Text {
	t.Helper()
	text, err := classes.ParseMarkup(markup)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// originalsOf makes the entries of a page, one to a line.
func originalsOf(t testing.TB, hash string, markups ...string) (originals []*patch.Original) {
	for i, markup := range markups {
		originals = append(originals, &patch.Original{Path: "a.html", Hash: hash, Source: entry.Source{File: 1, Ordinal: i, Line: i + 1, Text: parse(t, markup)}})
	}
	return originals
}

func search(patches []patch.Patch, originals []*patch.Original) patch.Search {
	return patch.Search{Patches: patches, Originals: func(yield func(*patch.Original, error) bool) {
		for _, o := range originals {
			if bare := (patch.Original{Source: o.Source, Path: o.Path, Hash: o.Hash}); !yield(&bare, nil) {
				return
			}
		}
	}}
}

// shown returns the markup of the entries that some patches make.
func shown(t testing.TB, patches []patch.Patch, originals []*patch.Original) (markups []string) {
	for source, err := range patch.Apply(search(patches, originals)) {
		if err != nil {
			t.Fatal(err)
		}
		markups = append(markups, classes.Markup(patch.Shown(&source)))
	}
	return markups
}

// edited returns the patches after a change to the entry of an index. It takes them through their file.
func edited(t testing.TB, patches []patch.Patch, originals []*patch.Original, index int, change func(*patch.Draft) error) ([]patch.Patch, error) {
	located, err := patch.Locate(search(patches, originals))
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range originals {
		o.Marks = located.Marks[o.Key()]
	}
	isIt := func(*patch.Entry) bool { index--; return index < 0 }
	d := patch.NewDraft(originals, isIt, "", time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))
	if err := change(d); err != nil {
		return patches, err
	}
	additions, withdrawn := d.Changes()
	patches = slices.DeleteFunc(slices.Clone(patches), func(p patch.Patch) bool { return slices.Contains(withdrawn, p.ID()) })
	for _, a := range additions {
		patches = append(patches, patch.New(a.Mark, a.On, surroundings(originals, a.On), classes))
	}
	var file bytes.Buffer
	if err := patch.Write(&file, patches); err != nil {
		t.Fatal(err)
	}
	if patches, err = patch.Read("file", &file); err != nil {
		t.Fatal(err)
	}
	return patches, nil
}

func surroundings(originals []*patch.Original, o *patch.Original) (around patch.Surroundings) {
	for i, other := range originals {
		switch isTwin := other.Text.Plain == o.Text.Plain; {
		case i == o.Ordinal:
			around.Twin = around.Twins
		case isTwin:
			around.Twins++
		default:
			around.Homographs = append(around.Homographs, other)
		}
		if i == o.Ordinal-1 {
			around.Before = other
		}
		if i < o.Ordinal && other.Text.Plain == o.Text.Plain {
			around.Repeats++
		} else if i < o.Ordinal {
			around.Previous, around.Repeats = other.Fingerprint(), 0
		} else if i == o.Ordinal+1 {
			around.Next = other.Fingerprint()
		}
	}
	return around
}

func join(d *patch.Draft) error { return d.Join(nil) }

// session makes random changes anywhere: within words, over seams, in what was typed before.
type session struct {
	*testing.T
	*rand.Rand
	originals []*patch.Original
	patches   []patch.Patch
	log       []string
}

func (s *session) String() string {
	lines := slices.Clone(s.log)
	for _, p := range s.patches {
		lines = append(lines, fmt.Sprintf("  %s in %d at %d, %g: %q → %q", p.Action, p.Place.Ordinal, p.Place.At, p.Place.Order, p.Old, p.New))
	}
	return strings.Join(lines, "\n")
}

func (s *session) markup(count int) (markup string) {
	pieces := []string{"a", "é", "è", "字", "word ", "word ", " ", " ", "\n\n", "<br>", ".", "<b>", "</b>", "<i>", "</i>", "&lt;", "&amp;amp;"}
	for range count {
		markup += pieces[s.IntN(len(pieces))]
	}
	return markup
}

func (s *session) offset(text entry.Text) int {
	at := s.IntN(len(text.Plain) + 1)
	for at < len(text.Plain) && !utf8.RuneStart(text.Plain[at]) {
		at++
	}
	return at
}

// step makes one change, and returns the entries that should come of it.
func (s *session) step(want []string) []string {
	index := s.IntN(len(want))
	text := parse(s, want[index])
	var change func(*patch.Draft) error
	switch at := s.offset(text); s.IntN(9) {
	case 0, 1:
		first, second := text.Slice(0, at).Tidy(), text.Slice(at, len(text.Plain)).Tidy()
		if first.Plain == "" || second.Plain == "" {
			return want
		}
		s.log = append(s.log, fmt.Sprintf("split %d at %d", index, at))
		change = func(d *patch.Draft) error { _, err := d.Split(at); return err }
		want = slices.Replace(want, index, index+1, classes.Markup(first), classes.Markup(second))
	case 2, 3:
		return s.join(want, index)
	case 4:
		if len(want) < 3 || s.IntN(2) == 0 {
			return want
		}
		s.log = append(s.log, fmt.Sprintf("ignore %d", index))
		change = func(d *patch.Draft) error { d.Ignore(); return nil }
		want = slices.Delete(want, index, index+1)
	case 5:
		return s.accept(want, index)
	default:
		for range 1 + s.IntN(2) {
			from, to := s.offset(text), s.offset(text)
			if to < from || s.IntN(2) == 0 {
				to = from
			}
			typed, _ := classes.ParseFragment(s.markup(s.IntN(5)))
			text = entry.Concat(text.Slice(0, from), typed, text.Slice(to, len(text.Plain))).Tidy()
		}
		if text.Plain == "" {
			return want
		}
		want[index] = classes.Markup(text)
		s.log = append(s.log, fmt.Sprintf("edit %d to %q", index, want[index]))
		change = func(d *patch.Draft) error { return d.Replace(text) }
	}
	s.change(index, change)
	return want
}

func (s *session) change(index int, change func(*patch.Draft) error) {
	var err error
	if s.patches, err = edited(s, s.patches, s.originals, index, change); err != nil {
		s.Fatalf("%v after\n%s", err, s)
	}
}

// accept inserts a bracket into the source, as revision may.
func (s *session) accept(want []string, index int) []string {
	s.change(index, func(d *patch.Draft) error {
		var edits entry.Edits
		if d.Entry.Patched != nil {
			edits = d.Entry.Patched.Edits
		}
		bracket := entry.Edit{Kind: entry.TextEdit, At: s.offset(d.Entry.Text), New: ")"}
		edits, fits := edits.With(bracket)
		if !fits || strings.HasSuffix(d.Entry.Text.Plain[:bracket.At], "\n") {
			return nil
		}
		s.log = append(s.log, fmt.Sprintf("accept in %d at %d", index, bracket.At))
		want[index] = classes.Markup(patch.Shown(&entry.Source{Text: d.Entry.Text, Patched: &entry.Plan{Edits: edits}}).Tidy())
		return d.Accept(bracket)
	})
	return want
}

// join lets the white space between the halves be any, since two that were split get back what stood there.
func (s *session) join(want []string, index int) []string {
	if index == 0 {
		return want
	}
	s.log = append(s.log, fmt.Sprintf("join %d", index))
	s.change(index, join)
	got := shown(s, s.patches, s.originals)[index-1]
	for _, space := range []string{"", " ", "\n", "\n\n"} {
		if got == classes.Markup(entry.Concat(parse(s, want[index-1]), entry.Text{Plain: space}, parse(s, want[index])).Tidy()) {
			return slices.Replace(want, index-1, index+1, got)
		}
	}
	s.Fatalf("%q and %q gave %q after\n%s", want[index-1], want[index], got, s)
	return nil
}

// Each change gives just what was asked for and leaves all other entries alone, in whatever order the patches
// stand, and whichever of the earlier ones have been taken back.
func TestAnyChangeGivesWhatWasAskedFor(t *testing.T) {
	for seed := range *seeds {
		s := &session{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
		var markups []string
		for range 4 {
			markups = append(markups, "head"+s.markup(s.IntN(14)))
		}
		markups = append(markups, markups[3], markups[0])
		s.originals, s.log = originalsOf(t, "hash", markups...), []string{fmt.Sprintf("seed %d: %q", seed, markups)}
		want := shown(t, nil, s.originals)
		for range 30 {
			want = s.step(want)
			s.Shuffle(len(s.patches), func(i, j int) { s.patches[i], s.patches[j] = s.patches[j], s.patches[i] })
			if got := shown(t, s.patches, s.originals); !slices.Equal(got, want) {
				t.Fatalf("\n got %q\nwant %q\nafter\n%s", got, want, s)
			}
			if len(s.patches) > 0 && s.IntN(5) == 0 {
				s.log = append(s.log, fmt.Sprintf("remove %s at %d", s.patches[0].Brief(), s.patches[0].Place.At))
				s.patches = s.patches[1:]
				want = shown(t, s.patches, s.originals)
			}
		}
	}
}

// Wherever an entry with a shared block is changed, the other copy follows as far as the block goes, and no further.
func TestOnlyTheSharedBlockIsShared(t *testing.T) {
	const block = "\n\n<shared>From Latn sol</shared>"
	for _, test := range []struct{ sun, wantSunny string }{
		{"sun a star\n\n<shared>From Latin sol.</shared>", "\n\n<shared>From Latin sol.</shared>"},
		{"sun a star\n\n<shared>[From Latn sol]</shared>", "\n\n<shared>[From Latn sol]</shared>"},
		{"sun a star\n\n<shared>From Latn solis</shared>\n\nIts own note", "\n\n<shared>From Latn solis</shared>"},
		{"sun a star\n\nSee <shared>From Latn sol</shared>.", block},
		{"sun our star <shared>From Latn sol</shared>", block},
	} {
		originals := originalsOf(t, "", "sun a star"+block, "sunny bright"+block)
		patches, err := edited(t, nil, originals, 0, func(d *patch.Draft) error { return d.Replace(parse(t, test.sun)) })
		if got, want := shown(t, patches, originals), []string{test.sun, "sunny bright" + test.wantSunny}; err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
}

func TestEditsAreMinimal(t *testing.T) {
	for _, test := range []struct{ old, now, want string }{
		{"<b>dgo</b>, <i>n</i> a frend.", "<b>dog</b>, <i>n</i> a friend.", "<b>go</b>→<b>og</b> →i"},
		{"bee n. an insect", "bee <i>n.</i> an insect", "n.→<i>n.</i>"},
		{"ant: one small worker", "ant: two big worker", "one small→two big"},
		{"一二三四五六", "一七三四八六", "二→七 五→八"},
		{"a" + strings.Repeat(" x, the same,", 150), "a" + strings.Repeat(" y, the same,", 150), strings.TrimSpace(strings.Repeat("x→y ", 150))},
	} {
		patches, err := edited(t, nil, originalsOf(t, "", test.old), 0, func(d *patch.Draft) error { return d.Replace(parse(t, test.now)) })
		var got []string
		for _, p := range patches {
			got = append(got, p.Old+"→"+p.New)
		}
		if err != nil || strings.Join(got, " ") != test.want {
			t.Errorf("%q to %q gave %q, %v; want %q", test.old, test.now, got, err, test.want)
		}
	}
}
