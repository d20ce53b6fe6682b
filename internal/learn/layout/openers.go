package layout

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/judge"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/pattern"
)

// start is a pattern for the markup with which an entry may start.
type start struct {
	expr, about string
	isMarked    bool // it asks for the marking of the book's headwords
	isDashed    bool
	lines       []int // those that it matches
}

// opener is a rule for what opens an entry.
type opener struct {
	*start
	kind       int
	not, notIn []string
	exceptions []func(*line) bool // the same, as tests
	lines      []int
}

const (
	anyTags = `(<\w+>)*`
	endTags = `(</\w+>)*`
	oneWord = `\pL[^\s<]*`
)

// lead is what may stand before a headword.
type lead struct {
	expr, about string
	isDashed    bool
	isOptional  bool // so one rule serves the headwords with and without it
}

func (r *reading) leads() []lead {
	const sign = `[^\pL\pN<\s(\["“—–-]`
	leads := []lead{
		{},
		{expr: "(" + anyTags + sign + "{1,3}" + endTags + " ?){1,2}", about: ", perhaps after a sign", isOptional: true},
		{expr: "(" + anyTags + sign + endTags + " ?)?" + anyTags + `[(\[]?(\d[\d.]*|[IVX]+\b)[.)\]]?` + endTags + " ?" + "(" + sign + " ?)?",
			about: " after a number"},
		{expr: "(" + sign + " ?)?" + `[(\[“"]`, about: " after a bracket or quote"},
		{expr: anyTags + `(—|–|-+)` + endTags + " ?", about: " after a dash", isDashed: true},
	}
	if words := slices.Clone(r.marking.Particles); len(words) > 0 {
		for i, word := range words {
			words[i] = regexp.QuoteMeta(word)
		}
		leads = append(leads, lead{expr: anyTags + "(" + strings.Join(words, "|") + ")" + endTags + " ?" + sign + "{0,2}", about: " after a particle"})
		if r.marking.Setting == grammar.Styled {
			leads = append(leads, lead{expr: `\pL[^\s<]{0,6} ` + sign + "{0,2}", about: " after a short word"})
		}
	}
	return leads
}

// markedForms lists the patterns for a headword in the reading's marking.
func (r *reading) markedForms() []start {
	switch r.marking.Setting {
	case grammar.Styled:
		tag := "<" + r.classes.Tag(r.style) + ">"
		if r.style != entry.Bold {
			tag = anyTags + tag
		}
		about := "a headword in " + strings.Replace(r.marking.Style, HeadStyle, "its own style", 1)
		return []start{{expr: tag + anyTags + `[^<\pL]{0,4}\pL`, about: about}, {expr: tag, about: about + ", of any characters"}}
	case grammar.Capitals:
		return []start{
			{expr: anyTags + `-?\p{Lu}[\p{Lu}\pM'’-]+($|[^\pL])`, about: "a headword in capitals"},
			{expr: anyTags + `\p{Lu}([,.:(]| \p{Lu}{2}| \()`, about: "a headword that starts with one capital"},
		}
	case grammar.Alone:
		return []start{{about: "a headword in a block of its own"},
			{expr: anyTags + `[\pL\pN][^\s<]*( [^\s<]+){0,5}` + endTags + "$", about: "a block of a few words"}}
	default:
		return r.plainForms()
	}
}

// plainForms lists the patterns for a headword that only what follows it shows.
func (r *reading) plainForms() []start {
	forms := []start{{expr: `\pL`, about: "any word"}, {expr: `-\pL`, about: "an ending"}}
	if r.marking.Marks != "" {
		marks := regexp.QuoteMeta(r.marking.Marks)
		forms = append(forms, start{expr: `-?(\pL[^\s<]* ){0,2}\pL[^\s<]*[` + marks + `][^\s<]*( [^\s<]+){0,3} ?[.,(\[<]`,
			about: "a word with a mark of stress or syllables"})
	}
	if r.marking.Typed {
		forms = append(forms, start{expr: `\pL[^<]{0,40}-\p{Ll}{1,5}[.-]`, about: "words before a hyphen and a part of speech"})
	}
	for _, more := range []int{0, 1, 3} {
		words := oneWord
		if more > 0 {
			words += fmt.Sprintf(`( [^\s<]+){0,%d}`, more)
		}
		for _, after := range []struct{ expr, about string }{
			{` ?\(`, "a parenthesis"}, {` ?\[`, "a bracket"}, {`,? <(i|b|sc)>`, "a style"}, {` ?(:|=)`, "a colon or ="}, {`( -+ | ?[—–])`, "a dash"}, {` /`, "a slash"},
			{`,? \p{Ll}{1,5}\.`, "an abbreviation"}, {`, `, "a comma"},
		} {
			forms = append(forms, start{expr: words + after.expr,
				about: fmt.Sprintf("%s before %s", []string{"a word", "one or two words", "", "a few words"}[more], after.about)})
		}
	}
	return forms
}

