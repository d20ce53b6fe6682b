package profile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Grammar is the rules of a parsing expression grammar.
type Grammar []Rule

// Rule names an expression, which is in the language of docs/profiles.md.
type Rule struct {
	Name, Expression string
	Comment          string
}

// Set gives a rule another expression, or adds it. It returns the rule, which is valid until the next is added.
func (g *Grammar) Set(name, expression string) *Rule {
	at := slices.IndexFunc(*g, func(r Rule) bool { return r.Name == name })
	if at < 0 {
		at = len(*g)
		*g = append(*g, Rule{Name: name})
	}
	rule := &(*g)[at]
	rule.Expression = expression
	return rule
}

// String spells the rules, each on its own line. A comment starts a paragraph, whose = signs line up.
func (g Grammar) String() string {
	var text strings.Builder
	width := 0
	for i, rule := range g {
		if i > 0 && rule.Comment != "" {
			text.WriteString("\n")
		}
		if i == 0 || rule.Comment != "" {
			width = g[i:].nameWidth()
		}
		text.WriteString(commentLines("", rule.Comment))
		if rule.Name != "" {
			fmt.Fprintf(&text, "%-*s = ", width, rule.Name)
		}
		text.WriteString(rule.Expression + "\n")
	}
	return text.String()
}

// nameWidth measures the longest name before the next comment.
func (g Grammar) nameWidth() (width int) {
	for i := 0; i < len(g) && (i == 0 || g[i].Comment == ""); i++ {
		width = max(width, utf8.RuneCountInString(g[i].Name))
	}
	return width
}

// quoted matches a literal or a pattern, within which nothing is syntax.
const quoted = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|/(?:\\.|[^/\\\n])*/`

var unbroken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#.*|((?:` + quoted + `|[^\s#])+)`) })

// Compact spells the rules with no comments and single spaces, so that grammars which differ only in those are equal.
func (g Grammar) Compact() string {
	var parts []string
	for _, match := range unbroken().FindAllStringSubmatch(g.String(), -1) {
		if match[1] != "" {
			parts = append(parts, match[1])
		}
	}
	return strings.Join(parts, " ")
}

// ruleStart finds a rule's name, and passes over the comments, literals and patterns that could hide one.
var ruleStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#.*|` + quoted + `|(\pL[\pL\pN_]*)\s*=`) })

// splitRules cuts a grammar's text into rules. What stands before the first name,
// comments aside, becomes a rule without one, so that nothing of a faulty grammar is lost.
func splitRules(text string) (g Grammar) {
	rule, done := Rule{}, 0
	end := func(body string) {
		rule.Expression = strings.TrimSpace(body)
		if rule != (Rule{}) {
			g = append(g, rule)
		}
	}
	for _, match := range ruleStart().FindAllStringSubmatchIndex(text, -1) {
		if match[2] < 0 {
			continue
		}
		body, comment := cutLastComment(text[done:match[0]], done == 0)
		end(body)
		rule, done = Rule{Name: text[match[2]:match[3]], Comment: comment}, match[1]
	}
	end(text[done:])
	return g
}

// cutLastComment takes off the lines at a text's end that hold only comments.
func cutLastComment(text string, startsLine bool) (rest, comment string) {
	lines := strings.Split(text, "\n")
	var comments []string
	for len(lines) > 1 || len(lines) == 1 && startsLine {
		line := strings.TrimSpace(lines[len(lines)-1])
		if strings.HasPrefix(line, "#") {
			comments = append(comments, commentText(line))
		} else if line != "" {
			break
		}
		lines = lines[:len(lines)-1]
	}
	slices.Reverse(comments)
	return strings.Join(lines, "\n"), strings.Join(comments, "\n")
}
