package revision_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/pipeline"
)

const pocket = `
[ingest]
opens = [{ match = '^<b>' }]
[tokenizer]
quotes = ["‘’"]
abbreviations = "no."
[words]
pos = "n. v. t. adj."
domain = "Bot. Naut."
[grammar]
rules = '''
entry  = headword:bold(word)+ spoken? "," pos:italic(@pos)+ origin? sense+ ("—" run_on)*
spoken = "(" pronunciation:text ")"
origin = "[" etymology:text(find "See" xref:capital) "]"
sense  = para? sense:{ n:bold(number ".")? ("(" label:italic(@domain) ")")? !italic definition:(text(until bold | stop | "—") stop) example:(&"‘" bracketed)? }
run_on = subentry:{ headword:bold(word)+ "," pos:italic(@pos)+ }
'''`

// styled reads text in which * and _ switch bold and italics.
func styled(marked string) entry.Text {
	var text entry.Text
	var style entry.Style
	var plain strings.Builder
	for _, r := range marked {
		if i := strings.IndexRune("*_", r); i >= 0 {
			style ^= []entry.Style{entry.Bold, entry.Italic}[i]
			if last := len(text.Runs) - 1; last >= 0 && int(text.Runs[last].At) == plain.Len() {
				text.Runs = text.Runs[:last]
			}
			text.Runs = append(text.Runs, entry.Run{At: int32(plain.Len()), Style: style})
		} else {
			plain.WriteRune(r)
		}
	}
	text.Plain = plain.String()
	return text
}

func revise(t testing.TB, options pipeline.Options, entries ...string) []entry.Parsed {
	t.Helper()
	p, err := engine.Compile("pocket.toml", []byte(pocket))
	if err != nil {
		t.Fatal(err)
	}
	sources := make([]entry.Source, len(entries))
	for i, marked := range entries {
		sources[i] = entry.Source{Line: 1, Text: styled(marked)}
	}
	runner := p.Start(options)
	parsed, err := runner.Parse(t.Context(), sources)
	if err := errors.Join(err, runner.Close()); err != nil {
		t.Fatal(err)
	}
	return parsed
}

var sequential = pipeline.Options{Mode: pipeline.Sequential}

const clean = "*keel* (kēl), _v. t._ [Norse _kjǫlr_, a ridge. See Keelson. See Kiln.] *1.* (_Naut._) To turn over. ‘It keeled.’ *2.* To cool, as a pot. — *keeler*, _n._"

func TestSlipsAreRepairedToTheCleanFields(t *testing.T) {
	want := revise(t, sequential, clean)[0]
	if want.Status != entry.OK {
		t.Fatalf("the clean entry is %s: %+v", want.Status, want.Failures)
	}
	for _, test := range []struct {
		name   string
		slips  []string // old, new, …
		reason string
	}{
		{"lost closer, far from its opener", []string{".]", "."}, "[ was never closed"},
		{"lost opener", []string{"[Norse", "Norse"}, "] was never opened"},
		{"doubled closer", []string{".]", ".]]"}, "] is doubled"},
		{"doubled opener", []string{"(kēl", "((kēl"}, "( is doubled"},
		{"wrong closer", []string{".]", ".)"}, ") stands for ]"},
		{"wrong opener", []string{"[Norse", "(Norse"}, "( stands for ["},
		{"opener for closer", []string{"kēl)", "kēl("}, "( stands for )"},
		{"lost parenthesis", []string{"kēl)", "kēl"}, "( was never closed"},
		{"lost quote", []string{"keeled.’", "keeled."}, "‘ was never closed"},
		{"abbreviation without its stop", []string{"v. t._", "v. t_"}, "an abbreviation lacks its stop"},
		{"comma for an abbreviation's stop", []string{"v. t._", "v. t,_"}, "an abbreviation has , for its stop"},
		{"space before an abbreviation's stop", []string{"v. t._", "v. t ._"}, "a space parts an abbreviation from its stop"},
		{"lost comma", []string{"kēl),", "kēl)"}, ", is missing"},
		{"stop for comma", []string{"kēl),", "kēl)."}, ". stands for ,"},
		{"doubled comma", []string{"kēl),", "kēl),,"}, ", is doubled"},
		{"lost italics", []string{"_v. t._", "v. t."}, "this should be italic"},
		{"italics start late", []string{"_v. t._", "v. _t._"}, "this should be italic"},
		{"italics end late", []string{"_Naut._) To", "_Naut.) To_"}, "this should not be italic"},
		{"lost bold", []string{"*keeler*", "keeler"}, "this should be bold"},
		{"bold ends within a word", []string{"*keeler*", "*keel*er"}, "this should be bold"},
		{"bold ends late", []string{"*2.* To", "*2. To*"}, "this should not be bold"},
		{"several slips", []string{"kēl)", "kēl", ".]", ".", "*keeler*, _n._", "*keeler* _n_"}, "an abbreviation lacks its stop"},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := revise(t, sequential, strings.NewReplacer(test.slips...).Replace(clean))[0]
			if got.Status != entry.Repaired || !reflect.DeepEqual(got.Node, want.Node) {
				t.Errorf("%s, with %+v\n got %+v\nwant %+v", got.Status, got.Repairs, got.Node, want.Node)
			}
			if !slices.ContainsFunc(got.Repairs, func(r entry.Repair) bool { return r.Reason == test.reason }) {
				t.Errorf("no repair says %q: %+v", test.reason, got.Repairs)
			}
		})
	}
}

