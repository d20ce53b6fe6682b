package web_test

import (
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/internal/review"
)

// form returns an entry's form, as its page has it, with a button pressed and perhaps a text typed.
func (s *site) form(id, do, markup string) url.Values {
	form := url.Values{"do": {do}}
	page := s.ask(200, "/review?id="+url.QueryEscape(id), "")
	for _, field := range regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		form.Set(field[1], html.UnescapeString(field[2]))
	}
	if form.Set("markup", markup); markup == "" {
		form.Set("markup", form.Get("base"))
	}
	return form
}

// button returns the value of a page's first button whose value starts so.
func (s *site) button(page, start string) string {
	s.Helper()
	found := regexp.MustCompile(`name="do" value="(` + start + `[^"]*)"`).FindStringSubmatch(page)
	if found == nil {
		s.Fatalf("no %s in %s", start, page)
	}
	return found[1]
}

func (s *site) has(text string, wanted ...string) {
	s.Helper()
	for _, want := range wanted {
		if absent, isAbsent := strings.CutPrefix(want, "!"); strings.Contains(text, absent) == isAbsent {
			s.Errorf("want %s in\n%s", want, text)
		}
	}
}

func TestASaveSaysWhatItDidAndWhereItGoes(t *testing.T) {
	s := newSite(t, "")
	s.has(s.ask(200, "/save", s.form("ant.1", "replace", "<b>ant</b>, <i>n.</i> salt &amp; pepper<br/>too").Encode()),
		"Saved: correct ant.1", "<h1>ant</h1>", `data-key="u"`, "1 of 2 repaired", `href="/review?id=dog.1&amp;of=repairs" data-key="j"`)
	s.has(s.exported(), `"definition":"salt & pepper too"`)

	// In the queue it goes on, round to the first, and shows the result above.
	accept := s.button(s.ask(200, "/review?id=cat.1", ""), "accept:0")
	s.has(s.ask(200, "/save", s.form("cat.1", accept, "").Encode()), "Saved: accept a repair of cat.1", `>cat</b>`, "striped insect")
	s.has(s.ask(200, "/save", s.form("dog.1", "ignore", "").Encode()), "Saved: leave out dog.1", "<h1>Patches")
	s.has(s.ask(200, "/patches", ""), `<a href="/review?id=cat.1">`, "<ins>]</ins>", "Undo: leave out dog.1", `!data-key="u"`)
}

func TestWhatWasTypedIsGivenBack(t *testing.T) {
	s := newSite(t, "")
	before := s.exported()
	s.has(s.ask(400, "/save", s.form("ant.1", "replace", "<blink>my draft").Encode()), "Unknown tag &lt;blink&gt;", "&lt;blink&gt;my draft</textarea>")
	form := s.form("dog.1", "split", "<b>dog</b>, <i>n.</i> my draft")
	for cursor, want := range map[string]string{"0": "place the cursor", "2": "place the cursor", "27": "within the word “draft”"} {
		form.Set("cursor", cursor)
		s.has(s.ask(400, "/save", form.Encode()), want, "my draft</textarea>")
	}
	s.has(s.ask(409, "/save", s.form("cat.1", "accept:0:other", "").Encode()), "repairs have changed")
	if s.exported() != before {
		t.Error("something was saved")
	}
	s.ask(200, "/save", s.form("dog.1", "ignore", "").Encode())
	s.has(s.ask(409, "/save", form.Encode()), "no longer there", "my draft</textarea>")
}

func TestAFormStaysWithItsEntryWhenIDsShift(t *testing.T) {
	s := newSite(t, "")
	s.ingest(strings.Repeat("<p><b>ant</b>, <i>n.</i> a worker.\n", 3))
	second := s.form("ant.2", "replace", "<b>ant</b>, <i>n.</i> the second.")
	s.ask(200, "/save", s.form("ant.1", "ignore", "").Encode())
	s.has(s.ask(200, "/save", second.Encode()), "Saved: correct ant.1")
	s.has(s.exported(), `{"id":"ant.1","status":"repaired","source":{"file":"a.html","line":2}`, `{"id":"ant.2","status":"ok"`)
}

