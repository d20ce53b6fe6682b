package web_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestAFixInTheBrowserOutlivesRestartAndIngest(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	s := newSite(t, "")
	if !strings.Contains(s.exported(), `"status":"failed"`) {
		t.Fatal("there is no failed entry to fix")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()

	// By keyboard alone: into the box, retype, see the new parse, save, and arrive at the next entry.
	s.check(chromedp.Do(ctx,
		chromedp.Navigate(s.url+"/review"),
		chromedp.WaitVisible(chromedp.CSS(`#reading .status.failed`)),
		chromedp.KeyEvent("e"),
		chromedp.Evaluate[chromedp.Void](`document.activeElement.select()`),
		chromedp.KeyEvent("<b>bee</b>, <i>n.</i> a striped insect."),
		chromedp.WaitVisible(chromedp.CSS(`#reading .status.ok`)),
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
