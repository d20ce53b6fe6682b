package export

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"html"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/cases"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/profile"
)

// StarDictFiles are the endings of a StarDict dictionary's files, in the order of writing.
var StarDictFiles = []string{".dict", ".idx", ".syn", ".ifo"}

// maxWordBytes is the format's limit.
const maxWordBytes = 255

var errTooLarge = errors.New("the articles pass StarDict's limit of 2 GB; export a part with --status")

type article struct {
	word         string
	offset, size uint32
	synonyms     []string
}

type synonym struct {
	word    string
	article uint32
}

// compareWords is StarDict's order, by which readers bisect: without ASCII case, then by bytes.
func compareWords(a, b string) int {
	lower := func(c byte) int {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		return int(c)
	}
	for i := range min(len(a), len(b)) {
		if d := lower(a[i]) - lower(b[i]); d != 0 {
			return d
		}
	}
	return cmp.Or(len(a)-len(b), strings.Compare(a, b))
}

func indexWord(word string) string { return entry.Prefix(word, maxWordBytes) }

// spool writes each entry's article as it comes, and returns where they are.
func spool(w io.Writer, db *corpus.Reader, statuses []entry.Status) (articles []article, err error) {
	out, offset := bufio.NewWriter(w), 0
	var body []byte
	err = db.Each(statuses, func(row *corpus.Row) error {
		if err := row.Decode(); err != nil {
			return err
		}
		body = appendArticle(append(body[:0], "<p>"...), &row.Node)
		for _, text := range row.Unparsed {
			body = appendTagged(body, "<br>", text, "")
		}
		body = append(body, "</p>"...)
		if len(body) > math.MaxInt32-offset {
			return errTooLarge
		}
		a := article{word: indexWord(cmp.Or(row.Headword, row.ID)), offset: uint32(offset), size: uint32(len(body))}
		row.Walk(func(n *entry.Node) {
			for _, form := range append([]string{n.Headword}, n.Variants...) {
				if form = indexWord(form); form != "" && form != a.word {
					a.synonyms = append(a.synonyms, form)
				}
			}
		})
		slices.Sort(a.synonyms)
		a.synonyms = slices.Compact(a.synonyms)
		articles, offset = append(articles, a), offset+len(body)
		_, err := out.Write(body)
		return err
	})
	return articles, cmp.Or(err, out.Flush())
}

// promoteShared turns a synonym that leads to several headwords into a headword with
// all their entries, since sdcv stops at one synonym, in any case, and would hide the rest.
func promoteShared(articles []article) []article {
	fold := cases.Fold().String
	owner, shared := map[string]string{}, map[string]bool{}
	for _, a := range articles {
		for _, word := range a.synonyms {
			owner[fold(word)] = a.word
		}
	}
	for _, a := range articles {
		for _, word := range append([]string{a.word}, a.synonyms...) {
			if other, ok := owner[fold(word)]; ok && other != a.word {
				shared[fold(word)] = true
			}
		}
	}
	for i, a := range articles {
		articles[i].synonyms = a.synonyms[:0]
		for _, word := range a.synonyms {
			if shared[fold(word)] {
				articles = append(articles, article{word: word, offset: a.offset, size: a.size})
			} else {
				articles[i].synonyms = append(articles[i].synonyms, word)
			}
		}
	}
	return articles
}

// merge copies sorted articles, and joins those of one word, since some readers show only the first.
func merge(w io.Writer, spooled io.ReaderAt, articles []article) (merged []article, err error) {
	out, offset := bufio.NewWriter(w), uint32(0)
	var body []byte
	merged = articles[:0]
	for _, a := range articles {
		if a.size > math.MaxInt32-offset {
			return nil, errTooLarge
		}
		body = slices.Grow(body[:0], int(a.size))[:a.size]
		if _, err := spooled.ReadAt(body, int64(a.offset)); err != nil {
			return nil, err
		}
		_, _ = out.Write(body) // Flush reports an error
		if last := len(merged) - 1; last >= 0 && merged[last].word == a.word {
			merged[last].size, merged[last].synonyms = merged[last].size+a.size, append(merged[last].synonyms, a.synonyms...)
		} else {
			a.offset = offset
			merged = append(merged, a)
		}
		offset += a.size
	}
	return merged, out.Flush()
}

