package web_test

import (
	"context"
	"fmt"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/dictproc/dictproc/internal/browsertest"
)

const twoInOne = `<p><b>ant</b>, <i>n.</i> a smal workr.
<p><b>eel</b>, <i>n.</i> a fsh. <b>elk</b>, <i>n.</i> a der.
<p><b>fox</b>, <i>n.</i> a canin.
<p><b>gnu</b>, <i>n.</i> an antelope.`

// tab is one of a browser's, on a site.
type tab struct {
	*site
	ctx context.Context
}

func newTab(t *testing.T) tab {
	ctx, s := browsertest.Open(t), newSite(t, "")
	s.ingest(twoInOne)
	return tab{s, ctx}
}

func (b tab) another() tab {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.Cleanup(closeTab)
	return tab{b.site, ctx}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.check(chromedp.Do(b.ctx, actions...))
}

func (b tab) open(id string) { b.do(chromedp.Navigate(b.url + "/review?id=" + id)) }

func (b tab) value(script string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script))
	b.check(err)
	return value
}

// selectWords selects some of the box's text, or with collapse puts the cursor before it.
func (b tab) selectWords(words string, collapse bool) {
	b.value(fmt.Sprintf(`{ const box = document.getElementById("markup"), at = box.value.indexOf(%[1]q);
		box.focus(); box.setSelectionRange(at, %[2]t ? at : at + %[1]q.length); "" }`, words, collapse))
}

func (b tab) retype(old, now string) {
	b.selectWords(old, false)
	b.do(chromedp.KeyEvent(now))
}

func (b tab) press(button, thenWaitFor string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(button)), chromedp.WaitVisible(chromedp.CSS(thenWaitFor)))
}

// back leaves a page that has unsaved text, and so asks first.
func (b tab) back() {
	dialogs := chromedp.Events(b.ctx, cdppage.JavascriptDialogOpening)
	b.value(`setTimeout(() => history.back()); ""`)
	for _, err := range dialogs {
		b.check(err)
		break
	}
	_, err := chromedp.Call(b.ctx, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: true})
	b.check(err)
	b.do(chromedp.WaitNotPresent(chromedp.CSS("#refusal")), chromedp.WaitVisible(chromedp.CSS("#reading .message")))
}

func (b tab) text(selector string) string {
	return b.value(fmt.Sprintf(`document.querySelector(%q).innerText`, selector))
}

func (b tab) box() string { return b.value(`document.getElementById("markup").value`) }

func TestTwoTabsKeepBothChanges(t *testing.T) {
	first := newTab(t)
	first.open("ant.1")
	second := first.another()
	second.open("ant.1")
	second.retype("workr", "worker")
	first.retype("smal", "small")
	first.press("#save", "#notice")
	second.press("#save", "#notice")
	second.has(second.text("#notice"), "keeping what was changed elsewhere")
	second.has(second.exported(), `"definition":"a small worker."`)
}

func TestTwoTabsInConflictAndBack(t *testing.T) {
	first := newTab(t)
	first.open("ant.1")
	second := first.another()
	second.open("ant.1")
	second.retype("smal", "tiny")
	first.retype("smal", "small")
	first.retype(".</i>", ".</i> [old]")
	first.press("#save", "#notice")
	saved := first.exported()

	second.press("#save", "#theirs")
	second.back()
	second.has(second.box(), "a tiny workr", "![old]")
	second.press("#save", "#theirs")
	if second.exported() != saved {
		t.Fatal("Back and Save changed the first tab's correction")
	}
	second.has(second.value(`document.getElementById("theirs").value`), "[old] a small workr")
	second.has(second.box(), "[old] a tiny workr")
	second.has(second.text(".difference del")+second.text(".difference ins"), "smalltiny")

	// Having seen both, the editor may overrule the first.
	second.press("#save", "#notice")
	second.has(second.exported(), `"etymology":{"text":"old"}`, `"definition":"a tiny workr."`)
}

