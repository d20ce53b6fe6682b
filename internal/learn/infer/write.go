package infer

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
)

// writer spells the evidence as a profile.
type writer struct {
	strings.Builder
	*fields
	head  *head
	names *strings.Replacer // from the sample's style names to the profile's
	s     *sample
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// quoted spells any text as a TOML string.
func quoted(s string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if !strings.ContainsFunc(s, func(r rune) bool { return r == '\'' || unicode.IsControl(r) }) {
		return "'" + s + "'"
	}
	var b strings.Builder
	for _, r := range s {
		if r == '"' || r == '\\' {
			b.WriteByte('\\')
		}
		if unicode.IsControl(r) {
			fmt.Fprintf(&b, `\u%04X`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

func (f *fields) hyphenated() bool { return f.typedPOS >= 0.005 }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func write(name string, s *sample, o *opening, b *bounds, f *fields) []byte {
	w := &writer{fields: f, head: o.main(), s: s}
	w.line("# Inferred from %d blocks on %d of the pages. The comments give the evidence.", len(o.blocks), len(s.pages))
	w.line("# Edit it, and see what changes with: dictproc profile try FILE")
	w.line("name = %s", quoted(name))
	w.ingest(o, b)
	if f.hyphenated() {
		w.line("\n# %s of entries are typed as word-pos-gloss.", percent(f.typedPOS))
		w.line("[tokenizer]\njoiners = \"'’\"")
	} else if f.marks != "" {
		w.line("\n# These stand within many headwords, as stress or syllable marks do.")
		w.line("[tokenizer]\nmarks = %s\n\n[forms]\nstrip = %[1]s", quoted(f.marks))
	}
	w.line("\n[words]")
	w.list("pos", f.pos, "Short forms that recur after the headword, commonest first; "+percent(f.posShare)+" of entries have a common one.")
	w.list("hint", f.labels, "Labels: short forms that recur after the head. Name a list domain or temporal to give them a type.")
	w.list("language", f.languages, "Short forms that start etymologies.")
	w.list("see", f.references, "Words that are mostly followed by a headword.")
	w.list("particle", w.head.particle, "Words that recur before the headword, and don't count in the order.")
	w.line("\n[grammar]\nrules = '''")
	w.grammar()
	w.line("'''")
	return []byte(w.String())
}

func (w *writer) list(name string, words []string, why string) {
	if len(words) == 0 {
		return
	}
	w.line("# %s", why)
	line := name + " = ["
	for i, word := range words {
		if i > 0 && len(line) > 100 {
			w.line("%s,", line)
			line = "  "
		} else if i > 0 {
			line += ", "
		}
		line += quoted(word)
	}
	w.line("%s]", line)
}

func (w *writer) ingest(o *opening, b *bounds) {
	w.line("\n[ingest]")
	if w.s.encoding != "" {
		w.line("encoding = %s", quoted(w.s.encoding))
	}
	if o.lines {
		w.line("lines = true  # entries are parted by line breaks")
	}
	var styles, renames []string
	for i, selector := range w.s.selectors {
		name, style := className(i), entry.FirstClass<<i
		switch {
		case style == w.head.style:
			name = "hw"
		case style == w.posStyle:
			name = "gram"
		case w.head.style != 0 && len(o.rules) == 1 || style&b.removedStyles != 0:
			continue // no rule depends on it
		}
		styles, renames = append(styles, name+" = "+quoted(selector)), append(renames, className(i), name)
	}
	w.names = strings.NewReplacer(renames...)
	if styles != nil {
		w.line("styles = { %s }", strings.Join(styles, ", "))
	}
	if b.remove != nil {
		w.line("remove = %s  # page numbers, or navigation that most pages repeat", quoted(strings.Join(b.remove, ", ")))
	}
	var opens []rule
	for i, r := range o.rules {
		next := rule{ingest.Rule{At: o.container, Match: r.expr}, fmt.Sprintf("%s: %d more, which fall into that order", r.about, r.count)}
		if i == 0 {
			next.why = fmt.Sprintf("%s: %d blocks, %s of them in alphabetical order", r.about, r.count, percent(o.order))
		}
		if o.lines {
			next.At, next.In = "", o.container
		}
		opens = append(opens, next)
	}
	w.rules("start", b.start)
	w.rules("end", b.end)
	w.rules("drop", b.drop)
	w.rules("opens", opens)
	w.rules("closes", b.closes)
}

func (w *writer) rules(key string, rules []rule) {
	if rules == nil {
		return
	}
	w.line("%s = [", key)
	for _, r := range rules {
		var conditions []string
		for _, c := range [][2]string{{"file", r.File}, {"at", r.At}, {"in", r.In}, {"match", w.names.Replace(r.Match)}} {
			if c[1] != "" {
				conditions = append(conditions, c[0]+" = "+quoted(c[1]))
			}
		}
		why := strings.Map(func(r rune) rune { return max(r, ' ') }, strings.ReplaceAll(w.names.Replace(r.why), "\x7f", ""))
		w.line("  # %s\n  { %s },", why, strings.Join(conditions, ", "))
	}
	w.line("]")
}
