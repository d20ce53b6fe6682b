package lexicon_test

import (
	"slices"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
)

func TestEachSearchedMemberNamesAFieldOfTheIndex(t *testing.T) {
	for _, m := range entry.Members(func(m *entry.MemberInfo) bool { return m.Search != "" }) {
		if !slices.Contains(corpus.SearchFields[:], m.Info().Search) {
			t.Errorf("%s is searched under %q, which is none of %q", m.Info().Path, m.Info().Search, corpus.SearchFields)
		}
	}
}