func TestMisreadingsGoBackToTheTokenizer(t *testing.T) {
	for _, test := range []struct{ entry, definition, reason string }{
		{"*dole*, _n._ The workers’ pay.", "The workers’ pay.", "this ’ is no quote"},
		{"*veto*, _n._ A firm no. ‘He vetoed it.’", "A firm no.", "this stop ends a sentence, not an abbreviation"},
		{"*saint*, _n._ A title, as in St. _Paul_.", "A title, as in St. Paul.", "this stop ends an abbreviation, not a sentence"},
	} {
		got := revise(t, sequential, test.entry)[0]
		if len(got.Repairs) != 1 || got.Repairs[0].Kind != entry.TokenEdit || got.Repairs[0].Reason != test.reason || got.Senses[0].Definition != test.definition {
			t.Errorf("%s: got %+v with %+v", test.entry, got.Senses, got.Repairs)
		} else if !slices.ContainsFunc(got.Trips, func(trip entry.Trip) bool { return trip.To == "tokenizer" }) {
			t.Errorf("%s: no trip to the tokenizer in %+v", test.entry, got.Trips)
		}
	}
}

func TestEquallyGoodRepairsThatDisagreeAreNotGuessed(t *testing.T) {
	got := revise(t, sequential, "*ab*, _n._ [from old words of the north a thing.")[0]
	if got.Status != entry.Partial || got.Repairs != nil || got.Etymology != nil || got.Headword != "ab" {
		t.Fatalf("%s with %+v: %+v", got.Status, got.Repairs, got.Node)
	}
	if len(got.Failures[0].Candidates) < 2 || got.Failures[0].Cause != "[ is never closed" {
		t.Errorf("failures: %+v", got.Failures)
	}
}

func TestOnlyTheBrokenStretchIsUnparsed(t *testing.T) {
	got := revise(t, sequential, "*keel*, _n._ *1.* A timber. *2.* *3 4 5 6* _x y z_ *7 8* _x y z_ *9 10*.\n\n*3.* A barge. — *keeler* _n._")[0]
	if got.Status != entry.Partial || len(got.Unparsed) != 1 || strings.Contains(got.Unparsed[0], "timber") || strings.Contains(got.Unparsed[0], "barge") {
		t.Fatalf("%s, unparsed %q", got.Status, got.Unparsed)
	}
	last := got.Senses[len(got.Senses)-1]
	if got.Senses[0].Definition != "A timber." || last.Definition != "A barge." || len(got.Subentries) != 1 || len(got.Repairs) != 1 {
		t.Errorf("got %+v with %+v", got.Node, got.Repairs)
	}
}

