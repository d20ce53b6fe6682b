package patch

import (
	"slices"
	"strings"
	"time"

	"github.com/dictproc/dictproc/entry"
)

// A patch of format 1 holds in every entry that starts with its Entry and has its Old once. Its splits, joins and
// removals are made as a page is read (reshape1.go), so the originals are what they leave, as in that format's databases.

// parseFormat1 knows only "&lt;" of HTML's references.
func parseFormat1(markup string, classes entry.Classes) (entry.Text, error) {
	return classes.ParseMarkup(strings.NewReplacer("&lt;", "&lt;", "&", "&amp;").Replace(markup))
}

// Format1Marks returns a function that gives the marks which the patches of format 1 leave on a text.
func Format1Marks(patches []Patch, classes entry.Classes) func(entry.Text) []*Mark {
	byEntry := map[string][]*ready{} // those to shared blocks are under ""
	for _, p := range patches {
		if !p.IsFormat1() || p.Structural() {
			continue
		}
		if r := prepare(p, classes); r != nil {
			byEntry[p.Entry] = append(byEntry[p.Entry], r)
		}
	}
	return func(text entry.Text) (marks []*Mark) {
		var latest time.Time
		for _, p := range slices.Concat(byEntry[head(text.Plain)], byEntry[""]) {
			m := p.markInFormat1(text)
			if m == nil {
				continue
			}
			// It is their order that settles an overlap, and orders insertions. Below 1, those are within a shared block that ends there.
			if m.Time.After(latest) {
				latest = m.Time
			}
			marks = append(marks, m)
			m.Time, m.Rank = latest, len(marks)
			if m.Kind != "" {
				m.Order = 1 - 1/float64(m.Rank)
			}
		}
		return marks
	}
}

// markInFormat1 returns nil if the patch doesn't fit.
func (p *ready) markInFormat1(text entry.Text) *Mark {
	m := p.mark()
	if p.Old == "" {
		return m
	}
	start := entry.IndexOnce(text.Plain, p.old.Plain)
	if start < 0 || p.Entry == "" && !isSharedParagraph(text, start, start+len(p.old.Plain)) {
		return nil
	}
	if r := p.Repair; r != nil {
		skipped := firstCharacters(p.old.Plain, r.At)
		if r.At != len([]rune(skipped)) || !strings.HasPrefix(p.old.Plain[len(skipped):], r.Old) {
			return nil
		}
		m.At = start + len(skipped)
		return m
	}
	prefix, suffix := commonEnds(p.old, p.new)
	m.Edit = replacement(start+prefix, p.old.Plain[prefix:len(p.old.Plain)-suffix], p.new.Slice(prefix, len(p.new.Plain)-suffix))
	m.Reason = p.Reason
	return m
}

func isSharedParagraph(text entry.Text, from, to int) bool {
	return text.StyleAt(from)&entry.Shared != 0 && !strings.Contains(text.Plain[from:to], entry.ParagraphBreak) &&
		(from == 0 || strings.HasSuffix(text.Plain[:from], entry.ParagraphBreak)) &&
		(to == len(text.Plain) || strings.HasPrefix(text.Plain[to:], entry.ParagraphBreak))
}
