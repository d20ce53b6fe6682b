package source_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

func gzipped(t *testing.T, content []byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(content)
	must(t, errors.Join(err, w.Close()))
	return packed.Bytes()
}

// tarball is like archive.
func tarball(t *testing.T, names ...string) string {
	t.Helper()
	return packings(t, folder(t, names...))["tar"]
}

// packings returns a folder as it is, and in each kind of archive.
func packings(t *testing.T, dir string) map[string]string {
	t.Helper()
	var zipped, tarred bytes.Buffer
	z, w := zip.NewWriter(&zipped), tar.NewWriter(&tarred)
	must(t, errors.Join(z.AddFS(os.DirFS(dir)), z.Close(), w.AddFS(os.DirFS(dir)), w.Close()))
	return map[string]string{
		"folder": dir,
		"zip":    write(t, filepath.Join(t.TempDir(), "d.epub"), zipped.Bytes()),
		"tar":    write(t, filepath.Join(t.TempDir(), "d.tar.gz"), gzipped(t, tarred.Bytes())),
	}
}

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		write(t, filepath.Join(dir, name), []byte(content))
	}
	return dir
}

// reading returns each page's name with its markup or its error, and what was passed over.
func reading(t *testing.T, path string) (pages, passedOver []string) {
	t.Helper()
	in, err := source.Find(path)
	must(t, err)
	defer in.Close()
	var shelf source.Shelf
	defer shelf.Close()
	for _, page := range in.Pages {
		text, err := markupOf(page)
		if err != nil {
			text = "refused"
		} else if again := shelf.Find(source.Location{Root: page.Root, Name: page.Name}); again == nil {
			t.Errorf("%s is not found again", page.Name)
		} else if same, err := markupOf(again); err != nil || same != text {
			t.Errorf("%s is found again as %q, %v", page.Name, same, err)
		}
		pages = append(pages, page.Name+": "+text)
	}
	return pages, in.PassedOver
}

func markupOf(page *source.Page) (markup string, err error) {
	if err := page.Inspect(""); err != nil {
		return "", err
	}
	err = source.NewReader(block.Options{}).Blocks(page, func(b *block.Block) error {
		markup += entry.Classes{}.Markup(b.Text)
		return nil
	})
	return markup, err
}

const webArchive = "From: <Saved>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=\"B\"\r\n\r\n" +
	"--B\r\nContent-Type: text/html; charset=iso-8859-2\r\nContent-Transfer-Encoding: quoted-printable\r\nContent-Location: http://words.example/a\r\n\r\n" +
	"<link rel=3Dstylesheet href=3D\"/css/type.css\"><u>=BFa=\r\nl</u>\r\n" +
	"--B\r\nContent-Type: text/css\r\nContent-Transfer-Encoding: base64\r\nContent-Location: http://words.example/css/type.css\r\n\r\n" +
	"dXtmb250LXdlaWdodDpib2xkfQ==\r\n" +
	"--B\r\nContent-Type: text/html\r\nContent-Location: http://ads.example/ad.html\r\n\r\nBuy\r\n--B--\r\n"

func TestWhatPeopleHaveIsRead(t *testing.T) {
	link := func(address string) string { return `<link rel=stylesheet href="` + address + `"><u>x</u>` }
	for _, c := range []struct {
		name             string
		files            map[string]string
		want, passedOver []string
	}{
		{
			"a book", map[string]string{
				"META-INF/container.xml": `<container><rootfiles><rootfile full-path="O/b.opf"/></rootfiles></container>`,
				"O/b.opf": `<package><manifest><item id="a" href="a%20b.xhtml"/><item id="z" href="t/z.xml"/><item id="m" href="m.xhtml"/>
					<item id="n" href="nav.xhtml" properties="nav"/></manifest>
					<spine><itemref idref="n"/><itemref idref="z"/><itemref idref="m"/><itemref idref="a"/></spine></package>`,
				"O/a b.xhtml": "last", "O/t/z.xml": "first", "O/nav.xhtml": "contents", "O/old.html": "draft",
			},
			[]string{"O/t/z.xml: first", "O/m.xhtml: refused", "O/a b.xhtml: last"}, []string{"O/nav.xhtml", "O/old.html"},
		},
		{
			"compressed", map[string]string{
				"a.html.gz": string(gzipped(t, []byte("a"))), "b.html": "b", "b.html.gz": string(gzipped(t, []byte("b"))),
				"c.html.gz": "plain", "d.html.gz": string(gzipped(t, []byte("cut short"))[:20]),
			},
			[]string{"a.html.gz: a", "b.html: b", "c.html.gz: refused", "d.html.gz: refused"}, []string{"b.html.gz"},
		},
		{
			"no extension", map[string]string{"look.php?w=a.js": "b", "view?id=1": "<html>a", "README": "Notes", "logo.png": "", "more.zip": ""},
			[]string{"look.php?w=a.js: b", "view?id=1: a"}, []string{"README", "more.zip"},
		},
		{
			"frames", map[string]string{"a.htm": "<frameset></frameset>", "a_files/sheet.htm": "a", "b.htm": "b", "b_files/ad.htm": "Buy"},
			[]string{"a.htm: ", "a_files/sheet.htm: a", "b.htm: b"}, []string{"b_files/ad.htm"},
		},
		{
			"web archives", map[string]string{"a.mht": webArchive, "b.mhtml": webArchive[:300], "c.mht": strings.Replace(webArchive, "<u>", "<frameset><u>", 1)},
			[]string{"a.mht: <b>żal</b>", "b.mhtml: refused", "c.mht: <b>żal</b>", "c.mht/ad.html: Buy"}, []string{"a.mht/ad.html"},
		},
		{
			"style sheets", map[string]string{
				"css/b c.css": "u { font-weight: bold }", "w/i.css": "u { font-style: italic }", "w/q.css?v=1": "u::after { content: '\xe9' }",
				"w/1.html": link("../css/b%20c.css?v=2"), "w/2.html": link("https://words.example/css/b c.css"), "w/3.html": link(`file:///C:\Users\me\i.css`),
				"w/4.html": link("q.css?v=1"), "w/5.html": link("none.css"),
			},
			[]string{"w/1.html: <b>x</b>", "w/2.html: <b>x</b>", "w/3.html: <i>x</i>", "w/4.html: xé", "w/5.html: x"}, nil,
		},
	} {
		for kind, path := range packings(t, folderOf(t, c.files)) {
			if got, passedOver := reading(t, path); !slices.Equal(got, c.want) || !slices.Equal(passedOver, c.passedOver) {
				t.Errorf("%s in a %s: got %q, passing over %q\nwant %q, passing over %q", c.name, kind, got, passedOver, c.want, c.passedOver)
			}
		}
	}
}

func TestOnlyStyleSheetsAreReadByALink(t *testing.T) {
	dir := folderOf(t, map[string]string{"notes.txt": "u::after { content: 'private' }", "w/a.html": `<link rel=stylesheet href="../notes.txt"><u>x</u>`})
	if got, _ := reading(t, filepath.Join(dir, "w")); !slices.Equal(got, []string{"a.html: x"}) {
		t.Errorf("got %q", got)
	}
}

func TestACompressedPagePastTheLimitIsRefused(t *testing.T) {
	in, err := source.Find(write(t, filepath.Join(t.TempDir(), "a.html.gz"), gzipped(t, bytes.Repeat([]byte(" "), 100<<20))))
	must(t, err)
	if err := in.Pages[0].Inspect(""); err == nil || !strings.Contains(err.Error(), "expands past the limit") {
		t.Errorf("got %v", err)
	}
}
