package job

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/source"
)

func TestPageThatFailsOnSecondReadingIsRefused(t *testing.T) {
	const html = "<p><b>ant</b> An insect.</p>"
	choice, err := Named("opted")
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
		j := &job{choice: choice}
		err := j.readPage(context.Background(), choice.Layout.NewReader(), reading{page: page, file: corpus.File{ID: 1}}, j.unprocessed())
		if err != nil || len(j.refused) != 1 || !strings.Contains(j.summary.Unread[0].Error(), want) {
			t.Errorf("got %v and unread %v, want only the page refused with %q", err, j.summary.Unread, want)
		}
	}
}
