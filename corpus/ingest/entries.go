package ingest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/internal/source/block"
)

// Why text is skipped.
const (
	Outside = "outside the dictionary"
	Removed = "removed element"
	Dropped = "dropped block"
	NoEntry = "under no headword"
)

// Receiver takes what a page holds: all of its text goes to one of the two.
// Without Skipped, what is in no entry is passed over.
type Receiver struct {
	Entry   func(entry.Source) error
	Skipped func(entry.Skipped) error
}

const (
	maxSkippedBytes = 16 << 10 // of one Skipped
	maxSharing      = 1000     // entries that wait for a shared block
	maxSharedBytes  = 4 << 20  // in all the copies of one shared block
)

// Reader reads pages, one after another. It is not safe for concurrent use.
type Reader struct {
	*Layout
	pages  *source.Reader
	markup []byte // of the block being split
}

// NewReader returns a reader of pages with this layout.
func (l *Layout) NewReader() *Reader { return &Reader{Layout: l, pages: source.NewReader(l.blocks)} }

// assembler groups a page's blocks into entries.
type assembler struct {
	*Reader
	to        Receiver
	page      string
	inside    bool
	head      []byte // the markup of the block in hand, once a rule has asked for it
	count     int
	current   entry.Source // its text is in plain and runs
	plain     []byte
	runs      []entry.Run
	cut       bool           // a block was dropped since the entry's last
	waiting   []entry.Source // complete, but for a shared block
	hasShared bool           // the current entry has had its shared block
	skipped   entry.Skipped
	skipBuf   []byte
}

// Entries streams an inspected page's entries and skipped text.
func (r *Reader) Entries(page *source.Page, to Receiver) error {
	a := &assembler{Reader: r, to: to, page: page.Name}
	a.inside = !slices.ContainsFunc(r.start, func(start rule) bool { return start.file == nil || start.file.MatchString(page.Name) })
	err := r.pages.Blocks(page, func(b *block.Block) error { return r.splitBlock(b, a.take) })
	if err == nil {
		err = errors.Join(a.close(), a.release(0), a.flushSkipped())
	}
	if errors.As(err, new(*block.Error)) {
		return &PageError{fmt.Errorf("%s: %w", page.Path, err)}
	}
	return err
}

// PageError is a fault of one page, which leaves the others readable.
type PageError struct{ error }

func (a *assembler) matches(rules []rule, b *block.Block) bool {
	for i := range rules {
		r := &rules[i]
		if r.at&^b.Starts != 0 || r.in&^b.Within != 0 || r.file != nil && !r.file.MatchString(a.page) {
			continue
		}
		if len(a.head) == 0 && (r.match != nil || r.not != nil) {
			a.head = a.Classes.AppendMarkup(a.head, b.Text, headBytes)
		}
		if (r.match == nil || r.match.Match(a.head)) && (r.not == nil || !r.not.Match(a.head)) {
			return true
		}
	}
	return false
}

func (a *assembler) take(b *block.Block) error {
	a.head = a.head[:0]
	if b.Removed {
		a.cut = a.cut || b.Alone
		return a.skip(b, Removed)
	}
	if a.inside && a.matches(a.end, b) {
		a.inside = false
		if err := errors.Join(a.close(), a.release(0)); err != nil {
			return err
		}
	}
	starts := !a.inside && a.matches(a.start, b)
	a.inside = a.inside || starts
	if !a.inside {
		return a.skip(b, Outside)
	}
	if a.matches(a.drop, b) {
		a.cut = true
		return a.skip(b, Dropped)
	}
	if len(a.plain) > 0 && a.matches(a.shared, b) {
		return a.share(b)
	}
	if opens := a.matches(a.opens, b); opens || a.matches(a.doubtful, b) {
		if err := errors.Join(a.close(), a.flushSkipped()); err != nil {
			return err
		}
		a.current = entry.Source{Ordinal: a.count, Line: b.Line, Doubtful: !opens}
		a.count++
	} else if len(a.plain) == 0 || a.matches(a.closes, b) {
		return errors.Join(a.close(), a.skip(b, NoEntry))
	}
	return a.extend(b)
}

