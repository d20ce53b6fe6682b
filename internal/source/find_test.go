package source_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/internal/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path string, content []byte) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, content, 0o644))
	return path
}

// folder and archive make inputs in which each file holds its own name.
func folder(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		write(t, filepath.Join(dir, name), []byte(name))
	}
	return dir
}

func archive(t *testing.T, file string, names ...string) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range names {
		member, err := w.Create(name)
		must(t, err)
		_, err = member.Write([]byte(name))
		must(t, err)
	}
	must(t, w.Close())
	return write(t, filepath.Join(t.TempDir(), file), packed.Bytes())
}

func find(t *testing.T, path string) (names, contents []string) {
	t.Helper()
	in, err := source.Find(path)
	must(t, err)
	defer in.Close()
	for _, page := range in.Pages {
		content, err := page.Head(100)
		must(t, err)
		names, contents = append(names, page.Name), append(contents, string(content))
	}
	return names, contents
}

func TestFindListsPagesInNaturalOrder(t *testing.T) {
	for _, c := range []struct{ name, files, want string }{
		{"extensions", "e.asp d.php c.xhtml b.htm a.html f.txt g.css", "a.html b.htm c.xhtml d.php e.asp"},
		{"letter case", "c.Php B.HTML a.htm", "a.htm B.HTML c.Php"},
		{"numbers", "p10.html p2.html p003.html p1.html", "p1.html p2.html p003.html p10.html"},
		{"folders", "v10/a.html v2-notes/a.html v2/b.html", "v2/b.html v2-notes/a.html v10/a.html"},
		{"clutter", "a.html ._a.html __MACOSX/a.html .git/b.html ~$a.html", "a.html"},
		{"servers' extensions", "a.shtml b.aspx c.jsp i.php?letter=w i.php@letter=x a.html.bak", "a.shtml b.aspx c.jsp i.php?letter=w i.php@letter=x"},
		{"a saved page's folder", "a.html a_files/ad.html b.htm b-Dateien/header.htm a_pages/c.html d_files/d.html", "a.html a_pages/c.html b.htm d_files/d.html"},
		{"a book with no spine", "mimetype META-INF/container.xml OPS/book.opf OPS/ch10.xhtml OPS/ch9.xhtml", "OPS/ch9.xhtml OPS/ch10.xhtml"},
	} {
		files, want := strings.Fields(c.files), strings.Fields(c.want)
		for kind, path := range map[string]string{"folder": folder(t, files...), "zip": archive(t, "d.ZIP", files...), "epub": archive(t, "d.epub", files...), "tar": tarball(t, files...)} {
			t.Run(c.name+"/"+kind, func(t *testing.T) {
				if names, contents := find(t, path); !slices.Equal(names, want) || !slices.Equal(contents, want) {
					t.Errorf("got %q holding %q, want %q", names, contents, want)
				}
			})
		}
	}
}

func TestFindNamesPages(t *testing.T) {
	for _, c := range []struct{ name, path, want string }{
		{"a named file has any extension", filepath.Join(folder(t, "a.txt", "b.html"), "a.txt"), "a.txt"},
		{"backslashes", archive(t, "d.zip", `v\a.html`), "v/a.html"},
		{"never above the root", archive(t, "d.zip", "../a.html"), "a.html"},
		{"code page 437", archive(t, "d.zip", "\x82.html"), "é.html"},
		{"NFC", archive(t, "d.zip", "e\u0301.html"), "é.html"},
	} {
		if names, _ := find(t, c.path); !slices.Equal(names, []string{c.want}) {
			t.Errorf("%s: got %q, want %q", c.name, names, c.want)
		}
	}
}

func TestFindFollowsLinksButReadsNothingTwice(t *testing.T) {
	root, other := folder(t, "a.html", "sub/b.html"), folder(t, "c.html")
	for link, target := range map[string]string{
		filepath.Join(root, "sub", "up"): root,
		filepath.Join(root, "self"):      "self",
		filepath.Join(root, "copy.html"): "a.html",
		filepath.Join(root, "x"):         other,
		filepath.Join(root, "y"):         other,
		filepath.Join(other, "again"):    other,
		filepath.Join(other, "back"):     root,
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skipf("no symbolic links here: %v", err)
		}
	}
	want := []string{"a.html", "sub/b.html", "x/c.html"}
	if names, _ := find(t, root); !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestFindRefuses(t *testing.T) {
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "none"):         "does not exist",
		folder(t, "a.txt"):                         "holds no pages",
		archive(t, "d.zip", "a.txt"):               "holds no pages",
		filepath.Join(folder(t, "d.zip"), "d.zip"): "can't be read as an archive",
	} {
		if _, err := source.Find(path); err == nil || !strings.Contains(err.Error(), path+" "+want) {
			t.Errorf("Find(%s) = %v, want %q", path, err, want)
		}
	}
}
