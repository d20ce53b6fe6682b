package infer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/internal/pattern"
)

// head is one way in which a block could show that it starts with a headword.
type head struct {
	expr     string // for the block's markup
	about    string
	style    entry.Style // that marks the headword, if any
	capitals bool
	alone    bool     // the headword is the whole block
	particle []string // words that may stand before the headword
	matcher  *pattern.Pattern
}

func (h *head) marked() bool { return h.style != 0 || h.capitals || h.alone }

const (
	markupBytes = 100
	anyTags     = `(<\w+>)*`
	// signs are what may stand before a headword: an asterisk, a dagger, the hyphen of a suffix.
	signs   = `[^\pL\pN<\s(\["“]{0,3} ?`
	oneWord = `\pL[^\s<]*`
)

// continues matches the dash with which a paragraph carries on an entry.
var continues = regexp.MustCompile(`^(--|[—–]|- )`)

// prepare gives each block its markup and its key.
func prepare(blocks []*passage, classes entry.Classes) {
	for _, b := range blocks {
		b.markup = classes.AppendMarkup(make([]byte, 0, 2*markupBytes), b.text, markupBytes)
		b.key = keyAt(b.text, 0)
	}
}

// keyAt folds the words from an offset up to a separator or a change of style.
func keyAt(text entry.Text, at int) string {
	start := strings.IndexFunc(entry.Prefix(text.Plain[at:], 12), unicode.IsLetter)
	if start < 0 {
		return ""
	}
	at += start
	words := entry.Prefix(text.Plain[at:], 40)
	if end := strings.IndexAny(words, ",;:([/=—–\n"); end >= 0 {
		words = words[:end]
	}
	for _, run := range text.Runs {
		if end := int(run.At) - at; end >= len(words) {
			break
		} else if end > 0 && words[end-1] == ' ' {
			words = words[:end]
		}
	}
	return spell.Fold(words)
}

// keyOf is what a block sorts by, if it has this kind of head.
func (h *head) keyOf(b *passage) string {
	if h.particle != nil {
		for _, run := range b.text.Runs {
			if run.Style&h.style != 0 {
				return keyAt(b.text, int(run.At))
			}
		}
	}
	return b.key
}

// possibleHeads lists the kinds of head that the blocks give a reason to try.
func possibleHeads(blocks []*passage, classes entry.Classes) []*head {
	var heads []*head
	styles := []entry.Style{entry.Bold, entry.SmallCaps, entry.Italic, entry.Link}
	for i := range classes {
		styles = append(styles, entry.FirstClass<<i)
	}
	for _, style := range styles {
		tag, name := "<"+classes.Tag(style)+">", classes.Name(style)
		marked := anyTags + tag + anyTags + `[^<\pL]{0,4}\pL`
		h := &head{expr: "^" + anyTags + signs + marked, about: "a headword in " + name, style: style}
		heads = append(heads, h)
		if style == entry.Link {
			continue
		}
		if words := particles(blocks, style); words != nil {
			quoted := make([]string, len(words))
			for i, word := range words {
				quoted[i] = regexp.QuoteMeta(word)
			}
			heads = append(heads, &head{
				expr:  "^(" + anyTags + "(" + strings.Join(quoted, "|") + `)(</\w+>)* ?)?` + marked,
				about: h.about + ", perhaps after a particle", style: style, particle: words,
			})
		}
	}
	heads = append(heads,
		&head{expr: "^" + anyTags + signs + `\p{Lu}[\p{Lu}\pM'’-]+($|[^\pL])`, about: "a headword in capitals", capitals: true},
		&head{expr: "^" + anyTags + signs + `[\pL\pN][^\s<]*( [^\s<]+){0,5}(</\w+>)*$`, about: "a headword on its own", alone: true},
		&head{expr: `^\pL`, about: "any word"})
	for _, more := range []int{0, 1, 3} {
		words := "^" + oneWord
		if more > 0 {
			words += fmt.Sprintf(`( [^\s<]+){0,%d}`, more)
		}
		for _, after := range []struct{ expr, about string }{
			{` ?\(`, "a parenthesis"}, {` ?\[`, "a bracket"}, {`, ?<\w`, "a comma and a style"}, {` <\w`, "a style"},
			{` ?(:|=)`, "a colon or ="}, {`( -+ | ?[—–])`, "a dash"}, {` /`, "a slash"}, {`, `, "a comma"},
		} {
			heads = append(heads, &head{expr: words + after.expr, about: fmt.Sprintf("up to %d words before %s", more+1, after.about)})
		}
	}
	starts, inner := counter{}, counter{}
	for _, b := range blocks {
		if letter := strings.IndexFunc(b.text.Plain, unicode.IsLetter); letter > 0 && letter < 5 && !strings.ContainsFunc(b.text.Plain[:letter], unicode.IsDigit) && !continues.MatchString(b.text.Plain) {
			starts[b.text.Plain[:letter]]++
		}
		for _, mark := range innerMarks(b.text.Plain) {
			inner[mark]++
		}
	}
	for _, start := range starts.atLeast(3, 5) {
		heads = append(heads, &head{expr: "^" + regexp.QuoteMeta(start) + `\pL`, about: "a word after " + strings.TrimSpace(start)})
	}
	for _, mark := range inner.atLeast(3, 3) {
		heads = append(heads, &head{expr: `^\pL[^\s<]*` + regexp.QuoteMeta(mark) + `\pL`, about: "a first word with " + mark + " in it"})
	}
	for _, h := range heads {
		h.matcher, _ = pattern.Compile(h.expr) // all that comes from the pages is quoted
	}
	return slices.DeleteFunc(heads, func(h *head) bool { return h.matcher == nil })
}

// innerMarks lists the marks that stand between two letters of a text's first word, other than ordinary ones.
func innerMarks(text string) []string {
	word, _, _ := strings.Cut(entry.Prefix(text, 30), " ")
	var marks []string
	var before rune
	for at, r := range word {
		if unicode.IsLetter(before) && (unicode.IsPunct(r) || unicode.IsSymbol(r)) && !strings.ContainsRune(".,;:()[]/&-'’—–", r) {
			if after, _ := utf8.DecodeRuneInString(word[at+utf8.RuneLen(r):]); unicode.IsLetter(after) {
				marks = append(marks, string(r))
			}
		}
		before = r
	}
	return marks
}

// particles finds the short words that recur before a style at the start of blocks: "to", "der", "l'".
func particles(blocks []*passage, style entry.Style) []string {
	words := counter{}
	for _, b := range blocks {
		first := slices.IndexFunc(b.text.Runs[:min(len(b.text.Runs), 3)], func(r entry.Run) bool { return r.Style&style != 0 })
		if first < 0 || b.text.Runs[first].At > 8 {
			continue
		}
		if word := strings.TrimSpace(b.text.Plain[:b.text.Runs[first].At]); strings.ContainsFunc(word, unicode.IsLetter) && !strings.Contains(word, " ") {
			words[word]++
		}
	}
	if found := words.atLeast(max(2, len(blocks)/500), 12); len(found) > 0 {
		return found
	}
	return nil
}
