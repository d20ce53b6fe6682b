package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/dictproc/dictproc/internal/browsertest"
)

func TestAFixInTheBrowserOutlivesRestartAndIngest(t *testing.T) {
	ctx := browsertest.Open(t)
	s := newSite(t, "")
	if !strings.Contains(s.exported(), `"status":"failed"`) {
		t.Fatal("there is no failed entry to fix")
	}

	// By keyboard alone: into the box, retype, see the new parse, save, and arrive at the next entry.
	s.check(chromedp.Do(ctx,
		chromedp.Navigate(s.url+"/review"),
		chromedp.WaitVisible(chromedp.CSS(`#reading .status.failed`)),
		chromedp.KeyEvent("e"),
		chromedp.Evaluate[chromedp.Void](`document.activeElement.select()`),
		chromedp.KeyEvent("<b>bee</b>, <i>n.</i> a striped insect."),
		chromedp.WaitVisible(chromedp.CSS(`#reading .status.repaired`)),
		chromedp.KeyEvent("\r", chromedp.KeyModifiers(chromedp.ModifierCtrl)),
		chromedp.WaitVisible(chromedp.CSS(`input[value="cat.1"] ~ #markup`)),
	))

	s.stop()
	s.start("")
	s.ingest("<p><b>ape</b>, <i>n.</i> a climber.\n" + page)
	if got := s.exported(); !strings.Contains(got, `{"id":"bee.1","status":"repaired"`) || strings.Contains(got, `"status":"failed"`) {
		t.Errorf("the fix is not in the export:\n%s", got)
	}
	if !strings.Contains(s.ask(200, "/browse?from=ape.1", ""), ">bee</b>") {
		t.Error("the restarted server doesn't show the fix")
	}
}

func TestADoubtIsReviewedInTheBrowser(t *testing.T) {
	ctx, s := browsertest.Open(t), newSite(t, "")
	s.ingest(`<p><b>ant</b>, <i>n.</i> a <a href="x>worker</a>.<p><b>bee</b>, <i>n.</i> a striped insect.`)
	s.check(chromedp.Do(ctx, chromedp.Navigate(s.url+"/review")))
	shown, err := chromedp.Run(ctx, chromedp.Evaluate[string](`document.querySelector("#reading .message").innerText`))
	s.check(err)
	if !strings.Contains(shown, `an attribute lacks a quote on line 1, at “<a href="x>worker</a>`) {
		t.Errorf("the page shows %q", shown)
	}
	s.check(chromedp.Do(ctx, chromedp.KeyEvent("y"), chromedp.WaitNotPresent(chromedp.CSS(`#reading`))))
	if got := s.exported(); strings.Contains(got, "doubts") || !strings.Contains(s.ask(200, "/review", ""), "Nothing is left") {
		t.Errorf("the doubt is still there:\n%s", got)
	}
}
