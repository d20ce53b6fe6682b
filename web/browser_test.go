package web_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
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
	s.check(chromedp.Run(ctx,
		chromedp.Navigate(s.url+"/review"),
		chromedp.WaitVisible(`#reading .status.failed`, chromedp.ByQuery),
		chromedp.KeyEvent("e"),
		chromedp.Evaluate(`document.activeElement.select()`, nil),
		chromedp.KeyEvent("<b>bee</b>, <i>n.</i> a striped insect."),
		chromedp.WaitVisible(`#reading .status.ok`, chromedp.ByQuery),
		chromedp.KeyEvent("\r", chromedp.KeyModifiers(input.ModifierCtrl)),
		chromedp.WaitVisible(`input[value="cat.1"] ~ #markup`, chromedp.ByQuery),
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