// StarDict keeps only the words in memory, for sorting. It has save write each of StarDictFiles.
func StarDict(save func(ending string, write func(io.Writer) error) error, db *corpus.Reader, about profile.About, statuses []entry.Status) (err error) {
	spooled, err := os.CreateTemp("", "dictproc-articles-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, spooled.Close(), os.Remove(spooled.Name())) }()
	articles, err := spool(spooled, db, statuses)
	if err != nil {
		return err
	}
	articles = promoteShared(articles)
	slices.SortStableFunc(articles, func(a, b article) int { return compareWords(a.word, b.word) })
	err = save(StarDictFiles[0], func(w io.Writer) (err error) {
		articles, err = merge(w, spooled, articles)
		return err
	})
	var index, others []byte
	var synonyms []synonym
	for i, a := range articles {
		index = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(append(append(index, a.word...), 0), a.offset), a.size)
		for _, word := range a.synonyms {
			synonyms = append(synonyms, synonym{word, uint32(i)})
		}
	}
	slices.SortStableFunc(synonyms, func(a, b synonym) int { return compareWords(a.word, b.word) })
	synonyms = slices.Compact(synonyms)
	for _, s := range synonyms {
		others = binary.BigEndian.AppendUint32(append(append(others, s.word...), 0), s.article)
	}
	oneLine := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	info := fmt.Appendf(nil, "StarDict's dict ifo file\nversion=3.0.0\nbookname=%s\nwordcount=%d\nsynwordcount=%d\nidxfilesize=%d\nsametypesequence=h\ndescription=%s\n",
		oneLine(cmp.Or(about.Title, about.Name)), len(articles), len(synonyms), len(index), html.EscapeString(oneLine(about.Licence)))
	for i, content := range [][]byte{index, others, info} {
		if err == nil {
			err = save(StarDictFiles[1+i], func(w io.Writer) error {
				_, err := w.Write(content)
				return err
			})
		}
	}
	return err
}

func appendTagged(dst []byte, before, text, after string) []byte {
	if text == "" {
		return dst
	}
	return append(append(append(append(dst, before...), html.EscapeString(text)...), after...), ' ')
}

func appendArticle(dst []byte, n *entry.Node) []byte {
	dst = appendTagged(dst, "<b>", n.N, "</b>")
	dst = appendTagged(dst, "<b>", strings.Join(append([]string{n.Headword}, n.Variants...), ", "), "</b>")
	dst = appendTagged(dst, "/", strings.Join(n.Pronunciations, ", "), "/")
	dst = appendTagged(dst, "<i>", strings.Join(n.POS, ", "), "</i>")
	dst = appendTagged(dst, "(", strings.Join(texts(n.Inflections, func(i entry.Inflection) string { return i.Label + " " + i.Text }), "; "), ")")
	if n.Etymology != nil {
		dst = appendTagged(dst, "[", n.Etymology.Text, "]")
	}
	for _, l := range n.Labels {
		dst = appendTagged(dst, "<i>", l.Text, "</i>")
	}
	dst = appendTagged(dst, "", n.Definition, "")
	for _, t := range n.Translations {
		dst = appendTagged(appendTagged(dst, "<i>", t.Lang, "</i>"), "", t.Text, "")
	}
	dst = appendTagged(dst, "<small>", strings.Join(n.Sources, "; "), "</small>")
	for _, x := range n.Xrefs {
		if dot := strings.LastIndexByte(x.ID, '.'); dot > 0 {
			dst = appendTagged(dst, `→ <a href="bword://`+html.EscapeString(x.ID[:dot])+`">`, x.Target, "</a>")
		} else {
			dst = appendTagged(dst, "→ ", x.Target, "")
		}
	}
	for _, e := range n.Examples {
		dst = appendTagged(appendTagged(dst, "<br><i>", e.Text, "</i>"), "<small>", e.Source, "</small>")
	}
	for _, below := range [][]entry.Node{n.Senses, n.Subentries} {
		for i := range below {
			dst = appendArticle(append(dst, "<br>"...), &below[i])
		}
	}
	for _, note := range n.Notes {
		dst = appendTagged(dst, "<br><small>", note, "</small>")
	}
	return dst
}
