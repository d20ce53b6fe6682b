package parser_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
)

const preamble = `[ingest]
opens = [{ match = '^<b>' }]
styles = { es = "[lang=es]" }
[words]
pos = ["n.", "v.", "v. t."]
language = "L. Gr."
domain = { "Bot." = "botany" }
other = { "Obs." = "obsolete" }
`

func compile(tables, rules string) (*engine.Engine, error) {
	return engine.Compile("test.toml", []byte(preamble+tables+"\n[grammar]\nrules = '''\n"+rules+"\n'''\n"))
}

var (
	tag    = regexp.MustCompile(`^<(/?)(\w+)>`)
	styles = map[string]entry.Style{
		"b": entry.Bold, "i": entry.Italic, "sc": entry.SmallCaps, "sup": entry.Superscript,
		"sub": entry.Subscript, "a": entry.Link, "shared": entry.Shared, "es": entry.FirstClass,
	}
)

// styled reads markup, in which ¶ is a paragraph break.
func styled(markup string) entry.Text {
	var plain strings.Builder
	var runs []entry.Run
	var style entry.Style
	for rest := strings.ReplaceAll(markup, "¶", entry.ParagraphBreak); rest != ""; {
		if found := tag.FindStringSubmatch(rest[:min(len(rest), 10)]); found != nil {
			style, rest = style^styles[found[2]], rest[len(found[0]):]
			runs = append(runs, entry.Run{At: int32(plain.Len()), Style: style})
		} else {
			plain.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	return entry.Text{Plain: plain.String(), Runs: runs}
}

func load(t *testing.T, tables, rules string) *engine.Engine {
	t.Helper()
	p, err := compile(tables, rules)
	if err != nil {
		t.Fatalf("%s: %v", rules, err)
	}
	return p
}

func parse(p *engine.Engine, markup string) (*entry.Attempt, *entry.Body) {
	a := &entry.Attempt{Text: styled(markup)}
	a.Tokens = p.Tokenizer.Tokenize(nil, a.Text, nil)
	p.Grammar.NewMachine().Parse(a)
	body, _ := p.Grammar.NewBuilder().Build(a)
	return a, body
}

// brief is a body's JSON without the quotes, which would drown the tables.
func brief(body *entry.Body) string {
	s := strings.ReplaceAll(string(body.AppendJSON(nil)), `"`, "")
	return s[1 : len(s)-1]
}
