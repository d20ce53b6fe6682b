package entry

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var (
	tagPattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<(/?)([\pL\pN_]+)(/|[\s/][^<>]*)?>`) })
	entityPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&[#\w]+;?`) })
)

// Markup spells a text for a person to edit: as AppendMarkup does, and with "&" escaped where HTML would misread it.
func (c Classes) Markup(t Text) string {
	var escapes []Replacement
	for _, at := range entityPattern().FindAllStringIndex(t.Plain, -1) {
		if entity := t.Plain[at[0]:at[1]]; html.UnescapeString(entity) != entity {
			escape := t.Slice(at[0], at[0]+1)
			escape.Plain = "&amp;"
			escapes = append(escapes, Replacement{at[0], at[0] + 1, escape})
		}
	}
	t = t.Replace(escapes)
	return string(c.AppendMarkup(nil, t, len(t.Plain)))
}

// ParseMarkup reads an entry's markup as a person types it. A blank line parts paragraphs, and other white space collapses.
func (c Classes) ParseMarkup(markup string) (Text, error) {
	text, err := c.ParseFragment(strings.ReplaceAll(markup, "\r", ""))
	return text.Tidy(), err
}

// ParseFragment is the inverse of Markup, and keeps white space as it is. It also reads <br> and HTML's character references.
func (c Classes) ParseFragment(markup string) (Text, error) {
	var pieces []Text
	var style Style
	add := func(s string) {
		pieces = append(pieces, Text{norm.NFC.String(html.UnescapeString(strings.ToValidUTF8(s, "\uFFFD"))), []Run{{0, style}}})
	}
	done, tags := 0, slices.Concat(styleTags, c)
	for _, at := range tagPattern().FindAllStringSubmatchIndex(markup, -1) {
		before := markup[done:at[0]]
		closes, name, isBare := at[3] > at[2], markup[at[4]:at[5]], at[6] < 0
		bit := slices.Index(tags, name)
		if bit < 0 {
			bit = slices.Index(tags, strings.ToLower(name))
		}
		done = at[1]
		switch {
		case strings.EqualFold(name, "br"):
			add(before + "\n")
			// As in HTML, the end of the line that it stands on adds nothing.
			if rest := strings.TrimLeft(markup[done:], " \t"); strings.HasPrefix(rest, "\n") {
				done = len(markup) - len(rest) + 1
			}
		case bit < 0 || !isBare:
			return Text{}, fmt.Errorf("unknown tag %s; use <%s> or <br>, or write < as &lt;", markup[at[0]:at[1]], strings.Join(tags, ">, <"))
		case closes:
			add(before)
			style &^= 1 << bit
		default:
			add(before)
			style |= 1 << bit
		}
	}
	add(markup[done:])
	return Concat(pieces...), nil
}

// Tidy returns the text with no white space at its ends, and each other stretch of it as a space, a line break or a paragraph break.
func (t Text) Tidy() Text {
	var spaces []Replacement
	for at := 0; ; {
		next := strings.IndexFunc(t.Plain[at:], unicode.IsSpace)
		if next < 0 {
			return t.Replace(spaces)
		}
		from := at + next
		at = len(t.Plain) - len(strings.TrimLeftFunc(t.Plain[from:], unicode.IsSpace))
		tidy := [...]string{" ", "\n", ParagraphBreak}[min(strings.Count(t.Plain[from:at], "\n"), 2)]
		if from == 0 || at == len(t.Plain) {
			tidy = ""
		}
		if tidy != t.Plain[from:at] {
			spaces = append(spaces, Replacement{from, at, Text{Plain: tidy}})
		}
	}
}

// Equal reports whether two texts have the same characters in the same styles.
func (t Text) Equal(other Text) bool {
	return t.Plain == other.Plain && slices.Equal(Concat(t).Runs, Concat(other).Runs)
}