func (r *reading) markedStarts() []*start {
	if r.marked == nil {
		r.marked = r.starts(r.markedForms(), true)
	}
	return slices.Clip(r.marked)
}

// starts composes the leads with the forms, and finds the lines of each.
func (r *reading) starts(forms []start, areMarked bool) (all []*start) {
	var afterLead []int
	for _, lead := range r.leads() {
		afterLead = afterLead[:0]
		// Most lines have no lead, so it is sought once for all forms.
		needed, _ := pattern.Compile("^" + lead.expr)
		for i, l := range r.lines {
			if !l.furniture && needed.Match(l.markup) {
				afterLead = append(afterLead, i)
			}
		}
		for _, form := range forms {
			if len(afterLead) == 0 || form.expr == "" && lead.expr != "" {
				continue
			}
			s := &start{expr: "^" + lead.expr + form.expr, about: form.about + lead.about, isMarked: areMarked, isDashed: lead.isDashed}
			matcher, err := pattern.Compile(s.expr)
			if err != nil {
				continue
			}
			for _, i := range afterLead {
				if matcher.Match(r.lines[i].markup) {
					s.lines = append(s.lines, i)
				}
			}
			if bare := slices.IndexFunc(all, func(other *start) bool { return other.expr == "^"+form.expr }); bare >= 0 && len(s.lines) > 0 && lead.isOptional {
				s.expr = strings.Replace(s.expr, "{1,2}", "{0,2}", 1)
				s.lines = slices.Compact(slices.Sorted(slices.Values(append(s.lines, all[bare].lines...))))
			}
			if len(s.lines) > 0 {
				all = append(all, s)
			}
		}
	}
	return all
}

func (r *reading) ofKind(lines []int, kind int) (some []int) {
	for _, i := range lines {
		if r.lines[i].kinds&(1<<kind) != 0 {
			some = append(some, i)
		}
	}
	return some
}

// weigh judges some lines as the starts of all entries.
func (r *reading) weigh(lines []int) *judge.Series {
	heads := make([]*judge.Head, len(lines))
	for n, i := range lines {
		heads[n] = r.head(i)
	}
	series := judge.Weigh(heads, func(n int) bool {
		next := r.next(lines[n])
		return r.lines[lines[n]].explains || next >= 0 && (n+1 == len(lines) || lines[n+1] != next) && strings.ContainsFunc(r.lines[next].text.Plain, isAlphanumeric)
	})
	if r.areOneToAPage(lines) {
		series.Total += judge.OneToAPage * judge.Bits(len(lines))
	}
	return series
}

// manyPages is from how many pages on each may be an entry's own.
const manyPages = 8

// areOneToAPage reports whether nearly every page has just one of some lines.
func (v *view) areOneToAPage(lines []int) bool {
	pages := 0
	for n, i := range lines {
		if n == 0 || v.lines[i].page != v.lines[lines[n-1]].page {
			pages++
		}
	}
	return pages >= manyPages && 10*pages >= 8*len(v.Pages) && 10*pages >= 9*len(lines)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// fewest is how many blocks of one kind there must be to try it.
const fewest = 4

// bestOpeners tries each way to start in each kind of element. It returns the rule whose blocks have the most
// merit, and the one whose weigh most in all, which may be the better one to build on.
func (r *reading) bestOpeners() (best, widest *opener, merit judge.Bits) {
	var total judge.Bits
	type selection struct{ count, sum int }
	tried := map[selection]bool{}
	for _, s := range r.markedStarts() {
		counts := make([]int, len(r.kinds))
		for _, i := range s.lines {
			for kind := range r.kinds {
				counts[kind] += int(r.lines[i].kinds >> kind & 1)
			}
		}
		// The empty kind comes last, since a rule that names an element is the safer.
		for n := range r.kinds {
			kind := (n + 1) % len(r.kinds)
			if counts[kind] < fewest || judge.Bits(counts[kind])*judge.MostOfAHead*judge.MostOfAHead <= merit || kind == 0 && s.expr == "^" {
				continue
			}
			lines := r.ofKind(s.lines, kind)
			key := selection{count: len(lines)}
			for _, i := range lines {
				key.sum += i
			}
			if tried[key] {
				continue
			}
			tried[key] = true
			o, series := &opener{start: s, kind: kind, lines: lines}, r.weigh(lines)
			if series.Merit() > merit+merit/200 {
				best, merit = o, series.Merit()
			}
			if series.Total > total+total/200 {
				widest, total = o, series.Total
			}
		}
	}
	return best, widest, merit
}

func (r *reading) rule(o *opener) ingest.Rule {
	rule := r.kinds[o.kind].rule()
	rule.Match, rule.Not, rule.NotIn = strings.TrimSuffix(o.expr, "^"), strings.Join(o.not, "|"), strings.Join(o.notIn, ", ")
	rule.Comment = fmt.Sprintf("%s: %d blocks", o.about, tally.Count(o.lines, func(i int) bool { return r.lines[i].opens }))
	return rule
}
