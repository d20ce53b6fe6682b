package css

import (
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// Sheet is the rules of a style sheet that bear on text, and that apply on a wide screen.
type Sheet struct {
	Imports []string // the addresses of the sheets that come before it
	rules   []rule
}

type rule struct {
	selector     cascadia.Sel
	spelled      string
	declarations []declaration
	classes      classSet // that its element must be near
}

// IsEmpty reports whether the sheet itself changes nothing.
func (s *Sheet) IsEmpty() bool { return len(s.rules) == 0 }

// Parse passes over what it doesn't understand, as browsers do.
func Parse(text string) *Sheet {
	sheet, parser := &Sheet{}, css.NewParser(parse.NewInputString(strings.TrimPrefix(text, "\uFEFF")), false)
	var applies []bool // for each block that is open
	var selectors []string
	var declarations []declaration
	for {
		kind, _, name := parser.Next()
		inForce := !slices.Contains(applies, false)
		switch kind {
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return sheet
			}
		case css.AtRuleGrammar:
			if string(name) == "@import" {
				sheet.addImport(parser.Values())
			}
		case css.BeginAtRuleGrammar:
			applies = append(applies, selectors == nil && atRuleApplies(string(name), spell(parser.Values())))
		case css.BeginRulesetGrammar:
			applies = append(applies, selectors == nil) // a nested rule doesn't
			if selectors == nil {
				selectors = splitSelectors(parser.Values())
			}
		case css.DeclarationGrammar:
			if d := declare(string(name), parser.Values()); d.apply != nil && inForce && selectors != nil {
				declarations = append(declarations, d)
			}
		case css.EndRulesetGrammar, css.EndAtRuleGrammar:
			if len(applies) == 0 {
				continue
			}
			if kind == css.EndRulesetGrammar && applies[len(applies)-1] {
				sheet.addRules(selectors, declarations)
				selectors, declarations = nil, nil
			}
			applies = applies[:len(applies)-1]
		default:
		}
	}
}

// parseInline reads a style attribute.
func parseInline(text string) (declarations []declaration) {
	for parser := css.NewParser(parse.NewInputString(text), true); ; {
		kind, _, name := parser.Next()
		if kind == css.ErrorGrammar && !parser.HasParseError() {
			return declarations
		}
		if kind != css.DeclarationGrammar {
			continue
		}
		if d := declare(string(name), parser.Values()); d.apply != nil {
			declarations = append(declarations, d)
		}
	}
}

func spell(tokens []css.Token) string {
	var text strings.Builder
	for _, token := range tokens {
		text.Write(token.Data)
	}
	return text.String()
}

func splitSelectors(tokens []css.Token) (selectors []string) {
	from, depth := 0, 0
	for i, token := range tokens {
		switch token.TokenType {
		case css.FunctionToken, css.LeftParenthesisToken:
			depth++
		case css.RightParenthesisToken:
			depth--
		case css.CommaToken:
			if depth == 0 {
				selectors, from = append(selectors, spell(tokens[from:i])), i+1
			}
		default:
		}
	}
	return append(selectors, spell(tokens[from:]))
}

var (
	// unknowable matches what a stream can't tell, what the matcher doesn't know, and what takes a click.
	unknowable = regexp.MustCompile(`:((has|is|where|contains|matches|nth-last-[\w-]+|nth-of-type)\([^()]*\)|empty|target|checked)`)
	namespace  = regexp.MustCompile(`\[(\w+)\|(\w)`)
)

func (s *Sheet) addRules(selectors []string, declarations []declaration) {
	for _, spelled := range selectors {
		spelled = namespace.ReplaceAllString(strings.TrimSpace(spelled), `[$1\:$2`)
		if !unknowable.MatchString(spelled) {
			s.addRule(spelled, declarations)
			continue
		}
		// A rule that may show what another hides is given the benefit of the doubt.
		showing := slices.DeleteFunc(slices.Clone(declarations), func(d declaration) bool { return !d.shows })
		s.addRule(unknowable.ReplaceAllString(spelled, ":not([unknowable])"), showing)
	}
}

func (s *Sheet) addRule(spelled string, declarations []declaration) {
	if len(declarations) == 0 {
		return
	}
	selector, err := cascadia.ParseWithPseudoElement(spelled)
	if err == nil && slices.Contains([]string{"", "before", "after"}, selector.PseudoElement()) {
		s.rules = append(s.rules, rule{selector, spelled, declarations, classesIn(spelled)})
	}
}

func (s *Sheet) addImport(tokens []css.Token) {
	for i, token := range tokens {
		address := string(token.Data)
		if token.TokenType == css.URLToken {
			address = strings.TrimSpace(strings.TrimSuffix(address[len("url("):], ")"))
		} else if token.TokenType != css.StringToken {
			continue
		}
		if ForScreen(spell(tokens[i+1:])) {
			s.Imports = append(s.Imports, unquote(address))
		}
		return
	}
}

func atRuleApplies(name, condition string) bool {
	switch name {
	case "@media":
		return ForScreen(condition)
	case "@supports":
		return !strings.HasPrefix(strings.TrimSpace(condition), "not")
	}
	return name == "@layer"
}
