package grammar

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/profile"
)

// writer spells a draft as a profile.
type writer struct {
	*Draft
	profile *profile.Profile
	entries int // among which the habits' witnesses were counted
}

// write returns the draft as a profile.
func (d *Draft) write(entries int) *profile.Profile {
	w := &writer{Draft: d, profile: profile.New(), entries: entries}
	w.profile.Ingest = d.IngestSettings()
	w.rule("entry", seq("head", star(when(w.zone(detail) != "", "gap detail")), optional(when(w.zone(remark) != "", "gap !part_start sense")),
		"(gap part)* gap"), "")
	w.headRules()
	w.bodyRules()
	w.habitRules()
	w.sharedRules()
	w.lists()
	w.tokenizerSettings()
	w.formSettings()
	w.dropUnusedRules()
	return w.profile
}

func (w *writer) rule(name, expr, comment string) {
	if expr != "" {
		w.profile.Grammar.Set(name, expr).Comment = comment
	}
}

// zone is the choice of the rules that stand in some zones.
func (d *Draft) zone(zones zone) string {
	var names []string
	for _, h := range d.habits {
		names = append(names, when(h.zones&zones != 0, h.rule.String()))
	}
	return choice(names...)
}

// starts is the choice of what shows that one of those rules starts.
func (d *Draft) starts(zones zone) string {
	var names []string
	for _, h := range d.habits {
		if h.zones&zones != 0 {
			looksFar := slices.ContainsFunc(d.habits, func(other habit) bool { return other.rule == h.rule && other.start != "" })
			names = append(names, h.rule.String()+when(looksFar, "_start"))
		}
	}
	return choice(names...)
}

// meaningStyle is the style that definitions have, if they have one.
func (d *Draft) meaningStyle() string {
	for _, h := range d.habits {
		if h.forms.meaning != "" {
			return h.forms.meaning
		}
	}
	return ""
}

func (w *writer) bodyRules() {
	openings, closings := w.zone(opening), when(w.zone(closing) != "", "closing")
	style, labels := w.meaningStyle(), choice(w.ifIn(usage, opening), w.ifIn(anyUsage, opening), w.ifIn(equivalent, opening))
	additions := choice(w.zone(addition), closings, when(style != "", "!boundary !"+style+" note:"+text("boundary | "+style, choice(w.zone(inner), "stray"))))
	w.rule("detail", choice(when(labels == "", w.zone(detail)), when(labels != "" && w.zone(detail) != "", seq(not(labels), group(w.zone(detail)))),
		when(labels != "" && w.zone(detail) != "", group(labels)+" &(gap detail)")), "What may stand between the headword and the first sense.")
	w.rule("part", choice(w.zone(own), when(additions != "", "addition"), w.zone(runOn), w.zone(remark), "sense"), "What follows the head.")
	subsenses := when(w.zone(lettering) != "", "(gap subsense)*")
	w.rule("sense", choice(when(w.zone(numbering) != "", "numbered"), when(subsenses != "", "subsense"), "sense:{ "+seq("meaning", subsenses)+" }"), "")
	if w.zone(numbering) != "" {
		w.rule("numbered", "sense:{ "+seq(group(w.zone(numbering)), "(gap meaning)?", subsenses)+" }", "")
	}
	if subsenses != "" {
		w.rule("subsense", "sense:{ "+group(w.zone(lettering))+" (gap meaning)? }", "")
	}
	core := "gloss"
	if openings != "" {
		w.rule("opening", seq(not(w.zone(numbering|lettering)), group(openings)), "")
		core = "(opening (" + cmp.Or(when(w.has(equivalent), "gap"), "pause") + " opening)* (gap gloss)? | gloss)"
	}
	if additions == "" {
		core = strings.TrimSuffix(strings.TrimPrefix(core, "("), ")")
	}
	w.rule("meaning", seq(core, star(when(additions != "", "gap addition"))), "")
	boundary := choice(w.starts(numbering|lettering|divider|own|addition|runOn), closings)
	w.rule("gloss", seq(when(boundary != "", "!boundary"), "definition:"+in(style, "prose")), "")
	if w.zone(own) != "" && w.zone(closing) != "" {
		additions = seq(not(w.starts(own)), group(additions))
	}
	w.rule("addition", additions, "")
	w.rule("closing", when(closings != "", group(w.zone(closing))+" &(pause (end | boundary))"), "")
	w.rule("boundary", cmp.Or(boundary, "end"), "")
	w.rule("part_start", cmp.Or(w.starts(own|addition|runOn), "end"), "")
	finds := choice(w.zone(inner), when(w.tolerant, "stray"))
	w.rule("prose", text(when(boundary != "", "boundary"), finds), "")
	w.rule("enclosed", text("", finds), "")
	numbered := when(w.zone(numbering) != "", "numbered")
	w.rule("run_on_body", seq(star(when(w.zone(detail) != "", "pause detail")),
		"("+choice("(pause "+seq(not(choice(numbered, "part_start", "after(para)")), "sense")+")+", star(when(numbered != "", "pause numbered")))+")?"), "")
}

