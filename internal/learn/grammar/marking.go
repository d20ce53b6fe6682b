package grammar

import (
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/profile"
	"github.com/dictproc/dictproc/stages/parser"
	"github.com/dictproc/dictproc/stages/tokenizer"
)

// Setting is what shows where a headword ends.
type Setting uint8

// The settings.
const (
	Plain     Setting = iota // a mark or a style follows it
	FirstWord                // it is one word
	Capitals
	Styled
	Alone // it has a block to itself
)

// Marking is how a dictionary prints its headwords.
type Marking struct {
	Setting
	Style     string    // if Styled
	Particles []string  // may stand before a headword
	Stops     []string  // grammatical abbreviations, at which a plain one ends
	Marks     string    // of stress and syllables
	Numbered  bool      // a number before it is that of its section
	Typed     bool      // some entries have lost their styles, and are typed as word-pos-gloss
	Glued     bool      // it goes on in another style, if no space parts them
	SeenWhole bool      // the sample is all of the book
	Lacks     HeadParts // what no head of the book has, so that it needs no rule
}

// HeadParts is a set of things that a head may have beside its headword.
type HeadParts uint8

const (
	leadingMarks HeadParts = 1 << iota
	leadingNumbers
	unstyledStart // of the headword
	gluedRest
)

// PartsOf returns those of a head that a HeadReader has read. The style is that of the marking, if any.
func PartsOf(tokens []entry.Token, from, to int, style entry.Style) (parts HeadParts) {
	for at, t := range tokens[:to] {
		switch isStyled := t.Style()&style != 0; {
		case at < from && t.Is(entry.Mark):
			parts |= leadingMarks
		case at < from:
			parts |= leadingNumbers
		case at == from && !isStyled:
			parts |= unstyledStart
		case !isStyled:
			parts |= gluedRest
		}
	}
	return parts
}

func (m *Marking) mayHave(parts HeadParts) bool { return m.Lacks&parts != parts }

const raisedNumber = "superscript(number) | subscript(number)"

// headRules adds those for a headword and what stands before it. That is its one definition, for boundaries as for fields.
func (w *writer) headRules() {
	m := w.Marking
	leads := choice(w.zone(lead), w.particle(), when(m.mayHave(leadingMarks), `label:("†" | "‡" | "*") &any | leading_mark`),
		when(m.mayHave(leadingNumbers), "leading_number"))
	w.rule("head", seq(when(leads != "", "lead*"), "headword:form", optional(w.zone(afterForm))),
		"The headword. "+map[Setting]string{
			Plain: "It ends at a mark or a style.", FirstWord: "It is one word.", Capitals: "It is in capitals.", Styled: "It has a style.",
			Alone: "It has a block to itself.",
		}[m.Setting])
	w.rule("lead", leads, "")
	own := `("-" | "'" | "’" | "." | "=" | "&" | "@" | "#" | "$" | "¿" | "¡" | "_"+) glued (word | number)`
	if m.Setting == Styled {
		own = m.Style + "(" + own + ") | " + m.Style + "(mark) !" + m.Style + "(mark* (word | number))"
	}
	w.rule("mark_of_form", own, "")
	w.rule("leading_mark", `!mark_of_form (mark | "[" | "(") &(mark* (word | number | bracketed))`, "")
	w.rule("leading_number", w.leadingNumber(), "")
	w.formRules()
}

func (w *writer) particle() string {
	if len(w.Particles) == 0 {
		return ""
	}
	if w.Setting == Styled {
		return "!" + w.Style + ` label:(word ("." | "'" | "’")?) &(mark* ` + w.Style + "(word))"
	}
	w.profile.AddWords("particle", w.Particles...).Comment = "These stand before headwords, and don't count in their order."
	return "label:@particle &capitals"
}

func (w *writer) leadingNumber() string {
	const numeral = `/\d+|[IVX]+/`
	switch {
	case w.Numbered:
		return `/\d+/ ("." glued /\d+/)* ("." | ")")? spaced &any`
	case w.Setting == Styled:
		return `!` + w.Style + ` ` + numeral + ` ("." | ")" | "]")? &(mark* ` + w.Style + `) | /\d+/ "." spaced &` + w.Style + `(word)`
	}
	return `superscript(/\d+/) | /\d+/ ("." | ")") spaced &word`
}