func TestUndoAndRedo(t *testing.T) {
	s := newSite(t, "")
	states := []string{s.exported()}
	var pages []string
	for _, id := range []string{"ant.1", "dog.1", "cat.1"} {
		pages = append(pages, s.ask(200, "/save", s.form(id, "replace", "<b>"+id[:3]+"</b>, <i>n.</i> new.").Encode()))
		states = append(states, s.exported())
	}
	press := func(status int, page, start string) string {
		return s.ask(status, "/save", "do="+s.button(page, start))
	}
	// The shell takes the latest back, and the page's own button is then out of date.
	_, err := (&review.Desk{Database: s.db}).Amend(t.Context(), review.Amendment{Remove: s.patchesOf("cat")})
	s.check(err)
	s.has(s.ask(200, "/", ""), "Undo: correct dog.1")
	s.has(press(409, pages[2], "undo"), "elsewhere already", "Undo: correct dog.1")

	// The first tab undoes its own save, and leaves the second's.
	undone := press(200, pages[0], "undo")
	s.has(undone, "Undone: correct ant.1", "Undo: correct dog.1", "Redo: correct ant.1")
	s.has(s.exported(), `"id":"ant.1","status":"ok"`, `"id":"dog.1","status":"repaired"`, `"definition":"new."`)
	s.has(press(200, undone, "redo"), "Saved: correct ant.1")
	if s.exported() != states[2] {
		t.Error("redo didn't restore the entry")
	}
	for range 2 {
		press(200, s.ask(200, "/", ""), "undo")
	}
	if s.exported() != states[0] {
		t.Error("undo didn't restore the entries")
	}
}

func (s *site) patchesOf(start string) (ids []string) {
	for form := range strings.SplitSeq(s.ask(200, "/patches", ""), "<form") {
		if strings.Contains(form, `href="/review?id=`+start) {
			ids = append(ids, strings.TrimPrefix(s.button(form, "remove"), "remove:"))
		}
	}
	return ids
}

func TestAStalePatchSaysWhatToDo(t *testing.T) {
	s := newSite(t, "")
	s.ask(200, "/save", s.form("dog.1", "replace", "<b>dog</b>, <i>n</i> a pal.").Encode())
	s.ingest(strings.Replace(page, "a friend", "an ally", 1))
	s.has(s.ask(200, "/patches", ""), ">stale<", "is kept but changes nothing", "no longer in the pages", "<del>friend</del><ins>pal</ins>")
}

func TestUndoLeavesALaterCorrectionOfTheSameWords(t *testing.T) {
	s := newSite(t, "")
	page := s.ask(200, "/save", s.form("dog.1", "replace", "<b>dog</b>, <i>n</i> a fiend.").Encode())
	// Another server has its own history, as a shell has none.
	other := &site{TB: t, db: s.db}
	other.start("")
	other.ask(200, "/save", other.form("dog.1", "replace", "<b>dog</b>, <i>n</i> a fiendish.").Encode())
	other.ask(200, "/save", other.form("ant.1", "replace", "<b>ant</b>, <i>n.</i> a queen.").Encode())
	want := s.exported()
	s.has(s.ask(409, "/save", "do="+s.button(page, "undo")), "corrected elsewhere since")
	if s.exported() != want {
		t.Error("undo changed the later correction")
	}
}

func TestAConflictWithASplitDoesNotDoubleTheText(t *testing.T) {
	s := newSite(t, "")
	s.ingest(twoInOne)
	late := s.form("eel.1", "replace", "<b>eel</b>, <i>n.</i> a fish. <b>elk</b>, <i>n.</i> a deer.")
	split := s.form("eel.1", "split", "")
	split.Set("cursor", "29")
	s.ask(200, "/save", split.Encode())
	s.has(s.ask(409, "/save", late.Encode()), "split or joined elsewhere", "As you typed it", "a deer.</textarea>", "&lt;/i&gt; a fish.</textarea>")
}
