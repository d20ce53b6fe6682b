package infer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/internal/source/block"
)

var identifier = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)

// selectorOf names an element by its tag and first class.
func selectorOf(n *block.Element) string {
	if !identifier.MatchString(n.Name) {
		return "*"
	}
	class, _, _ := strings.Cut(strings.TrimSpace(n.Attribute("class")), " ")
	switch {
	case class == "" || strings.ContainsFunc(class, unicode.IsControl):
		return n.Name
	case identifier.MatchString(class):
		return n.Name + "." + class
	}
	return n.Name + "[class~=" + strconv.Quote(class) + "]"
}

var colour = regexp.MustCompile(`(?:^|[; ])(color ?: ?[#\w]+)`)

// inlineSelector names the innermost inline element that stands out by more than a built-in style.
func inlineSelector(n *block.Element) string {
	for ; n.Parent != nil && !n.IsBlock; n = n.Parent {
		selector := selectorOf(n)
		if selector == "*" {
			continue
		}
		if selector != n.Name || slices.Contains([]string{"u", "tt", "code", "big", "small", "abbr"}, n.Name) {
			return selector
		}
		if found := colour.FindStringSubmatch(n.Attribute("style")); found != nil {
			return n.Name + `[style*="` + found[1] + `"]`
		}
		for _, name := range []string{"color", "lang"} {
			if value := n.Attribute(name); identifier.MatchString(strings.Replace(value, "#", "x", 1)) {
				return n.Name + "[" + name + `="` + value + `"]`
			}
		}
	}
	return ""
}

// hidingSelector names the element that hides a text, if one does.
func hidingSelector(n *block.Element) string {
	for ; n.Parent != nil; n = n.Parent {
		if n.Hides {
			return selectorOf(n)
		}
	}
	return ""
}
