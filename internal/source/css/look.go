// Package css works out what style sheets say of an element, as far as that bears on its text:
// its type, whether and where it shows, and what they write before and after it.
package css

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/dictproc/dictproc/entry"
)

// Display is how an element is laid out.
type Display uint8

// The zero Display leaves it to the element's name.
const (
	Inline Display = iota + 1
	Block
	ListItem
	None
)

// Visibility is whether an element that is laid out shows.
type Visibility uint8

// The zero Visibility is the parent's.
const (
	Visible Visibility = iota + 1
	Hidden
)

var visibilities = map[string]Visibility{"visible": Visible, "hidden": Hidden, "collapse": Hidden}

// Look is what the declarations for an element, or for the text before or after it, come to.
type Look struct {
	Display    Display
	Visibility Visibility
	Floats     bool
	ListStyle  string
	Content    []Piece
	Resets     []Counter
	Increments []Counter

	on, off  entry.Style
	aligned  float64 // the sign of its distance above the line, by vertical-align
	shifted  float64 // the same by top or bottom
	relative bool    // so that shifted counts
}

// Counter is a value to set a counter to, or to add to it.
type Counter struct {
	Name  string
	Value int
}

// Style returns what becomes of the style that an element inherits. Only inline text can be raised.
func (l *Look) Style(inherited entry.Style, inline bool) entry.Style {
	style, raised := inherited&^l.off|l.on, l.aligned
	if l.relative && l.shifted != 0 {
		raised = l.shifted
	}
	switch {
	case inline && raised > 0:
		style |= entry.Superscript
	case inline && raised < 0:
		style |= entry.Subscript
	}
	return style
}

func (l *Look) set(style entry.Style, on bool) {
	if on {
		l.on, l.off = l.on|style, l.off&^style
	} else {
		l.on, l.off = l.on&^style, l.off|style
	}
}

// declaration is a property's value, ready to apply.
type declaration struct {
	apply     func(*Look)
	important bool
	shows     bool // it undoes what hides
}

// declare returns no function for a declaration that has no bearing on text.
func declare(property string, value []css.Token) (d declaration) {
	value = slices.DeleteFunc(slices.Clone(value), func(t css.Token) bool { return t.TokenType == css.WhitespaceToken })
	if last := len(value) - 1; last > 0 && strings.EqualFold(string(value[last].Data), "important") {
		value, d.important = value[:last-1], true
	}
	words := make([]string, len(value))
	for i, token := range value {
		words[i] = strings.ToLower(string(token.Data))
	}
	if len(words) > 0 && words[0] != "inherit" && !slices.Contains(words, "var(") {
		d.apply = effectOf(property, value, words)
		d.shows = property == "display" && words[0] != "none" || property == "visibility" && words[0] == "visible"
	}
	return d
}

func effectOf(property string, value []css.Token, words []string) func(*Look) {
	word := words[0]
	switch property {
	case "font":
		bold := slices.ContainsFunc(words, isBold)
		italic, smallCaps := slices.ContainsFunc(words, isItalic), slices.Contains(words, "small-caps")
		return func(l *Look) {
			l.set(entry.Bold, bold)
			l.set(entry.Italic, italic)
			l.set(entry.SmallCaps, smallCaps)
		}
	case "font-weight":
		if word == "500" {
			return nil // some sheets mean bold by it, and some plain
		}
		return func(l *Look) { l.set(entry.Bold, isBold(word)) }
	case "font-style":
		return func(l *Look) { l.set(entry.Italic, isItalic(word)) }
	case "font-variant", "font-variant-caps":
		smallCaps := slices.ContainsFunc(words, func(w string) bool { return strings.HasSuffix(w, "small-caps") })
		return func(l *Look) { l.set(entry.SmallCaps, smallCaps) }
	case "vertical-align", "font-variant-position":
		return func(l *Look) { l.aligned = height(word) }
	case "position":
		return func(l *Look) { l.relative = word == "relative" }
	case "top":
		return func(l *Look) { l.shifted = -height(word) }
	case "bottom":
		return func(l *Look) { l.shifted = height(word) }
	case "display":
		return func(l *Look) { l.Display = displayOf(word) }
	case "visibility":
		return func(l *Look) { l.Visibility = visibilities[word] }
	case "float":
		return func(l *Look) { l.Floats = word != "none" }
	case "list-style", "list-style-type":
		style := listStyleOf(value, words)
		return func(l *Look) { l.ListStyle = style }
	case "content":
		pieces := parseContent(value)
		return func(l *Look) { l.Content = pieces }
	case "counter-reset":
		counters := parseCounters(value, 0)
		return func(l *Look) { l.Resets = counters }
	case "counter-increment":
		counters := parseCounters(value, 1)
		return func(l *Look) { l.Increments = counters }
	}
	return nil
}

func isBold(word string) bool {
	weight, _ := strconv.Atoi(word) // 0 if it is a keyword
	return word == "bold" || word == "bolder" || 600 <= weight && weight <= 1000
}

func isItalic(word string) bool { return word == "italic" || word == "oblique" }

// height is positive for a shift that raises text, and negative for one that lowers it. A nudge does neither.
func height(word string) float64 {
	switch word {
	case "super":
		return 1
	case "sub":
		return -1
	}
	const nudge = 0.2 // em
	if ems := inPixels(word) / pixelsPerEm; ems <= -nudge || ems >= nudge {
		return ems
	}
	return 0
}

const pixelsPerEm = 16

var pixelsPer = map[string]float64{"px": 1, "pt": 4.0 / 3, "em": pixelsPerEm, "rem": pixelsPerEm, "ex": pixelsPerEm / 2, "%": pixelsPerEm / 100.0}

// inPixels returns 0 for a word that is no length.
func inPixels(word string) float64 {
	unit := strings.TrimLeft(word, "+-.0123456789")
	number, _ := strconv.ParseFloat(strings.TrimSuffix(word, unit), 64)
	return number * pixelsPer[unit]
}

func displayOf(word string) Display {
	switch {
	case word == "none":
		return None
	case word == "list-item":
		return ListItem
	case word == "block" || word == "flex" || word == "grid" || word == "flow-root" || strings.HasPrefix(word, "table"):
		return Block
	}
	return Inline
}

// listStyleOf is empty for a shorthand that names no type.
func listStyleOf(value []css.Token, words []string) string {
	for i, token := range value {
		if token.TokenType == css.StringToken {
			return "none" // a bullet of the author's own
		} else if token.TokenType == css.IdentToken && words[i] != "inside" && words[i] != "outside" {
			return words[i]
		}
	}
	return ""
}

func parseCounters(value []css.Token, usual int) (counters []Counter) {
	for _, token := range value {
		if word := string(token.Data); token.TokenType == css.IdentToken && word != "none" {
			counters = append(counters, Counter{word, usual})
		} else if number, err := strconv.Atoi(word); err == nil && counters != nil {
			counters[len(counters)-1].Value = number
		}
	}
	return counters
}
