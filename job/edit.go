package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/pipeline"
	"github.com/dictproc/dictproc/stages/corrector"
)

// These turn what an editor does to an entry into amendments. Their Choice comes from Current.

// Editable returns the markup that an editor works on: the source with its patches' text.
func (c *Choice) Editable(source entry.Source) string {
	return c.Layout.Classes.Markup(corrector.Apply(source.Text, c.patches.On(source.Text).Edits))
}

// PatchIDs lists the patches that apply to an entry's text.
func (c *Choice) PatchIDs(source entry.Source) []string { return c.patches.On(source.Text).Applied }

// Edit makes an entry's text the given markup. It takes the place of the earlier
// patches to that text, since the markup includes them.
func (c *Choice) Edit(source entry.Source, markup, reason string) (Amendment, error) {
	classes := c.Layout.Classes
	edited, err := classes.ParseMarkup(strings.ReplaceAll(markup, "\r", ""))
	if err != nil {
		return Amendment{}, err
	}
	if classes.Markup(edited) == c.Editable(source) {
		return Amendment{}, errors.New("the new text is the same as the old")
	}
	var change Amendment
	reverts, ofShared := classes.Markup(edited) == classes.Markup(source.Text), true
	if !reverts {
		p, err := patch.Between(source.Text, edited, classes)
		if err != nil {
			return change, err
		}
		p.Reason, ofShared = cmp.Or(reason, "corrected by an editor"), p.Entry == ""
		change.Add = []patch.Patch{p}
	}
	for _, old := range c.patches.Rewriting(source.Text) {
		if old.Entry != "" || ofShared {
			change.Remove = append(change.Remove, old.ID())
		}
	}
	return change, nil
}

// Judge accepts or rejects repairs from an entry's record. Accepting none confirms a doubtful entry.
func (c *Choice) Judge(action patch.Action, source entry.Source, repairs []entry.Repair, reason string) Amendment {
	if len(repairs) == 0 && action == patch.Accept {
		return Amendment{Add: []patch.Patch{{Action: action, Entry: patch.Head(source.Text.Plain), Reason: cmp.Or(reason, "this is an entry")}}}
	}
	var change Amendment
	for _, r := range repairs {
		p := patch.About(action, source.Text, r, c.Layout.Classes)
		p.Reason = cmp.Or(reason, r.Reason)
		change.Add = append(change.Add, p)
	}
	return change
}

// Reshape splits an entry before some plain text, joins it to the one before, or marks it as no entry.
func (c *Choice) Reshape(action patch.Action, source entry.Source, before, reason string) (Amendment, error) {
	p := patch.Patch{Action: action, Entry: patch.Head(source.Text.Plain)}
	if action == patch.Join && source.Ordinal == 0 {
		return Amendment{}, errors.New("this is its page's first entry, so there is none to join it to")
	}
	if action == patch.Split {
		at := strings.Index(source.Text.Plain, before)
		if before == "" || at < 0 || at != strings.LastIndex(source.Text.Plain, before) {
			return Amendment{}, fmt.Errorf("%q must stand exactly once in the entry; give the first words of the new entry", before)
		}
		var err error
		if p, err = patch.SplitAt(source.Text, at, c.Layout.Classes); err != nil {
			return Amendment{}, err
		}
	}
	p.Reason = cmp.Or(reason, "decided by an editor")
	return Amendment{Add: []patch.Patch{p}}, nil
}

// Preview parses an entry as it would be with the given markup, and stores nothing.
func (c *Choice) Preview(ctx context.Context, source entry.Source, markup string) (preview corpus.Stored, err error) {
	if source.Text, err = c.Layout.Classes.ParseMarkup(strings.ReplaceAll(markup, "\r", "")); err != nil {
		return preview, err
	}
	traces, err := c.Patched(nil).trace(ctx, "", []entry.Source{source})
	return traces[0], err
}

// Span is a stretch of an entry's repaired text, with the innermost field that holds it.
type Span struct {
	Text  entry.Text
	Field string // empty for what the grammar took as punctuation or a marker
}

// Spans cuts a stored entry's repaired text by field.
func (c *Choice) Spans(s *corpus.Stored) []Span {
	a := pipeline.Reparse(c.Tokenizer, c.Grammar, s.Original.Text, c.editsOf(s))
	fields := make([]string, len(a.Tokens))
	for _, capture := range a.Parse.Captures {
		if capture.Field.IsNode() || capture.Field > entry.FieldUnparsed {
			continue
		}
		for i := capture.From; i < capture.To; i++ {
			fields[i] = capture.Field.String()
		}
	}
	var spans []Span
	done := 0
	for first, last := 0, len(a.Tokens)-1; first < last; {
		end := first + max(1, slices.IndexFunc(fields[first:], func(field string) bool { return field != fields[first] }))
		if start := int(a.Tokens[first].Start); start > done {
			spans = append(spans, Span{Text: a.Text.Slice(done, start)})
			done = start
		}
		spans = append(spans, Span{a.Text.Slice(done, int(a.Tokens[end-1].End)), fields[first]})
		first, done = end, int(a.Tokens[end-1].End)
	}
	return spans
}

// editsOf returns the edits that gave a stored result.
func (c *Choice) editsOf(s *corpus.Stored) entry.Edits {
	edits := c.patches.On(s.Original.Text).Edits
	for _, r := range s.Repairs {
		if r.By == entry.ByPatch {
			continue
		}
		if more, fits := edits.With(r.Edit(s.Text, c.Layout.Classes)); fits {
			edits = more
		}
	}
	return edits
}
