package update

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/source"
)

func TestPageThatFailsOnSecondReadingIsRefused(t *testing.T) {
	const html = "<p><b>ant</b> An insect.</p>"
	chosen, err := choose.Named("opted")
	if err != nil {
		t.Fatal(err)
	}
	for want, second := range map[string]io.Reader{
		"changed":   strings.NewReader(html + "More."),
		"bad block": io.MultiReader(strings.NewReader(html), iotest.ErrReader(errors.New("bad block"))),
	} {
		page := &source.Page{Path: "a.html", Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(html)), nil }}
		if err := page.Inspect("", ""); err != nil {
			t.Fatal(err)
		}
		page.Open = func() (io.ReadCloser, error) { return io.NopCloser(second), nil }
		r := &run{profile: chosen}
		err := r.readPage(t.Context(), chosen.Layout.NewReader(), pageToRead{page: page, file: corpus.File{ID: 1}}, r.unparsedIntake())
		if err != nil || len(r.refused) != 1 || !strings.Contains(r.summary.Unread[0].Error(), want) {
			t.Errorf("got %v and unread %v, want only the page refused with %q", err, r.summary.Unread, want)
		}
	}
}
