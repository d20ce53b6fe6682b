package css

import (
	"regexp"
	"slices"
	"strings"
)

// screenWidth is that of a desktop's window, in pixels.
const screenWidth = 1280

var (
	mediaTerm   = regexp.MustCompile(`\([^)]*\)|[\w-]+`)
	rangeSyntax = strings.NewReplacer("width>=", "min-width:", "width>", "min-width:", "width<=", "max-width:", "width<", "max-width:")
)

// ForScreen reports whether a list of media queries, which may be empty, holds on a wide screen.
func ForScreen(queries string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(queries), ","), func(query string) bool {
		holds, negated := true, false
		for _, term := range mediaTerm.FindAllString(query, -1) {
			feature, value, _ := strings.Cut(rangeSyntax.Replace(strings.ReplaceAll(strings.Trim(term, "()"), " ", "")), ":")
			switch width := inPixels(value); feature {
			case "not":
				negated = true
			case "min-width":
				holds = holds && screenWidth >= width
			case "max-width":
				holds = holds && screenWidth <= width
			case "only", "and", "all", "screen":
			default:
				holds = false
			}
		}
		return holds != negated
	})
}
