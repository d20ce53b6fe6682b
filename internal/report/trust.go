package report

import (
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/source/block"
)

// These spell, for the terminal and the browser alike, how far a dictionary's parse can be trusted.

// Inferred is for a profile that no one has written.
const Inferred = "The profile was inferred, so check its entries against the pages."

// Shares gives the share of entries that have each field.
func Shares(t lexicon.Trust) string {
	if t.Fields == nil {
		return "none but headwords"
	}
	var shares []string
	for _, field := range t.Fields {
		shares = append(shares, field.Name+" "+t.Share(field.Entries))
	}
	return strings.Join(shares, ", ")
}

// InDoubt counts the entries that have doubts, with the commonest kinds. It is empty if none has.
func InDoubt(t lexicon.Trust) string {
	const most = 3
	if t.Doubts == nil {
		return ""
	}
	var kinds []string
	for _, kind := range t.Doubts[:min(len(t.Doubts), most)] {
		kinds = append(kinds, output.Number(kind.Entries)+" × "+kind.Name)
	}
	if len(t.Doubts) > most {
		kinds = append(kinds, "and others")
	}
	return "on " + output.Count(t.Doubted(), "entry", "entries") + " (" + t.Share(t.Doubted()) + "): " + strings.Join(kinds, "; ")
}

// LeftOut counts the characters and pictures that are in no entry. It is empty if there are none.
func LeftOut(o corpus.Omissions) string {
	var characters, pictures int
	for _, count := range o.Skipped {
		if count.Reason == string(block.Picture) {
			pictures = count.Lines
		} else {
			characters += count.Characters
		}
	}
	return output.JoinGiven(" and ", output.CountIfAny(characters, "character", "characters"), output.CountIfAny(pictures, "picture", "pictures"))
}
