package html

import (
	"regexp"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

var declarations = []struct {
	style   entry.Style
	on, off *regexp.Regexp
}{
	{entry.Bold, css(`font(-weight)?`, `bold|bolder|[6-9]00`), css(`font-weight`, `normal|lighter|[1-5]00`)},
	{entry.Italic, css(`font(-style)?`, `italic|oblique`), css(`font-style`, `normal`)},
	{entry.SmallCaps, css(`font(-variant(-caps)?)?`, `small-caps`), css(`font-variant(-caps)?`, `normal`)},
	{entry.Superscript, css(`vertical-align`, `super`), css(`vertical-align`, `baseline`)},
	{entry.Subscript, css(`vertical-align`, `sub`), css(`vertical-align`, `baseline`)},
}

// css matches a whole property name, since Word's mso-bidi-font-weight is about other scripts.
func css(property, value string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[;\s{])` + property + `\s*:(?:[^;]*\s)?(?:` + value + `)\b`)
}

// applyCSS returns a style as changed by some CSS declarations.
func applyCSS(style entry.Style, text string) entry.Style {
	text = strings.ToLower(text)
	if !strings.Contains(text, "font") && !strings.Contains(text, "vertical") {
		return style
	}
	for _, d := range declarations {
		if d.on.MatchString(text) {
			style |= d.style
		} else if d.off.MatchString(text) {
			style &^= d.style
		}
	}
	return style
}
