package parser_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/profile"
)

func TestCompileErrors(t *testing.T) {
	const head = "entry = headword:word "
	for rules, want := range map[string]string{
		``:                                  "needs a rule named entry",
		`"a"`:                               "expected a rule here",
		`entry = note:text`:                 "never captures a headword",
		head + "\nentry = para":             "defined twice",
		head + "\nbold = para":              "built-in word or a style",
		head + "|\nit = para":               "unfinished",
		head + `| *`:                        "expected a rule's name",
		head + `numbr`:                      "did you mean number?",
		head + `@poss`:                      "did you mean pos?",
		head + `defintion:text`:             "did you mean definition?",
		head + `label.domian:word`:          "did you mean domain?",
		head + `note.x:word`:                "take a qualifier",
		head + `("a"`:                       "never closed",
		head + `"a`:                         "not closed on its line",
		head + `" "`:                        "literal is empty",
		head + `/(/`:                        "missing closing )",
		head + `note:word("a")`:             "takes no argument",
		head + `note:text(till "a")`:        "write text(until X)",
		head + "a\na = a":                   "left recursion",
		head + "a\na = \"x\"? b\nb = a '.'": "left recursion",
		head + `("a"?)*`:                    "can match nothing",
		head + `end+`:                       "can match nothing",
		head + `text`:                       "would be lost",
		head + `sense:{ italic }`:           "would be lost",
		head + `odd(word)`:                  "would be lost",
		head + `xref:{ word target:word }`:  "would be lost",
		head + `gloss:word`:                 "inside etymon",
		head + `example:{ target:word }`:    "inside xref",
		head + strings.Repeat("(", 200):     "nest deeper",
	} {
		if _, err := compile("", rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rules, err, want)
		}
	}
}

func TestCompileErrorsHaveAPlace(t *testing.T) {
	before := strings.Count(preamble, "\n")
	for _, c := range []struct {
		tables, rules string
		line, column  int
	}{
		{"", "entry = headword:word it\nit = \"é\" oops", before + 5, 10},
		{"[forms]\noptional = '(*)'", "entry = headword:word", before + 2, 13},
	} {
		_, err := compile(c.tables, c.rules)
		if got, ok := errors.AsType[*profile.Error](err); !ok || got.Line != c.line || got.Column != c.column {
			t.Errorf("got %v, want it at %d:%d", err, c.line, c.column)
		}
	}
}