func damaged(dice *rand.Rand) string {
	runes, marks := []rune(clean), []rune("()[]‘’.,;*_— ")
	for range 1 + dice.IntN(4) {
		at := 1 + dice.IntN(len(runes)-2)
		if slices.Contains(marks, runes[at]) && dice.IntN(3) > 0 {
			runes = slices.Delete(runes, at, at+1)
		}
		if dice.IntN(2) == 0 {
			runes = slices.Insert(runes, at, marks[dice.IntN(len(marks)-1)])
		}
	}
	return strings.Join(strings.Fields(string(runes)), " ")
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, s)
}

// checkEdits holds an entry.Parsed to the rules that all repairs obey.
func checkEdits(t *testing.T, o entry.Parsed) {
	t.Helper()
	for _, f := range o.Failures {
		if strings.HasPrefix(f.Cause, "a fault in") {
			t.Fatalf("%q: %s", o.Text, f.Cause)
		}
	}
	for _, r := range o.Repairs {
		if !strings.HasPrefix(string([]rune(o.Text)[r.At:]), r.Old) || r.Reason == "" {
			t.Fatalf("%q: %+v is misplaced or unexplained", o.Text, r)
		}
	}
	edited := o.Edited()
	if letters(edited) != letters(o.Text) {
		t.Fatalf("letters changed: %q to %q", o.Text, edited)
	}
	// The stored tokens are those that were parsed, so they must tile the replayed text.
	var tiled strings.Builder
	for _, token := range o.Tokens {
		if int(token.End) > len(edited) {
			t.Fatalf("a token ends past %q", edited)
		}
		tiled.WriteString(strings.Join(strings.Fields(token.In(edited)), "?"))
	}
	if tiled.String() != strings.Join(strings.Fields(edited), "") {
		t.Fatalf("the tokens spell %q, and the replay gives %q", tiled.String(), edited)
	}
}

func TestRandomDamage(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	entries := make([]string, 1500)
	for i := range entries {
		entries[i] = damaged(dice)
	}
	outcomes, repaired := revise(t, sequential, entries...), 0
	for _, o := range outcomes {
		checkEdits(t, o)
		if o.Status == entry.Repaired {
			repaired++
		}
	}
	if repaired < len(entries)/4 {
		t.Errorf("only %d entries were repaired, so the test shows little", repaired)
	}
	for _, options := range []pipeline.Options{{Mode: pipeline.Pipeline}, {Mode: pipeline.Actors, Pools: [4]int{3, 1, 5, 2}}} {
		if !reflect.DeepEqual(revise(t, options, entries...), outcomes) {
			t.Errorf("%s mode disagrees with sequential", options.Mode)
		}
	}
}

func randomBrackets(size int, alphabet ...string) string {
	dice := rand.New(rand.NewPCG(3, 4))
	var text strings.Builder
	for text.WriteString("*noise*, _n._ "); text.Len() < size; {
		text.WriteString(alphabet[dice.IntN(len(alphabet))])
	}
	return text.String() + "."
}

func TestWorkOnAnEntryIsBounded(t *testing.T) {
	got := revise(t, sequential, randomBrackets(100_000, "(", ")", "[", "]", "‘", "’", "a "))[0]
	checkEdits(t, got)
	attempts := 0
	for _, trip := range got.Trips {
		attempts += len(trip.Tried) + trip.More
	}
	if got.Status != entry.Partial || got.Headword != "noise" || attempts > 30 {
		t.Errorf("%s %q after %d attempts", got.Status, got.Headword, attempts)
	}
}

func BenchmarkRandomBrackets(b *testing.B) {
	for name, text := range map[string]string{
		"dense":      randomBrackets(100_000, "(", ")", "[", "]"),
		"words":      randomBrackets(100_000, "(", ")", "[", "]", "word ", "Word. "),
		"paragraphs": randomBrackets(100_000, "(", "]", "word ", "a.\n\nA"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				revise(b, sequential, text)
			}
		})
	}
}

func FuzzRevision(f *testing.F) {
	dice := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		f.Add(damaged(dice))
	}
	f.Fuzz(func(t *testing.T, marked string) {
		// Ingest collapses white space and gives valid UTF-8.
		marked = strings.ReplaceAll(strings.Join(strings.Fields(strings.ToValidUTF8(marked, "")), " "), "¶", entry.ParagraphBreak)
		checkEdits(t, revise(t, sequential, marked)[0])
	})
}
