package profile_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/profile"
)

const (
	opens   = "[ingest]\nopens = [{ match = '^<b>' }]\n"
	grammar = opens + "[words]\npos = 'n.'\n[grammar]\n"
	whole   = grammar + "rules = 'entry = headword:bold'\n"
)

func TestErrorsPointAtTheFault(t *testing.T) {
	// ☞ marks where the error should point.
	for name, c := range map[string]struct{ text, says string }{
		"key":             {"[ingest]\n☞opns = []\n", "opens"},
		"table":           {opens + "[☞gramar]\n", "grammar"},
		"dotted key":      {"ingest.☞opns = []\n", "opens"},
		"inline key":      {"[ingest]\nopens = [{ not = 'żółć', ☞mach = 'x' }]\n", "match"},
		"example key":     {whole + "[[examples]]\n☞hedword = 'x'\n", "headword"},
		"example shape":   {whole + "[[examples]]\nhtml = 'x'\npos = []\n[[examples]]\nhtml = 'x'\n☞pos = 'n.'\n", "list of strings"},
		"example html":    {whole + "[[examples]]\nhtml = 'x'\n[[☞examples]]\nheadword = 'x'\n", "needs its entry"},
		"example status":  {whole + "[[examples]]\nhtml = 'x'\nstatus = '☞fine'\n", "repaired"},
		"syntax":          {"title = 'żółć' ☞x\n", "TOML"},
		"inline pattern":  {"[ingest]\n# not '('\nopens = [{ match = '(a)' }, { match = '☞(' }]\n", "ingest.opens"},
		"escaped pattern": {"[ingest]\nopens = [{ match = \"☞\\\\d(\" }]\n", "ingest.opens"},
		"list shape":      {opens + "[words]\n☞pos = 3\n", "write a list"},
		"rule":            {grammar + "rules = '''\nentry = headword:bold ☞sens\nsense = definition:text\n'''\n", "sense"},
		"field":           {grammar + "rules = 'entry = ☞hedword:bold'\n", "headword"},
		"word list":       {grammar + "rules = 'entry = headword:bold pos:☞@poss'\n", "pos"},
		"empty loop":      {grammar + "rules = '''\nentry = headword:bold ☞(\",\"?)*\n'''\n", "nothing"},
		"escapes":         {grammar + `rules = "entry = headword:bold \"\u017c\"\n\t ☞itallic"` + "\n", "italic"},
		"continued line":  {grammar + "rules = \"\"\"\nentry = headword:bold \\\n   ☞itallic\n\"\"\"\n", "italic"},
		"inline rules":    {"grammar = { rules = 'entry = headword:bold \"ż\" ☞itallic' }\n" + opens, "italic"},
	} {
		before, after, _ := strings.Cut(c.text, "☞")
		line, column := 1+strings.Count(before, "\n"), 1+utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
		for _, newline := range []string{"\n", "\r\n"} {
			_, err := engine.Compile("p.toml", []byte(strings.ReplaceAll(before+after, "\n", newline)))
			got, ok := errors.AsType[*profile.Error](err)
			if !ok || got.Path != "p.toml" || got.Line != line || got.Column != column || !strings.Contains(got.Message, c.says) {
				t.Errorf("%s, with %q: got %v, want %d:%d and %q", name, newline, err, line, column, c.says)
			}
		}
	}
}

func TestLeftRecursionNamesItsRule(t *testing.T) {
	_, err := engine.Compile("p.toml", []byte(grammar+"rules = '''\nentry = headword:bold more\nmore = more \",\"\n'''\n"))
	if got, ok := errors.AsType[*profile.Error](err); !ok || got.Line != 8 || got.Column != 1 || !strings.Contains(got.Message, "left recursion: more") {
		t.Errorf("got %v, want left recursion of more on line 8", err)
	}
}
