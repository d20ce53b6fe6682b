package update

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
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
		if err := page.Inspect(""); err != nil {
			t.Fatal(err)
		}
		page.Open = func() (io.ReadCloser, error) { return io.NopCloser(second), nil }
		err := chosen.Layout.NewReader().Entries(watched(page, func(int) {}), ingest.Receiver{Entry: func(entry.Source) error { return nil }})
		if !errors.As(err, new(*ingest.PageError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want only the page refused with %q", err, want)
		}
	}
}