func text(until, find string) string {
	arguments := strings.Join(present([]string{when(until != "", "until "+until), when(find != "", "find "+find)}), ", ")
	return "text" + when(arguments != "", "("+arguments+")")
}

// habitRules writes a rule for each kind of habit, with an alternative to a line.
func (w *writer) habitRules() {
	for r := range ruleCount {
		var exprs, starts, comments []string
		looksFar := false
		for _, h := range w.habits {
			if h.rule == r && h.expr != "" && !slices.Contains(exprs, h.expr) {
				exprs, starts, looksFar = append(exprs, h.expr), append(starts, cmp.Or(h.start, h.expr)), looksFar || h.start != ""
				comments = append(comments, fmt.Sprintf("%s, in %s of entries.", h.about, share(len(h.witnesses), w.entries)))
			}
		}
		// One that starts as its look-ahead does needn't spell that again.
		if len(exprs) == 1 && looksFar && strings.HasPrefix(exprs[0], starts[0]+" ") && starts[0][0] != '&' && !strings.HasSuffix(starts[0], "any") {
			exprs[0] = r.String() + "_start" + exprs[0][len(starts[0]):]
		}
		w.rule(r.String(), strings.Join(exprs, "\n  | "), strings.Join(comments, "\n"))
		w.rule(r.String()+"_start", when(looksFar, strings.Join(starts, "\n  | ")), "")
	}
}

func share(part, whole int) string {
	if percent := 100 * part / max(whole, 1); percent > 0 {
		return fmt.Sprintf("%d%%", percent)
	}
	return "under 1%"
}

// sharedRules writes those that habits may use. The ones that none does are dropped.
func (w *writer) sharedRules() {
	marks := []string{`","`, `";"`, `":"`, `"."`}
	for _, mark := range w.separators {
		marks = append(marks, literal(mark)+when(mark == "-", " !(glued word)"))
		if mark == "-" && w.Typed {
			marks = append(marks, `glued "-"`)
		}
	}
	var labels []string
	for _, h := range w.habits {
		for _, one := range h.words {
			labels = append(labels, when(slices.Contains(entry.LabelTypes, one.list), "@"+one.list))
		}
	}
	w.rule("gap", "(separator | para)*", "Punctuation between fields.")
	w.rule("pause", "separator*", "")
	w.rule("separator", choice(append(marks, when(w.hasList("divider"), "@divider"))...), "")
	w.rule("fresh", `after(`+choice(`para | stop | abbreviation | "]" | dash`, when(w.hasList("divider"), "@divider"))+`)`, "")
	w.rule("dash", `"—" | "–" | "-" !(glued word) | after("-") "-"`, "")
	w.rule("label_word", choice(labels...), "")
	w.rule("respelling", seq(not(w.ifAny(partOfSpeech)), `pronunciation:plain("-"? word (glued (word | "-" | "′" | "'" | "’" | "´" | "·"))*)`), "")
	w.rule("set_off", `fresh | after(any) &(!plain any | mark)`, "")
	w.rule("after_pause", `fresh | after(";" | ":")`, "")
	w.rule("after_field", `fresh | after(":" | ";" | ")" | bold | italic | "," &(any any? capital))`, "")
	w.rule("second_label", `plain(abbreviation | word glued ".") &(bold | italic)`, "")
	w.rule("joiner", `("," | ";" | "and" | "or")+`, "")
	w.rule("raised_number", raisedNumber, "")
	for _, style := range w.classes().Names() {
		w.rule(style+"_target", "target:"+in(style, `!("," | ";" | raised_number) any`)+"+ homograph:raised_number?", "")
		w.rule(style+"_form", in(style, `!("," | ";" | ":" | number | spaced bracketed) any`)+"+", "")
		w.rule(style+"_pos", in(style, "@pos | "+seq(when(choice(labels...) != "", "!label_word"), `/\p{Ll}{1,6}/ glued "." &(spaced | mark)`)), "")
	}
	w.rule("capitals_target", "target:(capitals (capitals | glued unit)*)", "")
	w.rule("plain_target", `target:plain(word word? word?) &(stop | "," | ";" | ":" | ")" | "]" | end)`, "")
	w.rule("capitalised", `!short_form plain(capital (glued "-" | capital | lower &(stop end))*)`, "")
	w.rule("short_form", `abbreviation | any glued "." spaced (lower | italic | number | "&")`, "")
	w.rule("on_the_way", `!(stop | abbreviation | ";") (plain(lower | number) | italic | ",") | italic(abbreviation | word ".")`, "")
	w.rule("short_line", "any any? any? any? any? any? any? any? any? end", "")
	if w.has(partOfSpeech) {
		w.rule("more_head", "gap (bracketed gap)? (part_of_speech | bold)", "")
	} else {
		w.rule("more_head", `"," | bracketed | /\p{Ps}/`, "")
	}
}

