package profile

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

func commentText(line string) string { return strings.TrimPrefix(strings.TrimPrefix(line, "#"), " ") }

// commentLines spells a comment of any text, which may come from a dictionary's pages.
func commentLines(indent, comment string) string {
	if comment == "" {
		return ""
	}
	var text strings.Builder
	for line := range strings.SplitSeq(comment, "\n") {
		line = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, line)
		text.WriteString(strings.TrimRight(indent+"# "+line, " ") + "\n")
	}
	return text.String()
}

// readComments gives each comment to the key or rule before it on its line, or else to the next one.
func (p *Profile) readComments(text []byte, spots []spot) {
	last, items := commentOwner{}, map[string]int{}
	var waiting []string
	for _, s := range spots {
		switch {
		case s.isComment && len(bytes.TrimSpace(text[bytes.LastIndexByte(text[:s.at], '\n')+1:s.at])) > 0:
			p.addComment(last, commentText(s.value))
		case s.isComment:
			waiting = append(waiting, commentText(s.value))
		case !s.isPrefix:
			last = ownerOf(s, items)
			p.addComment(last, waiting...)
			waiting = nil
		}
	}
	p.addComment(commentOwner{}, waiting...)
}

// commentOwner is a key or table, or one of the tables in a key's list, counted from 1.
type commentOwner struct {
	key  string
	item int
}

// ownerOf names the nearest thing around a spot that prints with a comment. items counts the tables in each key so far.
func ownerOf(s spot, items map[string]int) commentOwner {
	table, rest, _ := strings.Cut(s.key, ".")
	key, _, deeper := strings.Cut(rest, ".")
	table = strings.ToLower(table)
	switch {
	case rest == "" || table == "examples":
		key, deeper = table, rest != ""
	case table == "words":
		key = table + "." + key
	default:
		key = table + "." + strings.ToLower(key)
	}
	if s.opensTable && !deeper {
		items[key]++
	} else if !deeper {
		return commentOwner{key: key}
	}
	return commentOwner{key, items[key]}
}

func (p *Profile) addComment(owner commentOwner, lines ...string) {
	if len(lines) == 0 {
		return
	}
	extended := func(comment string) string { return strings.TrimPrefix(comment+"\n"+strings.Join(lines, "\n"), "\n") }
	if own := p.ownComment(owner); own != nil {
		*own = extended(*own)
	} else {
		p.Comments[owner.key] = extended(p.Comments[owner.key])
	}
}

// ownComment returns the Comment of a word list, rule or example, or nil if the owner is none.
func (p *Profile) ownComment(owner commentOwner) *string {
	if name, isList := strings.CutPrefix(owner.key, "words."); isList {
		if at := slices.IndexFunc(p.Words, func(list WordList) bool { return list.Name == name }); at >= 0 {
			return &p.Words[at].Comment
		}
	}
	if owner.key == "examples" && len(p.Examples) > 0 {
		return &p.Examples[min(max(owner.item, 1), len(p.Examples))-1].Comment
	}
	value := reflect.ValueOf(&p.Settings).Elem()
	for name := range strings.SplitSeq(owner.key, ".") {
		keys := keysOf(value.Type())
		at := slices.IndexFunc(keys, func(k key) bool { return k.name == name })
		if at < 0 {
			return nil
		}
		value = value.FieldByIndex(keys[at].Index)
	}
	if !isRuleList(value.Type()) || owner.item < 1 || owner.item > value.Len() {
		return nil
	}
	return ruleComment(value.Index(owner.item - 1))
}
