package corpus

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

// resolve gives an id to each of an entry's references whose target is in the dictionary.
func (r *Reader) resolve(record *entry.Record, key int64) (err error) {
	record.Walk(func(n *entry.Node) {
		for i := 0; i < len(n.Xrefs) && err == nil; i++ {
			n.Xrefs[i].ID, err = r.target(n.Xrefs[i], key)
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

// maxRemembered bounds the forms that a reader keeps for the targets that it has looked up.
const maxRemembered = 200_000

func (r *Reader) target(xref entry.Xref, from int64) (string, error) {
	fitting, known := r.targets[xref.Target]
	if !known {
		var err error
		if fitting, err = r.formsFor(xref); err != nil {
			return "", err
		}
		r.remembered += 1 + len(fitting)
		if r.targets == nil || r.remembered > maxRemembered {
			r.targets, r.remembered = map[string][]form{}, 0
		}
		r.targets[xref.Target] = fitting
	}
	return choose(fitting, xref, from), nil
}

// formsFor lists the forms that a reference may mean.
func (r *Reader) formsFor(xref entry.Xref) ([]form, error) {
	start := strings.TrimSpace(strings.TrimRight(xref.Target, ".…"))
	cutShort := start != "" && (strings.HasSuffix(xref.Target, "...") || strings.HasSuffix(xref.Target, "…"))
	forms, err := r.formsLike(xref.Target, cutShort)
	if err != nil {
		return nil, err
	}
	var fitting []form
	for _, alike := range likenesses {
		if fitting = keep(forms, func(f form) bool { return alike(f.text, xref.Target) }); fitting != nil {
			break
		}
	}
	if fitting == nil && cutShort {
		fitting = keep(forms, func(f form) bool { return strings.HasPrefix(letters(f.text), letters(start)) })
		if slices.ContainsFunc(fitting, func(f form) bool { return f.key != fitting[0].key }) {
			return nil, nil
		}
	}
	return fitting, nil
}

// choose picks among like forms, which come headwords first and then in the dictionary's order.
func choose(forms []form, xref entry.Xref, from int64) string {
	prefer := func(wanted func(form) bool) {
		if some := keep(forms, wanted); some != nil {
			forms = some
		}
	}
	if xref.Homograph > 0 {
		if numbered := keep(forms, func(f form) bool { return f.homograph != 0 }); numbered != nil {
			forms = keep(numbered, func(f form) bool { return f.homograph == xref.Homograph })
		} else if xref.Homograph <= len(forms) {
			// Where homographs have no printed number, "2d Jack" counts them.
			return forms[xref.Homograph-1].id
		} else if len(forms) > 1 {
			return ""
		}
	}
	if pos := spell.Fold(xref.POS); pos != "" {
		prefer(func(f form) bool { return strings.HasPrefix(f.pos, pos) })
		prefer(func(f form) bool { return f.pos == pos })
	}
	prefer(func(f form) bool { return f.key != from })
	if len(forms) == 0 {
		return ""
	}
	return forms[0].id
}

func keep(forms []form, wanted func(form) bool) (kept []form) {
	for _, f := range forms {
		if wanted(f) {
			kept = append(kept, f)
		}
	}
	return kept
}
