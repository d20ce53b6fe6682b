package web

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
)

// reading is an entry's parse, as the review page shows it.
type reading struct {
	entry.Record
	Pieces   []piece
	Fields   []string // those that Pieces has
	Problems []excerpt
	Choices  [][]excerpt
	Version  string // of the choices and repairs
}

// piece is text of one field and style.
type piece struct{ Text, Field, Class string }

// excerpt is a place in the entry's text, with what is said of it.
type excerpt struct {
	Before, Old, New, After string
	Note, Expected          string
}

func excerptAt(text []rune, at int, old string) excerpt {
	const reach = 40
	end := at + len([]rune(old))
	flat := func(part []rune) string { return strings.ReplaceAll(string(part), "\n", " ") }
	e := excerpt{Before: flat(text[max(0, at-reach):at]), Old: old, After: flat(text[end:min(len(text), end+reach)])}
	if at > reach {
		e.Before = "…" + e.Before
	}
	if end+reach < len(text) {
		e.After += "…"
	}
	return e
}

// piecesOf cuts an entry's repaired text wherever its style or its innermost value changes.
func piecesOf(text entry.Text, placements []entry.Placement) (pieces []piece) {
	values := slices.DeleteFunc(slices.Clone(placements), func(p entry.Placement) bool {
		return p.Member.IsNode() || p.Member == entry.MemberFormText // which repeats the headword or a variant
	})
	slices.SortStableFunc(values, func(a, b entry.Placement) int { return int((b.To - b.From) - (a.To - a.From)) })
	fields := make([]string, len(text.Plain)) // by byte
	for _, p := range values {
		for at := p.From; at < p.To; at++ {
			fields[at] = p.Member.Info().Field.String()
		}
	}
	for start := 0; start < len(fields); {
		style, end := text.StyleAt(start), start+1
		for end < len(fields) && fields[end] == fields[start] && text.StyleAt(end) == style {
			end++
		}
		builtIn := entry.Classes{}.Name(style & (entry.FirstClass - 1))
		pieces, start = append(pieces, piece{text.Plain[start:end], fields[start], builtIn}), end
	}
	return pieces
}

// repairsVersion changes with a record's repairs and candidates.
func repairsVersion(r *entry.Record) string {
	// A patch's reason may have been typed since the preview.
	repairs := slices.Clone(r.Repairs)
	for i := range repairs {
		repairs[i].Reason = ""
	}
	sum := sha256.Sum256(fmt.Append(nil, repairs, r.Candidates()))
	return hex.EncodeToString(sum[:6])
}

func read(e *engine.Engine, s *entry.Parsed) reading {
	r := reading{Record: s.Record, Pieces: piecesOf(e.RepairedText(s), s.Placements), Version: repairsVersion(&s.Record)}
	for _, p := range r.Pieces {
		if p.Field != "" && !slices.Contains(r.Fields, p.Field) {
			r.Fields = append(r.Fields, p.Field)
		}
	}
	text := []rune(s.Text)
	for _, f := range s.Failures {
		e := excerptAt(text, f.At, "")
		e.Note, e.Expected = f.Cause, strings.Join(f.Expected, ", ")
		r.Problems = append(r.Problems, e)
	}
	for _, candidate := range s.Candidates() {
		var edits []excerpt
		for _, repair := range candidate {
			e := excerptAt(text, repair.At, repair.Old)
			e.New, e.Note = repair.New, repair.Reason
			edits = append(edits, e)
		}
		r.Choices = append(r.Choices, edits)
	}
	return r
}
