package infer

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// in wraps an expression in a style, if there is one.
func (w *writer) in(style entry.Style, expr string) string {
	if style == 0 {
		return expr
	}
	return w.names.Replace(w.s.classes.Name(style)) + "(" + expr + ")"
}

// when returns a piece of grammar if its evidence was found.
func when(found bool, piece string) string {
	if found {
		return piece
	}
	return ""
}

func choice(alternatives ...string) string {
	return strings.Join(slices.DeleteFunc(alternatives, func(a string) bool { return a == "" }), " | ")
}

var closers = map[string]string{"(": ")", "[": "]", "/": "/"}

func (w *writer) grammar() {
	hasPOS, hasSpoken, hasOrigin, hasLabels := len(w.pos) > 0, len(w.spoken) > 0, w.origin != "", len(w.labels) > 0
	w.rule("entry", "lead* headword:form (gap extra)*%s gap%s part*", when(hasPOS, " (gap pos (gap detail)*)?"),
		// Among numbered senses a later paragraph is a note, but the first is the definition.
		when(w.numbered > 0, " (!sense_number !mark sense:{ meaning })?"))
	w.rule("gap", `(%s | para)*`, `"`+strings.Join(strings.Split(gapMarks, ""), `" | "`)+`"`)
	w.headRules(hasPOS)
	w.rule("extra", "%s", choice(`homograph:(superscript(number) | roman)`, when(hasPOS, "!pos ")+"(variant"+when(hasSpoken || hasOrigin || hasLabels, " | detail")+
		when(hasPOS, " | note:bracketed &(gap pos)")+")"))
	if hasPOS || hasSpoken || hasOrigin || hasLabels {
		w.rule("detail", "%s", choice(when(hasLabels, "label"), when(hasOrigin, "origin"), when(hasSpoken, "spoken"), when(hasPOS, `"[" &pos inflection:text "]"`)))
	}
	if hasPOS {
		w.posRule()
	}
	if hasLabels {
		w.rule("label", `"(" label:@hint ")" | label:@hint &(after(abbreviation) gap any)`)
	}
	if hasSpoken {
		w.spokenRule(hasPOS)
	}
	if hasOrigin {
		etymon := when(len(w.languages) > 0, "etymon:{ language:@language form:(italic(!\",\" any)+ | !abbreviation word) }")
		find := choice(when(w.hasReferences(), "reference"), etymon)
		origin := w.rule("origin", `&is_origin "%s" etymology:text%s "%s"`, w.origin, when(find != "", "(find "+find+")"), closers[w.origin])
		origin.Comment = percent(w.originShare) + " of entries have brackets that start with one of a few words, and go on differently."
		w.rule("is_origin", `"%s" %s(%s)`, w.origin, when(hasPOS, "!pos "), choice(when(etymon != "", "@language"), when(w.origin != "(" || etymon == "", "any (glued any)* spaced any")))
	}
	w.bodyRules(hasPOS, hasOrigin, hasLabels)
}

func (w *writer) hasReferences() bool { return len(w.references) > 0 || w.links >= 0.01 }

func (w *writer) headRules(hasPOS bool) {
	notPOS := when(hasPOS, "!pos ")
	w.rule("lead", `%s`, choice(when(w.head.particle != nil, "!"+w.in(w.head.style, "any")+" label:@particle"), `!("-" glued word) !(mark glued number) mark`, `&"[" note:bracketed &word`))
	// Entries that another rule opens, or that lost their marking, have a plain headword.
	unit := when(w.hyphenated(), `!("-" pos) `) + `(word | number | glued "-" | "-" &(glued word) | glued ("'" | "’" | "." &(glued word)))`
	ends := `&(end | mark | bracketed` + when(hasPOS, " | pos") + ` | italic | bold)`
	plain := "unit (!line " + notPOS + "!italic unit)* " + ends + " | unit"
	switch {
	case w.head.style != 0:
		// Where a sheet sets all of a head in one style, that doesn't show where the headword ends.
		marked := w.in(w.head.style, `!"," !":" !"[" `+when(w.headFillsBlock, `!(spaced "(") `)+`!superscript !(spaced (number "." | roman)) !line any`)
		w.rule("form", "%s (%s%s)* | %s", w.in(w.head.style, "any"), when(w.posStyle != 0 || w.posEnclosed, notPOS), marked, plain)
		w.rule("variant", `after("," | ";") &%s variant:form`, w.in(w.head.style, "word"))
	case w.head.capitals:
		w.rule("form", `(/[^\p{Ll}]*\p{Lu}[^\p{Ll}]*/ | "-" &(glued word)) (/[^\p{Ll}]*\p{Lu}[^\p{Ll}]+/ | glued "-")* | %s`, plain)
		w.rule("variant", `after("," | ";") &/\p{Lu}[\p{Lu}-]+/ variant:form`)
	default:
		w.rule("form", "%s", plain)
		follows := choice(when(len(w.spoken) > 0, "spoken"), when(hasPOS, "gap pos"), `"}"`, when(w.head.alone, "para"))
		w.rule("variant", `after(",") %svariant:form &(%s)`, when(slices.Contains(w.spoken, ","), "!spoken "), follows)
	}
	w.rule("unit", "%s", unit)
	w.rule("roman", `/[IVX]+\./ | /[IVX]+/ "."`)
}

