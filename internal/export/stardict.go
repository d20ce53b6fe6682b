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

	"github.com/dictproc/dictproc/entry"
)

// starDictFiles are the endings of a StarDict dictionary's files, in the order of writing.
var starDictFiles = []string{".dict", ".idx", ".syn", ".ifo"}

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
func spool(w io.Writer, d Dictionary) (articles []article, err error) {
	out, offset := bufio.NewWriter(w), 0
	var body []byte
	for record, err := range d.Records {
		if err != nil {
			return nil, err
		}
		body = appendArticle(append(body[:0], "<p>"...), &record.Node)
		for _, text := range record.Unparsed {
			body = appendTagged(body, "<br>", text, "")
		}
		body = append(body, "</p>"...)
		if len(body) > math.MaxInt32-offset {
			return nil, errTooLarge
		}
		a := article{word: indexWord(cmp.Or(record.Headword, record.ID)), offset: uint32(offset), size: uint32(len(body))}
		record.Walk(func(n *entry.Node) {
			for _, form := range append([]string{n.Headword}, n.Variants...) {
				if form = indexWord(form); form != "" && form != a.word {
					a.synonyms = append(a.synonyms, form)
				}
			}
		})
		slices.Sort(a.synonyms)
		a.synonyms = slices.Compact(a.synonyms)
		articles, offset = append(articles, a), offset+len(body)
		if _, err := out.Write(body); err != nil {
			return nil, err
		}
	}
	return articles, out.Flush()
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

// writeStarDict keeps only the words in memory, for sorting.
func writeStarDict(create Create, d Dictionary) (err error) {
	spooled, err := os.CreateTemp("", "dictproc-articles-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, spooled.Close(), os.Remove(spooled.Name())) }()
	articles, err := spool(spooled, d)
	if err != nil {
		return err
	}
	articles = promoteShared(articles)
	slices.SortStableFunc(articles, func(a, b article) int { return compareWords(a.word, b.word) })
	err = create(starDictFiles[0], func(w io.Writer) (err error) {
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
		oneLine(cmp.Or(d.Title, d.Name)), len(articles), len(synonyms), len(index), html.EscapeString(oneLine(d.Licence)))
	for i, content := range [][]byte{index, others, info} {
		if err == nil {
			err = create(starDictFiles[1+i], func(w io.Writer) error {
				_, err := w.Write(content)
				return err
			})
		}
	}
	return err
}
