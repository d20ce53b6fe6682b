package web_test

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/dictproc/dictproc/dict"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/update"
	"github.com/dictproc/dictproc/internal/web"
	"github.com/dictproc/dictproc/profile"
)

const (
	pocket = `ingest.opens = [{ at = "p" }]
words.pos = "n."
grammar.rules = '''entry = headword:bold+ "," pos:italic(@pos) ("[" etymology:text "]")? sense:{ definition:text(find "See" xref:word) }'''`
	page = `<p><b>ant</b>, <i>n.</i> a &lt;script>alert(1)&lt;/script> worker. See cat.
<p>? ? a striped insect.
<p><b>cat</b>, <i>n.</i> [from old words a small hunter
<p><b>dog</b>, <i>n</i> a friend.`
)

// site is a database with a real server on it.
type site struct {
	testing.TB
	folder, db, url string
	stop            func()
}

func newSite(t *testing.T, token string) *site {
	s := &site{TB: t, folder: t.TempDir(), db: filepath.Join(t.TempDir(), "d.db")}
	s.check(os.WriteFile(filepath.Join(s.folder, profile.FileName), []byte(pocket), 0o666))
	s.ingest(page)
	s.start(token)
	return s
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) ingest(html string) {
	s.check(os.WriteFile(filepath.Join(s.folder, "a.html"), []byte(html), 0o666))
	_, err := update.Run(s.Context(), update.Options{DB: s.db, Paths: []string{s.folder}})
	s.check(err)
}

func (s *site) start(token string) {
	server, err := web.New(s.db, token)
	s.check(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, listener) }()
	s.url, s.stop = "http://"+listener.Addr().String(), sync.OnceFunc(func() {
		cancel()
		if <-ended != nil {
			s.Error("the server didn't stop cleanly")
		}
	})
	s.Cleanup(s.stop)
}

func (s *site) exported() string {
	db, err := dict.Open(s.db)
	s.check(err)
	defer db.Close()
	var lines []byte
	for record, err := range db.Records() {
		s.check(err)
		lines = record.AppendJSON(lines)
	}
	return string(lines)
}

// ask sends a request, as a form if it has a body, and expects a status.
func (s *site) ask(status int, path, body string, headers ...string) string {
	s.Helper()
	request, err := http.NewRequest(map[bool]string{true: "GET", false: "POST"}[body == ""], s.url+path, strings.NewReader(body))
	s.check(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	s.check(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	s.check(err)
	if response.StatusCode != status || !strings.Contains(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
		s.Fatalf("%s: %s, want %d with a policy: %.300s", path, response.Status, status, answer)
	}
	return string(answer)
}

func TestPagesShowTheDictionaryAsText(t *testing.T) {
	s := newSite(t, "")
	for path, want := range map[string]string{
		"/":                     "[ is never closed",
		"/list?of=repairs":      "dog.1",
		"/browse":               `<a href="/browse?from=cat.1">cat</a>`,
		"/search?q=worker":      "<mark>worker</mark>",
		"/review?id=ant.1":      "&lt;script",
		"/review?id=dog.1":      `<span class="f-pos italic" title="pos">n.</span>`,
		"/review?id=cat.1":      "Candidate repairs",
		"/review":               "striped insect",
		"/patches":              "none yet",
		"/static/any/style.css": ".f-unparsed",
	} {
		if got := s.ask(200, path, ""); !strings.Contains(got, want) || strings.Contains(got, "<script>") {
			t.Errorf("%s lacks %q, or has the dictionary's markup", path, want)
		}
	}
	s.ask(404, "/review?id=none.1", "")
}

func TestTheOverviewSaysHowFarToTrustAndLeadsToJustTheEntriesOfABar(t *testing.T) {
	s := newSite(t, "")
	overview := s.ask(200, "/", "")
	for _, want := range []string{"How far to trust it", "parts of speech 75%", `href="/browse?status=ok"`} {
		if !strings.Contains(overview, want) {
			t.Errorf("the overview lacks %q", want)
		}
	}
	if ok := s.ask(200, "/browse?status=ok", ""); !strings.Contains(ok, "worker") || strings.Contains(ok, "a friend") || strings.Contains(ok, "striped") {
		t.Errorf("the entries that are ok are\n%s", ok)
	}
}

func TestGuards(t *testing.T) {
	s := newSite(t, "")
	s.ask(403, "/", "", "Host", "dictionary.example")
	s.ask(403, "/save", "do=undo:1", "Origin", "http://dictionary.example")
	s.ask(403, "/api/parse", "<p>x", "Sec-Fetch-Site", "cross-site")
	s.ask(413, "/api/parse", strings.Repeat("x", web.MaxFragmentBytes+1))
	s.ask(422, "/api/parse", strings.Repeat("<p>x", 300))

	const token = "a long enough secret"
	s = newSite(t, token)
	s.ask(401, "/", "")
	s.ask(401, "/?token=wrong", "")
	s.ask(200, "/", "", "Authorization", "Bearer "+token, "Host", "dictionary.example")
}

func TestAPI(t *testing.T) {
	s := newSite(t, "")
	for _, test := range []struct{ path, body, want string }{
		{"/api/parse", "<p><b>elk</b>, <i>n</i> a deer & more<p><b>fox</b>, <i>n.</i> sly", "elk repaired, fox ok"},
		{"/api/parse", "no entry", ""},
		{"/api/entries?word=DOG", "", "dog repaired"},
		{"/api/entries?q=worker", "", "ant ok"},
		{"/api/entries?id=cat.1", "", "cat partial"},
	} {
		var records []entry.Record
		s.check(json.Unmarshal([]byte(s.ask(200, test.path, test.body)), &records))
		var got []string
		for _, r := range records {
			got = append(got, r.Headword+" "+string(r.Status))
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s: got %q, want %q", test.path, got, test.want)
		}
	}
	s.ask(400, "/api/entries", "")
}

func TestPatchedTextIsColouredByField(t *testing.T) {
	s := newSite(t, "")
	form := s.form("cat.1", "replace", "<b>cat</b>, <i>n.</i> [λέξη] a <i>tiny</i> hunter")
	preview := s.ask(200, "/preview", form.Encode())
	s.ask(200, "/save", form.Encode())
	for _, page := range []string{preview, s.ask(200, "/review?id=cat.1", "")} {
		for _, want := range []string{`title="etymology">λέξη<`, `class="f-definition italic" title="definition">tiny`} {
			if !strings.Contains(page, want) {
				t.Errorf("no %s in %s", want, page)
			}
		}
	}
}

func TestADatabaseThatNobodyChangedIsNotOutdated(t *testing.T) {
	if overview := newSite(t, "").ask(200, "/", ""); strings.Contains(overview, "before the latest change") {
		t.Error("the findings are said to be outdated")
	}
}