func (w *writer) posRule() {
	word := w.in(w.posStyle, "@pos")
	if w.posStyle != 0 && strings.HasSuffix(w.pos[0], ".") {
		word = w.in(w.posStyle, `@pos | `+when(len(w.labels) > 0, "!@hint ")+`/\p{Ll}{1,6}/ glued "." &(spaced | mark)`)
	}
	words := word + ` (("&" | "," | "/")* !line ` + word + `)*`
	if w.hyphenated() {
		words += ` | !bold @pos &(after(word) ("-" | "." | capital))`
	}
	switch {
	case w.posEnclosed && w.posStyle != 0:
		w.rule("pos", `"(" pos:%s? ")" | pos:(%s)`, w.in(w.posStyle, "text"), words)
	case w.posEnclosed:
		w.rule("pos", `"(" pos:(%s) ")" | "[" pos:(%[1]s) "]"`, words)
	default:
		w.rule("pos", `pos:(%s)`, words)
	}
}

func (w *writer) spokenRule(hasPOS bool) {
	var kinds []string
	for _, kind := range w.spoken {
		switch kind {
		case ",":
			kinds = append(kinds, when(hasPOS, `after(",") !bold !pos pronunciation:(any (!spaced !"," any)*) &(gap (bracketed gap)? (pos | bold))`))
		case "/":
			kinds = append(kinds, `"/" pronunciation:text(until "/") "/"`)
		default:
			kinds = append(kinds, `"`+kind+`" pronunciation:text "`+closers[kind]+`"`)
		}
	}
	w.rule("spoken", "%s", choice(kinds...)).Comment = percent(w.spokenShare) + " of entries have this in their head, and mostly it resembles the headword."
}

func (w *writer) bodyRules(hasPOS, hasOrigin, hasLabels bool) {
	numbered, runOns := w.numbered > 0, w.runOns > 0
	part := w.rule("part", "%s", choice("para", when(hasOrigin, "last_origin"), when(runOns, "run_on"), when(numbered, "sense:{ sense_number meaning? }"),
		when(numbered, "after(para) note:prose"), `!"=" mark`, "sense:{ meaning }"))
	part.Comment = "What follows the head."
	w.rule("meaning", "%s", choice(when(hasPOS && w.posStyle != 0, `pos ","? meaning?`), when(hasLabels, `label (":" | ",")? meaning?`), "definition:prose"))
	var arguments []string
	until := choice(when(hasOrigin, "last_origin"), when(runOns, `dash* run_on`), when(numbered, "sense_number"))
	if until != "" {
		arguments = append(arguments, "until "+until)
	}
	if find := choice(when(w.hasReferences(), "reference"), when(w.strays > 0.02, "stray")); find != "" {
		arguments = append(arguments, "find "+find)
	}
	w.rule("prose", "text%s", when(arguments != nil, "("+strings.Join(arguments, ", ")+")"))
	if hasOrigin {
		w.rule("last_origin", `origin "."? end`)
	}
	if numbered {
		number := `spaced after(para | mark | abbreviation | italic | bold | "]" | ")") !after(",") n:/\d\d?/ ("." | ")") spaced &any`
		if w.numberedBold {
			number = `n:bold(/\d\d?/) ("." | ")")?`
		}
		w.rule("sense_number", "%s", number).Comment = percent(w.numbered) + " of entries have a second sense that is numbered so."
	}
	if runOns {
		style := max(w.head.style, entry.Bold)
		runOn := w.rule("run_on", `after(para | stop | abbreviation | dash | ";") subentry:{ %sheadword:%s+ %s("," | ":")? (!mark !run_on sense:{ meaning })? }`,
			when(hasPOS, "pos? "), w.in(style, `!"," !number any`), when(hasPOS, "(gap pos)? "))
		runOn.Comment = percent(w.runOns) + " of entries go on with a word that is marked like a headword and made from it."
		w.rule("dash", `"—" | "–" | spaced "-" | after("-") "-"`)
	}
	if w.hasReferences() {
		w.rule("reference", "%s", choice(when(w.links >= 0.01, "xref:link+"),
			when(len(w.references) > 0, `after(mark | para | abbreviation | "(" | "[") @see xref:(link+ | bold(word)+ | italic(word)+ | smallcaps(word)+ | word)`)))
	}
}