func (w *writer) formRules() {
	var ends []string
	for _, h := range w.habits {
		ends = append(ends, when(h.zones&(detail|afterForm|numbering) != 0 && h.rule != aside, h.rule.String()))
	}
	w.rule("past_form", choice(ends...), "")
	notDetail := when(choice(ends...) != "", "!past_form")
	if len(w.Stops) > 0 && !w.has(partOfSpeech) {
		w.profile.AddWords("abbreviation", w.Stops...).Comment = "A plain headword ends before these."
		notDetail = seq(notDetail, "!@abbreviation")
	}
	if w.Typed {
		w.rule("typed_pos", `/\p{Ll}{1,5}\.?/ ("."? /\p{Ll}{1,5}\.?/ &("." | "-"))* "."? &("-" (capital | bracketed))`, "")
		notDetail = seq(notDetail, `!(glued "-" typed_pos)`)
	}
	const unit = `word | number | glued ("-" | "'" | "’" | "/" &(glued word) | "." &(glued word)) | ("-" | "'" | "’") &(glued word)`
	more := w.zone(inForm)
	plain := seq("unit", star(choice(more, seq("!line", notDetail, "!italic !bold !superscript unit"))))
	piece := seq(`!("," | ";" | ":" | "—" | "[" | spaced ("(" | "–" | "=" | "-" spaced | "--") | raised_number)`, notDetail, "(any | stray)")
	switch w.Setting {
	case Plain:
		w.rule("form", plain, "")
	case FirstWord:
		w.rule("form", seq("unit", star(choice(more, "glued unit"))), "")
	case Capitals:
		w.rule("form", choice(seq(`("-" | "'")? capitals`,
			star(choice(more, seq(notDetail, `(capitals | glued unit | /\p{Lu}/ &(capitals | mark | bracketed | end))`)))), plain), "")
		w.rule("capitals", `/[^\p{Ll}]*\p{Lu}[^\p{Ll}]+/`, "")
	case Styled:
		glued := when(w.Glued && w.mayHave(gluedRest), seq(`glued !raised_number`, notDetail, "word"))
		w.rule("form", choice(seq(w.Style+"(any | stray)", star(choice(more, w.Style+"(piece)", glued))), when(w.mayHave(unstyledStart), plain)), "")
	case Alone:
		w.rule("form", choice(seq("italic", star(choice(more, "italic(piece)"))), seq("(any | stray)", star(choice(more, "!(spaced italic) piece")))), "")
	}
	if w.Setting == Styled || w.Setting == Alone {
		w.rule("piece", piece, "")
	}
	if w.Setting != Alone {
		w.rule("unit", unit, "")
	}
}

// HeadReader finds the headword at the start of a block. It is not safe for concurrent use.
type HeadReader struct {
	tokenizer *tokenizer.Tokenizer
	machine   *parser.Machine
	attempt   entry.Attempt
}

// NewHeadReader compiles a marking's rules. The classes are the styles that the blocks have.
func NewHeadReader(m Marking, classes entry.Classes) (*HeadReader, error) {
	w := &writer{Draft: &Draft{Marking: m}, profile: profile.New()}
	w.rule("entry", `head note:(text(find stray) | ")" | "]")* | note:(text(find stray) | ")" | "]")*`, "")
	w.headRules()
	w.rule("raised_number", raisedNumber, "")
	w.tokenizerSettings()
	lists, phrases := w.profile.WordLists()
	cutter, err := tokenizer.New(w.profile.Tokenizer, phrases)
	if err != nil {
		return nil, err
	}
	g, err := parser.Compile(parser.Settings{Rules: w.profile.Grammar.String(), Words: lists, Classes: classes, Split: cutter.Split})
	if err != nil {
		return nil, err
	}
	return &HeadReader{tokenizer: cutter, machine: g.NewMachine()}, nil
}

// headBytes is how much of a block is read for its headword.
const headBytes = 120

// Read returns the tokens of a block's start, which are valid until the next call, and the range of those that are its headword.
func (r *HeadReader) Read(text entry.Text) (tokens []entry.Token, from, to int) {
	a := &r.attempt
	a.Text = entry.Text{Plain: entry.Prefix(text.Plain, headBytes), Runs: text.Runs}
	a.Tokens = r.tokenizer.Tokenize(a.Tokens[:0], a.Text, nil)
	r.machine.Parse(a)
	for _, c := range a.Parse.Captures {
		if c.Field == entry.FieldHeadword {
			return a.Tokens, int(c.From), int(c.To)
		}
	}
	return a.Tokens, 0, 0
}
