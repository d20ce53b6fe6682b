package lexicon_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// results makes one file's entries. A node with no headword has failed.
func results(file int64, nodes ...entry.Node) []*entry.Result {
	var made []*entry.Result
	for i, n := range nodes {
		r := &entry.Result{
			Source: entry.Source{File: file, Ordinal: i, Line: i + 1, Text: entry.Text{Plain: n.Headword + n.Definition}},
			Status: entry.OK, Headword: n.Headword, Fields: (&entry.Body{Node: n}).AppendJSON(nil),
		}
		if n.Headword == "" {
			r.Status = entry.Failed
		}
		made = append(made, r)
	}
	return made
}

func words(headwords ...string) (nodes []entry.Node) {
	for _, headword := range headwords {
		nodes = append(nodes, entry.Node{Headword: headword})
	}
	return nodes
}

// put stores results in a database where file 2 comes before file 1.
func put(t *testing.T, path string, stored []*entry.Result) {
	t.Helper()
	w, err := corpus.OpenWriter(path, true)
	must(t, err)
	w.Confirm()
	must(t, errors.Join(w.PutFiles([]corpus.File{{ID: 1, Path: "p10.html", SortKey: "b"}, {ID: 2, Path: "p9.html", SortKey: "a"}}), w.Put(stored, 1), w.Close()))
}

func open(t *testing.T, path string) *lexicon.Lexicon {
	t.Helper()
	r, err := lexicon.Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	return r
}

func readerOf(t *testing.T, stored []*entry.Result) *lexicon.Lexicon {
	t.Helper()
	path := filepath.Join(t.TempDir(), "d.db")
	put(t, path, stored)
	return open(t, path)
}

func ids(t *testing.T, r *lexicon.Lexicon, statuses ...entry.Status) string {
	t.Helper()
	var all []string
	for record, err := range r.Records(corpus.Selection{Statuses: statuses}) {
		must(t, err)
		all = append(all, record.ID)
	}
	return strings.Join(all, " ")
}

func TestIDsFollowSourceOrderNotArrival(t *testing.T) {
	stored := slices.Concat(results(2, words("C", "C++")...), results(1, words("c", "C", "C.1")...))
	slices.Reverse(stored)
	if got, want := ids(t, readerOf(t, stored)), "C.1 C++.1 c.1 C.2 C.1.1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFailedEntryKeepsItsIDAmongOthers(t *testing.T) {
	failed := entry.Node{Definition: "???"}
	alone := ids(t, readerOf(t, results(1, failed)))
	among := strings.Fields(ids(t, readerOf(t, results(1, entry.Node{Headword: "a"}, entry.Node{Definition: "!!!"}, failed)), entry.Failed))
	if len(among) != 2 || among[1] != alone || among[0] == alone {
		t.Errorf("alone it is %s, but the failed entries are %q", alone, among)
	}
}

func TestIDsAreDerivedAgainAfterAWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	for i, want := range []string{"a.1", "a.1 a.2"} {
		put(t, path, results(int64(i+1), words("a")...))
		r, err := lexicon.Open(path)
		must(t, err)
		if got := ids(t, r); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		must(t, r.Close())
	}
}

func TestReaderDoesNotSeeAWriterAtWork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	put(t, path, results(1, words("a")...))
	w, err := corpus.OpenWriter(path, false)
	must(t, err)
	defer func() { must(t, w.Close()) }()
	must(t, w.Put(results(2, words("b")...), 1))
	if got := ids(t, open(t, path)); got != "a.1" {
		t.Errorf("got %s, want a.1", got)
	}
}

func TestFind(t *testing.T) {
	r := readerOf(t, results(1,
		entry.Node{Headword: "cup", Subentries: words("Rose")}, entry.Node{Headword: "rosé"}, entry.Node{Headword: "rose", Variants: []string{"roze"}}))
	for word, want := range map[string]string{"rose": "rose.1 rosé.1 cup.1", "ROZE": "rose.1", "cup.1": "cup.1", "tulip": ""} {
		found, err := r.Find(word)
		must(t, err)
		var got []string
		for _, s := range found {
			got = append(got, s.ID)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Find(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestSourceComesBackAsStored(t *testing.T) {
	stored := results(1, words("a")...)
	want := entry.Source{
		File: 1, Line: 200, Lines: []int32{450}, Doubtful: true,
		Text: entry.Text{Plain: "a é" + entry.ParagraphBreak + "x", Runs: []entry.Run{{Style: entry.Bold}, {At: 2, Style: entry.Italic | entry.Shared}}},
	}
	stored[0].Source = want
	found, err := readerOf(t, stored).Find("a")
	must(t, err)
	if len(found) != 1 || !reflect.DeepEqual(found[0].Original, want) || found[0].Source != (entry.Place{File: "p10.html", Line: 200}) {
		t.Errorf("got %+v, want %+v", found, want)
	}
}
