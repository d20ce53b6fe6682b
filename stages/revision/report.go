package revision

import (
	"slices"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/garble"
)

// Report completes the fields of the best attempt with its repairs, failures and doubts,
// and returns the entry's status. The parser may have doubts of its own.
func (set *Settings) Report(s *Search, source *entry.Source, body *entry.Body, ofParse []string) entry.Status {
	body.Repairs = set.repairs(s.source, s.Best.Edits)
	if source.Doubtful && !s.Confirmed {
		body.Failures = append(body.Failures, entry.Failure{Line: source.Line, Cause: "this may be no entry, but part of the one before"})
	}
	body.Doubts = doubtsOf(s, source, ofParse)
	var counted counter
	for _, problem := range s.Best.Parse.Problems {
		at := s.Best.SourceOffset(problem.At)
		doubts := s.doubts[at]
		if problem.Odd && doubts == nil {
			continue
		}
		failure := entry.Failure{At: counted.characters(s.source, at), Line: source.LineAt(at)}
		failure.Cause, failure.Expected = cause(s.Best, problem)
		for _, c := range doubts {
			failure.Candidates = append(failure.Candidates, set.repairs(s.source, c.added))
		}
		body.Failures = append(body.Failures, failure)
		if len(body.Failures) == maxFailures {
			break
		}
	}
	switch {
	case body.Headword == "":
		if body.Failures == nil {
			body.Failures = []entry.Failure{{Line: source.Line, Cause: "the grammar found no headword"}}
		}
		return entry.Failed
	case body.Failures != nil:
		return entry.Partial
	case slices.ContainsFunc(s.Best.Edits, func(e entry.Edit) bool { return e.By != entry.ByProfile }):
		return entry.Repaired
	}
	return entry.OK
}

// doubtsOf leaves out what an editor has seen to.
func doubtsOf(s *Search, source *entry.Source, ofParse []string) (doubts []string) {
	if s.Confirmed {
		return nil
	}
	if !slices.ContainsFunc(s.Best.Edits, func(e entry.Edit) bool { return e.By == entry.ByPatch }) {
		doubts = source.Annotations.Doubts()
	}
	if faults := garble.Find(s.Best.Text.Plain); faults != nil {
		doubts = append(doubts, "garbled text: "+faults[0])
	}
	if s.Best != s.first && turnsDefinitionIntoNote(s.first, s.Best) {
		doubts = append(doubts, "a repair has made a note of what may be the definition")
	}
	return append(doubts, ofParse...)
}

func turnsDefinitionIntoNote(before, after *entry.Attempt) bool {
	words := func(a *entry.Attempt, fields ...entry.Field) (count int) {
		for _, c := range a.Parse.Captures {
			for at := c.From; at < c.To && slices.Contains(fields, c.Field); at++ {
				if a.Tokens[at].Is(entry.Word) {
					count++
				}
			}
		}
		return count
	}
	meant := words(after, entry.FieldDefinition, entry.FieldTranslation)
	return words(after, entry.FieldNote) > words(before, entry.FieldNote) && (meant == 0 || meant < words(before, entry.FieldDefinition, entry.FieldTranslation))
}

// maxFailures bounds the failures listed for one entry. All its unparsed text is kept.
const maxFailures = 50

// counter turns byte offsets, mostly rising, into character counts.
type counter struct{ bytes, runes int }

func (c *counter) characters(text string, at int) int {
	if at < c.bytes {
		*c = counter{}
	}
	c.bytes, c.runes = at, c.runes+utf8.RuneCountInString(text[c.bytes:at])
	return c.runes
}

func (set *Settings) repairs(source string, edits entry.Edits) []entry.Repair {
	var repairs []entry.Repair
	var counted counter
	for _, e := range edits {
		repairs = append(repairs, entry.Repair{
			By: e.By, Kind: e.Kind, At: counted.characters(source, e.At), Old: e.Old, New: e.New,
			Style: set.Classes.Change(e.On, e.Off), Reading: e.Reading, Reason: e.Reason,
		})
	}
	return repairs
}

// cause words a problem so that like problems read alike, and lists what was expected.
func cause(a *entry.Attempt, problem entry.Problem) (string, []string) {
	t := a.Tokens[problem.At]
	switch {
	case problem.Overrun:
		return "the grammar takes too many steps on this entry", nil
	case t.Is(entry.Stray) && t.Mate == entry.Unclosed:
		return t.In(a.Text.Plain) + " is never closed", nil
	case t.Is(entry.Stray):
		return t.In(a.Text.Plain) + " is never opened", nil
	}
	var expected []string
	for _, want := range a.Parse.Expected {
		if want.At == problem.At && !want.Aside && !slices.Contains(expected, want.Name) {
			expected = append(expected, want.Name)
		}
	}
	var after string
	if field, found := fieldBefore(a, problem.At); found {
		after = " after the " + field.String()
	}
	return "unexpected " + describeToken(a, t) + after, expected
}

func fieldBefore(a *entry.Attempt, at int32) (field entry.Field, found bool) {
	end := int32(0)
	for _, c := range a.Parse.Captures {
		if !c.Field.IsNode() && c.Field < entry.FieldUnparsed && c.To <= at && c.To > end {
			field, end, found = c.Field, c.To, true
		}
	}
	return field, found
}

func describeToken(a *entry.Attempt, t entry.Token) string {
	kind := "word"
	switch {
	case t.Is(entry.End):
		return "end"
	case t.Is(entry.Paragraph):
		return "end of the paragraph"
	case t.Is(entry.Mark):
		return `"` + t.In(a.Text.Plain) + `"`
	case t.Is(entry.Number):
		kind = "number"
	}
	if style := t.Style() & (entry.Bold | entry.Italic); style != 0 {
		return entry.Classes{}.Name(style) + " " + kind
	}
	return kind
}
