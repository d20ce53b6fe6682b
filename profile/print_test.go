package profile_test

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/profile"
)

// commented has a comment in each place that TOML allows one, and keys in each of its spellings.
const commented = `# c1
name = "x" # c2
tokenizer.initials = true # c3, on a default
# c4
[ingest] # c5
Remove = "nav"
split = [ # c6
  'a', # c7
]
opens = [
  # c8
  # c9
  { match = "it's" }, # c10
  { at = "dt" },
]
[ingest.styles]
es = "[lang=es]" # c11
# c12
[[ingest.drop]]
at = "h1" # c13
[words]
# c14
pos = "v. n."
[words.domain]
"Zool." = "zoology" # c15
"Bot." = ""
[grammar]
rules = """
# c16
entry = headword:bold rest # c17
        # c18
      | "#" "a = b" /x=/

# c19
rest = note:text other = "'"
"""
# c20
[[examples]]
html = '<b>a</b>' # c21
homograph = 2
pos = []
# c22
`

func parse(t *testing.T, text []byte) *profile.Profile {
	t.Helper()
	p, err := profile.Parse("p.toml", text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return p
}

// rebuilt has a profile's tree, and knows nothing of its text.
func rebuilt(p *profile.Profile) *profile.Profile {
	bare := &profile.Profile{Settings: p.Settings, Words: p.Words, Grammar: p.Grammar, Examples: slices.Clone(p.Examples), Comments: p.Comments}
	for i := range bare.Examples {
		bare.Examples[i].Line = 0
	}
	return bare
}

var comment = regexp.MustCompile(`(?m)(?:^|\s)# (.*)$`)

func TestPrintingKeepsTheTreeAndItsComments(t *testing.T) {
	example, err := os.ReadFile("../examples/foreign-words/dictproc.toml")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string][]byte{"commented": []byte(commented), "example": example}
	for _, name := range profile.BuiltInNames() {
		if texts[name], err = os.ReadFile("builtin/" + name + ".toml"); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range texts {
		t.Run(name, func(t *testing.T) {
			p := parse(t, text)
			if !bytes.Equal(p.TOML(), text) {
				t.Error("unedited, it doesn't print as it was written")
			}
			printed := rebuilt(p).TOML()
			if got, want := rebuilt(parse(t, printed)), rebuilt(p); !reflect.DeepEqual(got, want) {
				t.Errorf("it came back as\n%#v\nwant\n%#v\nfrom\n%s", got, want, printed)
			}
			for _, found := range comment.FindAllSubmatch(text, -1) {
				if !bytes.Contains(printed, append(found[1], '\n')) {
					t.Errorf("the comment %q is lost", found[1])
				}
			}
		})
	}
}

func TestCommentsStayWithWhatTheyAreAbout(t *testing.T) {
	p := parse(t, []byte(commented))
	for want, got := range map[string]string{
		"c1\nc2": p.Comments["name"], "c4\nc5": p.Comments["ingest"], "c8\nc9\nc10": p.Ingest.Opens[0].Comment, "": p.Ingest.Opens[1].Comment,
		"c12\nc13": p.Ingest.Drop[0].Comment, "c14": p.Words[0].Comment, "c15": p.Words[1].Comment, "c19": p.Grammar[1].Comment, "c20\nc21": p.Examples[0].Comment,
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if len(p.Grammar) != 3 || p.Words[1].Words[0] != (profile.Word{Text: "Zool.", Expansion: "zoology"}) {
		t.Errorf("got the rules %q and the lists %q", p.Grammar, p.Words)
	}
}

func TestNoEditIsLostInPrinting(t *testing.T) {
	p := parse(t, []byte(commented))
	p.Comments["no.such.key"] = "astray"
	p.Words[1].Words = append(p.Words[1].Words, profile.Word{Text: "Zool.", Expansion: "animals"})
	again := parse(t, p.TOML())
	if !strings.Contains(again.Comments[""], "astray") || again.Words[1].Words[0].Expansion != "animals" {
		t.Errorf("it prints as:\n%s", p.TOML())
	}
}

func TestCompactKeepsLiteralsAndPatterns(t *testing.T) {
	g := profile.Grammar{{Name: "entry", Expression: "\"a  #b\"  # it's gone\n  /\\/ #/ italic (word)", Comment: "gone"}}
	if got, want := g.Compact(), `entry = "a  #b" /\/ #/ italic (word)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func ExampleProfile_TOML() {
	p := profile.New()
	p.Name = "pocket"
	p.Ingest.Opens = []profile.IngestRule{{Match: "^<b>", Comment: "A headword is bold."}}
	p.AddWords("pos", "n.", "v. t.")
	p.Grammar.Set("entry", `headword:bold+ "," pos:italic(@pos) meaning`)
	p.Grammar.Set("meaning", "sense:{ definition:text }").Comment = "There is only one."
	fmt.Printf("%s", p.TOML())
	// Output:
	// name = 'pocket'
	//
	// [ingest]
	// opens = [
	//   # A headword is bold.
	//   {match = '^<b>'},
	// ]
	//
	// [words]
	// pos = ['n.', 'v. t.']
	//
	// [grammar]
	// rules = '''
	// entry = headword:bold+ "," pos:italic(@pos) meaning
	//
	// # There is only one.
	// meaning = sense:{ definition:text }
	// '''
}

// FuzzPrinting wants any text to stay text, wherever code puts it.
func FuzzPrinting(f *testing.F) {
	for _, text := range []string{"'''", "a\"b'\\", "x\n[ingest]\nlines = true", "\x00\x7f\r", "#", "λ = 語"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Loading puts the whole file in NFC, where a mark could join the letter of an escape.
		if !utf8.ValidString(text) || !norm.NFC.IsNormalString(text) || strings.ContainsFunc(text, unicode.IsMark) {
			t.Skip()
		}
		p := profile.New()
		p.Name, p.Comments["name"], p.Comments[""] = text, text, text
		p.Ingest.Opens = []ingest.Rule{{Match: "x" + text, Comment: text}}
		p.Words = []profile.WordList{{Name: "a" + text, Words: []profile.Word{{Text: text, Expansion: "x"}}, Comment: text}}
		p.Grammar.Set("entry", text).Comment = text
		got := parse(t, p.TOML())
		if got.Name != text || got.Ingest.Lines || got.Ingest.Opens[0].Match != "x"+text || got.Words[0].Name != "a"+text || got.Words[0].Words[0].Text != text {
			t.Errorf("it came back as %#v", got)
		}
	})
}
