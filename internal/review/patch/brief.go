package patch

import (
	"cmp"
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/dictproc/dictproc/entry"
)

// Brief is what a patch does, in one line: some text, what it takes out and puts in there, and some more text.
type Brief struct {
	Verb                    string
	Before, Old, New, After string
}

var anyTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^<>]*>`) })

func withoutTags(markup string) string {
	return html.UnescapeString(anyTag().ReplaceAllString(markup, ""))
}

// Brief describes the patch.
func (p Patch) Brief() Brief {
	b := Brief{Verb: "change", Old: withoutTags(p.Old), New: withoutTags(p.New)}
	if p.Place != nil {
		b.Before, b.After = p.Place.Before, p.Place.After
	}
	switch r := p.Repair; {
	case r != nil:
		skipped := firstCharacters(b.Old, r.At)
		b.Before, b.After = b.Before+skipped, strings.TrimPrefix(b.Old[len(skipped):], r.Old)+b.After
		b.Verb, b.Old, b.New = string(p.Action)+" the repair", r.Old, r.New
		if r.Kind != entry.TextEdit {
			b.New += " (" + r.Style + string(r.Reading) + ")"
		}
	case p.Action == Replace && b.Old == b.New: // only the styles differ
		b.Old, b.New = p.Old, p.New
	case p.Action == Replace:
		b.toWords()
	default:
		verbs := map[Action]string{Split: "start a new entry with", Join: "join to the entry before", Ignore: "leave out", Accept: "confirm"}
		b = Brief{Verb: verbs[p.Action], After: cmp.Or(b.New, b.Old+b.After, p.Entry)}
	}
	return b.shortened()
}

// Briefs describes, word by word, what turns one text into another.
func Briefs(old, now entry.Text) (briefs []Brief) {
	for _, h := range wordDiff(old, now) {
		b := Brief{"change", old.Plain[:h.from], old.Plain[h.from:h.to], now.Plain[h.newFrom:h.newTo], old.Plain[h.to:]}
		if b.Old == b.New {
			b.Verb = "set in another style"
		}
		briefs = append(briefs, b.shortened())
	}
	return briefs
}

func (b Brief) shortened() Brief {
	const reach, most = 20, 80
	b.Before, b.After = ellipsis(lastCharacters(b.Before, reach), b.Before, "…", ""), ellipsis(firstCharacters(b.After, reach), b.After, "", "…")
	b.Old, b.New = ellipsis(firstCharacters(b.Old, most), b.Old, "", "…"), ellipsis(firstCharacters(b.New, most), b.New, "", "…")
	return b
}

// toWords makes the old and the new text the whole words that differ.
func (b *Brief) toWords() {
	old, now := entry.Text{Plain: b.Before + b.Old + b.After}, entry.Text{Plain: b.Before + b.New + b.After}
	if hunks := wordDiff(old, now); hunks != nil {
		first, last := hunks[0], hunks[len(hunks)-1]
		b.Before, b.Old, b.New, b.After = old.Plain[:first.from], old.Plain[first.from:last.to], now.Plain[first.newFrom:last.newTo], old.Plain[last.to:]
	}
}

// ellipsis sets a part of a text on one line, between two signs if it is not the whole.
func ellipsis(part, whole, before, after string) string {
	if part != whole {
		part = before + part + after
	}
	return strings.NewReplacer(entry.ParagraphBreak, " ¶ ", "\n", " ↵ ").Replace(part)
}

// String spells the brief for a terminal.
func (b Brief) String() string {
	change := ""
	switch {
	case b.Old != "" && b.New != "":
		change = "[" + b.Old + " → " + b.New + "]"
	case b.Old != "":
		change = "[− " + b.Old + "]"
	case b.New != "":
		change = "[+ " + b.New + "]"
	}
	return b.Verb + ": " + b.Before + change + b.After
}
