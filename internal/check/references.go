package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

type reference struct {
	from int
	entry.Xref
}

// formMembers are those by which a reader could find an entry.
var formMembers = entry.Members(func(m *entry.MemberInfo) bool { return m.Search == "headword" })

func (b *book) noteReferences(at int, r *entry.Record) {
	note := func(form string) {
		if fold := spell.Fold(form); fold != "" && b.forms[fold] == "" {
			b.forms[fold] = form
		}
	}
	r.Walk(func(n *entry.Node) {
		for _, m := range formMembers {
			for _, form := range m.Values(n) {
				note(form)
			}
		}
		if first, _, isPhrase := strings.Cut(n.Headword, " "); isPhrase {
			b.openers[spell.Fold(first)] = true
		}
		for _, xref := range n.Xrefs {
			if xref.ID == "" {
				b.dangling = append(b.dangling, reference{at, xref})
			}
		}
	})
}

func (b *book) checkReferences() {
	initials := map[rune]int{}
	for _, h := range b.heads {
		initials[initial(spell.Fold(h.word))]++
	}
	folds := slices.Sorted(maps.Keys(b.forms))
	for _, ref := range b.dangling {
		fold := spell.Fold(ref.Target)
		// A few strays don't show that the book covers a letter.
		if initials[initial(fold)] <= len(b.heads)/2000 {
			continue
		}
		if b.forms[fold] != "" {
			if ref.Homograph > 0 {
				b.report(Reference, ref.from, "%q refers to homograph %d of %q, which has no entry", b.heads[ref.from].word, ref.Homograph, ref.Target)
			}
			continue
		}
		if b.leadsSomewhere(ref.Target, folds) {
			continue
		}
		hint := ""
		if likely := nearest(fold, spell.Fold(b.heads[ref.from].word), folds); likely != "" {
			hint = fmt.Sprintf("; did you mean %q?", b.forms[likely])
		}
		b.report(Reference, ref.from, "%q refers to %q, which has no entry%s", b.heads[ref.from].word, ref.Target, hint)
	}
}

// leadsSomewhere reports whether a reader would find a target that is no form:
// a stem, the start of a phrase, a phrase under one of its words, or a form with one more final letter.
func (b *book) leadsSomewhere(target string, folds []string) bool {
	fold := spell.Fold(target)
	if strings.TrimRight(target, "-.…") != target {
		if i, _ := slices.BinarySearch(folds, fold); i < len(folds) && strings.HasPrefix(folds[i], fold) {
			return true
		}
	}
	_, size := utf8.DecodeLastRuneInString(fold)
	if stem := fold[:len(fold)-size]; len(stem) > 3 && b.forms[stem] != "" {
		return true
	}
	return b.openers[fold] || slices.ContainsFunc(strings.Fields(target), func(word string) bool { return b.forms[spell.Fold(word)] != "" })
}

// nearest looks for a slip among the sorted folds around a word, other than the referrer's own.
func nearest(fold, own string, folds []string) (best string) {
	const reach = 400
	at, _ := slices.BinarySearch(folds, fold)
	least := 1 + min(len(fold)/4, 2) // a short word is a letter away from many
	for _, candidate := range folds[max(at-reach, 0):min(at+reach, len(folds))] {
		if candidate == own || max(len(candidate)-len(fold), len(fold)-len(candidate)) >= least {
			continue
		}
		if d := spell.Distance(fold, candidate); d < least {
			best, least = candidate, d
		}
	}
	return best
}

func initial(word string) rune {
	r, _ := utf8.DecodeRuneInString(word)
	return r
}
