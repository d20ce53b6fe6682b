package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
)

const (
	rareUses   = 2
	commonUses = 50
)

type usage struct {
	count   int
	entries []int // while it is rare
}

// noteAbbreviations reads only fields that hold abbreviations, since any word can end a sentence.
func (b *book) noteAbbreviations(at int, r *entry.Record) {
	note := func(texts ...string) {
		for _, text := range texts {
			for word := range strings.FieldsSeq(text) {
				if word = strings.Trim(word, "()[],;"); len(word) < 4 || strings.IndexByte(word, '.') != len(word)-1 {
					continue
				}
				if b.dotted[word] == nil {
					b.dotted[word] = &usage{}
				}
				u := b.dotted[word]
				u.count++
				if u.count <= rareUses {
					u.entries = append(u.entries, at)
				}
			}
		}
	}
	r.Walk(func(n *entry.Node) {
		note(n.POS...)
		note(n.Sources...)
		for _, label := range n.Labels {
			note(label.Text)
		}
		for _, example := range n.Examples {
			note(example.Source)
		}
		if n.Etymology != nil {
			for _, etymon := range n.Etymology.Etymons {
				note(etymon.Language)
			}
		}
	})
}

func (b *book) checkAbbreviations() {
	common := slices.DeleteFunc(slices.Sorted(maps.Keys(b.dotted)), func(word string) bool { return b.dotted[word].count < commonUses })
	slices.SortStableFunc(common, func(x, y string) int { return b.dotted[y].count - b.dotted[x].count })
	for word, u := range b.dotted {
		if u.count > rareUses {
			continue
		}
		if i := slices.IndexFunc(common, func(usual string) bool { return slip(word, usual) }); i >= 0 {
			for _, at := range u.entries {
				b.report(Abbreviation, at, "%q is rare; did you mean %q, used %d times?", word, common[i], b.dotted[common[i]].count)
			}
		}
	}
}

// slip leaves out differences of case, and words so short that all are a letter apart.
func slip(word, usual string) bool {
	return max(len(word), len(usual)) > 4 && initial(word) == initial(usual) && !strings.EqualFold(word, usual) && spell.Distance(word, usual) == 1
}