// extend adds a block to the current entry.
func (a *assembler) extend(b *block.Block) error {
	switch {
	case len(a.plain) == 0:
	case a.cut && midSentence(a.plain, b.Text.Plain):
		a.plain = append(a.plain, ' ')
	default:
		a.plain = append(a.plain, entry.ParagraphBreak...)
		a.current.Lines = append(a.current.Lines, int32(b.Line))
	}
	a.runs = appendRuns(a.runs, b.Text.Runs, len(a.plain), 0)
	a.plain, a.cut = append(a.plain, b.Text.Plain...), false
	if len(a.plain) > MaxEntryBytes {
		return block.TooLong(a.current.Line)
	}
	return nil
}

// midSentence reports whether two blocks are one paragraph that a page number has cut.
func midSentence(before []byte, after string) bool {
	last, _ := utf8.DecodeLastRune(before)
	first, _ := utf8.DecodeRuneInString(after)
	return unicode.IsLower(first) || unicode.IsLetter(last) || last == ',' || last == '(' || last == '['
}

// appendRuns adds a block's runs at an offset, each with an extra style.
func appendRuns(runs, more []entry.Run, offset int, extra entry.Style) []entry.Run {
	add := func(at int32, style entry.Style) {
		style |= extra
		if len(runs) == 0 && style != 0 || len(runs) > 0 && runs[len(runs)-1].Style != style {
			runs = append(runs, entry.Run{At: at + int32(offset), Style: style})
		}
	}
	if len(more) == 0 || more[0].At > 0 {
		add(0, 0)
	}
	for _, run := range more {
		add(run.At, run.Style)
	}
	return runs
}

// close ends the current entry.
func (a *assembler) close() error {
	if len(a.plain) == 0 {
		return nil
	}
	a.current.Text = entry.Text{Plain: string(a.plain), Runs: slices.Clone(a.runs)}
	a.plain, a.runs = a.plain[:0], a.runs[:0]
	if a.shared == nil || a.hasShared {
		a.hasShared = false
		return a.to.Entry(a.current)
	}
	a.waiting = append(a.waiting, a.current)
	return a.release(maxSharing)
}

// release sends on the oldest waiting entries, so that at most keep are left.
func (a *assembler) release(keep int) error {
	for ; len(a.waiting) > keep; a.waiting = a.waiting[1:] {
		if err := a.to.Entry(a.waiting[0]); err != nil {
			return err
		}
	}
	return nil
}

// share copies a block to every entry since the last shared one. The latest
// stays open, so that a block which follows is not lost.
func (a *assembler) share(b *block.Block) error {
	if len(a.waiting)*len(b.Text.Plain) > maxSharedBytes {
		return block.Errorf(b.Line, "the copies of a shared block are longer than the limit of %d MB; check what the profile's ingest.shared matches", maxSharedBytes>>20)
	}
	for i := range a.waiting {
		s := &a.waiting[i]
		s.Lines = append(s.Lines, int32(b.Line))
		s.Text.Runs = appendRuns(s.Text.Runs, b.Text.Runs, len(s.Text.Plain)+len(entry.ParagraphBreak), entry.Shared)
		s.Text.Plain += entry.ParagraphBreak + b.Text.Plain
		if err := a.to.Entry(*s); err != nil {
			return err
		}
		*s = entry.Source{}
	}
	a.waiting, a.cut = a.waiting[:0], false
	b.Text.Runs = appendRuns(nil, b.Text.Runs, 0, entry.Shared)
	a.hasShared = true
	return a.extend(b)
}

func (a *assembler) skip(b *block.Block, reason string) error {
	if a.to.Skipped == nil {
		return nil
	}
	if reason != a.skipped.Reason || len(a.skipBuf) > maxSkippedBytes {
		if err := a.flushSkipped(); err != nil {
			return err
		}
		a.skipped = entry.Skipped{Line: b.Line, Reason: reason}
	}
	a.skipBuf = append(append(a.skipBuf, b.Text.Plain...), '\n')
	return nil
}

func (a *assembler) flushSkipped() error {
	if len(a.skipBuf) == 0 {
		return nil
	}
	skipped := a.skipped
	skipped.Text = strings.TrimSuffix(string(a.skipBuf), "\n")
	a.skipped, a.skipBuf = entry.Skipped{}, a.skipBuf[:0]
	return a.to.Skipped(skipped)
}
