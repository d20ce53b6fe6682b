package export

import (
	"html"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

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
		dst = appendTagged(dst, "<br><i>", e.Text, "</i>")
		dst = appendTagged(dst, "", e.Translation, "")
		dst = appendTagged(dst, "<small>", e.Source, "</small>")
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
