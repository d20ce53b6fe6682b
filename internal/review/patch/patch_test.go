package patch_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/stages/corrector"
)

// Any edit becomes a patch that survives its file, and gives the edited text with its styles.
func TestAPatchRebuildsTheEdit(t *testing.T) {
	var classes entry.Classes
	dice := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "é", "è", "word ", "word ", " ", "\n\n", "<b>", "</b>", "<i>", "</i>", `"'`, "&lt;"}
	random := func(count int) (markup []string) {
		for range count {
			markup = append(markup, pieces[dice.IntN(len(pieces))])
		}
		return markup
	}
	parse := func(markup ...[]string) entry.Text {
		all := "head "
		for _, part := range markup {
			all += strings.Join(part, "")
		}
		text, err := classes.ParseMarkup(all)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for range 3000 {
		before, after := random(dice.IntN(40)), random(dice.IntN(40))
		source, edited := parse(before, random(dice.IntN(4)), after), parse(before, random(dice.IntN(4)), after)
		want := classes.Markup(edited)
		if want == classes.Markup(source) {
			continue
		}
		p, err := patch.Between(source, edited, classes)
		var file bytes.Buffer
		if err == nil {
			err = patch.Write(&file, []patch.Patch{p})
		}
		read, errRead := patch.Read("file", &file)
		if err != nil || errRead != nil || !reflect.DeepEqual(read, []patch.Patch{p}) {
			t.Fatalf("%+v came back as %+v: %v, %v", p, read, err, errRead)
		}
		if got := classes.Markup(corrector.Apply(source, patch.NewSet(read, classes).On(source).Edits)); got != want {
			t.Fatalf("%q with %+v\n got %q\nwant %q", classes.Markup(source), p, got, want)
		}
	}
}
