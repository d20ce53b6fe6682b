package grammar

import (
	"slices"
	"strings"
)

// These spell a grammar's expressions. An empty one stands for a part that the dictionary doesn't have, and drops out.

func when(found bool, expr string) string {
	if found {
		return expr
	}
	return ""
}

func present(exprs []string) []string {
	return slices.DeleteFunc(slices.Clone(exprs), func(expr string) bool { return expr == "" })
}

func seq(parts ...string) string { return strings.Join(present(parts), " ") }

func choice(alternatives ...string) string {
	var distinct []string
	for _, one := range present(alternatives) {
		if !slices.Contains(distinct, one) {
			distinct = append(distinct, one)
		}
	}
	return strings.Join(distinct, " | ")
}

func group(expr string) string {
	if strings.Contains(expr, " ") {
		return "(" + expr + ")"
	}
	return expr
}

func star(expr string) string { return when(expr != "", group(expr)+"*") }

func optional(expr string) string { return when(expr != "", group(expr)+"?") }

func not(expr string) string { return when(expr != "", "!"+group(expr)) }

// in asks for a style, if there is one.
func in(style, expr string) string {
	if style == "" {
		return expr
	}
	return style + "(" + expr + ")"
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// literal matches some text.
func literal(text string) string {
	if text == `"` {
		return `'"'`
	}
	return `"` + escaper.Replace(text) + `"`
}