func (d *Draft) hasList(name string) bool {
	return slices.ContainsFunc(d.habits, func(h habit) bool {
		return slices.ContainsFunc(h.words, func(one listed) bool { return one.list == name })
	})
}

var listComments = map[string]string{
	"pos":      "Parts of speech, commonest first.",
	"hint":     "Labels of no known type. Move one to a list such as domain or temporal to give it one.",
	"language": "What etymologies start with.",
	"divider":  "Signs that start a sense.",
}

func (w *writer) lists() {
	seen := map[listed]bool{}
	for _, h := range w.habits {
		for _, one := range h.words {
			if !seen[one] {
				w.profile.AddWords(one.list, one.word).Comment = listComments[one.list]
			}
			seen[one] = true
		}
	}
}

func (w *writer) tokenizerSettings() {
	w.profile.Tokenizer.Initials = false
	if w.Typed {
		w.profile.Tokenizer.Joiners = "'’"
		w.profile.Comments["tokenizer.joiners"] = "Some entries are typed as word-pos-gloss."
	}
	if w.Marks != "" {
		w.profile.Tokenizer.Marks, w.profile.Forms.Strip = w.Marks, w.Marks
		w.profile.Comments["tokenizer.marks"] = "These stand within many headwords, as marks of stress or syllables do."
	}
}

func (w *writer) formSettings() {
	f := &w.profile.Forms
	for _, h := range w.habits {
		f.Numbered, f.Fullest = f.Numbered || h.forms.numbered, f.Fullest || h.forms.fullest
		f.Optional = cmp.Or(f.Optional, when(h.forms.optional, "()"))
		f.Tilde = cmp.Or(f.Tilde, when(h.forms.tilde && w.hasTildes, "~"))
		f.Cut = cmp.Or(f.Cut, when(h.forms.cut, "-"))
		if h.forms.broken {
			w.profile.Corrector.Rules = []profile.CorrectorRule{{Find: `^(\pL+)-\n(\p{Ll})`, Replace: "$1$2", Reason: "a line break within the headword"}}
		}
	}
}

// nameInRule finds the names of rules and styles, and passes over literals, patterns, lists and fields.
var nameInRule = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'[^']*'|/(?:\\.|[^/\\])*/|@\w+|[\w.-]+:|\w+`)

// namesIn remembers its answers, since the drafts of a search share most of their rules.
func (d *Draft) namesIn(expr string) []string {
	names, known := d.names.Load(expr)
	if !known {
		names = nameInRule.FindAllString(expr, -1)
		d.names.Store(expr, names)
	}
	return names.([]string)
}

func (w *writer) dropUnusedRules() {
	used := map[string]bool{}
	var use func(name string)
	use = func(name string) {
		if at := slices.IndexFunc(w.profile.Grammar, func(r profile.Rule) bool { return r.Name == name }); at >= 0 && !used[name] {
			used[name] = true
			for _, inner := range w.namesIn(w.profile.Grammar[at].Expression) {
				use(inner)
			}
		}
	}
	use("entry")
	w.profile.Grammar = slices.DeleteFunc(w.profile.Grammar, func(r profile.Rule) bool { return !used[r.Name] })
}
