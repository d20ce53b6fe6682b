package parser

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
)

// A pronunciation, part of speech or label is of the form that it directly follows, and of
// those just before that have none. What a whole row of forms shares is no form's own: in
// "A (a), B (b), n." only the pronunciations are. In "A, B, a, b" they pair off.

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
	own := b.ownValues(forms)
	var ofVariants []entry.Placement
	for i := range forms {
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

// ownValues lists, for each form, the values that are its own.
func (b *Builder) ownValues(forms []printedForm) [][]entry.Placement {
	own := make([][]entry.Placement, len(forms))
	for i, f := range forms {
		spoken, paired := b.listedPronunciations(f), 0
		for _, p := range f.followers {
			first, wholeRow := b.sharers(forms, i, p)
			switch {
			case p.Member == entry.MemberPronunciation && spoken == i-first+1:
				own[first+paired] = append(own[first+paired], p)
				paired++
			case first == i || !wholeRow:
				for sharer := first; sharer <= i; sharer++ {
					own[sharer] = append(own[sharer], p)
				}
			}
		}
	}
	return own
}

// listedPronunciations counts those after a form, or gives 0 if a word such as "or" makes them alternatives.
func (b *Builder) listedPronunciations(f printedForm) (count int) {
	var end int32
	for _, p := range f.followers {
		if p.Member != entry.MemberPronunciation {
			continue
		}
		if count > 0 && strings.ContainsFunc(b.text[min(end, p.From):p.From], unicode.IsLetter) {
			return 0
		}
		count, end = count+1, p.To
	}
	return count
}

// sharers returns the first of the forms, up to the one that a value follows, that it is of.
func (b *Builder) sharers(forms []printedForm, i int, p entry.Placement) (first int, wholeRow bool) {
	bracket := b.bracketAfter(forms[i])
	inBracket := bracket != "" && p.From < b.tokens[b.tokens[b.tokenAt(forms[i].spellings[0].To)].Mate].Start
	for first = i; first > max(0, i-maxRow) && forms[first].inRow; first-- {
		earlier := forms[first-1]
		// Brackets that hold no value, as in "A (?), B (b)", still show whose place it is.
		if inBracket && b.bracketAfter(earlier) == bracket {
			return i, false
		}
		if hasMember(earlier.followers, p.Member) {
			return first, false
		}
	}
	return first, true
}

// maxRow bounds how far sharers looks back, which keeps the work linear.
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
	return int32(entry.TokenAt(b.tokens, offset))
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