func TestEditThenSplit(t *testing.T) {
	b := newTab(t)
	b.open("eel.1")
	b.retype("der", "deer")
	b.press("#save", "#notice")
	b.retype("fsh", "fish") // and not saved
	b.selectWords("elk", true)
	b.press("#split", "#notice .results")
	b.has(b.text("#notice"), "correct and split eel.1", "eel n. a fish.", "elk n. a deer.")
	b.has(b.exported(), `"id":"elk.1"`, `"definition":"a fish."`, `"definition":"a deer."`)

	// Back shows the entry as it now is, though its id has changed, and not the draft that has been saved.
	b.open("eel.1")
	b.retype("eel", "conger")
	b.retype("fish", "long fish")
	b.selectWords("fish", true)
	b.press("#split", "#notice")
	b.value(`setTimeout(() => history.back()); ""`)
	b.do(chromedp.WaitNotPresent(chromedp.CSS("#notice")), chromedp.WaitVisible(chromedp.CSS("#editor")))
	b.has(b.text("h1")+b.box()+"|", "conger<b>conger</b>, <i>n.</i> a long|")
}

func TestEditThenJoin(t *testing.T) {
	b := newTab(t)
	b.open("fox.1")
	b.retype("canin", "canine")
	b.press("#save", "#notice")
	b.open("gnu.1")
	b.retype("antelope", "wildebeest") // and not saved
	b.press("#join", "#notice")
	b.has(b.text("h1")+b.box(), "fox<b>fox</b>, <i>n.</i> a canine.\n\n<b>gnu</b>, <i>n.</i> an wildebeest.")

	// The key undoes that, and only on the page that says so.
	b.do(chromedp.KeyEvent("u"), chromedp.WaitVisible(chromedp.CSS("#redo")))
	undone := b.exported()
	b.has(undone, `"id":"gnu.1","status":"ok"`, `"definition":"a canine."`)
	b.open("fox.1")
	b.do(chromedp.KeyEvent("u"))
	b.open("fox.1")
	if b.exported() != undone {
		t.Error("u undid a save on another page")
	}
}

func TestADoubleClickSavesOnce(t *testing.T) {
	b := newTab(t)
	middle := func(button string) (x, y float64) {
		_, err := fmt.Sscan(b.value(fmt.Sprintf(`{ const r = document.querySelector(%q).getBoundingClientRect(); (r.x + 9) + " " + (r.y + 9) }`, button)), &x, &y)
		b.check(err)
		return x, y
	}
	b.open("fox.1")
	// A browser may send the form twice...
	b.value(`{ const form = document.getElementById("editor"), button = document.getElementById("ignore");
		fetch("/save", { method: "POST", body: new URLSearchParams(new FormData(form, button)) }).then(() => button.click()); "" }`)
	b.do(chromedp.WaitVisible(chromedp.CSS("#notice")))
	b.has(b.text("main"), "Saved: leave out fox.1", "!didn't work")
	// ...or the second click may land on the next page.
	x, y := middle("#ignore")
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.open("ant.1")
	b.has(b.exported(), `!"id":"fox.1"`, `"id":"gnu.1"`)

	b.retype("smal", "small")
	x, y = middle("#save")
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)), chromedp.WaitVisible(chromedp.CSS("#notice")))
	b.has(b.text("main"), "Saved: correct ant.1", "!nothing was saved")
	b.has(b.ask(200, "/patches", ""), `Patches <span class="count">2</span>`)
}

func TestStylesToggleAndAreUndone(t *testing.T) {
	b := newTab(t)
	b.open("fox.1")
	const start = "<b>fox</b>, <i>n.</i> a canin."
	control := func(key string) { b.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl))) }
	for _, test := range []struct{ selected, key, want string }{
		{"canin", "b", "<b>fox</b>, <i>n.</i> a <b>canin</b>."},
		{"fox", "b", "fox, <i>n.</i> a canin."},
		{"<i>n.</i>", "i", "<b>fox</b>, n. a canin."},
		{"o", "b", "<b>f</b>o<b>x</b>, <i>n.</i> a canin."},
		{"n.</i> a ", "i", "<b>fox</b>, <i>n. a</i> canin."},
		{"fox", "i", "<b><i>fox</i></b>, <i>n.</i> a canin."},
	} {
		b.selectWords(test.selected, false)
		control(test.key)
		if got := b.box(); got != test.want {
			t.Errorf("Ctrl+%s on %q gave %q, want %q", test.key, test.selected, got, test.want)
		}
		control("z")
		if got := b.box(); got != start {
			t.Fatalf("Ctrl+Z after %q gave %q", test.want, got)
		}
	}
	b.selectWords("canin", false)
	control("b")
	control("b")
	b.has(b.box(), start)
}
