package infer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/internal/learn/infer"
)

func TestAnUnnumberedFirstParagraphIsTheDefinition(t *testing.T) {
	var html strings.Builder
	for i, word := range strings.Fields("ant bee cat dog eel fox gnu hen ibis jay kite lark mole newt") {
		fmt.Fprintf(&html, "<dt><b>%s</b> <i>n.</i>", word)
		if i%2 == 0 {
			html.WriteString("<dd>An animal of some kind.")
		} else {
			fmt.Fprintf(&html, "<dd>1. A beast.<dd>2. A person like it.<dd>The second is rare since %d.", 1900+i)
		}
	}
	pages := pagesOf(html.String())
	p, err := infer.Profile(t.Context(), "sample", pages, "")
	must(t, err)
	records := process(t, p, pages)
	if ant := records[0]; len(ant.Senses) != 1 || ant.Senses[0].Definition != "An animal of some kind." {
		t.Errorf("got %+v", ant.Node)
	}
	if bee := records[1]; len(bee.Senses) != 2 || bee.Senses[1].N != "2" || len(bee.Notes) != 1 {
		t.Errorf("got %+v", bee.Node)
	}
}
