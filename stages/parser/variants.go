package parser

import (
	"cmp"
	"slices"
	"sort"

	"github.com/dictproc/dictproc/entry"
)

// A pronunciation, part of speech or label is a form's own if it directly follows that
// form. But after one of several forms in a row it is of them all, unless an earlier one
// has its own: in "A (a), B (b), n." only the pronunciations are.

// printedForm is a headword or variant as it stands in the text.
type printedForm struct {
	spellings []entry.Placement // optional letters give several
	followers []entry.Placement
	inRow     bool // no meaning stands between it and the form before
}

func (f *printedForm) isHeadword() bool { return f.spellings[0].Member == entry.MemberHeadword }

func isForm(p entry.Placement) bool {
	return p.Member == entry.MemberHeadword || p.Member == entry.MemberVariant
}

func hasMember(placements []entry.Placement, member entry.Member) bool {
	return slices.ContainsFunc(placements, func(p entry.Placement) bool { return p.Member == member })
}

// listForms fills a node's Forms, if one of its variants has something of its own.
func (b *Builder) listForms(n holder, placements []entry.Placement) {
	forms := b.printedForms(n, placements)
	own := make([][]entry.Placement, len(forms))
	var ofVariants []entry.Placement
	for i := range forms {
		own[i] = slices.DeleteFunc(slices.Clone(forms[i].followers), func(p entry.Placement) bool { return b.isShared(forms, i, p) })
		if !forms[i].isHeadword() {
			ofVariants = append(ofVariants, own[i]...)
		}
	}
	if ofVariants == nil {
		return
	}
	for i, f := range forms {
		if f.isHeadword() {
			// The entry's part of speech and labels stand there too.
			own[i] = slices.DeleteFunc(own[i], func(p entry.Placement) bool {
				return p.Member != entry.MemberPronunciation && !hasMember(ofVariants, p.Member)
			})
		}
		for _, spelling := range f.spellings {
			b.addForm(n, spelling, own[i])
		}
	}
}

// printedForms lists a node's forms in the order of the text, each with the values that directly follow it.
func (b *Builder) printedForms(n holder, placements []entry.Placement) (forms []printedForm) {
	values := slices.DeleteFunc(slices.Clone(placements), func(p entry.Placement) bool { return p.Member.IsNode() })
	slices.SortStableFunc(values, func(a, b entry.Placement) int { return int(cmp.Or(a.From-b.From, b.To-a.To)) })
	var aroundEnd int32 // of the values so far that could hold a form
	inRow := false
	for i := 0; i < len(values); i++ {
		p := values[i]
		switch {
		case p.Node == n.number && isForm(p):
			form := printedForm{spellings: values[i : i+1], inRow: inRow}
			for i+1 < len(values) && isForm(values[i+1]) && values[i+1].From == p.From && values[i+1].Node == p.Node {
				i++
				form.spellings = form.spellings[:len(form.spellings)+1]
			}
			limit := int32(len(b.text))
			if p.From < aroundEnd {
				limit = aroundEnd
			}
			form.followers = b.followers(p, values[i+1:], limit)
			forms, inRow = append(forms, form), true
		case p.Node != n.number || p.Member == entry.MemberDefinition || p.Member == entry.MemberTranslation:
			inRow = false
		}
		aroundEnd = max(aroundEnd, p.To)
	}
	return forms
}

// followers picks what a form could own from the values after it. They end with its
// sentence, with the brackets or the value that it is in, and at any other value but an aside.
func (b *Builder) followers(form entry.Placement, after []entry.Placement, limit int32) (followers []entry.Placement) {
	at, depth := b.tokenAt(form.To), 0
	for _, p := range after {
		for ; b.tokens[at].Start < p.From; at++ {
			switch t := b.tokens[at]; {
			case t.Is(entry.Opener):
				depth++
			case t.Is(entry.Closer) && depth > 0:
				depth--
			case t.Is(entry.Closer|entry.Paragraph) || depth == 0 && t.In(b.text) == ".":
				return followers
			}
		}
		switch {
		case p.Node != form.Node || p.To > limit || isForm(p):
			return followers
		case p.Member == entry.MemberPronunciation || p.Member == entry.MemberPOS || p.Member == entry.MemberLabel:
			followers, at = append(followers, p), max(at, b.tokenAt(p.To))
		case depth == 0 && p.Member != entry.MemberHomograph:
			return followers
		}
	}
	return followers
}

// isShared reports whether a value that follows a form is also of the forms before it.
func (b *Builder) isShared(forms []printedForm, i int, p entry.Placement) bool {
	if !forms[i].inRow {
		return false
	}
	bracket := b.bracketAfter(forms[i])
	inBracket := bracket != "" && p.From < b.tokens[b.tokens[b.tokenAt(forms[i].spellings[0].To)].Mate].Start
	for first := max(0, i-maxRow); i > first && forms[i].inRow; i-- {
		earlier := forms[i-1]
		// Brackets that hold no value, as in "A (?), B (b)", still show whose place it is.
		if hasMember(earlier.followers, p.Member) || inBracket && b.bracketAfter(earlier) == bracket {
			return false
		}
	}
	return true
}

// maxRow bounds how far isShared looks back, which keeps the work linear.
const maxRow = 16

// bracketAfter returns the bracket that opens just after a form, or "".
func (b *Builder) bracketAfter(f printedForm) string {
	if t := b.tokens[b.tokenAt(f.spellings[0].To)]; t.Is(entry.Opener) {
		return t.In(b.text)
	}
	return ""
}

// tokenAt returns the first token from a byte offset on.
func (b *Builder) tokenAt(offset int32) int32 {
	return int32(sort.Search(len(b.tokens), func(i int) bool { return b.tokens[i].Start >= offset }))
}

func (b *Builder) addForm(n holder, spelling entry.Placement, own []entry.Placement) {
	place := holder{number: b.number(entry.Placement{Member: entry.MemberForm, Node: n.number, Index: int32(len(n.Forms)), From: spelling.From, To: spelling.To})}
	text := n.Headword
	if spelling.Member == entry.MemberVariant {
		text = n.Variants[spelling.Index]
	}
	form := entry.Form{Text: b.put(place, entry.MemberFormText, 0, value{text, spelling.From, spelling.To})}
	for _, p := range own {
		switch p.Member {
		case entry.MemberPronunciation:
			form.Pronunciations = b.push(place, p.Member, form.Pronunciations, value{n.Pronunciations[p.Index], p.From, p.To})
		case entry.MemberPOS:
			form.POS = b.push(place, p.Member, form.POS, value{n.POS[p.Index], p.From, p.To})
		case entry.MemberLabel:
			b.put(place, p.Member, len(form.Labels), value{n.Labels[p.Index].Text, p.From, p.To})
			form.Labels = append(form.Labels, n.Labels[p.Index])
		}
	}
	n.Forms = append(n.Forms, form)
}
