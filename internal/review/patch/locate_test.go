package patch_test

import (
	"strings"
	"testing"

	"github.com/dictproc/dictproc/internal/review/patch"
)

func TestAPatchFindsItsPlaceOrNone(t *testing.T) {
	long := "of a long and winding line that runs on well beyond eighty characters, before it ends with"
	names := strings.NewReplacer("A", "ant a worker", "B", "bee an insect", "C", "cat a hunter", "D", "dog a friend", "X", "fox a sly anmal of the woods", "L", "line "+long)
	ignore := func(d *patch.Draft) error { d.Ignore(); return nil }
	correct := func(d *patch.Draft) error {
		return d.Replace(parse(t, strings.Replace(d.Text().Plain, "anmal", "animal", 1)))
	}
	split := func(d *patch.Draft) error { _, err := d.Split(strings.Index(d.Text().Plain, "of the")); return err }
	extend := func(d *patch.Draft) error { return d.Replace(parse(t, d.Text().Plain+", too")) }
	const mended = "fox a sly animal of the woods"
	for _, test := range []struct {
		name, page string
		index      int
		change     func(*patch.Draft) error
		now, want  string
	}{
		{"entries come before it", "A|X|B", 1, correct, "C|D|A|X|B", "C|D|A|" + mended + "|B"},
		{"both neighbours change", "A|X|B", 1, correct, "C|X|D", "C|" + mended + "|D"},
		{"the entry changes elsewhere", "A|X|B", 1, correct, "A|X and fields|B", "A|" + mended + " and fields|B"},
		{"the page gets the same correction", "A|X|B", 1, correct, "A|" + mended + "|B", "A|" + mended + "|B"},
		{"another entry takes its place", "A|X|B", 1, correct, "A|wolf a sly anmal of the woods|B", "A|wolf a sly anmal of the woods|B"},
		{"a profile now cuts it up", "A|X|B", 1, correct, "A|fox a sly anmal|of the woods|B", "A|fox a sly animal|of the woods|B"},
		{"a profile now joins it", "A|X|B", 1, correct, "A X|B", "A " + mended + "|B"},
		{"a profile now splits there too", "A|X|B", 1, split, "A|fox a sly anmal|of the woods|B", "A|fox a sly anmal|of the woods|B"},
		{"the second twin", "A|X|B|C|X|D", 4, correct, "D|A|X|B|C|X|D", "D|A|X|B|C|" + mended + "|D"},
		{"a twin comes before it", "A|X|B", 1, correct, "C|X|D|A|X|B", "C|X|D|A|" + mended + "|B"},
		{"it is doubled", "A|X|B", 1, correct, "A|X|X|B", "A|" + mended + "|X|B"},
		{"a word near the place changes", "A|X|B", 1, correct, "A|fox one sly anmal of the woods|B", "A|fox one sly animal of the woods|B"},
		{"its twin goes", "A|X|B|C|X|D", 4, correct, "A|B|C|X|D", "A|B|C|" + mended + "|D"},
		{"it goes, and its twin stays", "A|X|B|C|X|D", 4, ignore, "A|X|B|C|D", "A|X|B|C|D"},
		{"the doubled entry is deleted", "A|X|X|B", 2, ignore, "A|X|B", "A|X|B"},
		{"the first of the two was ignored", "A|X|X|B", 1, ignore, "A|X|B", "A|X|B"},
		{"one of a row of twins", "A|X|X|X|X|B", 3, correct, "C|D|X|X|X|X|B", "C|D|X|X|" + mended + "|X|B"},
		{"it goes, and a homograph starts alike", "A|L one|B|L two|C", 3, ignore, "A|L one|B|C", "A|L one|B|C"},
		{"it goes, and its neighbour starts alike", "A|L one|L two|C", 2, ignore, "A|L one|C", "A|L one|C"},
		{"it goes, and a homograph is edited", "A|L one|L two|C", 2, ignore, "A|L only one|C", "A|L only one|C"},
		{"it and a homograph are edited alike", "A|X by day|X by night, or at dusk|C", 2, correct, "D|A|fox: a sly anmal of the woods by day|fox a sly anmal of the woods by night, or at dawn|C",
			"D|A|fox: a sly anmal of the woods by day|" + mended + " by night, or at dawn|C"},
		{"it and its twin are edited alike", "A|X|B|X|C", 3, correct, "D|A!|X!|B!|X!|C!", "D|A!|X!|B!|" + mended + "!|C!"},
		{"it goes, and its twin is edited", "A|X|B|X|C", 3, correct, "A|X!|B|C", "A|X!|B|C"},
		{"it is edited, and a twin of what it was comes", "A|X|B", 1, correct, "A|X!|B|C|X|D", "A|" + mended + "!|B|C|X|D"},
		{"the page gets the same addition, and another edit", "A|X|B", 1, extend, "A|" + mended + ", too|B", "A|" + mended + ", too|B"},
		{"the other half of a join is edited", "L one|X|B", 1, join, "L two|X|B", "L two\n\nX|B"},
		{"an entry comes between the halves", "A|X|B", 1, join, "A|C|X|B", "A|C|X|B"},
		{"what is ignored ends otherwise", "A|L one|C", 1, ignore, "A|L none|C", "A|C"},
		{"what is ignored has been joined to the next", "A|L one|C|D", 1, ignore, "A|L one C|D", "A|C|D"},
	} {
		page := func(hash, entries string) []*patch.Original {
			return originalsOf(t, hash, strings.Split(names.Replace(entries), "|")...)
		}
		patches, err := edited(t, nil, page("old", test.page), test.index, test.change)
		hash := "new"
		if strings.HasPrefix(test.name, "a profile") {
			hash = "old"
		}
		if got, want := strings.Join(shown(t, patches, page(hash, test.now)), "|"), names.Replace(test.want); err != nil || got != want {
			t.Errorf("%s: got %q, %v\nwant %q", test.name, got, err, want)
		}
	}
}

func TestMerge(t *testing.T) {
	const base = "<b>ant</b> n. a smal workr"
	for _, test := range []struct {
		mine, theirs, want string
		isClean, isWhole   bool
	}{
		{"<b>ant</b> n. a small workr", "<b>ant</b> n. a smal worker", "<b>ant</b> n. a small worker", true, true},
		{"<b>ant</b> <i>n.</i> a small workr", "<b>ant</b> n. a small workr", "<b>ant</b> <i>n.</i> a small workr", true, true},
		{"<b>ant</b> n. a tiny workr", "<b>Ant</b> n. a small workr", "<b>Ant</b> n. a tiny workr", false, true},
		// What a join has brought stays, and what a split has taken away doesn't come back.
		{"<b>Ant</b> n. a smal workr", "ape\n\n" + base, "ape\n\n<b>Ant</b> n. a smal workr", false, true},
		{"<b>Ant</b> n. a smal worker", "<b>ant</b> n.", "<b>Ant</b> n.", false, false},
	} {
		merged := patch.Merge(parse(t, base), parse(t, test.mine), parse(t, test.theirs))
		if got := classes.Markup(merged.Text); got != test.want || merged.IsClean != test.isClean || merged.IsWhole != test.isWhole {
			t.Errorf("%q and %q gave %q, %t, %t", test.mine, test.theirs, got, merged.IsClean, merged.IsWhole)
		}
	}
}
