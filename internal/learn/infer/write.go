package infer

import (
	"fmt"
	"maps"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/profile"
)

// writer turns the evidence into a profile.
type writer struct {
	*fields
	profile *profile.Profile
	head    *head
	names   *strings.Replacer // from the sample's style names to the profile's
	s       *sample

	headFillsBlock bool
}

func (f *fields) hyphenated() bool { return f.typedPOS >= 0.005 }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func write(name string, s *sample, o *opening, b *bounds, f *fields) *profile.Profile {
	p := profile.New()
	w := &writer{fields: f, profile: p, head: o.main(), s: s, headFillsBlock: o.styleFillsBlocks()}
	p.Name = strings.ToValidUTF8(name, "\uFFFD")
	p.Comments["name"] = fmt.Sprintf("Inferred from %d blocks on %d of the pages. The comments give the evidence.\n", len(o.blocks), len(s.pages)) +
		"Edit it, and see what changes with: dictproc profile try FILE"
	w.ingest(o, b)
	if f.hyphenated() {
		p.Tokenizer.Joiners = "'’"
		p.Comments["tokenizer"] = percent(f.typedPOS) + " of entries are typed as word-pos-gloss."
	} else if f.marks != "" {
		p.Tokenizer.Marks, p.Forms.Strip = f.marks, f.marks
		p.Comments["tokenizer"] = "These stand within many headwords, as stress or syllable marks do."
	}
	w.list("pos", f.pos, "Short forms that recur after the headword, commonest first; "+percent(f.posShare)+" of entries have a common one.")
	w.list("hint", f.labels, "Labels: short forms that recur after the head. Name a list domain or temporal to give them a type.")
	w.list("language", f.languages, "Short forms that start etymologies.")
	w.list("see", f.references, "Words that are mostly followed by a headword.")
	w.list("particle", w.head.particle, "Words that recur before the headword, and don't count in the order.")
	w.grammar()
	return p
}

func (w *writer) list(name string, words []string, evidence string) {
	if len(words) > 0 {
		w.profile.AddWords(name, words...).Comment = evidence
	}
}

// rule adds a rule to the grammar.
func (w *writer) rule(name, format string, args ...any) *profile.Rule {
	return w.profile.Grammar.Set(name, fmt.Sprintf(format, args...))
}

func (w *writer) ingest(o *opening, b *bounds) {
	settings, comments := &w.profile.Ingest, w.profile.Comments
	settings.Encoding, settings.Lines, settings.Styles = w.s.encoding, o.lines, w.styles(o, b)
	if o.lines {
		comments["ingest.lines"] = "Entries are parted by line breaks."
	}
	if len(w.s.shown) > 0 {
		settings.Show = strings.Join(w.s.shown, ", ")
		comments["ingest.show"] = "The pages hide these, but they hold much of the text."
	}
	if b.pageNumbers != nil {
		settings.PageNumber = strings.Join(b.pageNumbers, ", ")
		comments["ingest.page_number"] = "These hold numbers that rise steadily, with several entries to each."
	}
	if b.remove != nil {
		settings.Remove = strings.Join(b.remove, ", ")
		comments["ingest.remove"] = "Running numbers, or navigation that most pages repeat."
	}
	var notCaption string
	if o.captions && len(settings.Styles) < entry.MaxClasses {
		settings.Styles = maps.Collect(maps.All(settings.Styles))
		settings.Styles["caption"], notCaption = captionSelector, `^(<\w+>)*<caption>`
	}
	var opens []ingest.Rule
	for i, r := range o.rules {
		next := ingest.Rule{At: o.container, Match: r.expr, Not: notCaption, Comment: fmt.Sprintf("%s: %d more, which fall into that order", r.about, r.count)}
		if i == 0 {
			next.Comment = fmt.Sprintf("%s: %d blocks, %s of them in alphabetical order", r.about, r.count, percent(o.order))
		}
		if o.lines {
			next.At, next.In = "", o.container
		}
		opens = append(opens, next)
	}
	settings.Start, settings.End, settings.Drop = w.renamed(b.start), w.renamed(b.end), w.renamed(b.drop)
	settings.Opens, settings.Closes, settings.PageHead = w.renamed(opens), w.renamed(b.closes), w.renamed(b.pageHeads)
}

// styles names those of the sample's styles that the rules depend on.
func (w *writer) styles(o *opening, b *bounds) (styles map[string]string) {
	var renames []string
	for i, selector := range w.s.selectors {
		name, style := className(i), entry.FirstClass<<i
		switch {
		case style == w.head.style:
			name = "hw"
		case style == w.posStyle:
			name = "gram"
		case w.head.style != 0 && len(o.rules) == 1 || style&b.removedStyles != 0:
			continue
		}
		if styles == nil {
			styles = map[string]string{}
		}
		styles[name], renames = selector, append(renames, className(i), name)
	}
	w.names = strings.NewReplacer(renames...)
	return styles
}

// renamed gives rules the profile's names of styles.
func (w *writer) renamed(rules []ingest.Rule) []ingest.Rule {
	for i, r := range rules {
		rules[i].Match, rules[i].Comment = w.names.Replace(r.Match), w.names.Replace(r.Comment)
	}
	return rules
}
