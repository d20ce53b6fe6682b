package lexicon

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// Resolve gives an id to each of an entry's references whose target is in the dictionary.
func (l *Lexicon) Resolve(record *entry.Record) (err error) {
	record.Walk(func(n *entry.Node) {
		for i := 0; i < len(n.Xrefs) && err == nil; i++ {
			n.Xrefs[i].ID, err = l.target(n.Xrefs[i], record.ID)
		}
	})
	return err
}

// likenesses are the ways in which a form can be a reference's target, strictest
// first. None ignores accents, which tell words apart in many languages.
var likenesses = []func(form, target string) bool{
	func(form, target string) bool { return form == target },
	strings.EqualFold,
	func(form, target string) bool { return letters(form) == letters(target) },
}

// letters leaves out the marks within a word, but not the hyphen that makes it an affix.
func letters(word string) string {
	word = strings.ToLower(strings.TrimSpace(word))
	var kept strings.Builder
	for at, r := range word {
		if unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.Sm) && r != '|' || r == '-' && (at == 0 || at == len(word)-1) {
			kept.WriteRune(r)
		}
	}
	return kept.String()
}

// maxRemembered bounds the forms that a lexicon keeps for the targets that it has looked up.
const maxRemembered = 200_000

func (l *Lexicon) target(xref entry.Xref, from string) (string, error) {
	fitting, known := l.targets[xref.Target]
	if !known {
		var err error
		if fitting, err = l.formsFor(xref); err != nil {
			return "", err
		}
		l.remembered += 1 + len(fitting)
		if l.targets == nil || l.remembered > maxRemembered {
			l.targets, l.remembered = map[string][]corpus.Form{}, 0
		}
		l.targets[xref.Target] = fitting
	}
	return choose(fitting, xref, from), nil
}

// formsFor lists the forms that a reference may mean.
func (l *Lexicon) formsFor(xref entry.Xref) ([]corpus.Form, error) {
	start := strings.TrimSpace(strings.TrimRight(xref.Target, ".…"))
	cutShort := start != "" && (strings.HasSuffix(xref.Target, "...") || strings.HasSuffix(xref.Target, "…"))
	forms, err := l.formsLike(xref.Target, cutShort)
	if err != nil {
		return nil, err
	}
	var fitting []corpus.Form
	for _, alike := range likenesses {
		if fitting = keep(forms, func(f corpus.Form) bool { return alike(f.Text, xref.Target) }); fitting != nil {
			break
		}
	}
	if fitting == nil && cutShort {
		fitting = keep(forms, func(f corpus.Form) bool { return strings.HasPrefix(letters(f.Text), letters(start)) })
		if slices.ContainsFunc(fitting, func(f corpus.Form) bool { return f.Key != fitting[0].Key }) {
			return nil, nil
		}
	}
	return fitting, nil
}

// choose picks among like forms, which come headwords first and then in the dictionary's order.
func choose(forms []corpus.Form, xref entry.Xref, from string) string {
	prefer := func(wanted func(corpus.Form) bool) {
		if some := keep(forms, wanted); some != nil {
			forms = some
		}
	}
	if xref.Homograph > 0 {
		if numbered := keep(forms, func(f corpus.Form) bool { return f.Homograph != 0 }); numbered != nil {
			forms = keep(numbered, func(f corpus.Form) bool { return f.Homograph == xref.Homograph })
		} else if xref.Homograph <= len(forms) {
			// Where homographs have no printed number, "2d Jack" counts them.
			return forms[xref.Homograph-1].ID
		} else if len(forms) > 1 {
			return ""
		}
	}
	if pos := spell.Fold(xref.POS); pos != "" {
		prefer(func(f corpus.Form) bool { return strings.HasPrefix(f.POS, pos) })
		prefer(func(f corpus.Form) bool { return f.POS == pos })
	}
	prefer(func(f corpus.Form) bool { return f.ID != from })
	if len(forms) == 0 {
		return ""
	}
	return forms[0].ID
}

func keep(forms []corpus.Form, wanted func(corpus.Form) bool) (kept []corpus.Form) {
	for _, f := range forms {
		if wanted(f) {
			kept = append(kept, f)
		}
	}
	return kept
}
