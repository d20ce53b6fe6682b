package html

import (
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// traits is what HTML itself says about an element's name.
type traits uint16

const (
	isKnown traits = 1 << iota
	isBlock
	isVoid
	isCode     // its content is no text
	isHidden   // its content is text that a browser doesn't show
	isRaw      // the tokenizer takes all up to its end tag as text
	isOptional // HTML lets its end tag be left out
	isHeading
	isGroup   // a list or table, past which no end tag is implied
	holdsText // a block that is for text, and not for other blocks
	isRuby    // a part of ruby, which ends the part before it
)

var traitsByName = func() map[string]traits {
	all := map[string]traits{}
	for names, t := range map[string]traits{
		"a abbr acronym b bdi bdo big button cite code dfn em font i ins kbd label mark nobr noembed noframes noscript object " +
			"audio blink canvas colgroup dialog hgroup legend map marquee math optgroup output picture video q ruby s samp small span strike strong sub sup svg time tt u var": 0,
		"address article aside blockquote center details div fieldset figcaption figure footer form header main nav pre section " +
			"select summary title": isBlock,
		"area base basefont bgsound br col embed frame hr img input link meta param source spacer track wbr": isVoid,
		"html head body tr tbody thead tfoot caption option":                                                 isBlock | isOptional,
		"p li dt dd td th":                    isBlock | isOptional | holdsText,
		"h1 h2 h3 h4 h5 h6":                   isBlock | isHeading | holdsText,
		"ul ol dl menu dir table":             isBlock | isGroup,
		"hr":                                  isBlock,
		"script style":                        isCode | isRaw,
		"title textarea xmp plaintext iframe": isRaw,
		"del template iframe rp":              isHidden,
		"rb rt rp":                            isRuby | isOptional,
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] |= t | isKnown
		}
	}
	return all
}()

var stylesByName = map[string]entry.Style{
	"b": entry.Bold, "strong": entry.Bold, "sup": entry.Superscript, "sub": entry.Subscript,
	"i": entry.Italic, "em": entry.Italic, "cite": entry.Italic, "var": entry.Italic, "dfn": entry.Italic,
}

// impliedEnds has, for a start tag, the open elements whose end tag it implies.
var impliedEnds = map[string][]string{
	"li": {"li"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}, "td": {"td", "th"}, "th": {"td", "th"}, "tr": {"tr", "td", "th"}, "body": {"head"},
}

func (t traits) has(some traits) bool { return t&some != 0 }

// tag is an element's name.
type tag struct {
	traits
	name  string
	style entry.Style
	ends  []string
	open  int // how many are open in the current page
}

// tagTable has one tag for each name.
type tagTable struct {
	byName   map[string]*tag
	byLetter [256]*tag // those with a name of one letter
}

func (table *tagTable) tag(name []byte) *tag {
	t := table.byName[string(name)]
	if t == nil {
		t = &tag{name: string(name), traits: traitsByName[string(name)], style: stylesByName[string(name)], ends: impliedEnds[string(name)]}
		table.byName[t.name] = t
		if len(name) == 1 {
			table.byLetter[name[0]] = t
		}
	}
	return t
}

// known returns the tag of one of HTML's own names that has been met, or nil.
func (table *tagTable) known(name []byte) *tag {
	var t *tag
	if len(name) == 1 {
		t = table.byLetter[name[0]|0x20]
	} else {
		t = table.byName[string(name)]
	}
	if t == nil || !t.has(isKnown) {
		return nil
	}
	return t
}

func (table *tagTable) countOpen(name string) int {
	if t := table.byName[name]; t != nil {
		return t.open
	}
	return 0
}

func (table *tagTable) isOpen(name string) bool { return table.countOpen(name) > 0 }
